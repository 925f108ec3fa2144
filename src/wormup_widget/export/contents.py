"""What the cells showed, as the page's HTML and the parts that come to life in it."""

import base64
import mimetypes
import re
from copy import copy
from html import escape
from pathlib import Path
from typing import Any, Literal, NamedTuple
from urllib.parse import unquote, urlsplit

import ipywidgets
from traitlets import All

from ..analysis.method import network_applies
from ..app.protocol.views import View
from ..app.viewers import OWNER
from ..engine.position import Position
from ..engine.values import COLOURS
from ..hosts.browser.parts import BoardPart
from ..hosts.jupyter.board import Board
from ..hosts.jupyter.lesson import LessonWidget
from ..hosts.jupyter.plot import Plot
from ..hosts.jupyter.rule_card import RuleCard
from ..study.fingerprint import fingerprint
from ..study.node import Node
from ..study.tree import Study
from ..text import Translator, translator_for
from ..text.languages import languages
from ..views.markdown import document_html, note_html
from ..views.picture import render_svg
from ..views.plots import CHARTS
from ..views.scope import PlotContext
from ..views.shapes import EmbeddedPlot
from .cells import Cell
from .errors import ExportError, Unshippable
from .needs import Needs
from .pickling import pickled
from .running import FIGURE, Output

_WIDGET = "application/vnd.jupyter.widget-view+json"
_PLOTS_WITH_NUMPY = {"chances", "bid_worth", "equilibrium"}
_HIDE_IT = 'To leave its output out, give the cell the tag "remove-output".'


class Part(NamedTuple):
    """A live part of the page. `key` is what a student's work in it is stored under.

    A board or a lesson is `pickled`. A card or a plot needs no Python, and has its `views`, by
    language.
    """

    cell: Cell
    kind: Literal["board", "lesson", "fixed"]
    key: str = ""
    pickled: bytes = b""
    views: dict[str, View] = {}  # noqa: RUF012


class Contents:
    """The page so far. `printed` has the cells whose plain text has been left out."""

    def __init__(self, folder: Path, *, numpy: bool) -> None:
        self._folder, self.needs = folder, Needs(folder, numpy=numpy)
        self.say, self.languages = translator_for(None), languages()
        self.html: list[str] = []
        self.parts: list[Part] = []
        self.notes: dict[str, str] = {}
        self.bokeh: dict[str, None] = {}
        self.printed: list[Cell] = []
        self._numbers: dict[object, int] = {}
        self._boards: list[BoardPart] = []

    def add(self, cell: Cell, outputs: list[Output]) -> None:
        try:
            if not cell.is_code:
                self._add_markdown(cell)
            for output in outputs:
                self._add_output(cell, output)
        except Unshippable as error:
            raise ExportError(f"{cell} {error}") from None

    def figures(self) -> dict[str, EmbeddedPlot]:
        """Our plots' figures, by shape, for the tables that students are likely to set up."""
        made: dict[str, EmbeddedPlot] = {}
        for board in self._boards:
            position, reviewable = (
                board.node.position,
                self.needs.numpy and not board.node.position.run,
            )
            charts = [CHARTS[name] for name in [*board.plots, reviewable and "review"] if name]
            starts = [Position.start(COLOURS[:count], position.rules) for count in range(2, 6)]
            nodes = [board.node, *board.node.study.set_ups, *(Study(each).root for each in starts)]
            for context in (c for node in nodes if not node.deleted for c in self._contexts(node)):
                for chart in charts:
                    sources = chart.data(context)
                    if (shape := chart.shape(context, sources)) not in made:
                        made[shape] = chart.embed_live(context, sources, keyed=False)
        self._add_bundles(list(made.values()))
        return made

    def _contexts(self, node: Node) -> list[PlotContext]:
        alone = PlotContext.through(node)._replace(chances=lambda _: None)
        return [
            alone._replace(other=other, say=Translator(language))
            for language in self.languages
            for other in (None, alone.line)
        ]

    def _add_markdown(self, cell: Cell) -> None:
        """The catalogues have the words of our own notebook. Any other's are as they were typed."""
        texts = {each: Translator(each).look_up(cell.source) for each in self.languages}
        if len({*texts.values()}) == 1:
            self._add_prose(cell, cell.source)
            return
        for language, text in texts.items():
            hidden = " hidden" * (language != self.say.language)
            self._add_prose(cell, text, attributes=f' data-language="{language}"{hidden}')

    def _add_prose(
        self, cell: Cell, text: str, *, markdown: bool = True, attributes: str = ""
    ) -> None:
        missing: list[str] = []

        def picture(address: str) -> str | None:
            found = self._inlined(cell, address)
            missing.extend([address] * (not found))
            return found

        html = document_html(text, picture, markdown=markdown)
        if missing:
            raise Unshippable(
                f"shows the picture {missing[0][:200]}, which is not a file here. The page asks "
                "nothing of the internet, so save the picture beside the notebook."
            )
        self.html.append(f'<div class="wu-words"{attributes}>{html}</div>')

    def _inlined(self, cell: Cell, address: str) -> str | None:
        if address.startswith("data:"):
            return address
        for kind, data in cell.attachments.get(unquote(address.partition(":")[2]), {}).items():
            return f"data:{kind};base64,{''.join(data)}"
        file, kind = self._folder / unquote(address), mimetypes.guess_type(address)[0] or ""
        if urlsplit(address).netloc or not (kind.startswith("image/") and file.is_file()):
            return None
        return _data_url(kind, file.read_bytes())

    def _add_output(self, cell: Cell, output: Output) -> None:
        if _WIDGET in output:
            reference = f"IPY_MODEL_{output[_WIDGET]['model_id']}"
            self._add_widget(cell, ipywidgets.widget_serialization["from_json"](reference, None))
        elif FIGURE in output:
            self._add_widget(cell, Plot(lambda _: output[FIGURE], title=""))
        elif svg := output.get("image/svg+xml"):
            self._add_picture(_data_url("image/svg+xml", svg.encode()))
        elif kind := next((k for k in ("image/png", "image/jpeg") if k in output), None):
            data = output[kind]
            self._add_picture(
                _data_url(kind, data if isinstance(data, bytes) else base64.b64decode(data))
            )
        elif text := output.get("text/markdown") or output.get("text/latex"):
            self._add_prose(cell, text)
        elif html := output.get("text/html"):
            if re.search(r"<(script|iframe|video|audio)\b", html, re.IGNORECASE):
                raise Unshippable(f"shows HTML that runs or fetches something. {_HIDE_IT}")
            self._add_prose(cell, html, markdown=False)
        elif cell not in self.printed:  # such as `lesson.check()`, which tells the answers
            self.printed.append(cell)

    def _add_picture(self, address: str) -> None:
        self.html.append(f'<div class="wu-words"><img alt="" src="{address}"></div>')

    def _add_widget(self, cell: Cell, widget: Any) -> None:
        if isinstance(widget, ipywidgets.Box):
            for child in widget.children:
                self._add_widget(cell, child)
        elif isinstance(widget, ipywidgets.HTML | ipywidgets.HTMLMath):
            self._add_prose(cell, widget.value, markdown=False)
        elif isinstance(widget, ipywidgets.Label):
            self._add_prose(cell, escape(widget.value), markdown=False)
        elif isinstance(widget, Board | LessonWidget | RuleCard | Plot):
            if widget not in self._numbers:
                self._numbers[widget] = len(self.parts)
                self.parts.append(self._part(cell, widget))
            number, still = self._numbers[widget], ""
            if node := widget._pictured():
                picture = _data_url("image/svg+xml", render_svg(node, self.say).encode())
                still = f'<img alt="" src="{picture}">'
            self.html.append(f'<div class="wu-part" data-part="{number}">{still}</div>')
        elif not isinstance(widget, str):  # the id of one that has been closed
            kind = type(widget).__name__
            raise Unshippable(f"shows a widget that needs Jupyter: {kind}. {_HIDE_IT}")

    def _part(self, cell: Cell, widget: Board | LessonWidget | RuleCard | Plot) -> Part:
        if isinstance(widget, Board):
            return self._board(cell, widget)
        if isinstance(widget, LessonWidget):
            return self._lesson(cell, widget)
        views = {each: widget._app.view(OWNER._replace(language=each)) for each in self.languages}
        self._add_bundles([plot for view in views.values() for plot in view.plots])
        return Part(cell, "fixed", views=views)

    def _lesson(self, cell: Cell, widget: LessonWidget) -> Part:
        lesson = copy(widget._lesson)
        lesson.progress = progress = lesson.progress.for_another(None)
        try:
            lesson.check()
        except ValueError as error:
            raise ExportError(f"{cell} shows a lesson with faults.\n{error}") from None
        for task in lesson.tasks:
            self.needs.add_bot_name(task.solution)
            self._add_notes(task.text, task.right, task.wrong, *task.hints)
        key = f"lesson {progress.lesson_id or progress.title}"
        alike = sum(part.key.partition("\n")[0] == key for part in self.parts)
        return Part(cell, "lesson", key + f"\n{alike}" * bool(alike), pickled(lesson, self.needs))

    def _board(self, cell: Cell, board: Board) -> Part:
        if any(_observers(board, trait) for trait in ("position", "node", "index", "mode", All)):
            raise Unshippable(f"shows a board with an observer, which needs Jupyter. {_HIDE_IT}")
        model, feed = board._model, board._feed
        editor, game, study = model.editor, model.game, model.study
        part = BoardPart(
            node=board.node,
            seed_chosen=study.seed_chosen,
            bots=game.bots.seats,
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
        solves = "chances" in part.plots or part.review or "expert" in board.bots.values()
        if solves and not network_applies(board.position):
            raise Unshippable(
                "solves a game with its own rules or a course, which needs Numba. Leave out its "
                "chances plot, its review and the expert bot."
            )
        self.needs.numpy |= bool(part.review or _PLOTS_WITH_NUMPY & {*part.plots})
        self._add_notes(*(node.note for node in study.noted))
        self._add_bundles(list(feed.theirs.values()))
        self._boards.append(part)
        shown = [(node.depth, node.action, node.note) for node in study.root.walk()]
        key = fingerprint(len(self._boards), study.root.position, shown, list(game.bots.seats))
        return Part(cell, "board", f"game {key}", pickled(part, self.needs))

    def _add_notes(self, *notes: str) -> None:
        """The page could not clean HTML, so it could show no maths and no links by itself."""
        said = (Translator(language)(note) for language in self.languages for note in notes)
        self.notes |= {note: note_html(note) for note in said}

    def _add_bundles(self, plots: list[EmbeddedPlot]) -> None:
        self.bokeh |= dict.fromkeys(bundle for plot in plots for bundle in plot.bundles)


def _observers(board: Board, trait: object) -> list[object]:
    return list(board._trait_notifiers.get(trait, {}).get("change", ()))


def _data_url(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"
