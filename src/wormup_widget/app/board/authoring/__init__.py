"""Making a lesson on a board: its tasks, their forms, and the page for students."""
