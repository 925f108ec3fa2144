"""A review of a whole game: the chances through it, its turning points, and its mistakes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from .. import display
from ..analysis.reports import Report
from ..analysis.solver.forecast import Forecast
from ..analysis.solver.judging import LEAST_MISTAKE, JudgedMoment, judge
from ..analysis.solver.method import GOOD_PLAY
from ..engine.actions import Action, Bids, SetUp
from ..engine.values import HasPosition, read_colour
from ..engine.words import name
from ..study.games import game_at
from ..study.lines import Line
from ..study.node import Node
from ..study.notes import Remark
from ..study.tree import Study
from ..text import Message, Paragraph, Text, Translator, translator_for
from .highlights import Mistake, TurningPoint

if TYPE_CHECKING:
    from ..lessons.lesson import Lesson

LEAST_TURN = 0.15  # the rise in a chance that makes a round a turning point
CLEAR_FAVOURITE = 0.7  # a rise from such a chance turns nothing
MOST_TURNING_POINTS = 3


class Decision(NamedTuple):
    """A moment of a game, and the bids or the turn played there. Where play stops, neither."""

    node: Node
    actions: tuple[Action, ...]


class ReviewedRound(NamedTuple):
    """The chances before and after a round, and what each player's own choices did to theirs."""

    number: int
    end: Node
    before: Forecast
    after: Forecast
    choice: dict[str, float]

    def swing(self, player: str) -> float:
        return self.after.chance(player) - self.before.chance(player)


def list_decisions(game: Line) -> list[Decision]:
    """`game` is a part of a line, as `game_at` gives it."""
    if game[-1].position.run:
        raise ValueError("A review is for the bidding game, and this is an arcade run.")
    stops = [k for k, node in enumerate(game[:-1]) if not (node.mid_move or node.position.run)]
    decisions = []
    for start, end in pairwise([*stops, len(game) - 1]):
        actions = tuple(each.action for each in game[start + 1 : end + 1] if each.action)
        decisions.append(Decision(game[start], () if isinstance(actions[-1], SetUp) else actions))
    return [*decisions, Decision(game[-1], ())]


class Review(Report):
    """The result of `review`. It shows itself as a board, with the review open beside it.

    mistakes, turning_points: in the order of play. Each has a `node`, `round`, `player` and `text`.
    """

    def __init__(self, decisions: Sequence[Decision], moments: Sequence[JudgedMoment]) -> None:
        self.decisions, self.moments = decisions, moments
        self.rounds: list[ReviewedRound] = []
        self.mistakes: list[Mistake] = []
        under_way = False
        for (now, moment), (then, later) in pairwise(zip(decisions, moments, strict=True)):
            if now.actions and (isinstance(now.actions[0], Bids) or not under_way):
                number = now.node.position.round
                choice = dict.fromkeys(now.node.position.players, 0.0)
                self.rounds.append(
                    ReviewedRound(number, now.node, moment.forecast, later.forecast, choice)
                )
            if under_way := bool(now.actions):
                self.rounds[-1] = self.rounds[-1]._replace(end=then.node, after=later.forecast)
            for each in moment.judgements:
                self.rounds[-1].choice[each.player] += each.got - each.expected
                if each.is_mistake:
                    self.mistakes.append(Mistake(now.node, then.node, now.actions[0], each))
        self.turning_points = self._find_turning_points()

    @property
    def players(self) -> list[str]:
        return list(dict.fromkeys(p for moment in self.moments for p in moment.forecast.wins))

    @property
    def highlights(self) -> list[Mistake | TurningPoint]:
        """The mistakes and the turning points together, in the order of play."""
        every: list[Mistake | TurningPoint] = [*self.turning_points, *self.mistakes]
        return sorted(every, key=lambda each: each.node.depth)

    @property
    def rows(self) -> list[dict[str, Any]]:
        """A row for each player in each round. `swing` is `choice` plus `luck`."""
        return [
            {"round": each.number, "player": player}
            | {"before": each.before.chance(player), "after": each.after.chance(player)}
            | {"swing": each.swing(player), "choice": choice, "luck": each.swing(player) - choice}
            for each in self.rounds
            for player, choice in each.choice.items()
        ]

    def totals(self, player: str) -> tuple[float, float]:
        """What a player's choices, and their luck, did to their chance over the whole game."""
        rows = [row for row in self.rows if row["player"] == player]
        return sum(row["choice"] for row in rows), sum(row["luck"] for row in rows)

    def mistakes_by(self, player: str) -> list[Mistake]:
        me = read_colour(player, ValueError, self.players)
        return [mistake for mistake in self.mistakes if mistake.player == me]

    def lesson(self, player: str) -> Lesson:
        """A lesson with a task for each of this player's mistakes."""
        from .practice import practise  # lessons are slow to import, and few reviews need one

        if not (mistakes := self.mistakes_by(player)):
            raise ValueError(
                f"{name(player)} made no clear mistake, so there is nothing to practise."
            )
        return practise(mistakes)

    def annotate(self) -> None:
        """Write the review into its study, after any notes that are there.

        Doing it again adds nothing, even where its words have since been changed or deleted.
        """
        self._write(translator_for(None), refill=False)

    def write_notes(self, say: Translator) -> None:
        """The same for a person who asks, so a note that has been emptied is written afresh."""
        self._write(say, refill=True)

    def _write(self, say: Translator, *, refill: bool) -> None:
        last = self.decisions[-1].node
        with last.study.lock:
            last.check_alive()
            for node, remark in self._remarks(say):
                notes = replace(node.notes, remarks=()) if refill and not node.note else node.notes
                node.write(notes.adding(remark))

    def _remarks(self, say: Translator) -> Iterator[tuple[Node, Remark]]:
        """A mistake is noted after it, since the moment before belongs to other games too."""
        for each in self.highlights:
            text = say(each.text)
            if isinstance(each, TurningPoint):
                yield each.node, Remark("turning point", text)
            elif text not in each.node.note.split("\n\n"):  # where older files have it
                yield each.end, Remark(f"mistake by {each.player}", text, each.marks(say))
        yield self.decisions[-1].node, Remark("summary", say(self.summary))

    @property
    def summary(self) -> Text:
        if not self.rounds:
            return Message("Nothing has been played yet, so there is nothing to review.")
        if not self.mistakes:
            return Message("The review found no clear mistake in this game.")
        worst = max(self.mistakes, key=lambda mistake: mistake.loss)
        return Paragraph(Message("The costliest mistake of the game:"), worst.text)

    @property
    def assumptions(self) -> Text:
        position = self.decisions[0].node.position
        jumped = Message(
            "In this game a player forfeited, or the table was changed by hand. "
            "What that did to the chances is neither choice nor luck."
        )
        return Paragraph(
            Message(
                "Choice is what a player's own decisions did to their chance, in points. Luck is "
                "the rest: how the secret bids fell, and what the others did. A mistake costs "
                "{points} points or more, and a bid that good players mix in is never one.",
                points=round(100 * LEAST_MISTAKE),
            ),
            jumped if any(not each.actions for each in self.decisions[:-1]) else None,
            GOOD_PLAY.assumptions(position),
        )

    @property
    def assumes(self) -> str:
        said = [each.text for each in self.highlights] or [self.summary]
        return "\n".join(map(str, [*said, self.assumptions]))

    @property
    def widget(self) -> Any:
        """The board that this shows, to put in an ipywidgets box or tab."""
        return display.review_widget(self)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        data, metadata = self.widget._repr_mimebundle_(**kwargs)
        return data | {"text/plain": repr(self)}, metadata

    def _table(self) -> list[Sequence[object]]:
        rows = (
            (name(p), *map(in_points, self.totals(p)), len(self.mistakes_by(p)))
            for p in self.players
        )
        return [("", "Choice", "Luck", "Mistakes"), *rows]

    def _find_turning_points(self) -> list[TurningPoint]:
        points = []
        for each in self.rounds:
            me = max(each.choice, key=each.swing)
            erred = (m.player for m in self.mistakes if m.round == each.number and m.player != me)
            before, after = each.before.chance(me), each.after.chance(me)
            if after - before >= LEAST_TURN and before < CLEAR_FAVOURITE:
                rivals = list(dict.fromkeys(erred))
                points.append(TurningPoint(each.end, each.number, me, before, after, rivals))
        biggest = sorted(points, key=lambda point: point.before - point.after)[:MOST_TURNING_POINTS]
        return [point for point in points if point in biggest]


def in_points(change: float) -> str:
    return f"{round(100 * change):+}" if round(100 * change) else "0"


def review(game: Study | HasPosition, *, progress: bool = True) -> Review:
    """Hold each decision against the solver, on a study's main line, or a node's or board's.

    >>> from wormup_widget import Position, Round
    >>> study = Study(Position.custom(to_go={"blue": 5, "red": 5}))
    >>> _ = study.root.play(Round(blue=7, red=5))
    >>> [(mistake.round, mistake.player) for mistake in review(study, progress=False).mistakes]
    [(1, 'blue')]
    """
    from tqdm.auto import tqdm

    node = game.main_line()[-1] if isinstance(game, Study) else getattr(game, "node", game)
    if not isinstance(node, Node):
        raise TypeError(f"review() takes a Study, a node or a board, not {game!r}.")
    with node.study.lock:
        decisions = list_decisions(game_at(node, [*node.line()[:-1], *node.onward()]))
    moments = [
        judge(at.position, actions, GOOD_PLAY)
        for at, actions in tqdm(decisions, unit="choice", leave=False, disable=not progress)
    ]
    return Review(decisions, moments)
