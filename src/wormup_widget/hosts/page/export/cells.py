"""A notebook or a script, read as cells."""

import ast
import inspect
import re
from collections.abc import Iterator, Mapping
from importlib.util import decode_source
from pathlib import Path
from typing import Any, NamedTuple

import nbformat

from ....study.file import files
from .errors import ExportError

_HIDING_TAGS = {"remove-cell", "remove-output", "remove_cell", "remove_output"}
_MARKDOWN_COMMENT = re.compile(
    r"^# ?%%.*\[(?:markdown|md)\].*\n((?:#(?! ?%%).*\n?)*)", re.MULTILINE
)


class NotebookCell(NamedTuple):
    """Code or Markdown. `place` names it in an error. One that is not `shown` is still run."""

    place: str
    is_code: bool
    source: str
    shown: bool = True
    attachments: Mapping[str, Any] = {}

    def __str__(self) -> str:
        opening = self.source.strip().partition("\n")[0]
        return f"{self.place} ({opening[:50]}{'…' * (opening[:50] != self.source.strip())})"


def read_cells(path: Path) -> list[NotebookCell]:
    if path.suffix.lower() not in (".ipynb", ".py"):
        raise ExportError(
            f"{path} is neither a notebook (.ipynb), a script (.py) nor a study (.json)."
        )
    try:
        data = path.read_bytes()
        return list(_of_script(data) if path.suffix.lower() == ".py" else _of_notebook(data))
    except OSError as error:
        raise ExportError(f"Cannot read {path}: {error.strerror}.") from None
    except SyntaxError as error:
        where = f", at line {error.lineno}" if error.lineno else ""
        raise ExportError(f"Cannot read {path}{where}: {error.msg}.") from None
    except (ValueError, nbformat.ValidationError) as error:
        raise ExportError(f"Cannot read {path}. {error}") from None


def _of_notebook(data: bytes) -> Iterator[NotebookCell]:
    document = files.parse(data)
    if not (isinstance(document, dict) and isinstance(document.get("cells"), list)):
        raise ValueError("It is not a notebook: it has no cells.")
    for number, cell in enumerate(nbformat.v4.to_notebook(document).cells, 1):
        if cell.cell_type != "raw":
            shown = not _HIDING_TAGS & {*cell.metadata.get("tags", ())}
            is_code, attachments = cell.cell_type == "code", cell.get("attachments", {})
            yield NotebookCell(f"Cell {number}", is_code, cell.source, shown, attachments)


def _of_script(data: bytes) -> Iterator[NotebookCell]:
    """Each statement is a cell. A bare string is Markdown, and so is a `# %% [markdown]` block."""
    text = decode_source(data)
    cells = [
        (text.count("\n", 0, found.start()) + 1, False, re.sub(r"(?m)^# ?", "", found[1]))
        for found in _MARKDOWN_COMMENT.finditer(text)
    ]
    for node in ast.parse(text).body:
        match node:
            case ast.Expr(ast.Constant(str(words))):
                cells.append((node.lineno, False, inspect.cleandoc(words)))
            case _:
                cells.append((node.lineno, True, ast.unparse(node)))
    for line, is_code, source in sorted(cells, key=lambda cell: cell[0]):
        yield NotebookCell(f"Line {line}", is_code, source)
