"""One round by itself, worked out exactly."""
