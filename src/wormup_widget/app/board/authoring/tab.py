"""The Lesson tab as its author sees it, with what the lesson has found in checking itself."""

from textwrap import shorten
from typing import NamedTuple, cast

from ....engine.actions import Bids
from ....engine.values import Colour
from ....engine.words import bids_in_words
from ....lessons.authoring.checking import Findings
from ....lessons.authoring.reading import (
    PlacedCard,
    UnfinishedTask,
    solution_of,
    task_of,
)
from ....lessons.tasks.task import Task
from ....storage.fingerprint import fingerprint
from ....study.rounds import Played
from ....text import Listing, Message, Paragraph, Player, Text, Translator
from ...analysis import Analysis
from ...game.game import Game
from ...problems import TaskProblem
from ...protocol import authoring_views as views
from .author import Author


class ReadCard(NamedTuple):
    """What a card comes to: a task that may have to be played to be checked, or else a `fault`."""

    problem: TaskProblem | None
    fault: Text = ""


class LessonChecks:
    """The cards as tasks, which are read again only when the study has changed."""

    def __init__(self, game: Game, author: Author) -> None:
        self._game, self._author = game, author
        self._revision, self._read = -1, dict[str, ReadCard]()

    @property
    def on_show(self) -> list[PlacedCard]:
        cards = self._author.cards
        return [each for each in cards if each.card.id == self._author.editing] or cards

    @property
    def problems(self) -> list[TaskProblem]:
        return [problem for each in self.on_show if (problem := self.read(each).problem)]

    def read(self, placed: PlacedCard) -> ReadCard:
        if self._revision != self._game.study.revision:
            self._revision, self._read = self._game.study.revision, {}
        if placed.card.id not in self._read:
            try:
                self._read[placed.card.id] = ReadCard(_problem(task_of(placed)))
            except UnfinishedTask as fault:
                self._read[placed.card.id] = ReadCard(None, fault.message)
        return self._read[placed.card.id]

    def findings(self, placed: PlacedCard, analysis: Analysis | None) -> Findings:
        problem, fault = self.read(placed)
        if not (problem and analysis):
            return Findings([fault] if fault else [], [])
        return analysis.first([problem], Findings) or Findings(
            [], [analysis.waiting_for([problem])]
        )


def _problem(task: Task) -> TaskProblem | None:
    """Its words are no part of it, so typing them checks nothing again."""
    if task.goal is None:
        return None
    parts = task.start.to_dict(), task.goal, task.you, task.rounds, task.solution
    return TaskProblem(str(fingerprint(*parts, task.script, task.script.routes)), task)


def lesson_tab(
    game: Game, author: Author, checks: LessonChecks, analysis: Analysis | None, say: Translator
) -> views.LessonTab:
    study, cards, shown = game.study, author.cards, checks.on_show
    is_editing = bool(shown) and shown[0].card.id == author.editing
    rows = [
        views.ListedTask(
            each.card.id,
            each.card.kind,
            _title(each),
            say(next(iter(checks.findings(each, analysis).faults), "")),
        )
        for each in ([] if is_editing else cards)
    ]
    form = _form(shown[0], author, checks.findings(shown[0], analysis), say) if is_editing else None
    pages = 0 if cards else len(study.noted)
    return views.LessonTab(study.title, len(cards), pages, rows, form, author.can_undelete)


def _title(placed: PlacedCard) -> str:
    node, card = placed
    words = card.name or card.ask or card.text or (node.note if card.kind == "page" else "")
    return shorten(words[:200], 70, placeholder="…")


def _form(placed: PlacedCard, author: Author, found: Findings, say: Translator) -> views.TaskForm:
    node, card = placed
    try:
        solution = solution_of(placed) if card.kind == "play" or card.solution else []
    except ValueError:  # which its fault tells of
        solution = []
    here = [action for action, _ in author.moves_from(placed)]
    is_another = here != [action for action, _ in solution[: len(here)]]
    return views.TaskForm(
        id=card.id,
        number=author.cards.index(placed) + 1,
        node=node.id,
        kind=card.kind,
        text=(card.kind == "question" and card.ask) or card.text,
        note=node.note,
        hints="\n".join(card.hints),
        right=card.right,
        rule=card.rule,
        plot=card.plot,
        players=list(node.position.players),
        you=cast(Colour, next(iter(card.you), node.position.mover or node.position.players[0])),
        goal=card.goal,
        rounds=card.rounds,
        moves=say(_in_words(solution)),
        other_moves=is_another or bool(card.kind == "question" and solution and not here),
        typed=card.typed,
        answer=card.number,
        within=card.within,
        choices=[views.FormChoice(c.id, str(c.label), c.feedback, c.right) for c in card.choices],
        faults=list(map(say, found.faults)),
        remarks=list(map(say, found.remarks)),
    )


def _in_words(played: Played) -> Text:
    if not played:
        return ""
    bids = [bids_in_words(action.faces) for action, _ in played if isinstance(action, Bids)]
    winner = played[-1][1].winner
    return Paragraph(
        Message("{event}.", event=Listing(bids, "then"))
        if bids
        else Message("One turn is played."),
        Message("{player} got home first.", player=Player(winner)) if winner else None,
    )
