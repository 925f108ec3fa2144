"""Each player's colours and symbol, for the table and the plots alike."""

from typing import NamedTuple


class Look(NamedTuple):
    """`ink` is for writing on `fill`. The symbol tells worms apart where colour does not."""

    fill: str
    light: str
    dark: str
    ink: str
    symbol: str


LOOKS = {
    "blue": Look("#2b72dc", "#86b8ff", "#174a99", "#ffffff", "circle"),
    "red": Look("#d93a2b", "#ff9a86", "#962016", "#ffffff", "triangle"),
    "yellow": Look("#f2b418", "#ffe591", "#a87400", "#3d2b00", "square"),
    "green": Look("#0b8660", "#63d9ae", "#055a40", "#ffffff", "diamond"),
    "purple": Look("#9452d6", "#d3aaff", "#5f2b94", "#ffffff", "star"),
}
