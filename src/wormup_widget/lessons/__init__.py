"""Tasks, grading and progress, the tutorial, and an example of each rule."""
