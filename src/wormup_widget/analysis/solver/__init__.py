"""The solver: a round as a small simultaneous game, with a value for each position that follows.

A value is an array of each seat's chance to win and, last, the chance of a standoff. A player's
payoff is their own chance plus an equal share of the standoff. This package needs NumPy, so it is
imported only when there is something to solve.
"""
