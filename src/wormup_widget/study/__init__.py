"""A game as a tree of positions, and the sentences that explain it."""
