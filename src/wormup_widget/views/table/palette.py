"""Each player's colours and symbol, for the table and the plots alike."""

from typing import NamedTuple


class Look(NamedTuple):
    """One player's colours and symbol.

    `ink` is for writing on `fill`. The symbol tells worms apart where colour does not.
    """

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

# Each is drawn to look the same size, about one unit across, with y up.
SYMBOLS = {
    "circle": "M.42 0A.42 .42 0 1 0-.42 0A.42 .42 0 1 0 .42 0Z",
    "triangle": "M0 .58L.55-.38H-.55Z",
    "square": "M-.4-.4H.4V.4H-.4Z",
    "diamond": "M0 .62L.46 0 0-.62-.46 0Z",
    "star": "M0 .66L.17.24.63.2.28-.09.39-.53 0-.29-.39-.53-.28-.09-.63.2-.17.24Z",
}


# Each power-up's colour, and its sign, drawn as the symbols are.
POWER_UPS = {
    "speed": ("#e8790c", "M.16 .62L-.36-.08H-.04L-.16-.62.36 .1H.04Z"),
    "invincible": ("#c93a9b", SYMBOLS["star"]),
    "push": ("#0e93a8", "M-.6 .13H-.28V.36L.12 0-.28-.36V-.13H-.6ZM.2 .42H.54V-.42H.2Z"),
}

# Each obstacle's top, and its edge.
OBSTACLES = {"rock": ("#9aa0a8", "#666d77"), "wall": ("#b08a5e", "#7d5c36")}


# The light theme's table. The style sheet has these as --wu-* too, and a test holds them equal.
TABLE = {
    "top": "#f7efdc",
    "floor": "#d9ccae",
    "pencil": "#726444",
    "post": "#262a33",
    "on-post": "#ffffff",
    "mark": "#b8248c",
}
