"""A room's SQLite file, its lock, and the classes in the data folder."""
