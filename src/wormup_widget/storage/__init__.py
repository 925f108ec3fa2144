"""The one safe writer, the one autosaver, and the user's data folder."""
