"""The board: a controller in plain Python, and the anywidget that shows it."""
