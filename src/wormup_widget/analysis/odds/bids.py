"""Exact answers for one round, which pays the segments moved."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...engine.layout import read_rules
from ...engine.position import Position
from ...engine.rules import Rules
from ...engine.values import (
    COLOURS,
    Face,
    HasPosition,
    position_of,
    read_face,
    read_items,
    read_number,
    read_whole,
)
from ...engine.words import listing, name
from ...text import Phrase
from ..reports import Report

Mix = dict[Face, float]
Shares = Mapping[int | str, float] | Mapping[Face, float]

ONE_ROUND = Phrase(
    "One round, in which X takes the highest free number. It ignores the finish line."
)


class Worth(NamedTuple):
    """A face's chance to move, and the segments that it moves on average."""

    moves: float
    segments: float


class BidWorth(Report, dict[Face, Worth]):
    """The result of `bid_worth`: a `Worth` for each face, against the mixes in `rivals`."""

    rivals: list[Mix]

    @property
    def assumes(self) -> str:
        mixes = (
            ", ".join(f"{share:.0%} {face}" for face, share in mix.items() if share)
            for mix in self.rivals
        )
        return f"Rivals bid {'; '.join(mixes) or 'nothing'}. {ONE_ROUND}"

    def __missing__(self, face: object) -> Worth:
        if face != "x":
            raise KeyError(face)
        return self["X"]

    @property
    def best(self) -> Face:
        """The face that moves furthest. Of several that tie, the lowest."""
        return self.all_best[0]

    @property
    def all_best(self) -> list[Face]:
        most = max(worth.segments for worth in self.values())
        return [face for face, worth in self.items() if worth.segments > most - 1e-6]

    @property
    def rows(self) -> list[dict[str, object]]:
        return [{"bid": face, **worth._asdict()} for face, worth in self.items()]

    def _table(self) -> list[Sequence[object]]:
        rows = ((face, f"{w.moves:.1%}", f"{w.segments:.3f}") for face, w in self.items())
        return [("Bid", "Chance to move", "Segments expected"), *rows]


def bid_worth(rivals: Iterable[Shares | int | str], rules: Rules | None = None) -> BidWorth:
    """What each face is worth against these rivals, by going through every set of bids.

    Each rival is a face, or a mix: a dict of faces to shares, or to counts.

    >>> bid_worth([7, {6: 0.5, "X": 0.5}])[6]
    Worth(moves=0.5, segments=3.0)
    """
    import numpy as np

    from .outcomes import expected_payoffs, outcomes

    items = read_items(rivals, "rivals must be a list, with a mix or a face for each", ValueError)
    rules = read_rules(rules)
    if len(items) >= len(COLOURS):
        raise ValueError(f"A game has at most {len(COLOURS) - 1} rivals, not {len(items)}.")
    read = [read_mix(item, rules) for item in items]
    mixes = [np.array(list(mix.values())) for mix in read]
    segments = outcomes(rules, len(mixes) + 1).segments
    moves, expected = expected_payoffs(np.sign(segments), mixes), expected_payoffs(segments, mixes)
    worth = BidWorth(zip(rules.faces, map(Worth, moves.tolist(), expected.tolist()), strict=True))
    worth.rivals = read
    return worth


def read_mix(value: object, rules: Rules) -> Mix:
    mix = dict.fromkeys(rules.faces, 0.0)
    if isinstance(value, list | tuple | set):
        raise ValueError(f"Give a mix as a dict of shares, such as {{6: 1, 7: 1}}, not {value!r}.")
    for key, given in (value if isinstance(value, Mapping) else {value: 1}).items():
        face, share = read_face(key, "A bid", ValueError), read_number(given, "A share", ValueError)
        if face not in mix:
            raise ValueError(f"There is no {face} on the die, which has {listing(rules.faces)}.")
        if share < 0:
            raise ValueError(f"The share for {face} cannot be {given}.")
        mix[face] += share
    if not (total := sum(mix.values())):
        raise ValueError("A mix needs a share above 0 for some face.")
    return {face: share / total for face, share in mix.items()}


@dataclass(frozen=True, repr=False)
class Equilibrium(Report):
    """The result of `equilibrium`: a mix of bids for each player, which no other bid beats.

    `mixes` and `values` (segments a round) are by colour. `regret` is the most to be gained.
    """

    mixes: dict[str, Mix]
    values: dict[str, float]
    regret: float

    @property
    def alike(self) -> bool:
        first, *others = self.mixes.values()
        return all(mix == first for mix in others)

    @property
    def mix(self) -> Mix:
        """Everyone's mix, where all have the same."""
        return self.mixes[self._anyone("mixes")]

    @property
    def value(self) -> float:
        return self.values[self._anyone("values")]

    @property
    def assumes(self) -> str:
        return f"No other bid does better against these mixes. {ONE_ROUND}"

    @property
    def rows(self) -> list[dict[str, object]]:
        mixes = self.mixes.items()
        return [{"player": p, "bid": f, "share": s} for p, mix in mixes for f, s in mix.items()]

    def _anyone(self, instead: str) -> str:
        first = next(iter(self.mixes))
        if not self.alike:
            raise ValueError(f"The players' mixes differ here. Use .{instead}[{first!r}].")
        return first

    def _table(self) -> list[Sequence[object]]:
        rows = [
            (
                name(player),
                *(f"{share:.1%}" for share in mix.values()),
                f"{self.values[player]:.3f}",
            )
            for player, mix in self.mixes.items()
        ]
        heading = ("", *next(iter(self.mixes.values())), "Segments a round")
        return [heading, *([(f"Each of {len(rows)}", *rows[0][1:])] if self.alike else rows)]


def equilibrium(
    players: int | Position | HasPosition = 4, rules: Rules | None = None
) -> Equilibrium:
    """The mix at which no bid does better, for 2 to 5 players, or for a position's next bids.

    A round pays the segments moved, and the finish line is ignored. Players with the same face
    resting get the same mix. There may be other equilibria too.

    >>> round(equilibrium(4).mix[7], 4), round(equilibrium(4).value, 4)
    (0.2652, 2.7767)
    """
    resting: Mapping[str, Face]
    if game := position_under(players, rules):
        rules, seats, resting = game.rules, game.players, game.resting
    else:
        rules, seats, resting = read_rules(rules), COLOURS[: read_player_count(players)], {}
    mixes = equilibrium_mixes(rules, seats, resting)
    values, regret = {}, 0.0
    for player, mix in mixes.items():
        worth = bid_worth([theirs for p, theirs in mixes.items() if p != player], rules)
        values[player] = sum(share * worth[face].segments for face, share in mix.items())
        most = max(worth[face].segments for face in mix if face != resting.get(player))
        regret = max(regret, most - values[player])
    return Equilibrium(mixes, values, regret)


def equilibrium_mixes(
    rules: Rules, players: Sequence[str], resting: Mapping[str, Face]
) -> dict[str, Mix]:
    from .one_round import solve  # NumPy is slow to import

    found = solve(rules, tuple(sorted(map(resting.get, players), key=str)))
    return {p: dict(zip(rules.faces, found[resting.get(p)].tolist(), strict=True)) for p in players}


def position_under(value: object, rules: Rules | None) -> Position | None:
    """The position that a value shows, if it shows one. Any `rules` have to be its own."""
    if (position := position_of(value)) and rules not in (None, position.rules):
        raise ValueError("A position has its own rules. Leave rules= out.")
    return position


def read_player_count(players: object) -> int:
    count = read_whole(players, "The number of players", ValueError)
    if not 2 <= count <= len(COLOURS):
        raise ValueError(f"This takes 2 to {len(COLOURS)} players, not {count}.")
    return count
