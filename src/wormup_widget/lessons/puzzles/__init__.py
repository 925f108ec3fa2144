"""Puzzles that are found in the solver's games, and a learner's way through them."""
