"""What a class has done, as results that plot themselves: a tally, and its bids round by round."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ... import display
from ...engine.position import Position
from ...engine.rules import Rules
from ...engine.values import Face
from ...text import Message, Plural, Text, Translator
from ..odds.bids import equilibrium_mixes

_THEORY = Message(
    "Theory is the equilibrium of one round, given everyone's resting bids. It ignores "
    "the finish line, so it is a poor guide to a game's last rounds. Bids that bots or "
    "the clock made are left out."
)
_NO_BIDS = Message("No student's bid has been revealed yet.")


class BiddingRound(NamedTuple):
    """As much of a position as the theory of one round goes by."""

    number: int
    rules: Rules
    players: tuple[str, ...]
    resting: Mapping[str, Face]

    @classmethod
    def of(cls, position: Position) -> "BiddingRound":
        return cls(position.round, position.rules, position.players, position.resting)


StudentBid = tuple[BiddingRound, str, Face]
"""A round, the seat that a student had in it, and what they bid."""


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


class TaskBids(AnswerCounts):
    """The first bids of a class's tries at a task. A face is right if a try with it met the goal.

    `counts` has how many made each. The `solution`'s face is right even if nobody did.
    """

    def __init__(
        self,
        faces: Sequence[Face],
        tries: Sequence[tuple[Face, bool]],
        solution: Face | None,
        outcome: Text,
        say: Translator,
    ) -> None:
        made, bars = Counter(tries), []
        self.counts = {face: made[face, True] + made[face, False] for face in faces}
        for face in faces:
            is_right = face == solution or bool(made[face, True])
            bars.append((say(Message("Bid {face}", face=face)), made[face, is_right], is_right))
            if is_right and (missed := made[face, False]):
                bars.append((say(Message("Bid {face}, then missed", face=face)), missed, False))
        super().__init__(bars, [outcome])


class _BidShares:
    """How often each face was bid in each of some groups of bids, and how often theory would."""

    def __init__(self, bids: Iterable[tuple[Any, StudentBid]]) -> None:
        self.counts: dict[Any, Counter[Face]] = defaultdict(Counter)
        self._expected: dict[tuple[Any, Face], float] = defaultdict(float)
        for group, (round, player, face) in bids:
            self.counts[group][face] += 1
            mixes = equilibrium_mixes(round.rules, round.players, round.resting)
            for each, share in mixes[player].items():
                self._expected[group, each] += share
        faces = {face for _, face in self._expected}
        self.faces = sorted(faces, key=lambda face: face if isinstance(face, int) else 1e9)
        self.total = sum(counts.total() for counts in self.counts.values())

    def rows(self, column: str, groups: Iterable[Any]) -> list[dict[str, Any]]:
        return [
            {column: group, "bid": face, "count": counts[face]}
            | {"share": counts[face] / (counts.total() or 1)}
            | {"theory": self._expected.get((group, face), 0.0) / (counts.total() or 1)}
            for group in groups
            for counts in [self.counts.get(group, Counter())]
            for face in self.faces
        ]


class BidsByRound(ClassResult):
    """How often each face was bid in each round, and how often theory would bid it.

    Theory is the one-round equilibrium for each bidder's own position, so it allows for everyone's
    resting bids. It is averaged over the same bids as the class's share is.
    """

    title = Message("The class's bids against theory, by round")

    def __init__(self, bids: Iterable[StudentBid]) -> None:
        self._shares = _BidShares((bid[0].number, bid) for bid in bids)
        self.faces = self._shares.faces

    @property
    def rows(self) -> list[dict[str, Any]]:
        """A row for each face in each round, for `pandas.DataFrame`."""
        return self._shares.rows("round", sorted(self._shares.counts))

    @property
    def caption(self) -> list[Text]:
        if not (total := self._shares.total):
            return [_NO_BIDS]
        return [
            Plural(
                "The wide bars are the class's {count} bid, and the narrow bars are theory.",
                "The wide bars are the class's {count} bids, and the narrow bars are theory.",
                count=total,
            ),
            _THEORY,
        ]


class BidsByClass(ClassResult):
    """How often each class bid each face, over all its rounds, and how often theory would have."""

    title = Message("Each class's bids against theory")

    def __init__(self, classes: Mapping[str, Iterable[StudentBid]]) -> None:
        self._shares = _BidShares((name, bid) for name, bids in classes.items() for bid in bids)
        self._names, self.faces = list(classes), self._shares.faces

    @property
    def rows(self) -> list[dict[str, Any]]:
        """A row for each face in each class, for `pandas.DataFrame`."""
        return self._shares.rows("class", self._names)

    @property
    def caption(self) -> list[Text]:
        bars = Message("Each wide bar is a class's bids, and the narrow bar beside it is theory.")
        return [bars, _THEORY] if self._shares.total else [_NO_BIDS]
