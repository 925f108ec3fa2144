"""Lessons and their tasks, each learner's progress, and a class's gradebook."""
