"""The bots that come with the game, and the arcade's steering."""
