"""The game for reinforcement learning: a PettingZoo environment, and a policy as a bot."""

import lazy_loader

# Each name is loaded on first use, so that a tournament's workers need no PettingZoo.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
