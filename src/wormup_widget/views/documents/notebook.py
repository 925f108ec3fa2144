"""A study as a notebook that rebuilds it, and needs no other file."""

import json
import re
from base64 import b64encode
from os import PathLike

import msgspec
import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from ...study.node import Node
from ...study.tree import Study
from ...text import ENGLISH
from ..table.picture import placeholder_png
from .as_python import annotating, opening, playing
from .exports import export, notebook_seal
from .markdown import note_html
from .sections import build_sections

MAX_PICTURES = 100  # each is about 40 kB
_HOW_TO_EXECUTE = "To turn each picture into a board that plays, choose **Run ▸ Run All Cells**."
_HIDDEN_CELL_COMMENT = "# The moves of every line."
_KERNEL = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}


def write_notebook(study: Study, path: str | PathLike[str]) -> None:
    export(path, build_notebook(study).encode())


def build_notebook(study: Study, shown: Node | None = None) -> str:
    """Notes go in code cells, as strings: a Markdown cell would let their HTML through."""
    with study.lock:
        parts = build_sections(study, ENGLISH, shown)
        variables, code = _tree_as_code(study, {part.node for part in parts})
        cells = [
            new_markdown_cell(
                f"# {_escape_markdown(study.title or 'A Worm Up! study')}\n\n{_HOW_TO_EXECUTE}"
            ),
            new_code_cell(
                f"{_HIDDEN_CELL_COMMENT}\n{code}", metadata={"jupyter": {"source_hidden": True}}
            ),
        ]
        for k, (node, heading, narration) in enumerate(parts):
            variable = variables[node]
            written = f"{annotating(variable, node)}\n" if node.note or node.marks else ""
            cells.append(new_markdown_cell(f"## {_escape_markdown(heading)}\n\n{narration}"))
            outputs = _stored_outputs(node, with_picture=k < MAX_PICTURES)
            cells.append(new_code_cell(f"{written}wu.Board({variable})", outputs=outputs))
    made = new_notebook(cells=cells, metadata={"kernelspec": _KERNEL})
    made.metadata.update(notebook_seal(made))
    return f"{nbformat.writes(made)}\n"


def _stored_outputs(node: Node, *, with_picture: bool) -> list[object]:
    """The picture and the note, so that the notebook can be read with no kernel."""
    shown = [{"image/png": b64encode(placeholder_png(node)).decode()}] if with_picture else []
    if node.note:
        # An untrusted notebook strips MathML, which would turn a fifth into "15".
        html = note_html(node.note, typeset=False)
        shown.append({"text/html": f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>'})
    return [new_output("display_data", data) for data in shown]


def _tree_as_code(study: Study, wanted: set[Node]) -> tuple[dict[Node, str], str]:
    """Code for every line, with a variable for each node that something refers to."""
    variables, statements = {study.root: "study.root"}, [opening(study)]
    pending: list[Node] = []
    for node in study.root.walk():
        if node.parent:
            pending.append(node)
        if pending and (
            node.is_fork or not node.next or node.name or node.notes.tasks or node in wanted
        ):
            variables[node] = f"node_{len(variables)}"
            origin, aside = variables[pending[0].parent or node], pending[0].aside
            statements.append(playing(variables[node], origin, pending, aside=aside))
            pending = []
        if node.name:
            statements.append(f"{variables[node]}.rename({node.name!r})")
        if node.notes.tasks:
            data = json.loads(msgspec.json.encode(node.notes.tasks))
            statements.append(f"{variables[node]}.give_tasks({data!r})")
    # Whatever follows a win is a branch, until it is promoted.
    if any(node.position.winner and node.next for node in study.main_line()):
        statements.append(f"{variables[study.main_line()[-1]]}.promote()")
    return variables, "\n".join(statements)


def _escape_markdown(text: str) -> str:
    """Text that neither Markdown nor MathJax, which reads the page afterwards, will act on."""

    def escape_character(match: re.Match[str]) -> str:
        entity = f"&#{ord(match[0])};"
        return f"<span>{entity}</span>" if match[0] in "$\\" else entity

    return re.sub(r"[<>&\[\]*_`~#|$\\]", escape_character, " ".join(text.split()))
