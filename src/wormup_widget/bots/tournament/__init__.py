"""Many games among many bots, in processes of their own."""
