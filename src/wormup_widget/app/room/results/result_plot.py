"""A plot for the teacher's view. Solving and drawing are slow, so a job does both."""

from collections.abc import Callable

from ....analysis.answers.class_results import ClassResult
from ....bots.bot import describe_error
from ....text import Message, Text
from ....views.table.shapes import EmbeddedPlot
from ...jobs import Job
from ..shared_state import SharedState


class ResultPlot:
    """The plot of a result, once it is ready. Until then, `status` says why there is none."""

    def __init__(self, room: SharedState, work_out: Callable[[], ClassResult]) -> None:
        self._room, self._work_out, self._begun = room, work_out, False
        self.plot: EmbeddedPlot | None = None
        self.status: Text = Message("Working…")

    def tick(self) -> None:
        if not self._begun:
            self._begun = True
            self._room.host.start_job(Job(self._draw, self._drawn, self._failed, lane=ResultPlot))

    def _draw(self) -> EmbeddedPlot:
        return self._room.host.draw(self._work_out(), self._room.say)

    def _drawn(self, plot: EmbeddedPlot) -> None:
        self.plot, self.status = plot, ""
        self._room.touch()

    def _failed(self, error: BaseException) -> None:
        self.status = Message("The plot failed. {reason}", reason=describe_error(error))
        self._room.touch()
