# The public names. Type checkers read this list, and so does lazy_loader.

from .environment import parallel_env as parallel_env
from .policies import policy_bot as policy_bot
