"""What a class has done, as results that plot themselves: a tally, and its bids round by round."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from ... import display
from ...engine.position import Position
from ...engine.values import Face
from ...text import Message, Plural, Text
from ..odds.bids import equilibrium_mixes

StudentBid = tuple[Position, str, Face]
"""A position, the seat that a student had in it, and what they bid."""


class ClassResult:
    """Something that a class has done. It shows itself as a plot, with a caption."""

    title: Message

    @property
    def caption(self) -> list[Text]:
        """Its lines, the chief one first."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return "\n".join(map(str, self.caption))

    @property
    def widget(self) -> Any:
        """The plot that this shows, to put in an ipywidgets box or tab."""
        return display.result_widget(self)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        return self.widget._repr_mimebundle_(**kwargs)


class AnswerCounts(ClassResult):
    """Each answer to a question, how many gave it, and whether it is right."""

    title = Message("The class's answers")

    def __init__(self, answers: list[tuple[str, int, bool]], caption: list[Text]) -> None:
        self.answers, self._caption = answers, caption

    @property
    def caption(self) -> list[Text]:
        return self._caption

    @property
    def rows(self) -> list[dict[str, Any]]:
        return [{"answer": text, "count": n, "right": right} for text, n, right in self.answers]


class BidsByRound(ClassResult):
    """How often each face was bid in each round, and how often theory would bid it.

    Theory is the one-round equilibrium for each bidder's own position, so it allows for everyone's
    resting bids. It is averaged over the same bids as the class's share is.
    """

    title = Message("The class's bids against theory, by round")

    def __init__(self, bids: Iterable[StudentBid]) -> None:
        self._counts: dict[int, Counter[Face]] = defaultdict(Counter)
        self._expected: dict[tuple[int, Face], float] = defaultdict(float)
        for position, player, face in bids:
            self._counts[position.round][face] += 1
            mixes = equilibrium_mixes(position.rules, position.players, position.resting)
            for each, share in mixes[player].items():
                self._expected[position.round, each] += share
        faces = {face for _, face in self._expected}
        self.faces = sorted(faces, key=lambda face: face if isinstance(face, int) else 1e9)

    @property
    def rows(self) -> list[dict[str, Any]]:
        """A row for each face in each round, for `pandas.DataFrame`."""
        return [
            {"round": round, "bid": face, "count": counts[face]}
            | {"share": counts[face] / counts.total()}
            | {"theory": self._expected.get((round, face), 0.0) / counts.total()}
            for round, counts in sorted(self._counts.items())
            for face in self.faces
        ]

    @property
    def caption(self) -> list[Text]:
        if not (total := sum(counts.total() for counts in self._counts.values())):
            return [Message("No student's bid has been revealed yet.")]
        return [
            Plural(
                "The wide bars are the class's {count} bid, and the narrow bars are theory.",
                "The wide bars are the class's {count} bids, and the narrow bars are theory.",
                count=total,
            ),
            Message(
                "Theory is the equilibrium of one round, given everyone's resting bids. It ignores "
                "the finish line, so it is a poor guide to a game's last rounds. Bids that bots or "
                "the clock made are left out."
            ),
        ]
