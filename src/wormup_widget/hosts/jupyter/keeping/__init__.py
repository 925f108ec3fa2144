"""The keeping of what is made by hand in a notebook, when no cell has chosen a file."""
