"""What people are doing, in plain Python. A host carries their intents in, and their views out."""
