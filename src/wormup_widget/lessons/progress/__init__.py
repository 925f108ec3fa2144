"""One learner's scores, the file that keeps them, and how saved work finds its task."""
