"""How an action is played. The environment and a policy's bot share this, so they play alike."""

import operator
from contextlib import suppress
from random import Random
from typing import Any

from ..bots.roster import BOTS
from ..engine.position import Position
from ..engine.values import Face
from ..engine.words import listing, name

STEERING = BOTS["steady"]
"""Whose way an agent takes X's number, crawls and swings the line. It is quick, and has no luck."""


def face_of(action: Any, position: Position, me: str) -> Face:
    """The face that an action stands for, whether or not it is resting."""
    faces = position.rules.faces
    with suppress(TypeError):  # `index` also takes NumPy's and PyTorch's whole numbers
        if not isinstance(action, bool) and 0 <= (index := operator.index(action)) < len(faces):
            return faces[index]
    raise ValueError(
        f"{name(me)}'s action must be a whole number from 0 to {len(faces) - 1}, not {action!r}. "
        f"Those stand for the faces {listing(faces)}."
    )


def legal_bid(face: Face, position: Position, me: str, rng: Random) -> Face:
    """The face, or a legal one at random if it is resting.

    Many learners pay no heed to masks, and nor does PettingZoo's seed test, so this is no error.
    """
    legal = position.legal_bids(me)
    return face if face in legal else rng.choice(legal)
