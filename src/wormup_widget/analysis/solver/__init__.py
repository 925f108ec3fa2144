"""The solver: a round as a small simultaneous game, with a value for each position that follows.

A value is an array of how often each seat wins and, last, how often nobody does. A player's payoff,
which users know as their chance, is their own part plus an equal share of that last. This package
needs NumPy, so it is imported only when there is something to solve. Start at `best_play.py`.
"""
