"""A study's file: its format, and reading, writing and autosaving it."""
