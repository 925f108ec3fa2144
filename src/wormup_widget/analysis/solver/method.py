"""What the players are taken to be like, and the words that say what an answer assumes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ...engine.position import Position
from ...text import Message, Paragraph, Text
from ..reports import per_cent

if TYPE_CHECKING:
    from .valuers import Valuer

USUAL_SLIPS = 0.1  # how often a good player bids at random
HASTE = 0.15  # how often a bid is made in haste, by the rival that the "expert" bot expects
FURTHEST_TRAINED = 40  # segments that the leader has to go


@dataclass(frozen=True)
class Method:
    """The solver's options. By default it gives the one chance that every screen shows.

    If a seat is `hasty`, only it slips, and its slips are the obvious bids and not random ones.
    `before_each` is called before a round is solved, and may raise to stop.
    """

    slips: float = USUAL_SLIPS
    straight: bool = False
    hasty: int | None = field(default=None, kw_only=True)
    before_each: Callable[[], None] | None = field(default=None, compare=False, kw_only=True)

    @property
    def heading(self) -> Message:
        if not self.slips:
            return Message("Chances with perfect play")
        return Message("Chances with good play")

    def valuer(self, position: Position) -> Valuer:
        from .straight import StraightValuer  # NumPy is slow to import
        from .valuers import NetworkValuer

        if self.straight:
            return StraightValuer(position.rules, self.slips)
        return NetworkValuer(self.slips, self.hasty)

    def assumptions(self, position: Position) -> Text:
        if position.winner:
            return Message("The game is over.")
        slips = Message(
            "Each player makes {rate} of their bids at random.", rate=per_cent(self.slips)
        )
        near = Message("With three or more players, the mixes are only near an equilibrium.")
        crowd = position.phase == "bid" and len(position.players) > 2
        return Paragraph(
            slips if self.slips else None,
            Message("A standoff counts as an equal share."),
            *self._source(position),
            near if crowd else None,
        )

    def _source(self, position: Position) -> list[Text | None]:
        if self.straight:
            return [
                Message(
                    "This is exact for a straight race, in which nobody blocks or swings the line."
                )
            ]
        far = min(map(position.to_go, position.players)) > FURTHEST_TRAINED
        course = Message("It allows for the way round obstacles, but not for patrols or speed.")
        return [
            Message(
                "A trained network judges what follows this round. "
                "It is usually within 5 points, and can be far out where a hair decides a finish."
            ),
            Message("It was trained on shorter courses, so here it is rough.") if far else None,
            course if position.obstacles or position.power_ups else None,
        ]


GOOD_PLAY, PERFECT_PLAY = Method(), Method(slips=0)
