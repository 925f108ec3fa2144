"""Whole games played out by simple bots, to count who wins."""
