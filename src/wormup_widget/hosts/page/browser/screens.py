"""One student's use of one part of a page, and the text that keeps it for another day."""

import secrets
from collections import deque
from collections.abc import Mapping
from contextlib import nullcontext
from pathlib import Path

import msgspec
from msgspec.structs import replace

from ....app.board.app import BoardApp
from ....app.board.model import BoardModel
from ....app.jobs import Job
from ....app.lesson.app import LessonApp
from ....app.lesson.puzzles import PuzzlesApp
from ....app.services import Services
from ....lessons.lesson import Lesson
from ....lessons.puzzles.record import PuzzleRecord, read_record
from ....study.file import files
from ....study.node import Node
from ....views.charts.plot_feed import PlotFeed
from ....views.table.shapes import EmbeddedPlot
from .parts import BoardPart
from .services import PageSolver, PageStorage, has_numpy, playable_bots


class LessonScreen:
    """A lesson, whose progress is in `file`."""

    def __init__(self, lesson: Lesson, file: Path, figures: Mapping[str, EmbeddedPlot]) -> None:
        self.lesson, lesson.progress = lesson, lesson.progress.for_another(None, file)
        self.jobs: deque[Job] = deque()
        feed = PlotFeed([], {}, lambda c, *at: figures.get(c.shape(*at)))
        self.app = LessonApp(lesson, Services(start_job=self.jobs.append, plotter=feed))
        self.app.subscribe(lesson.progress.save)


class PuzzlesScreen:
    """Puzzles without end, from the record that was `saved`, or else from the `first` one."""

    def __init__(self, first: PuzzleRecord, saved: bytes | None, file: Path) -> None:
        self.stored, self._file = saved, file
        self.jobs: deque[Job] = deque()
        record = read_record(saved) if saved else replace(first, seed=secrets.randbits(32))
        file.write_bytes(msgspec.json.encode(record))
        services = Services(start_job=self.jobs.append, solver=PageSolver())
        self.app = PuzzlesApp(file, services, nullcontext())

    def saved(self) -> bytes:
        return self._file.read_bytes()


class BoardScreen:
    """A board, as the teacher left it or else as it was `saved`, in a study file."""

    def __init__(
        self, part: BoardPart, saved: bytes | None, file: Path, figures: Mapping[str, EmbeddedPlot]
    ) -> None:
        self.stored: bytes | None = None  # what the browser was last given to keep
        self.jobs: deque[Job] = deque()  # done one at a time, between clicks
        feed = PlotFeed(part.plots, part.their_plots, lambda c, *at: figures.get(c.shape(*at)))
        services = Services(
            start_job=self.jobs.append,
            solver=PageSolver() if has_numpy() else None,
            storage=PageStorage(),
            plotter=feed,
            bots=playable_bots(),
        )
        if saved is None:
            self.model = _as_left(part, services)
        else:
            study = files.decode(saved, Path(file.name))
            point = study.resume_point
            self.model = _model(part, point.node if point else study.root, services)
            if point:
                here = list(services.bots)
                bots = {p: name if name in here else None for p, name in point.bots.items()}
                self.model.resumer.go_to(point._replace(bots=bots))
        self.app = BoardApp(self.model, plots_beside=part.plots_beside, speed=part.speed)

    def saved(self) -> bytes:
        model = self.model
        model.study.resume_point = model.resumer.here(presenting=model.mode == "present")
        return files.encode(model.study)


Screen = BoardScreen | LessonScreen | PuzzlesScreen


def _model(part: BoardPart, node: Node, services: Services) -> BoardModel:
    players = node.position.players
    return BoardModel(
        node,
        services,
        bots={player: bot for player, bot in part.bots.items() if player in players},
        bidding="open" if part.open_bids else "secret",
        names={player: name for player, name in part.names.items() if player in players},
    )


def _as_left(part: BoardPart, services: Services) -> BoardModel:
    if not part.seed_chosen:  # or the bots would play the same game against the whole class
        part.node.study.seed = secrets.randbits(32)
    model = _model(part, part.node, services)
    model.set_mode(part.mode)
    model.editor.panel_open = part.panel_open
    model.editor.compare(part.compared)
    if part.review:
        model.editor.show_review(part.review)
        model.game.go(part.node)
    return model
