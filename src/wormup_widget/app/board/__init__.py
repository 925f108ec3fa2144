"""A board: a game, with its study editor, its set-up and its presentation."""
