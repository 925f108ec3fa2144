"""A room's classes: which one is in it, and how another takes its place."""
