"""A class of students on their own devices: who is in the room, and what they are doing."""
