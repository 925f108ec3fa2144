"""A round as a file for Gambit, in the payoff version of its .nfg format."""

import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from os import PathLike

import numpy as np

from ...engine.values import Face
from ...engine.words import name
from ...storage import disk
from ...storage.fingerprint import fingerprint
from .arrays import Floats

PLACES = 9

# The file's comment holds the fingerprint of the rest, so that we know a file that nobody edited.
_SEALED = re.compile(rb'(.*)"wormup-widget (\w+)"(.*)', re.DOTALL)


def write_nfg(
    path: str | PathLike[str],
    title: str,
    faces: Mapping[str, Sequence[Face]],
    matrices: Mapping[str, Floats],
) -> None:
    """Write the file. Anything there but an unedited export is first kept under another name."""
    strategies = " ".join(map(_labels, faces.values()))
    prologue = f'NFG 1 R "{title}" {_labels(map(name, faces))}\n{{ {strategies} }}\n'
    # Gambit counts through the first player's strategies fastest, which is Fortran's order.
    cells = np.stack([matrix.ravel(order="F") for matrix in matrices.values()], axis=1)
    body = "\n\n" + "".join(f"{_payoffs(cell)}\n" for cell in cells.tolist())
    seal = fingerprint((prologue + body).encode())
    text, target = f'{prologue}"wormup-widget {seal}"{body}', disk.full_path(path)
    disk.warn_of_backup(target, disk.write(target, text.encode(), _is_unedited))


def _labels(items: Iterable[object]) -> str:
    return "{ " + " ".join(f'"{item}"' for item in items) + " }"


def _payoffs(cell: list[float]) -> str:
    payoffs = [round(Decimal(payoff), PLACES) for payoff in cell]
    if len(payoffs) == 2:
        # Gambit reads decimals exactly, and its linear program refuses a sum that is a hair out.
        payoffs[1] = 1 - payoffs[0]
    return " ".join(f"{payoff:f}" for payoff in payoffs)


def _is_unedited(data: bytes) -> bool:
    found = _SEALED.fullmatch(data.replace(b"\r\n", b"\n"))
    return found is not None and found[2].decode() == fingerprint(found[1] + found[3])
