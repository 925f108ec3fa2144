"""The teacher's Results tab: the plot of one class or of several, and their rows as a download."""

import re
from collections.abc import Callable
from functools import partial

from ....analysis.answers.class_results import BidsByClass, BidsByRound, ClassResult
from ....bots.bot import describe_error
from ....text import Message
from ...handlers import handles
from ...jobs import Job
from ...protocol import room_intents, room_views
from ...protocol.replies import Download, Reply
from ...protocol.views import Sentence
from ..agenda import Agenda
from ..classes.classes import Classes
from ..shared_state import SharedState
from . import rows
from .result_plot import ResultPlot

MOST_NAMED = 3  # classes, in the name of a download

ClassCopy = Callable[[], Agenda]
"""Reads a class as it was when the copy was taken. That may be slow, and any thread may do it."""


def bids_plot(copies: list[ClassCopy]) -> ClassResult:
    classes = [read() for read in copies]
    if len(classes) == 1:
        return BidsByRound(rows.own_bids(classes[0]))
    return BidsByClass({agenda.room.name: rows.own_bids(agenda) for agenda in classes})


class ResultsTab:
    """It reads copies of the classes, in jobs, so that a term's games hold up no phone."""

    def __init__(self, shared: SharedState, classes: Classes) -> None:
        self._shared, self._classes = shared, classes
        self._plot: ResultPlot | None = None
        self._plotted: list[int] = []

    @handles(room_intents.PlotBids)
    def plot(self, classes: list[int]) -> None:
        copies = self._copies(classes)
        self._plot, self._plotted = ResultPlot(self._shared, partial(bids_plot, copies)), classes

    @handles(room_intents.Export)
    def export(self, intent: room_intents.Export) -> Job:
        copies, say = self._copies(intent.classes), self._shared.say

        def write() -> Download:
            classes = [read() for read in copies]
            names = [agenda.room.name for agenda in classes]
            if len(names) > MOST_NAMED:
                names = [say(Message("{count} classes", count=len(names)))]
            stem = re.sub(r"\W+", "-", " ".join([*names, intent.what])).strip("-")
            return Download(f"{stem}.csv", rows.csv_file(intent.what, classes))

        def failed(error: BaseException) -> Reply:
            why = Message("That did not work. {reason}", reason=describe_error(error))
            return Reply(refusal=Sentence(say(why), ""))

        return Job(write, lambda file: Reply(download=file), failed, lane=self)

    def forget(self) -> None:
        self._plot = None

    def tick(self) -> None:
        if self._plot:
            self._plot.tick()

    def view(self) -> room_views.BidsPlot | None:
        if not (plot := self._plot):
            return None
        return room_views.BidsPlot(self._plotted, self._shared.say(plot.status), plot.plot)

    def _copies(self, numbers: list[int]) -> list[ClassCopy]:
        return list(map(self._classes.copy_of, numbers or [self._classes.number_to_read]))
