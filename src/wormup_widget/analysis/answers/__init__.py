"""The reader of a class's answers, which come in three shapes: answers, counts, or a table.

Where two readings would disagree, it refuses, and shows what to pass instead.
"""
