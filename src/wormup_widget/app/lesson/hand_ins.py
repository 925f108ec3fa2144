"""The app for a class's hand-ins: a grid for each lesson, its wrong tries, and one on a board."""

from contextlib import suppress

import msgspec

from ...engine.position import Position
from ...lessons.gradebook.hand_ins import Assignment, ClassResults, HandIn, replay_try
from ...lessons.progress.progress_file import TaskEntry
from ...lessons.progress.scores import Score, Try
from ...text import Listing, Message, Plural, Text, Translator
from ..board.app import BoardApp
from ..board.model import BoardModel
from ..cards import looks
from ..interface import Callback, Stale, Subscribers, answer_as, not_here
from ..protocol import grid_views, intents, room_intents, views
from ..protocol.replies import Reply
from ..viewers import Viewer
from .grid import commonest_tries, retell, saved_title, task_heading, task_mark, task_times

AnyIntent = room_intents.Inspect | room_intents.OpenTry | intents.AnyIntent


class HandInsApp:
    """A class's results, for its teacher."""

    def __init__(self, results: ClassResults) -> None:
        self._results, self._subscribers = results, Subscribers()
        self._inspected: tuple[int, Text, Text] | None = None  # the lesson, a heading and a status
        self._tries: list[tuple[Position | None, Try, list[str]]] = []
        self._board: BoardApp | None = None
        self._opened: Text = ""

    def handle(self, viewer: Viewer, intent: object) -> Reply:
        def carry_out(read: AnyIntent) -> Reply | None:
            if isinstance(read, room_intents.Inspect):
                self._inspect(read, Translator(viewer.language))
            elif isinstance(read, room_intents.OpenTry):
                self._open(read.number)
            elif self._board:
                return self._board.handle(viewer, read)
            else:
                raise not_here()
            self._subscribers.notify()
            return None

        return answer_as(AnyIntent, viewer, intent, Translator(viewer.language), carry_out)

    def view(self, viewer: Viewer) -> views.View:
        say, results = Translator(viewer.language), self._results
        lessons = [self._grid(k, each, say) for k, each in enumerate(results.assignments)]
        grid = grid_views.HandInGrid(lessons, list(results.unread.items()), say(self._opened))
        board = self._board.view(viewer) if self._board else views.View(views.Settings(looks(say)))
        return msgspec.structs.replace(board, grid=grid)

    def subscribe(self, callback: Callback) -> Callback:
        return self._subscribers.add(callback)

    def _inspect(self, asked: room_intents.Inspect, say: Translator) -> None:
        self._inspected, self._tries = None, []
        if asked.task is None:
            return
        try:
            assignment = self._results.assignments[asked.lesson]
            title = saved_title(assignment.lesson.tasks[asked.task].task, say)
        except IndexError:
            raise Stale from None
        chosen = [
            (each.student, each.entries[asked.task])
            for number, each in enumerate(assignment.hand_ins, 1)
            if asked.student in (None, number)
        ]
        entries = dict(chosen)
        tries = commonest_tries((student, entry.score) for student, entry in chosen)
        self._tries = [(_start(entries[who[0]]), wrong, who) for wrong, who in tries]
        status = _how_it_went(chosen[0][0], chosen[0][1].score) if len(chosen) == 1 else ""
        self._inspected = asked.lesson, task_heading(asked.task, title), status

    def _open(self, number: int | None) -> None:
        self._opened = ""
        if number is None:
            return
        if not (self._inspected and 0 <= number < len(self._tries)):
            raise Stale
        start, wrong, who = self._tries[number]
        if not (start and retell(start, wrong)[1]):
            raise Stale
        self._board = BoardApp(BoardModel(replay_try(start, wrong).main_line()[-1]))
        self._board.subscribe(self._subscribers.notify)
        self._opened = Message("{who} · {task}", task=self._inspected[1], who=Listing(who))

    def _grid(self, number: int, assignment: Assignment, say: Translator) -> grid_views.TaskGrid:
        tasks, inspected = assignment.lesson.tasks, None
        if self._inspected and self._inspected[0] == number:
            cards = [
                grid_views.WrongTryCard(say(Listing(who)), say(text), picture)
                for start, wrong, who in self._tries
                for text, picture in [retell(start, wrong)]
            ]
            inspected = grid_views.WrongTries(
                say(self._inspected[1]), cards, say(self._inspected[2])
            )
        count = len(assignment.hand_ins)
        return grid_views.TaskGrid(
            title=saved_title(assignment.lesson, say),
            status=say(Plural("{count} hand-in", "{count} hand-ins", count=count)),
            tasks=[saved_title(entry.task, say) for entry in tasks],
            learners=[
                _row(k, each, len(tasks), say) for k, each in enumerate(assignment.hand_ins, 1)
            ],
            inspected=inspected,
        )


def _row(number: int, hand_in: HandIn, count: int, say: Translator) -> grid_views.LearnerRow:
    scores = [entry.score for entry in hand_in.entries[:count]]
    solved, seconds = sum(each.solved for each in scores), sum(each.seconds or 0 for each in scores)
    summary = Listing(
        [Message("{count} done", count=solved), *[_time(seconds)] * bool(seconds)], "comma"
    )
    marks, times = list(map(task_mark, scores)), task_times(scores)
    return grid_views.LearnerRow(
        number, hand_in.student, True, None, marks, times, "", say(summary)
    )


def _how_it_went(student: str, score: Score) -> Text:
    tries = Plural("{count} try", "{count} tries", count=score.tries)
    hints = Plural("{count} hint", "{count} hints", count=score.hints)
    time = [] if score.seconds is None else [_time(score.seconds)]
    return Listing([student, tries, hints, *time], "comma")


def _time(seconds: float) -> Message:
    if seconds < 90:
        return Message("{count} s", count=f"{seconds:.0f}")
    return Message("{count} min", count=f"{seconds / 60:.0f}")


def _start(entry: TaskEntry) -> Position | None:
    with suppress(ValueError):  # a hand-in can be edited
        return Position.from_dict(entry.start) if entry.start else None
    return None
