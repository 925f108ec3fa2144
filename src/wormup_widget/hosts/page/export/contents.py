"""What the cells showed, as the page's HTML, with a place for each live part."""

import base64
import mimetypes
import re
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import ipywidgets

from ....lessons.lesson import Lesson
from ....study.node import Node
from ....study.tree import Study
from ....text import Translator, translator_for
from ....views.documents.markdown import document_html
from ....views.table.picture import render_svg
from ...jupyter.widgets.plot import Plot
from .cells import NotebookCell
from .errors import HIDE_IT, ExportError, Unshippable
from .links import without_dead_links
from .live_parts import Live, Parts, first_picture
from .needs import Needs
from .running import FIGURE, Output

_WIDGET = "application/vnd.jupyter.widget-view+json"


class Contents:
    """The page so far.

    `printed` has the cells whose plain text has been left out, and `linking` those with dead links.
    """

    def __init__(self, folder: Path, *, numpy: bool) -> None:
        self._folder, self.say = folder, translator_for(None)
        self.parts = Parts(Needs(folder, numpy=numpy), self.say.language)
        self.html: list[str] = []
        self.printed: list[NotebookCell] = []
        self.linking: dict[str, NotebookCell] = {}

    def add(self, cell: NotebookCell, outputs: list[Output]) -> None:
        try:
            if not cell.is_code:
                self._add_prose(cell, cell.source)
            for output in outputs:
                self._add_output(cell, output)
        except Unshippable as error:
            raise ExportError(f"{cell} {error}") from None

    def add_lesson(self, lesson: Lesson) -> None:
        """A lesson with no notebook."""
        cell = NotebookCell("The page", is_code=True, source=str(lesson.title))
        try:
            self.parts.append(
                self.parts.lesson_part(cell, lesson)._replace(language=lesson.language)
            )
        except Unshippable as error:
            raise ExportError(f"{cell} {error}") from None
        self._add_part(len(self.parts) - 1, Study(lesson.tasks[0].start).root)

    def _add_part(self, number: int, first: Node | None) -> None:
        still = ""
        if first:
            say = Translator(self.parts[number].language or self.say.language)
            picture = _data_url("image/svg+xml", render_svg(first, say).encode())
            still = f'<img alt="" src="{picture}">'
        self.html.append(f'<div class="wu-part" data-part="{number}">{still}</div>')

    def _add_prose(self, cell: NotebookCell, text: str, *, markdown: bool = True) -> None:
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
        if (shown := without_dead_links(html)) != html:
            self.linking[cell.place] = cell
        self.html.append(f'<div class="wu-words">{shown}</div>')

    def _inlined(self, cell: NotebookCell, address: str) -> str | None:
        if address.startswith("data:"):
            return address
        for kind, data in cell.attachments.get(unquote(address.partition(":")[2]), {}).items():
            return f"data:{kind};base64,{''.join(data)}"
        file, kind = self._folder / unquote(address), mimetypes.guess_type(address)[0] or ""
        if urlsplit(address).netloc or not (kind.startswith("image/") and file.is_file()):
            return None
        return _data_url(kind, file.read_bytes())

    def _add_output(self, cell: NotebookCell, output: Output) -> None:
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
                raise Unshippable(f"shows HTML that runs or fetches something. {HIDE_IT}")
            self._add_prose(cell, html, markdown=False)
        elif cell not in self.printed:  # such as `lesson.check()`, which tells the answers
            self.printed.append(cell)

    def _add_picture(self, address: str) -> None:
        self.html.append(f'<div class="wu-words"><img alt="" src="{address}"></div>')

    def _add_widget(self, cell: NotebookCell, widget: Any) -> None:
        if isinstance(widget, ipywidgets.Box):
            for child in widget.children:
                self._add_widget(cell, child)
        elif isinstance(widget, ipywidgets.HTML | ipywidgets.HTMLMath):
            self._add_prose(cell, widget.value, markdown=False)
        elif isinstance(widget, ipywidgets.Label):
            self._add_prose(cell, escape(widget.value), markdown=False)
        elif isinstance(widget, Live):
            self._add_part(self.parts.number_of(cell, widget), first_picture(widget))
        elif not isinstance(widget, str):  # the id of one that has been closed
            kind = type(widget).__name__
            raise Unshippable(f"shows a widget that needs Jupyter: {kind}. {HIDE_IT}")


def _data_url(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"
