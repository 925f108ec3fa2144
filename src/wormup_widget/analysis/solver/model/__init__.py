"""The quick model: the rest of a round, for thousands of tables at once."""
