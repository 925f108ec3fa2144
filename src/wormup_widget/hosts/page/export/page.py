"""From a notebook, a lesson or the whole game, to one HTML file."""

import base64
import gzip
import pickle
import re
from collections.abc import Callable, Iterator
from functools import partial
from html import escape, unescape
from pathlib import Path

from ....app.protocol.encoding import to_json
from ....lessons.authoring.checking import check_all
from ....lessons.lesson import Lesson
from ....text import Message, Text, Translator, translator_for
from ....views.charts.plots import bokeh_js
from ....views.documents.exports import export, sealed_markup
from ...words import page_words
from . import library
from .cells import read_cells
from .contents import Contents
from .errors import ExportError
from .library import STATIC, Files
from .rehearsal import rehearse
from .running import running
from .runtime import Runtime
from .whole_game import whole_game

_NEEDS_SCRIPTS, _LICENCES = Message("This page needs JavaScript."), Message("Licences")
_INCOMPLETE = Message("This file is incomplete. Download it again, or ask for a new copy.")

# It comes before all else, since a file may be cut short anywhere. The licences come last.
_CHECK_THE_END = """document.addEventListener("readystatechange", () => {
  if (document.querySelector("body > details, .wu-incomplete")) return;
  const banner = Object.assign(document.createElement("p"), {className: "wu-banner wu-incomplete"});
  banner.setAttribute("role", "alert");
  banner.textContent = %s;
  document.body.prepend(banner);
})"""

# The browser itself sees to it that the page asks nothing of any host.
_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' blob: data:; "
    "style-src 'unsafe-inline'; img-src blob: data:; font-src data:; connect-src blob: data:; "
    "base-uri 'none'; form-action 'none'"
)


def export_page(
    notebook: Path,
    output: Path,
    *,
    runtime: Path | None = None,
    advice: bool = False,
    language: str | None = None,
    tell: Callable[[str], None] = print,
) -> None:
    """Write the page of a study's file, or of a notebook, which is run in this process.

    Raises `ExportError` if it cannot.
    """
    if notebook.suffix.lower() == ".json":
        export_lesson(_read_lesson(notebook, language), output, runtime=runtime, tell=tell)
        return
    output = _checked(output)
    files = Runtime(runtime and runtime.expanduser().resolve(), tell)
    cells = read_cells(notebook)
    folder = notebook.resolve().parent
    with running(notebook, cells, language) as outputs:
        contents = Contents(folder, numpy=advice)
        for cell, shown in zip(cells, outputs, strict=True):
            if cell.shown:
                contents.add(cell, shown)
    if not contents.parts:
        raise ExportError(
            f"{notebook.name} shows no board, lesson, card or plot. End a cell with one, as in "
            "`lesson`, or call display(lesson)."
        )
    if (shared := contents.parts.shared_language()) and language is None:
        contents.say = Translator(shared)
    title = _title(contents) or notebook.stem
    html = _html(title, contents, _payload(contents, files, tell), files)
    _write(output, data := html.encode())
    for cell in contents.printed:
        tell(f"{cell} prints some plain text. That text is left out of the page.")
    for cell in contents.linking.values():
        tell(f"{cell} has a link that would lead nowhere. The page shows only its words.")
    with_numpy = ", with NumPy" * contents.parts.needs.numpy
    tell(f"Wrote {output} ({len(data) / 1e6:.1f} MB{with_numpy}).")


def export_game(
    output: Path,
    *,
    runtime: Path | None = None,
    language: str | None = None,
    tell: Callable[[str], None] = print,
) -> None:
    """Write the whole game, as an app."""
    output = _checked(output)
    files = Runtime(runtime and runtime.expanduser().resolve(), tell)
    contents = Contents(Path.cwd(), numpy=True)
    contents.say = translator_for(language)
    contents.parts.extend(whole_game(contents.parts))
    _write(
        output, data := _html("Worm Up!", contents, _payload(contents, files, tell), files).encode()
    )
    tell(f"Wrote {output} ({len(data) / 1e6:.1f} MB).")


def export_lesson(
    lesson: Lesson,
    output: Path,
    *,
    runtime: Path | None = None,
    tell: Callable[[str], None] = print,
) -> None:
    output = _checked(output)
    data = lesson_page(lesson, translator_for(None), lambda _, stage: tell(str(stage)), runtime)
    _write(output, data)
    tell(f"Wrote {output} ({len(data) / 1e6:.1f} MB).")


def lesson_page(
    lesson: Lesson,
    say: Translator,
    reached: Callable[[float, Text], None],
    runtime: Path | None = None,
) -> bytes:
    """`reached` is told of each stage, and roughly what share of the time has gone."""
    files = Runtime(runtime and runtime.expanduser().resolve(), partial(reached, 0.3))
    contents = Contents(Path.cwd(), numpy=False)
    contents.say = Translator(lesson.language or say.language)
    reached(0.1, Message("Gathering the lesson…"))
    contents.add_lesson(lesson)
    reached(0.3, Message("Packing Python for the browser…"))
    payload = _payload(contents, files, partial(reached, 0.7))
    reached(0.9, Message("Writing the page…"))
    return _html(contents.say(lesson.title), contents, payload, files).encode()


def _read_lesson(file: Path, language: str | None) -> Lesson:
    try:
        lesson = Lesson.from_study(file, language=language)
        check_all(lesson.tasks)
        return lesson
    except OSError as error:
        raise ExportError(f"Cannot read {file}: {error.strerror}.") from None
    except ValueError as error:
        raise ExportError(str(error)) from None


def _checked(output: Path) -> Path:
    output = output.expanduser().resolve()
    if output.suffix.lower() not in (".html", ".htm"):
        raise ExportError(f"The page's name must end in .html, and {output.name} does not.")
    if not output.parent.is_dir():
        raise ExportError(f"There is no folder {output.parent} to put the page in.")
    return output


def _write(output: Path, data: bytes) -> None:
    try:
        export(output, data)
    except OSError as error:
        raise ExportError(f"Cannot write {output}: {error.strerror}.") from None


def _title(contents: Contents) -> str:
    heading = re.search(r"<h1[^>]*>(.*?)</h1>", "".join(contents.html), re.DOTALL)
    return unescape(re.sub("<[^>]*>", "", heading[1])) if heading else ""


def _payload(contents: Contents, runtime: Runtime, tell: Callable[[str], None]) -> Files:
    """The large files that the page unpacks, by name."""
    pickles = {f"{k}.pickle": part.pickled for k, part in enumerate(contents.parts) if part.pickled}
    payload: Files = {}
    if pickles:
        _rehearse(contents, pickles)
        pickles["figures.pickle"] = pickle.dumps(contents.parts.figures(), 5)
        pickles["notes.pickle"] = pickle.dumps(contents.parts.notes, 5)
        ours = library.library_files(runtime, numpy=contents.parts.needs.numpy)
        pyodide, ours, is_compiled = library.with_bytecode(runtime, ours)
        if not is_compiled:
            tell("With Node.js 20 or later installed here, the page would start twice as quickly.")
        ours |= (
            library.catalogue_files(contents.parts.languages)
            | contents.parts.needs.modules
            | pickles
        )
        payload = pyodide | {"library": library.packed(ours)}
    return payload | {bundle: bokeh_js(bundle) for bundle in contents.parts.bokeh}


def _rehearse(contents: Contents, pickles: Files) -> None:
    numbers = [k for k, part in enumerate(contents.parts) if part.pickled and not part.screen]
    if not numbers:  # the whole game has only our own code
        return
    outcome = rehearse(pickles | contents.parts.needs.modules, numbers)
    if "error" in outcome:
        cell = contents.parts[outcome["number"]].cell
        raise ExportError(f"{cell} would not work in the page. {outcome['error']}")
    contents.parts.needs.numpy |= outcome["numpy"]


def _html(title: str, contents: Contents, payload: Files, runtime: Runtime) -> str:
    """The words and pictures come first, so that they show while the rest is still arriving."""
    parts = [
        {field: getattr(each, field) for field in ("kind", "key", "views", "language", "screen")}
        for each in contents.parts
    ]
    needs = {"numpy": contents.parts.needs.numpy, "bokeh": bool(contents.parts.bokeh)}
    licences = "\n\n".join(f"{name}\n\n{text}" for name, text in library.licences(runtime, **needs))
    styles = "".join((STATIC / f"{name}.css").read_text("utf-8") for name in ("board", "page"))
    say, words = contents.say, {each: page_words(each) for each in contents.parts.languages}
    is_fixed = say.language == contents.parts.shared_language()
    facts = {"parts": parts, "files": len(payload), "words": words}
    facts |= {"language": say.language, "languageIsFixed": is_fixed}
    return sealed_markup(
        f'<!doctype html>\n<html lang="{say.language}"><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        '<meta name="color-scheme" content="light dark"><link rel="icon" href="data:,">'
        f"<script>{_CHECK_THE_END % _in_script(say(_INCOMPLETE))}</script>"
        f"<title>{escape(title)}</title><style>{styles}</style>\n"
        f'<body class="wu-page {"wu-homework" if contents.html else "wu-app"}"><header></header>'
        f"<noscript>{escape(say(_NEEDS_SCRIPTS))}</noscript>\n"
        f"<article>{chr(10).join(contents.html)}</article><footer></footer>\n"
        f'<script type="application/json" id="wu-contents">{_in_script(facts)}</script>\n'
        f'<script type="text/plain" id="wu-worker">{_script("worker.js")}</script>\n'
        f"<script>{_script('page.js')}</script>\n"
        + "".join(_embedded(payload))
        + f"<details><summary>{escape(say(_LICENCES))}</summary>"
        f"<pre>{escape(licences)}</pre></details>\n</html>\n"
    )


def _in_script(value: object) -> str:
    return to_json(value).replace("<", "\\u003c")


def _script(name: str) -> str:
    return (STATIC / name).read_text("utf-8")


def _embedded(payload: Files) -> Iterator[str]:
    for name, data in payload.items():
        packed = base64.b64encode(gzip.compress(data, 6, mtime=0)).decode()
        yield f'<script type="text/plain" data-file="{name}">{packed}</script>'
        yield f'<script>wormupArrived("{name}")</script>\n'
