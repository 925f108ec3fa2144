"""A simulation: how often each player wins, when simple bots play whole games out."""

import os
import secrets
from collections.abc import Mapping, Sequence

from ...engine.actions import Bids
from ...engine.bidding import check_bid
from ...engine.position import Position
from ...engine.values import (
    ByColour,
    Face,
    HasPosition,
    read_by_colour,
    read_face,
    read_position,
    read_whole,
)
from ...engine.words import bids_in_words, name
from ...text import Message, Paragraph, Text
from ..reports import Chance, Report
from .limit import ROUND_LIMIT

GivenBids = Mapping[str, int | str] | Bids

USUAL_PLAYOUTS = 10_000

MOSTLY_UNFINISHED = Message(
    "Most of these games did not finish in {count} rounds, so the figures say little about "
    "who would win.",
    count=ROUND_LIMIT,
)


class WinChances(Report, ByColour[Chance]):
    """A `Chance` for each colour. `unfinished` is the share of games that nobody won."""

    playouts: int
    seed: int
    given: Mapping[str, Face]
    unfinished: float

    @property
    def assumptions(self) -> Text:
        if not self.playouts:
            return Message("The game is over.")
        facts = {"games": f"{self.playouts:,}", "bids": bids_in_words(self.given)}
        if self.given:
            games = Message(
                'A simulation of {games} games among "steady" bots, after {bids}.', **facts
            )
        else:
            games = Message('A simulation of {games} games among "steady" bots.', **facts)
        nobody = Message("Nobody won {share} of them.", share=f"{self.unfinished:.1%}")
        return Paragraph(
            games,
            Message("They play less than well. For good play, use solve()."),
            nobody if self.unfinished else None,
            MOSTLY_UNFINISHED if self.unfinished > 0.5 else None,
        )

    @property
    def assumes(self) -> str:
        return str(self.assumptions)

    @property
    def rows(self) -> list[dict[str, object]]:
        return [{"player": player, **chance._asdict()} for player, chance in self.items()]

    def _table(self) -> list[Sequence[object]]:
        rows = ((name(player), *chance.cells) for player, chance in self.items())
        return [("", "Games won", "95% interval"), *rows]

    def __reduce__(self) -> tuple[type, tuple[dict[str, Chance]], dict[str, object]]:  # type: ignore[override]
        return type(self), (dict(self),), vars(self)


def win_chances(
    position: Position | HasPosition,
    playouts: int | None = None,
    seed: int | None = None,
    *,
    given: GivenBids | None = None,
    cores: int | None = None,
) -> WinChances:
    """Simulate the game many times from a position, with a `"steady"` bot in every seat.

    playouts: 10,000 by default.
    given: bids that are fixed for the round about to be bid.
    cores: how many to use, if not all. The answer depends only on the seed.

    >>> from wormup_widget import Bids
    >>> dash = Position.custom(to_go={"blue": 5, "red": 4}, resting={"red": 4})
    >>> win_chances(dash.play(Bids(blue=5, red="X")), seed=1)["red"].chance
    1.0
    """
    position = read_position(position)
    if position.run:
        raise ValueError("Chances are for the bidding game, and this is an arcade run.")
    playouts = USUAL_PLAYOUTS if playouts is None else playouts
    games, fixed = read_positive(playouts, "playouts"), read_given_bids(position, given)
    seed = read_seed(seed)
    cores = (os.cpu_count() or 1) if cores is None else read_positive(cores, "cores")
    if position.winner:
        sure = {p: Chance(*[float(p == position.winner)] * 3) for p in position.players}
        chances, games, unfinished = WinChances(sure), 0, 0.0
    else:
        from .playouts import count_wins  # NumPy is slow to import

        *wins, nobody = count_wins(position, fixed, seed, games, cores)
        shares = (Chance.of(won, games) for won in wins)
        chances, unfinished = WinChances(zip(position.players, shares, strict=True)), nobody / games
    chances.playouts, chances.seed, chances.given = games, seed, fixed
    chances.unfinished = unfinished
    return chances


def read_positive(value: object, what: str) -> int:
    if (count := read_whole(value, what, ValueError)) < 1:
        raise ValueError(f"{what} must be at least 1, not {count}.")
    return count


def read_seed(seed: object) -> int:
    return secrets.randbits(32) if seed is None else read_whole(seed, "seed", ValueError)


def read_given_bids(position: Position, given: object, what: str = "given") -> dict[str, Face]:
    given = given.faces if isinstance(given, Bids) else given
    bids = read_by_colour({} if given is None else given, what, ValueError, position.players)
    if bids and position.phase != "bid":
        raise ValueError("given= fixes bids, and this round's have been revealed. Leave it out.")
    faces = {player: read_face(face, "A bid", ValueError) for player, face in bids.items()}
    for player, face in faces.items():
        check_bid(position, player, face)
    return faces
