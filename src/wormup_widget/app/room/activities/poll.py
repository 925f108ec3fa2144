"""What every question to the whole class has: answers that are hidden until they are shown."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from ....analysis.answers.class_results import ClassResult
from ....text import Message, Text, Translator
from ...interface import Stale
from ...protocol import prompts, room_intents, room_views, views
from ..records import BidPollRecord, Student, TaskPollRecord
from ..result_plot import ResultPlot
from ..services import Job
from .activity import Activity, with_prompt

P = TypeVar("P", bound=BidPollRecord | TaskPollRecord)

ANSWER_IS_IN = Message("Your answer is in.")
TOO_LATE = Message("The question is closed.")


class Poll(Activity[P]):
    """The base of the questions that everyone answers once."""

    kind = "ask"
    _chart: ResultPlot | None = None

    def has_answered(self, student: Student) -> bool:
        raise NotImplementedError

    def tally(self) -> Callable[[], ClassResult] | None:
        """The way to work the answers so far into a result, if that can be done yet."""
        raise NotImplementedError

    def show(self) -> None:
        self.record.shown = True
        self.save()
        self.room.touch(self.room.roster.students)

    def direct(self, intent: room_intents.Directing) -> None:
        if not isinstance(intent, room_intents.ShowAnswers):
            raise Stale
        self.show()

    def tick(self) -> Iterator[Job]:
        yield from super().tick()
        if self.record.shown and not self._chart and (work_out := self.tally()):
            self._chart = ResultPlot(self.room, work_out)
        if self._chart:
            yield from self._chart.tick()

    def overview(self) -> room_views.PollOverview:
        roster, chart = self.room.roster, self._chart
        answered = sum(map(self.has_answered, roster.students))
        waiting = [student.name for student in roster.present if not self.has_answered(student)]
        facts = {"answered": answered, "students": answered + len(waiting)}
        count = Message("{answered} of {students} have answered.", **facts)
        return room_views.PollOverview(
            shown=self.record.shown,
            answered=answered,
            yet_to_answer=waiting,
            plot=chart.plot if chart else None,
            **self._heading(self._hindrance() or (chart and chart.status) or count),
        )

    def _hindrance(self) -> Text:
        return ""

    def _waiting(
        self, view: views.View, text: Text, say: Translator, *, undo: bool = False
    ) -> views.View:
        shown = self.record.shown
        hint = Message("Look at the class's answers.") if shown else Message("Wait for the others.")
        prompt = prompts.WaitPrompt(text=say(text), hint=say(hint))
        return with_prompt(view, prompt, undo=undo and not shown)

    def _for_the_projector(self, view: views.View, text: Text) -> views.View:
        return with_prompt(view, prompts.WaitPrompt(text=self.room.say(text)))
