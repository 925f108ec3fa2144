"""The app for a class's hand-ins: a grid for each lesson, its wrong tries, and one on a board."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Self

from ...engine.position import Position
from ...lessons.gradebook.columns import CLASS_COLUMNS
from ...lessons.gradebook.downloaded import DownloadedFiles, File
from ...lessons.gradebook.gradebook import Gradebook, LearnerScores
from ...lessons.gradebook.hand_ins import HandInResults
from ...lessons.gradebook.spreadsheet import to_csv
from ...lessons.gradebook.tallies import tally_answers
from ...lessons.gradebook.wrong_tries import CommonTry, replay_try
from ...lessons.tasks.questions import choice_label
from ...text import Listing, Message, Plural, Text, Translator
from ..board.app import BoardApp
from ..board.model import BoardModel
from ..cards import looks
from ..handlers import dispatch, handles, is_handled
from ..interface import Callback, Stale, Subscribers, answer, not_here
from ..protocol import grid_views, intents, views
from ..protocol.replies import Download, Reply
from ..uploads import Upload
from ..viewers import Viewer
from .grid import Inspection, learner_row, retell, saved_title, task_titles

Mark = Callable[[list[File]], HandInResults]


class HandInsApp:
    """A class's results, for its teacher."""

    def __init__(self, results: HandInResults) -> None:
        self._results, self._subscribers = results, Subscribers()
        self._inspection: Inspection | None = None
        self._inspected_lesson = 0
        self._board: BoardApp | None = None
        self._opened: Text = ""
        self._mark: Mark | None = None
        self._leave: Text = ""
        self._upload, self._reader, self._files = Upload(), DownloadedFiles(), list[File]()

    @classmethod
    def taking_files(cls, mark: Mark, leave: Text = "") -> Self:
        """One that begins with none, and has each lot that is dropped on it marked."""
        app = cls(mark([]))
        app._mark, app._leave = mark, leave
        return app

    def handle(self, viewer: Viewer, intent: object) -> Reply:
        def carry_out(read: intents.AnyIntent) -> Reply | None:
            if self._board and not is_handled(read, self):
                return self._board.handle(viewer, read)
            reply: Reply | None = dispatch(read, viewer, self)
            self._subscribers.notify()
            return reply

        return answer(viewer, intent, Translator(viewer.language), carry_out)

    def view(self, viewer: Viewer) -> views.View:
        say, results = Translator(viewer.language), self._results
        lessons = [self._grid(k, each, say) for k, each in enumerate(results.gradebooks)]
        grid = grid_views.HandInGrid(
            lessons,
            list(results.unread.items()),
            say(self._opened),
            [_tallies(each, say) for each in results.gradebooks],
            self._mark is not None,
            say(self._leave),
        )
        if self._board:
            return self._board.view(viewer, grid)
        return views.View(views.Settings(looks(say)), grid=grid)

    def subscribe(self, callback: Callback) -> Callback:
        return self._subscribers.add(callback)

    @handles(intents.SendFile)
    def _take(self, intent: intents.SendFile) -> None:
        if not self._mark:
            raise not_here()
        if (data := self._upload.add(intent)) is not None:
            known = set(self._files)  # a whole folder may be dropped again, for one late file
            self._files += [f for f in self._reader.dropped(intent.name, data) if f not in known]
            if not intent.more:
                self.mark_again()

    @handles(intents.ClearHandIns)
    def _clear(self) -> None:
        self._reader, self._files = DownloadedFiles(), []
        self.mark_again()

    def mark_again(self) -> None:
        if self._mark:
            self._results, self._inspection, self._opened = self._mark(self._files), None, ""

    @handles(intents.DownloadGrades)
    def _download(self) -> Reply:
        titles = [each.lesson.title for each in self._results.gradebooks]
        stem = re.sub(r"\W+", "-", " ".join([*titles[:1], "results"])[-60:]).strip("-")
        return Reply(download=Download(f"{stem}.csv", to_csv(CLASS_COLUMNS, self._results.rows)))

    @handles(intents.Inspect)
    def _inspect(self, intent: intents.Inspect) -> None:
        self._inspection = None
        if intent.task is None:
            return
        gradebooks = self._results.gradebooks
        if intent.lesson not in range(len(gradebooks)):
            raise Stale
        if intent.task not in range(len(gradebooks[intent.lesson].lesson.tasks)):
            raise Stale
        self._inspection = Inspection(intent.task, intent.student)
        self._inspected_lesson = intent.lesson

    @handles(intents.OpenTry)
    def _open(self, sender: Viewer, number: int | None) -> None:
        self._opened, say = "", Translator(sender.language)
        if number is None:
            return
        if not (inspection := self._inspection):
            raise Stale
        gradebook = self._results.gradebooks[self._inspected_lesson]
        tries = inspection.tries(gradebook)
        if number not in range(len(tries)):
            raise Stale
        common = tries[number]
        start = self._start(inspection.task, common)
        if not (start and retell(start, common.wrong)[1]):
            raise Stale
        self._board = BoardApp(BoardModel(replay_try(start, common.wrong).main_line()[-1]))
        self._board.subscribe(self._subscribers.notify)
        heading = inspection.heading(task_titles(gradebook, say)[inspection.task])
        self._opened = Message("{who} · {task}", task=heading, who=common.who)

    def _grid(self, number: int, gradebook: Gradebook, say: Translator) -> grid_views.TaskGrid:
        titles, inspected = task_titles(gradebook, say), None
        if self._inspection and self._inspected_lesson == number:
            task, learners = self._inspection.task, self._inspection.learners(gradebook)
            status = _how_it_went(learners[0], task) if len(learners) == 1 else ""
            start_of = partial(self._start, task)
            inspected = self._inspection.view(gradebook, titles[task], start_of, say, status)
        count = len(gradebook.learners)
        return grid_views.TaskGrid(
            title=saved_title(gradebook.lesson, say),
            status=say(Plural("{count} hand-in", "{count} hand-ins", count=count)),
            tasks=titles,
            learners=[learner_row(e, summary=say(_summary(e))) for e in gradebook.learners],
            inspected=inspected,
        )

    def _start(self, task: int, common: CommonTry) -> Position | None:
        """The task's table, as the first student who made this try had it."""
        hand_ins = self._results.assignments[self._inspected_lesson].hand_ins
        start = hand_ins[common.learners[0].number - 1].entries[task].start
        with suppress(ValueError):  # a hand-in can be edited
            return Position.from_dict(start) if start else None
        return None


def _tallies(gradebook: Gradebook, say: Translator) -> list[grid_views.QuestionTally]:
    return [
        grid_views.QuestionTally(
            say(Message("Task {number}: {title}", number=k + 1, title=title)),
            [
                grid_views.AnswerBar(_label(each.answer, say), each.times, each.is_right)
                for each in answers
            ],
        )
        for k, title in enumerate(task_titles(gradebook, say))
        if (answers := tally_answers(gradebook.learners, k))
    ]


def _label(answer: object, say: Translator) -> str:
    """A typed fraction, such as 1/3, has too many digits to read."""
    if isinstance(answer, float) and round(answer, 6) != answer:
        return f"≈ {say(choice_label(round(answer, 6)))}"
    return say(choice_label(answer))


def _summary(learner: LearnerScores) -> Text:
    seconds = sum(score.seconds or 0 for score in learner.scores)
    time = [_time(seconds)] if seconds else []
    return Listing([Message("{count} done", count=learner.solved), *time], "comma")


def _how_it_went(learner: LearnerScores, task: int) -> Text:
    score = learner.scores[task]
    tries = Plural("{count} try", "{count} tries", count=score.tries)
    hints = Plural("{count} hint", "{count} hints", count=score.hints)
    time = [] if score.seconds is None else [_time(score.seconds)]
    return Listing([learner.name, tries, hints, *time], "comma")


def _time(seconds: float) -> Message:
    if seconds < 90:
        return Message("{count} s", count=f"{seconds:.0f}")
    return Message("{count} min", count=f"{seconds / 60:.0f}")
