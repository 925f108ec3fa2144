"""A game in progress: its seats, its sealed bids, its bots, and what it asks of each player."""
