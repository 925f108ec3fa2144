"""Players that are programs. A bot sees positions, and never a sealed bid."""
