"""A plot for the teacher's view. Solving and drawing are slow, so a job does both."""

from collections.abc import Callable, Iterator

from ...analysis.answers.class_results import ClassResult
from ...bots.bot import describe_error
from ...text import Message, Text
from ...views.table.shapes import EmbeddedPlot
from .classroom import Classroom
from .services import FOR_OUR_CODE, Job


class ResultPlot:
    """The plot of a result, once it is ready. Until then, `status` says why there is none."""

    def __init__(self, room: Classroom, work_out: Callable[[], ClassResult]) -> None:
        self._room, self._work_out, self._begun = room, work_out, False
        self.plot: EmbeddedPlot | None = None
        self.status: Text = Message("Working…")

    def tick(self) -> Iterator[Job]:
        if not self._begun:
            self._begun = True
            yield Job(self._draw, self._drawn, self._failed, ResultPlot, FOR_OUR_CODE)

    def _draw(self) -> EmbeddedPlot:
        return self._room.host.draw(self._work_out(), self._room.say)

    def _drawn(self, plot: EmbeddedPlot) -> None:
        self.plot, self.status = plot, ""
        self._room.touch()

    def _failed(self, error: BaseException) -> None:
        self.status = Message("The plot failed. {reason}", reason=describe_error(error))
        self._room.touch()
