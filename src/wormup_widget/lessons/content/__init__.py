"""What comes with the game: the tutorial, the puzzles, and an example of each rule."""
