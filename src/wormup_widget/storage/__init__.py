"""The one safe way to write a file, and the user's data folder."""
