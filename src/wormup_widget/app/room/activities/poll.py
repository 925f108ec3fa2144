"""What every question to the whole class has: answers that are hidden until they are shown."""

from collections.abc import Callable
from typing import TypeVar

from ....analysis.answers.class_results import ClassResult
from ....engine.position import Position
from ....text import Message, Text, Translator
from ...cards import asked_card
from ...handlers import handles
from ...interface import Stale, refusal
from ...protocol import intents, prompts, room_intents, room_views
from ...protocol.replies import Reply
from ..records import BidPollRecord, Student, TaskPollRecord
from ..results.result_plot import ResultPlot
from .activity import Activity

P = TypeVar("P", bound=BidPollRecord | TaskPollRecord)

ANSWER_IS_IN = Message("Your answer is in.")
TOO_LATE = Message("The question is closed.")


class Poll(Activity[P]):
    """The base of the questions that everyone answers once."""

    kind = "ask"
    _plot: ResultPlot | None = None

    @property
    def position(self) -> Position | None:
        """What the question is about, if that is known."""
        raise NotImplementedError

    @property
    def is_over(self) -> bool:
        return self.record.shown

    def answerers(self) -> list[Student]:
        """Whose answers count. One who is removed after the answers were shown still does."""
        everyone = self.room.roster.everyone.values()
        return [each for each in everyone if each.counts and self.has_answered(each)]

    def has_answered(self, student: Student) -> bool:
        raise NotImplementedError

    def tally(self) -> Callable[[], ClassResult] | None:
        """The way to work the answers so far into a result, if that can be done yet."""
        raise NotImplementedError

    @handles(room_intents.ShowAnswers)
    def show(self) -> None:
        self.record.shown = True
        self.save()
        self.room.touch(self.room.roster.students)

    def tick(self) -> None:
        super().tick()
        if self.record.shown and not self._plot and (work_out := self.tally()):
            self._plot = ResultPlot(self.room.shared, work_out)
        if self._plot:
            self._plot.tick()

    def overview(self) -> room_views.PollOverview:
        roster, plot = self.room.roster, self._plot
        answered, present = len(self.answerers()), self.room.in_projected_order(roster.present)
        waiting = [self.room.projected_name(s) for s in present if not self.has_answered(s)]
        facts = {"answered": answered, "students": answered + len(waiting)}
        count = Message("{answered} of {students} have answered.", **facts)
        return room_views.PollOverview(
            shown=self.record.shown,
            answered=answered,
            yet_to_answer=waiting,
            plot=plot.plot if plot else None,
            **self._heading(self._hindrance() or (plot and plot.status) or count),
        )

    @handles(intents.AskCard)
    def card(self, sender: Student | None, rule: str) -> Reply:
        if not self.position:
            raise Stale
        say = self.room.say_to(sender.token if sender else None)
        return Reply(card=asked_card(rule, self.position.rules, say))

    def handle_projected(self, intent: intents.AnyIntent) -> Reply:
        if not isinstance(intent, intents.AskCard):
            raise Stale
        return self.card(None, intent.rule)

    def _check_open(self) -> None:
        if self.record.shown:
            raise refusal(TOO_LATE)

    def _hindrance(self) -> Text:
        return ""

    def _waiting(self, text: Text, say: Translator) -> prompts.WaitPrompt:
        shown = self.record.shown
        hint = Message("Look at the class's answers.") if shown else Message("Wait for the others.")
        return prompts.WaitPrompt(text=say(text), hint=say(hint))
