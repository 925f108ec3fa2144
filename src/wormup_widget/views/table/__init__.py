"""The table as a scene, which the page and the still picture both paint."""
