"""What the engine raises when it says no."""

from ..text import Text


class IllegalAction(ValueError):
    """An action that the rules refuse. `rule` is the id of the rule, such as "rest".

    `str` gives the reason in English, and `message` is the same for a screen to translate.

    >>> from wormup_widget import Bids, Position
    >>> try:
    ...     Position.start(1).play(Bids(blue=3))
    ... except IllegalAction as refusal:
    ...     print(refusal.rule, refusal, sep=": ")
    bid: There is no 3 on the die. Blue may bid 4, 5, 6, 7 or X.
    """

    def __init__(self, rule: str, message: Text) -> None:
        super().__init__(rule, str(message))
        self.rule, self.message = rule, message

    def __str__(self) -> str:
        return str(self.args[1])


class InvalidPosition(ValueError):
    """A table that cannot be. The message names the pieces at fault, and `spots` locates them.

    >>> from wormup_widget import Position
    >>> try:
    ...     Position.start(1).replace(finish=[(32, 3), (32, 30)])
    ... except InvalidPosition as fault:
    ...     fault.spots
    ((32.0, 30.0),)
    """

    def __init__(self, message: Text, *spots: tuple[float, float]) -> None:
        super().__init__(str(message))
        self.message, self.spots = message, spots
