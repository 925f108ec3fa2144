"""The wheel, built from the sdist, installs by itself with no Node, and plays with no network."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.environments import new_environment, programs_in
from tests.browser.lab import running_lab, showing
from wormup_widget.cli import shipped_notebooks


@pytest.mark.needs_all
def test_the_wheel_plays_a_game_offline(tmp_path, browser, wheel):
    new_environment(tmp_path, wheel)
    plays_a_game(tmp_path, browser)


def plays_a_game(home, browser):
    """In the environment at `home`, which holds nothing but the package and what it asks for."""
    programs = programs_in(home)
    with running_lab(home, browser, programs) as lab, lab.page(reduced_motion="reduce") as page:
        assert len(list((home / "notebooks").glob("*.ipynb"))) == len(shipped_notebooks())
        notebook = lab.open(page, showing("Board(Position.start(2, length=9))"))
        board = notebook.board()
        assert Path(notebook.python("plots.__file__")).is_relative_to(home)
        for bids in ("47", "56"):
            with board.changing():
                board.button(f"Bid {bids[0]}").click()
            for key in (bids[1], "Enter", "Enter"):
                with board.changing():
                    page.keyboard.press(key)
        expect(board.prompt).to_have_text("Red won in round 2!")
        # What is imported only when it is needed.
        notebook.python(
            run="board.annotate('$x$'); board.study.to_html('h.html'); board.node.to_png()\n"
            "board.study.to_notebook('n.ipynb'); board.study.save('s.json'); equilibrium(3)\n"
            "import wormup_widget.analysis.simulation.playouts\n"
            "import wormup_widget.bots.tournament.workers, tqdm, cloudpickle"
        )
