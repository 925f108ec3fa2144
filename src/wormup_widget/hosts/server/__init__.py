"""A room's web server: its thread, its file and its sockets."""
