"""A study as a notebook that rebuilds it, and needs no other file."""

import re
from base64 import b64encode

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from ..study.as_python import annotating, opening, playing
from ..study.exports import notebook_seal
from ..study.node import Node
from ..study.tree import Study
from .markdown import note_html
from .picture import stand_in
from .sections import sections

MOST_PICTURES = 100  # each is about 40 kB
_TO_RUN = "To turn each picture into a board that plays, choose **Run ▸ Run All Cells**."
_FOLDED = "# The moves of every line."
_KERNEL = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}


def notebook(study: Study, shown: Node | None = None) -> str:
    """Notes go in code cells, as strings: a Markdown cell would let their HTML through."""
    with study.lock:
        parts = sections(study, shown)
        variables, code = _tree(study, {part.node for part in parts})
        cells = [
            new_markdown_cell(f"# {_literal(study.title or 'A Worm Up! study')}\n\n{_TO_RUN}"),
            new_code_cell(f"{_FOLDED}\n{code}", metadata={"jupyter": {"source_hidden": True}}),
        ]
        for k, (node, heading, said) in enumerate(parts):
            variable = variables[node]
            written = f"{annotating(variable, node)}\n" if node in study.noted else ""
            cells.append(new_markdown_cell(f"## {_literal(heading)}\n\n{said}"))
            outputs = _until_it_is_run(node, pictured=k < MOST_PICTURES)
            cells.append(new_code_cell(f"{written}wu.Board({variable})", outputs=outputs))
    made = new_notebook(cells=cells, metadata={"kernelspec": _KERNEL})
    made.metadata.update(notebook_seal(made))
    return f"{nbformat.writes(made)}\n"


def _until_it_is_run(node: Node, *, pictured: bool) -> list[object]:
    """The picture and the note, so that the notebook can be read with no kernel."""
    shown = [{"image/png": b64encode(stand_in(node)).decode()}] if pictured else []
    if node.note:
        # An untrusted notebook strips MathML, which would turn a fifth into "15".
        html = note_html(node.note, typeset=False)
        shown.append({"text/html": f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>'})
    return [new_output("display_data", data) for data in shown]


def _tree(study: Study, wanted: set[Node]) -> tuple[dict[Node, str], str]:
    """Code for every line, with a variable for each node that something refers to."""
    variables, statements = {study.root: "study.root"}, [opening(study)]
    run: list[Node] = []
    for node in study.root.walk():
        if node.parent:
            run.append(node)
        if run and (node.is_fork or not node.next or node.name or node in wanted):
            variables[node] = f"node_{len(variables)}"
            origin, aside = variables[run[0].parent or node], run[0].aside
            statements.append(playing(variables[node], origin, run, aside=aside))
            run = []
        if node.name:
            statements.append(f"{variables[node]}.rename({node.name!r})")
    # Whatever follows a win is a branch, until it is promoted.
    if any(node.position.winner and node.next for node in study.main_line()):
        statements.append(f"{variables[study.main_line()[-1]]}.promote()")
    return variables, "\n".join(statements)


def _literal(text: str) -> str:
    """Text that neither Markdown nor MathJax, which reads the page afterwards, will act on."""

    def disarmed(match: re.Match[str]) -> str:
        entity = f"&#{ord(match[0])};"
        return f"<span>{entity}</span>" if match[0] in "$\\" else entity

    return re.sub(r"[<>&\[\]*_`~#|$\\]", disarmed, " ".join(text.split()))
