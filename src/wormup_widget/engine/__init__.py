"""The rules of Worm Up!, in the standard library alone. Start reading at `bidding.py`."""
