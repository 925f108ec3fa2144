"""A show of hands, set against the equilibrium."""

from dataclasses import dataclass
from typing import SupportsIndex, overload

from ...engine.layout import read_rules
from ...engine.position import Position
from ...engine.rules import Rules
from ...engine.values import Face, HasPosition, read_colour
from ...engine.words import listing
from ...text import Listing, Message, Paragraph, Plural, Text, decimal
from ..odds.bids import (
    ONE_ROUND,
    BidWorth,
    Equilibrium,
    Mix,
    bid_worth,
    equilibrium,
    position_under,
    read_mix,
)
from .cells import faces_in
from .class_results import ClassResult
from .position_bids import PositionBids, describe_reading
from .reading import read_answers
from .tally import BidCounts, quoted


@dataclass(frozen=True, repr=False)
class ClassBids(ClassResult):
    """The result of `class_bids`: a class's bids, compared with the equilibrium.

    `worth` is what each face is worth against rivals drawn from the class. The answers in `unread`
    were left out, and `reading` has the sentences that say how the rest were read.
    """

    title = Message("This class against the equilibrium")

    counts: dict[Face, int]
    mix: Mix
    worth: BidWorth
    equilibrium: Equilibrium
    unread: list[str]
    reading: list[Text]

    @property
    def best(self) -> Face:
        """The best reply to this class."""
        return self.worth.best

    @property
    def rows(self) -> list[dict[str, object]]:
        """A row for each face, for `pandas.DataFrame`."""
        return [
            {"bid": face, "count": count, "share": self.mix[face]}
            | {"equilibrium": self.equilibrium.mix[face], "segments": self.worth[face].segments}
            for face, count in self.counts.items()
        ]

    @property
    def caption(self) -> list[Text]:
        rivals, total = len(self.equilibrium.mixes) - 1, sum(self.counts.values())
        best = Message(
            "The best reply to this class is {faces}: {segments} segments a round, against "
            "{usual} at the equilibrium.",
            faces=Listing(self.worth.all_best, "or"),
            segments=decimal(self.worth[self.best].segments, 2),
            usual=decimal(self.equilibrium.value, 2),
        )
        basis = Plural(
            "From {answers}, with {count} rival bidding as the class does.",
            "From {answers}, with {count} rivals bidding as the class does.",
            count=rivals,
            answers=Plural("{count} answer", "{count} answers", count=total),
        )
        return [best, Paragraph(basis, ONE_ROUND), *describe_reading(self.reading, self.unread)]


@overload
def class_bids(
    answers: object,
    players: int = 4,
    rules: Rules | None = None,
    *,
    column: str | int | None = None,
    skip_unread: bool = False,
) -> ClassBids: ...


@overload
def class_bids(
    answers: object,
    players: Position | HasPosition,
    *,
    column: str | int | None = None,
    skip_unread: bool = False,
    player: str | None = None,
) -> PositionBids: ...


def class_bids(
    answers: object,
    players: int | Position | HasPosition = 4,
    rules: Rules | None = None,
    *,
    column: str | int | None = None,
    skip_unread: bool = False,
    player: str | None = None,
) -> ClassBids | PositionBids:
    """Plot a class's bids against the equilibrium, and find the best reply to them.

    answers: a list of answers, counts by face, or a table. Text may be pasted, or in a CSV file.
    players: how many play. Given a position instead, the bids are set against its solved mix.
    column: which of a table's columns has the bids, by its heading or its number from 1.
    skip_unread: leave out answers such as "3" or "maybe 5", which are otherwise refused.
    player: whose bids they are in that position. By default, the first seat's.

    >>> hands = class_bids("Our bids\\n7, 7, x, 7.0\\n\\n6, sevn", players=2)
    >>> hands.counts[7], hands.unread, hands.best
    (3, ['sevn'], 5)
    """
    if position := position_under(players, rules):
        if position.phase != "bid":
            raise ValueError(f"Nobody is to bid at {position!r}.")
        who = position.players[0] if player is None else player
        colour = read_colour(who, ValueError, position.players)
        read = _read_some(answers, position.rules, column, skip_unread)
        reading = [read.how, *read.notes]
        return PositionBids(read.counts, position, colour, unread=read.unread, reading=reading)
    rules = read_rules(rules)
    if not isinstance(players, SupportsIndex):
        raise ValueError(f"players must be a whole number or a position, not {players!r}.")
    if player is not None:
        raise ValueError("player= says whose bids they are in a position. Give the position too.")
    solution, read = equilibrium(players, rules), _read_some(answers, rules, column, skip_unread)
    mix = read_mix(read.counts, rules)
    worth = bid_worth([mix] * (len(solution.mixes) - 1), rules)
    return ClassBids(read.counts, mix, worth, solution, read.unread, [read.how, *read.notes])


def _read_some(
    answers: object, rules: Rules, column: str | int | None, skip_unread: bool
) -> BidCounts:
    read = read_answers(answers, rules, column)
    if not any(read.counts.values()):
        unread = f" Could not read {_some_of(read.unread)}." if read.unread else ""
        raise ValueError(
            f"There are no bids here. {read.how}{unread} "
            f"Give answers such as '4, x, 7' or 'Ana: 7', or counts such as {{4: 3, 'X': 2}}, "
            "or the path of a .csv file."
        )
    numbers = [each for each in read.unread if faces_in(each) or any(map(str.isdigit, each))]
    if numbers and not skip_unread:
        raise ValueError(
            f"These would be left unread: {_some_of(numbers)}. A bid is "
            f"{listing(rules.faces, 'or')}. Correct them, or pass skip_unread=True to count the "
            "rest. If they are counts, give a dict such as {4: 3, 'X': 2}."
        )
    return read


def _some_of(answers: list[str], most: int = 20) -> str:
    more = [f"{len(answers) - most} more"] * (len(answers) > most)
    return listing([*quoted(answers[:most]).items, *more])
