"""A task: its table, its rivals, its goal or question, and how a try at it is graded."""
