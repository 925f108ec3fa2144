"""How a position is to be solved, and the words that say what its answer assumes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from ...engine.position import Position
from ...engine.rules import Rules
from ...text import Message, Paragraph, Text
from ..reports import per_cent
from ..simulation.chances import default_playouts
from ..simulation.policy import MOSTLY_UNFINISHED, on_a_course

if TYPE_CHECKING:
    from .valuers import Valuer

USUAL_SLIPS = 0.1  # how often a bid is made at random, by the fallible players that we also show
HASTE = 0.15  # how often a bid is made in haste, by the rival that the "expert" bot expects
FURTHEST_TRAINED = 40  # segments that the leader has to go


@dataclass(frozen=True)
class Method:
    """The solver's options. `before_each` is called between playouts, and may raise to stop.

    If a seat is `hasty`, only it slips, and its slips are the obvious bids and not random ones.
    """

    slips: float = 0
    straight: bool = False
    playouts: int | None = None
    seed: int = 0
    hasty: int | None = field(default=None, kw_only=True)
    cores: int | None = field(default=None, compare=False)
    before_each: Callable[[], None] | None = field(default=None, compare=False)

    def games(self, position: Position) -> int:
        """The playouts for each choice, or 0 where none are needed."""
        if self.straight or position.winner or network_applies(position):
            return 0
        return self.playouts or default_playouts(position, 4000)

    def slipping(self, position: Position) -> Method | None:
        """The second opinion that two players get, since their best play is mostly a standoff."""
        wanted = len(position.players) == 2 and not (self.slips or self.straight or position.winner)
        # The playouts' players are the same with slips or without, so only a bid would differ.
        differs = position.phase == "bid" or not self.games(position)
        return replace(self, slips=USUAL_SLIPS) if wanted and differs else None

    def valuer(self, position: Position) -> Valuer:
        from .straight import StraightValuer  # NumPy is slow to import
        from .valuers import NetworkValuer, PlayoutValuer

        if self.straight:
            return StraightValuer(position.rules, self.slips)
        if games := self.games(position):
            return PlayoutValuer(games, self.seed, self.cores, self.before_each)
        return NetworkValuer(self.slips, self.hasty)

    def assumptions(self, position: Position) -> Text:
        if position.winner:
            return Message("The game is over.")
        rate = per_cent(self.slips)
        slips = Message("Each player makes {rate} of their bids at random.", rate=rate)
        near = Message("With three or more players, the mixes are only near an equilibrium.")
        crowd = position.phase == "bid" and len(position.players) > 2
        return Paragraph(
            slips if self.slips else None, *self._source(position), near if crowd else None
        )

    def _source(self, position: Position) -> list[Text | None]:
        from .rounds import unfinished_share

        if self.straight:
            return [
                Message(
                    "This is exact for a straight race, in which nobody blocks or swings the line."
                )
            ]
        if games := self.games(position):
            return [
                Message(
                    "The network knows only the standard rules on a bare table, so what follows "
                    'comes from about {games} playouts among "steady" bots for each choice. '
                    "They play less than well, and a game that they do not finish is a standoff.",
                    games=games,
                ),
                MOSTLY_UNFINISHED if unfinished_share(position, self) > 0.5 else None,
            ]
        far = min(map(position.to_go, position.players)) > FURTHEST_TRAINED
        return [
            Message(
                "A trained network judges what follows this round, if all play well. "
                "It is usually within 5 points, and can be far out where a hair decides a finish."
            ),
            Message("It was trained on shorter courses, so here it is rough.") if far else None,
        ]


def network_applies(position: Position) -> bool:
    return position.rules == Rules() and not on_a_course(position)


def needs_compiling(position: Position) -> bool:
    """Whether solving this calls on the compiled playouts."""
    return not (position.winner or network_applies(position) or on_a_course(position))
