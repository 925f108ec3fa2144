"""Small pieces of English that refusals and explanations share."""

from collections.abc import Iterable


def name(colour: str) -> str:
    return colour.capitalize()


def listing(items: Iterable[object], joiner: str = "and") -> str:
    """
    >>> listing([4, 5, 6, "X"], "or")
    '4, 5, 6 or X'
    """
    *most, last = (str(item) for item in items)
    return f"{', '.join(most)} {joiner} {last}" if most else last


def names(colours: Iterable[str]) -> str:
    return listing(name(colour) for colour in colours)


def segments(count: int, kind: str = "") -> str:
    return f"{count} {kind}segment{'' if count == 1 else 's'}"


def signed(degrees: int) -> int:
    """An angle as people say it: -10 rather than 350."""
    return 180 - (180 - degrees) % 360


def way(heading: int) -> str:
    """A heading for someone who has never used degrees."""
    turn = abs(signed(heading))
    across = "" if turn == 90 else "right" if turn < 90 else "left"
    upright = "" if heading % 180 == 0 else "up" if heading < 180 else "down"
    return " and to the ".join(filter(None, (upright, across)))
