"""A lesson as a study: reading one from its cards, writing one as cards, and checking a card."""
