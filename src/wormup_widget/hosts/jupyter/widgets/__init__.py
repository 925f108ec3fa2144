"""A widget for each kind of app. `widget.py` is their base."""
