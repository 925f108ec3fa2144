"""Play and teach Worm Up! in Jupyter. Start with `tutorial()`, or with `Board(4)`."""

import lazy_loader

# Each name is loaded on first use, so that the game itself needs none of Jupyter, Bokeh and NumPy.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
