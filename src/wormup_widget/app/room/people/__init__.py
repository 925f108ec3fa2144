"""The students of one class, and how they get in."""
