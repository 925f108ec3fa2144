"""Thin adapters, each of which puts an app on one kind of screen."""
