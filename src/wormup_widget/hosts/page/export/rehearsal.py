"""Trying a page's parts in a Python that has only what the page will have.

Reading the teacher's code finds most of what it needs, and this finds what reading missed.
"""

import json
import os
import pickle
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from typing import Any

from ....bots.bot import describe_error
from ....bots.game import play_game
from ....bots.roster import built_in_name
from ..browser.parts import BoardPart
from .needs import PACKAGES

BOTS_TIME = 3  # seconds; a slow or faulty bot is no reason to refuse a page


def rehearse(files: dict[str, bytes], numbers: list[int]) -> dict[str, Any]:
    """Returns whether `numpy` was used, and if a part failed, its `number` and the `error`."""
    with tempfile.TemporaryDirectory() as scratch:
        for name, data in files.items():
            Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
            Path(scratch, name).write_bytes(data)
        command = [sys.executable, "-m", __name__, *map(str, numbers)]
        done = subprocess.run(command, cwd=scratch, stdin=subprocess.DEVNULL, capture_output=True)
        if done.returncode:
            raise RuntimeError(done.stderr.decode(errors="replace"))
        return dict(json.loads(Path(scratch, "outcome.json").read_bytes()))


class _OnlyWhatThePageHas:
    """An import hook."""

    def find_spec(self, name: str, *_: object) -> None:
        there = name in (*sys.stdlib_module_names, *PACKAGES, "numpy") or any(
            Path().glob(f"{name}*")
        )
        if "." not in name and not (there or name.startswith("_")):
            raise ModuleNotFoundError(f"The page does not have {name}.", name=name)


def _try(number: int) -> None:
    part = pickle.loads(Path(f"{number}.pickle").read_bytes())
    if not isinstance(part, BoardPart):
        part.check()
    elif not all(map(built_in_name, part.bots.values())):
        _try_bots(part)


def _try_bots(board: BoardPart) -> None:
    start = board.node.position
    bots = {player: board.bots.get(player, "greedy") for player in start.players}
    errors: list[BaseException | None] = []
    threading.excepthook = lambda failure: errors.append(failure.exc_value)
    game = threading.Thread(target=play_game, args=(bots, 0, start), daemon=True)
    game.start()
    game.join(BOTS_TIME)
    for error in errors:
        if isinstance(error, ImportError | OSError):
            raise error


def _main() -> None:
    sys.meta_path.insert(0, _OnlyWhatThePageHas())
    outcome: dict[str, object] = {}
    for number in map(int, sys.argv[1:]):
        try:
            _try(number)
        except Exception as error:
            outcome = {"number": number, "error": describe_error(error)}
            break
    Path("outcome.json").write_text(json.dumps(outcome | {"numpy": "numpy" in sys.modules}))
    os._exit(0)  # a bot may still be thinking


if __name__ == "__main__":
    _main()
