"""The things to do with a class. `activity.py` has what each of them must provide."""
