"""Where work is kept when nobody has chosen a file for it."""
