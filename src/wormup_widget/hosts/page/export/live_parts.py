"""The boards, lessons, cards and plots of a page, each as it is to be shipped."""

import pickle
from copy import copy
from typing import Literal, NamedTuple

from traitlets import All

from ....app.protocol.views import View
from ....app.viewers import OWNER
from ....engine.position import Position
from ....engine.values import COLOURS
from ....lessons.lesson import Lesson
from ....lessons.puzzles.record import PuzzleRecord
from ....lessons.tasks.task import Task
from ....storage.fingerprint import fingerprint
from ....study.node import Node
from ....study.tree import Study
from ....text import Translator
from ....text.languages import languages
from ....views.charts.context import PlotContext
from ....views.charts.plots import CHARTS, Chart
from ....views.documents.markdown import note_html
from ....views.table.shapes import EmbeddedPlot
from ...jupyter.widgets.board import Board
from ...jupyter.widgets.lesson import LessonWidget
from ...jupyter.widgets.plot import Plot
from ...jupyter.widgets.rule_card import RuleCard
from ..browser.parts import BoardPart
from .cells import NotebookCell
from .errors import HIDE_IT, ExportError, Unshippable
from .links import without_dead_links
from .needs import Needs
from .pickling import pickled

Live = Board | LessonWidget | RuleCard | Plot

_PLOTS_WITH_NUMPY = {"chances", "bid_worth", "equilibrium", "swing", "solve"}


class Part(NamedTuple):
    """A live part of the page. `key` is what a student's game on a board is stored under.

    A board or a lesson is `pickled`. A card or a plot needs no Python, and has its `views`, by
    language. `language` is the one that the teacher gave to this part, if any. A part of the whole
    game is on a `screen`.
    """

    cell: NotebookCell
    kind: Literal["board", "lesson", "puzzles", "fixed"]
    key: str = ""
    pickled: bytes = b""
    views: dict[str, View] = {}  # noqa: RUF012
    language: str | None = None
    screen: str = ""


class Parts(list[Part]):
    """The parts so far, with the `notes`, the bundles of `bokeh` and the Python that they need."""

    def __init__(self, needs: Needs, language: str) -> None:
        self.needs, self.languages, self._language = needs, languages(), language
        self.notes: dict[str, str] = {}
        self.bokeh: dict[str, None] = {}
        self._numbers: dict[Live, int] = {}
        self._boards: list[BoardPart] = []
        self._plotted_pages: list[Task] = []

    def number_of(self, cell: NotebookCell, widget: Live) -> int:
        """A widget that is shown twice is one part."""
        if widget not in self._numbers:
            self._numbers[widget] = len(self)
            self.append(self.part(cell, widget)._replace(language=self._own_language(widget)))
        return self._numbers[widget]

    def shared_language(self) -> str | None:
        """The language that was given to every lesson or, with no lessons, to every part."""
        given = {part.language for part in [p for p in self if p.kind == "lesson"] or self}
        return given.pop() if len(given) == 1 else None

    def figures(self) -> dict[str, EmbeddedPlot]:
        """Our plots' figures, by shape, for the tables that students are likely to set up."""
        made: dict[str, EmbeddedPlot] = {}

        def make(chart: Chart, context: PlotContext) -> None:
            sources = chart.data(context)
            if (shape := chart.shape(context, sources)) not in made:
                made[shape] = chart.embed_live(context, sources, keyed=False)

        for board in self._boards:
            position, reviewable = (
                board.node.position,
                self.needs.numpy and not board.node.position.run,
            )
            charts = [
                chart
                for name, chart in CHARTS.items()
                if name in board.plots or (name == "review" and reviewable)
            ]
            starts = [Position.start(COLOURS[:count], position.rules) for count in range(2, 6)]
            nodes = [board.node, *board.node.study.set_ups, *(Study(each).root for each in starts)]
            for context in (c for node in nodes if not node.deleted for c in self._contexts(node)):
                for chart in charts:
                    make(chart, context)
        for task in self._plotted_pages:
            for context in self._contexts(Study(task.origin).root.grow(task.history)):
                make(CHARTS[task.plot], context._replace(other=None))
        self._add_bundles(list(made.values()))
        return made

    def _contexts(self, node: Node) -> list[PlotContext]:
        alone = PlotContext.through(node)._replace(chances=lambda _: None, landings=lambda _: None)
        return [
            alone._replace(other=other, say=Translator(language))
            for language in self.languages
            for other in (None, alone.line)
        ]

    def _own_language(self, widget: Live) -> str | None:
        if isinstance(widget, LessonWidget):
            return widget._lesson.language
        return None if widget._viewer.language == self._language else widget._viewer.language

    def part(self, cell: NotebookCell, widget: Live) -> Part:
        if isinstance(widget, Board):
            return self._board(cell, widget)
        if isinstance(widget, LessonWidget):
            return self.lesson_part(cell, widget._lesson)
        views = {each: _fixed_view(widget, each) for each in self.languages}
        self._add_bundles([plot for view in views.values() for plot in view.plots])
        return Part(cell, "fixed", views=views)

    def lesson_part(self, cell: NotebookCell, taught: Lesson) -> Part:
        lesson = copy(taught)
        lesson.progress = lesson.progress.for_another(None)
        try:
            lesson.check()
        except ValueError as error:
            raise ExportError(f"{cell} shows a lesson with faults.\n{error}") from None
        for task in lesson.tasks:
            self.needs.add_bot_name(task.solution)
            self.needs.numpy |= task.goal == "sound" or task.plot == "chances"
            self._add_notes(task.text, task.right, task.wrong, *task.hints, *task.feedback.values())
            self._add_notes(*(line.note for line in task.wrong_lines))
            if task.plot:
                self._plotted_pages.append(task)
        return Part(cell, "lesson", pickled=pickled(lesson, self.needs))

    def puzzles_part(self, cell: NotebookCell, record: PuzzleRecord) -> Part:
        self.needs.numpy = True
        return Part(cell, "puzzles", "puzzles", pickle.dumps(record, 5))

    def _board(self, cell: NotebookCell, board: Board) -> Part:
        traits = "position", "node", "index", "mode", "chances", All
        if any(_observers(board, trait) for trait in traits):
            raise Unshippable(f"shows a board with an observer, which needs Jupyter. {HIDE_IT}")
        model, feed = board._model, board._feed
        if any(map(callable, feed.plots)):
            raise Unshippable(f"shows a board with a plot function, which needs Jupyter. {HIDE_IT}")
        board._redrawing.now()
        editor, game, study = model.editor, model.game, model.study
        part = BoardPart(
            node=board.node,
            seed_chosen=study.seed_chosen,
            bots=game.bots,
            open_bids=game.open_bids,
            mode=model.mode,
            names=board.names,
            speed=board._speed,
            plots=[plot if isinstance(plot, str) else None for plot in feed.plots],
            their_plots=feed.theirs,
            plots_beside=board._app.view(OWNER).settings.plots_beside,
            panel_open=editor.panel_open,
            compared=editor.compared.node if editor.compared else None,
            review=editor.reviewing.review if editor.reviewing else None,
        )
        self.needs.numpy |= bool(part.review or _PLOTS_WITH_NUMPY & {*part.plots})
        self._add_notes(*(node.note for node in study.noted))
        self._add_bundles(list(feed.theirs.values()))
        self._boards.append(part)
        shown = [(node.depth, node.action, node.note) for node in study.root.walk()]
        key = fingerprint(len(self._boards), study.root.position, shown, list(game.bots))
        return Part(cell, "board", f"game {key}", pickled(part, self.needs))

    def _add_notes(self, *notes: str) -> None:
        """The page could not clean HTML, so it could show no maths and no links by itself."""
        said = (Translator(language)(note) for language in self.languages for note in notes)
        self.notes |= {note: _page_html(note) for note in said}

    def _add_bundles(self, plots: list[EmbeddedPlot]) -> None:
        self.bokeh |= dict.fromkeys(bundle for plot in plots for bundle in plot.bundles)


def first_picture(widget: Live) -> Node | None:
    """What shows while Python starts. A lesson's own picture is of the task the teacher is at."""
    if isinstance(widget, LessonWidget):
        return Study(widget._lesson.tasks[0].start).root
    return widget._pictured()


def _fixed_view(widget: RuleCard | Plot, language: str) -> View:
    if isinstance(widget, RuleCard):
        return widget._build_view(Translator(language), _page_html)
    return widget._app.view(OWNER._replace(language=language))


def _page_html(note: str) -> str:
    return without_dead_links(note_html(note))


def _observers(board: Board, trait: object) -> list[object]:
    return list(board._trait_notifiers.get(trait, {}).get("change", ()))
