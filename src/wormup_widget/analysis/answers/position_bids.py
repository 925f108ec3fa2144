"""A class's bids for one player in one position, set against the solved mix."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ...engine.position import Position
from ...engine.values import Face
from ...text import Message, Paragraph, Player, Plural, Text, decimal
from ..reports import per_cent
from ..solver.method import USUAL_SLIPS
from ..solver.solution import solve
from .class_results import ClassResult
from .tally import quoted


class PositionBids(ClassResult):
    """The result of `class_bids` for a position.

    `mix` is the class's, and `solved` is the player's in `solution`. `loss` is what the class's
    mix would lose if the rivals knew it. Bids of the resting face, and `unread`, are left out.
    """

    title = Message("This class against the solved mix")

    def __init__(
        self,
        counts: Mapping[Face, int],
        position: Position,
        player: str,
        *,
        unread: Sequence[str] = (),
        reading: Sequence[Text] = (),
        lead: Text = "",
    ) -> None:
        self.player, self.solution = player, solve(position, slips=USUAL_SLIPS)
        self.unread, self.reading, self._lead = list(unread), list(reading), lead
        legal, self.solved = position.legal_bids(player), self.solution.mixes[player]
        self.counts = {face: counts.get(face, 0) * (face in legal) for face in self.solved}
        self._total = sum(self.counts.values())
        self._illegal = sum(counts.values()) - self._total
        self.mix = {face: count / (self._total or 1) for face, count in self.counts.items()}
        self.payoffs = {face: self.solution.payoffs({player: face})[player] for face in legal}
        self.loss = self.solution.exploitability(player, self.mix) if self._total else 0.0

    @property
    def rows(self) -> list[dict[str, Any]]:
        """A row for each face, for `pandas.DataFrame`."""
        return [
            {"bid": face, "count": count, "share": self.mix[face]}
            | {"equilibrium": self.solved[face], "payoff": self.payoffs.get(face)}
            for face, count in self.counts.items()
        ]

    @property
    def caption(self) -> list[Text]:
        def worth(mix: Mapping[Face, float]) -> str:
            return per_cent(sum(mix[face] * payoff for face, payoff in self.payoffs.items()))

        who, lines = Player(self.player), [self._lead]
        if self._total:
            compared = Message(
                "For {player}, the class's mix is worth {theirs}, and the solved mix {solved}.",
                player=who,
                theirs=worth(self.mix),
                solved=worth(self.solved),
            )
            basis = Plural(
                "From {count} answer, against rivals who bid by their solved mixes.",
                "From {count} answers, against rivals who bid by their solved mixes.",
                count=self._total,
            )
            known = Message(
                "If they knew the class's mix, it would lose {points} points.",
                points=decimal(100 * self.loss),
            )
            meaning = Message(
                "Worth is the chance among good players, who make {rate} of their bids at random. "
                "A standoff is shared equally.",
                rate=per_cent(USUAL_SLIPS),
            )
            lines += [compared, Paragraph(basis, known, meaning)]
        else:
            lines.append(Message("Nobody has answered."))
        if self._illegal:
            face = self.solution.position.resting[self.player]
            facts = {"face": face, "count": self._illegal}
            lines.append(
                Message("Bids of {face}, which is resting, were left out: {count}.", **facts)
            )
        return [*filter(None, lines), *describe_reading(self.reading, self.unread)]


def describe_reading(reading: Sequence[Text], unread: Sequence[str]) -> Iterator[Text]:
    """The lines of a caption that say how the answers were read, and which were not."""
    if reading:
        yield Paragraph(*reading)
    if unread:
        yield Message("Could not read, and left out: {answers}.", answers=quoted(unread))
