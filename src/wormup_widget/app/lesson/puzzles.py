"""The app for puzzles that never run out."""

from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from ...engine.position import Position
from ...lessons.lesson import Lesson
from ...lessons.progress.scores import Score
from ...lessons.puzzles.puzzle import Puzzle
from ...lessons.puzzles.record import Outcome, PuzzleFile, PuzzleRecord
from ...lessons.puzzles.search import Searched
from ...lessons.tasks.task import Task
from ...text import Phrase, Plural, Text, Translator
from ..analysis import Analysis
from ..interface import Callback, Subscribers, answer, check_aim, not_here
from ..problems import PuzzleProblem
from ..protocol import intents, prompts, views
from ..protocol.replies import Reply
from ..services import Services
from ..viewers import Viewer
from .app import carry_out
from .learner import Learner
from .view import LessonParts, stamps

_FINDING = Phrase("Finding a puzzle…")


class PuzzlesApp:
    """One puzzle at a time, while the next ones are found in the background.

    Its record is in `file`. Answers come on any thread, so all changes are made under `lock`.
    """

    def __init__(
        self,
        file: Path,
        services: Services,
        lock: AbstractContextManager[object],
        *,
        leave: Text = "",
    ) -> None:
        if not services.solver:
            raise not_here()
        self._file, self._services = PuzzleFile(file), services
        self._lock, self._leave = lock, leave
        self._subscribers = Subscribers()
        self._analysis = Analysis(services.solver, services.start_job, lock, self._on_answer)
        self._problem: PuzzleProblem | None = None
        self._puzzle: Puzzle | None = None
        self._open_next(tries=0)

    def handle(self, viewer: Viewer, intent: object) -> Reply:
        say = Translator(viewer.language)
        with self._lock:
            return answer(viewer, intent, say, lambda read: self._route(read, say))

    def view(self, viewer: Viewer) -> views.View:
        say = Translator(viewer.language)
        with self._lock:
            record, parts = self._file.record, LessonParts(self._learner, say)
            tally = Plural("{count} solved", "{count} solved", count=record.solved)
            parts.task = partial(
                parts.task, number=self._number, tally=say(tally), fault=say(self._file.fault)
            )
            if not self._puzzle:
                waiting = self._analysis.waiting_for(filter(None, [self._problem]))
                parts.prompt = prompts.WaitPrompt(text=say(waiting))
            level = self._puzzle.level if self._puzzle else record.level
            view = parts.view(Phrase("Puzzles, level {level}", level=level), leave=self._leave)
            return replace(view, chapters=[])

    def subscribe(self, callback: Callback) -> Callback:
        """Puzzles are looked for only while somebody subscribes."""
        with self._lock:
            remove = self._subscribers.add(callback)
            self._look_for_more()

        def unsubscribe() -> None:
            with self._lock:
                remove()
                self._look_for_more()

        return unsubscribe

    def _route(self, intent: intents.AnyIntent, say: Translator) -> Reply | None:
        if isinstance(intent, intents.NextTask):
            check_aim(intent, stamps(self._learner))
            self._finish("skipped")
            self._open_next(self._learner.serial)
        elif isinstance(intent, intents.OpenTask | intents.ListChapters):
            return None
        else:
            was_solved = self._learner.progress.scores[0].solved
            if reply := carry_out(self._learner, intent, say, self._services):
                return reply
            if not was_solved:
                self._record(self._learner.progress.scores[0])
        self._look_for_more()
        self._subscribers.notify()
        return None

    def _record(self, score: Score) -> None:
        if is_solved := score.solved and not score.shown:
            self._file.change(PuzzleRecord.count_solved)
        if is_solved and score.tries == 1:
            self._finish("helped" if score.hints else "solved")
        elif score.tries or score.shown:
            self._finish("missed")

    def _finish(self, outcome: Outcome) -> None:
        if (puzzle := self._puzzle) and puzzle in self._file.record.ready:
            self._file.change(lambda record: record.finish(puzzle, outcome))

    def _open_next(self, tries: int) -> None:
        """The count of `tries` goes on, so that none has the stamps of an earlier puzzle's."""
        self._file.change(lambda _: None)  # another board may have gone on
        record = self._file.record
        self._puzzle, self._number = record.next_puzzle(), record.met
        task = self._puzzle.task(record.met + 1) if self._puzzle else _waiting_task()
        self._learner = Learner((task,), Lesson("", [task]).progress, self._services.clock)
        self._learner.serial += tries

    def _look_for_more(self) -> None:
        def begin(record: PuzzleRecord) -> None:
            search = record.begin_search(self._puzzle)
            self._problem = PuzzleProblem(search) if search else None

        if self._analysis.first(filter(None, [self._problem]), BaseException):
            self._problem = None  # another game may fare better
        if self._subscribers and not self._problem and self._file.record.lacks(self._puzzle):
            self._file.change(begin)
        wanted = [self._problem] if self._problem and self._subscribers else []
        self._analysis.want([*wanted], at_once=True)

    def _on_answer(self) -> None:
        with self._lock:
            was_waiting = not self._puzzle
            if searched := self._analysis.first(filter(None, [self._problem]), Searched):
                self._problem = PuzzleProblem(searched.next) if searched.next else None
                if found := searched.puzzle:
                    self._file.change(lambda record: record.add(found))
                    if was_waiting:
                        self._open_next(self._learner.serial)
                self._look_for_more()
            if was_waiting:
                self._subscribers.notify()


def _waiting_task() -> Task:
    return Task(_FINDING, Position.start(2, length=12), hide=("seats", "round", "bids"))
