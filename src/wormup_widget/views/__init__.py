"""Positions and games as things to look at."""
