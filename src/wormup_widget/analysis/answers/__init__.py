"""The reader of a class's answers. It counts them, or refuses and says what to pass instead."""
