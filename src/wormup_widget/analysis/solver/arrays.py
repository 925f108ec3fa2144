"""The solver's kinds of array, and the step from a value to the players' payoffs."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Points = NDArray[np.complexfloating[Any, Any]]
Ints = NDArray[np.intp]
Mask = NDArray[np.bool_]

NOBODY = -1  # in place of a seat, a face or a turn


def payoffs_of(values: Floats) -> Floats:
    """Each seat's chance to win, plus an equal share of the standoff."""
    payoffs: Floats = values[..., :-1] + values[..., -1:] / (values.shape[-1] - 1)
    return payoffs


def softmax(logits: Floats) -> Floats:
    raised = np.exp(logits - logits.max(-1, keepdims=True))
    shares: Floats = raised / raised.sum(-1, keepdims=True)
    return shares


def likelihoods(mixes: Floats) -> Floats:
    """The chance of each set of bids. The last two axes of `mixes` are the seat and the face."""
    joint = np.ones((*mixes.shape[:-2], 1), mixes.dtype)
    for seat in range(mixes.shape[-2]):
        joint = (joint[..., None] * mixes[..., seat, None, :]).reshape(*mixes.shape[:-2], -1)
    return joint
