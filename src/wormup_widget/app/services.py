"""What a host lends to an app: everything that takes time, threads, files or Bokeh."""

import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import NamedTuple, Protocol

from ..bots.roster import BOTS
from ..lessons.lesson import Lesson
from ..study.node import Node
from ..study.tree import Study
from ..text import Text, Translator
from ..views.charts.context import PlotContext, Sources
from ..views.table.shapes import EmbeddedPlot
from .jobs import Job, StartJob
from .problems import Answer, Problem
from .protocol.intents import Format


class Solver(Protocol):
    """The host's way to work out chances and advice.

    It is asked nothing until `settling_time` has passed since a board last changed what it wants.
    One that `holds_up_clicks` is not asked to improve an estimate that is already on show.
    """

    settling_time: float
    holds_up_clicks: bool

    def answer(self, problem: Problem) -> Answer | None:
        """This is slow, so only a job calls it. None means that it was given up."""

    def give_up(self, problem: Problem) -> None:
        """The answer is no longer wanted."""


class Storage(Protocol):
    """The host's files. `formats` are those that it can `download`."""

    @property
    def formats(self) -> tuple[Format, ...]: ...

    @property
    def keeps_every_study(self) -> bool:
        """Whether it does so by itself, so that nobody need ask for `start_autosave`."""

    def start_autosave(self, study: Study) -> None:
        """Keep a study in a new file from now on."""

    def download(self, suffix: str, node: Node, say: Translator) -> tuple[str, bytes]:
        """A moment or its study as a file: the name, and the bytes."""

    def make_page(
        self, study: Study, lesson: Lesson, say: Translator, reached: Callable[[float, Text], None]
    ) -> tuple[str, bytes]:
        """The same for a page for students. It is slow, and tells of each stage."""


class Plotter(Protocol):
    """The maker of a board's figures, and of the data that feeds them."""

    @property
    def plots(self) -> Sequence[object]: ...

    def draw(
        self, context: PlotContext, answer_count: int = 0
    ) -> tuple[list[EmbeddedPlot], Sources]: ...


class Services(NamedTuple):
    """All that one app is lent. Where one is None, the controls that need it are left out.

    `bot_lock` is held while bots think, so that two threads cannot both ask for one decision.
    `bots` names the built-in bots that can play on this host. `puzzle_file` says where the
    learner's record of puzzles is kept.
    """

    clock: Callable[[], float] = time.monotonic
    start_job: StartJob = Job.run
    solver: Solver | None = None
    storage: Storage | None = None
    plotter: Plotter | None = None
    bot_lock: AbstractContextManager[object] = nullcontext()
    bots: Iterable[str] = BOTS
    puzzle_file: Callable[[], Path] | None = None
