"""A shipped notebook's cells work, whatever has been clicked on the boards above them."""

import ast
from random import Random

import nbformat
import pytest

import wormup_widget as wu
from tests.app.test_any_intent import KINDS, ONWARD, well_formed
from tests.page import aimed, shown
from wormup_widget import cli
from wormup_widget.app.viewers import OWNER


def run_cells(number, click):
    """Run a notebook. Before each cell, `click` is given every board that is on show."""
    (path,) = (each for each in cli.shipped_notebooks() if each.name.startswith(number))
    names, boards = {"display": lambda *shown: None}, []
    for cell in nbformat.read(path, 4).cells:
        if cell.cell_type != "code":
            continue
        for board in boards:
            click(board)
        *statements, last = ast.parse(cell.source).body
        exec(compile(ast.Module(statements, []), path.name, "exec"), names)
        value = (eval if isinstance(last, ast.Expr) else exec)(ast.unparse(last), names)
        boards += [value] if isinstance(value, wu.Board) else []
    for board in boards:
        board.close()


def send(board, kind, /, **fields):
    board._app.handle(OWNER, aimed(shown(board, "state"), kind, **fields))


def lose_the_run(board):
    while shown(board, "state")["prompt"]["kind"] == "arcade":
        send(board, "tick", heading=90)


def delete_everything(board):
    for node in board.study.root.children:
        send(board, "delete", node=node.id)


def at_random(seed):
    rng = Random(seed)
    # Advice and reviews change nothing that a cell reads, and would start another process.
    kinds = [kind for kind in KINDS if kind not in ("review", "mode", "compare", "panel")]

    def click(board):
        for _ in range(15):
            state = shown(board, "state")
            kind = ONWARD[state["prompt"]["kind"]] if rng.random() < 0.5 else rng.choice(kinds)
            send(board, kind, **well_formed(kind, board._game, state, rng))

    return click


@pytest.mark.parametrize(
    ("number", "click"),
    [("08", lose_the_run), ("08", delete_everything), ("02", delete_everything)]
    + [(number, at_random(number)) for number in ("02", "08")],
)
def test_the_cells_that_use_a_board_again_work_after_clicks(number, click, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_cells(number, click)
