"""A policy for the environment, as a bot that can enter a tournament."""

from collections.abc import Callable
from random import Random
from typing import SupportsIndex

from ..bots.bot import Bot, required_parameters
from ..engine.position import Position
from ..engine.values import Face
from .actions import STEERING, face_of, legal_bid
from .observations import observe

Policy = Callable[..., SupportsIndex]
"""A function of an observation, and perhaps of a `random.Random`, that returns an action."""


class PolicyBid:
    """A bot's bidding function that asks a policy. It is a class so that it can be pickled."""

    def __init__(self, policy: Policy) -> None:
        if not callable(policy) or (needed := len(required_parameters(policy))) > 2:
            raise ValueError(
                "A policy must be a function of (observation) or (observation, rng), "
                f"not {policy!r}."
            )
        self._policy, self._takes_rng = policy, needed == 2

    def __call__(self, position: Position, me: str, rng: Random) -> Face:
        seen = observe(position, me)
        action = self._policy(seen, rng) if self._takes_rng else self._policy(seen)
        return legal_bid(face_of(action, position, me), position, me, rng)


def policy_bot(policy: Policy, name: str = "") -> Bot:
    """A bot that bids by a policy, and plays the rest of its turn as `parallel_env` does.

    policy: a function from an observation to an action. If it has a second parameter with no
        default, it is also given a `random.Random` that follows the game's seed.

    >>> def lowest(observation):
    ...     return observation["action_mask"].argmax()
    >>> policy_bot(lowest)
    <Bot lowest>
    """
    return Bot(
        PolicyBid(policy),
        take=STEERING.take,
        move=STEERING.move,
        pivot=STEERING.pivot,
        name=name or getattr(policy, "__name__", type(policy).__name__),
    )
