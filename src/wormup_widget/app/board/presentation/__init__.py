"""A board in front of a class: team names, a reveal in stages, and one class after another."""
