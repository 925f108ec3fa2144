"""Students' bots: finding them in a folder, and running each in a process of its own."""
