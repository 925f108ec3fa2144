"""The whole game as an app: which parts it has, and on which of its screens."""

from collections.abc import Iterator
from itertools import islice

from ....engine.rulebook import rulebook
from ....engine.rules import Rules
from ....lessons.content.puzzles import classic_puzzles
from ....lessons.content.tutorial import TITLE, short_course, the_other_tasks
from ....lessons.lesson import Lesson
from ....lessons.puzzles.puzzle import THEMES
from ....lessons.puzzles.puzzle_set import find_puzzles
from ....lessons.puzzles.record import PuzzleRecord
from ....text import Phrase
from ...jupyter.widgets.arcade import Arcade
from ...jupyter.widgets.board import Board
from ...jupyter.widgets.rule_card import explain
from .cells import NotebookCell
from .live_parts import Part, Parts

STANDARD_RULES = 12  # the rulebook goes on to the options and the arcade
FIRST_PUZZLES = 3  # so that nobody waits while the page finds its own
FIRST_SEED = 4007  # unlike any that a teacher is likely to choose for homework
# Browsers hold students' games under these, so they must never change.
PLAY_KEY, ARCADE_KEY = "game 884a4f848a8a85da", "game 7df4ae2949235cc1"

_CELL = NotebookCell("The whole game", is_code=True, source="")


def whole_game(parts: Parts) -> Iterator[Part]:
    first = short_course()
    course = Lesson(TITLE, [*first, *the_other_tasks()], id="tutorial")
    course.opening = len(first)
    yield parts.lesson_part(_CELL, course)._replace(screen="learn")
    for screen, key, board in (
        ("play", PLAY_KEY, Board(2, bots="sleepy", plots=[])),
        ("arcade", ARCADE_KEY, Arcade("garden")),
    ):
        yield parts.part(_CELL, board)._replace(screen=screen, key=key)
        board.close()
    found = list(islice(find_puzzles(level=1, seed=FIRST_SEED), FIRST_PUZZLES))
    found.sort(key=lambda puzzle: THEMES.index(puzzle.theme))  # a bid is the simplest way in
    yield parts.puzzles_part(_CELL, PuzzleRecord(ready=found))._replace(screen="puzzles")
    classics = Lesson(Phrase("Puzzles"), classic_puzzles(), id="puzzles")
    yield parts.lesson_part(_CELL, classics)._replace(screen="classics")
    for rule in islice(rulebook(Rules()), STANDARD_RULES):
        yield parts.part(_CELL, card := explain(rule))._replace(screen="rules")
        card.close()
