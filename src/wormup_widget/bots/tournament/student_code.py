"""Running one student's file or notebook, and finding the bot in it."""

import ast
import io
import re
import sys
import traceback
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from ...engine.words import listing
from ..bot import PARTS, Bot, required_parameters
from .pickling import pickle_bot

USUAL_NAMES = ("bot", "my_bot")
HAS_NO_BOT = "It has no bot. A bot is a function of (position, me, rng), or a wu.Bot."

# A notebook also tries its bot out. That would take minutes, and need a page to show itself on.
TRYING_OUT = {"Arcade", "Board", "display", "explain", "get_ipython", "load_bots", "play_game"}
TRYING_OUT |= {"plots", "review", "tournament", "tutorial"}

PYTHON_CELL_MAGIC = re.compile(r"\A\s*%%(time|capture|writefile)\b.*")  # the rest is plain Python


class NoBot(Exception):
    """The reason why a file that ran gave no bot."""


def import_notebook_readers() -> None:
    """Import what reads a notebook, before any student's file can stand in for a module."""
    import IPython.core.inputtransformer2  # noqa: F401
    import nbformat  # noqa: F401


def load_in_worker(path: Path, entry: str) -> tuple[bytes | str, set[Path]]:
    """The pickled bot or the reason why there is none, and the files beside it that it imported."""
    known = set(sys.modules)
    loaded = _load(path, entry)
    files = {
        n: Path(getattr(sys.modules[n], "__file__", None) or "") for n in sys.modules.keys() - known
    }
    theirs = {name: file for name, file in files.items() if file.is_relative_to(path.parent)}
    for name in theirs:
        del sys.modules[name]  # the next student's helper may have the same name
    return loaded, set(theirs.values()) - {path}


def _load(path: Path, entry: str) -> bytes | str:
    search = list(sys.path)
    module = sys.modules["submission"] = ModuleType("submission")
    module.__file__, sys.stdin = str(path), io.StringIO()
    try:
        with chdir(path.parent), redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            sys.path.insert(0, str(path.parent))
            (_run_notebook if path.suffix.lower() == ".ipynb" else _run_file)(path, module)
        sys.path[:] = search  # so that the student's other modules travel with the bot
        bot = _find_bot(module)
        return pickle_bot(Bot(**bot.parts, name=entry))
    except NoBot as reason:
        return str(reason)
    except BaseException as error:  # such as sys.exit()
        return _describe(error, path)
    finally:
        sys.path[:] = search


def _run_file(path: Path, module: ModuleType) -> None:
    exec(compile(path.read_bytes(), path.name, "exec"), vars(module))


def _run_notebook(path: Path, module: ModuleType) -> None:
    import nbformat
    from IPython.core.inputtransformer2 import TransformerManager

    try:
        cells = nbformat.reads(path.read_bytes().decode("utf-8-sig"), 4).cells
    except (ValueError, AttributeError, nbformat.ValidationError):
        raise NoBot("It is not a notebook that Jupyter could open.") from None
    left_out = set(TRYING_OUT)
    for number, cell in enumerate(cells, 1):
        if cell.cell_type != "code":
            continue
        where = f"{path.name}, cell {number}"
        code = TransformerManager().transform_cell(PYTHON_CELL_MAGIC.sub("pass", cell.source))
        for statement in ast.parse(code, where).body:
            names = [each for each in ast.walk(statement) if isinstance(each, ast.Name)]
            written = {each.id for each in names if isinstance(each.ctx, ast.Store)}
            read = {each.id for each in names if isinstance(each.ctx, ast.Load)} & left_out
            read |= {getattr(each, "attr", "") for each in ast.walk(statement)} & TRYING_OUT
            if read and not isinstance(statement, ast.FunctionDef | ast.ClassDef):
                left_out |= written
            else:
                exec(compile(ast.Module([statement], []), where, "exec"), vars(module))
                left_out -= written


def _find_bot(module: ModuleType) -> Bot:
    found = vars(module)
    functions = {
        name: value
        for name, value in found.items()
        if isinstance(value, FunctionType) and value.__module__ == module.__name__
        if len(required_parameters(value)) in (3, 4) and not name.startswith("_")
    }
    parts: dict[str, Any] = {part: functions.pop(part) for part in PARTS[1:] if part in functions}
    for name in USUAL_NAMES:
        if isinstance(named := found.get(name), Bot):
            return named
        if callable(named) and len(required_parameters(named)) in (3, 4):
            return Bot(named, **parts)
    as_taught = {n: f for n, f in functions.items() if required_parameters(f)[2].name == "rng"}
    whole = {name: value for name, value in found.items() if isinstance(value, Bot)}
    candidates = whole or {n: Bot(f, **parts) for n, f in (as_taught or functions).items()}
    if not candidates:
        for name in filter(lambda each: callable(found.get(each)), USUAL_NAMES):
            raise NoBot(f"Its {name} has the wrong parameters. It needs (position, me, rng).")
        raise NoBot(HAS_NO_BOT)
    if len(candidates) > 1:
        raise NoBot(
            f"It has more than one bot: {listing(candidates)}. "
            f"Say which is entered, with a line such as `bot = {list(candidates)[-1]}`."
        )
    return next(iter(candidates.values()))


def _describe(error: BaseException, path: Path) -> str:
    if isinstance(error, SyntaxError):
        line = f", line {error.lineno}" if error.lineno else ""
        return f"{type(error).__name__}: {error.msg} ({error.filename or path.name}{line})"
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if frame.filename.startswith(path.name)]
    said = " ".join(f"{type(error).__name__}: {error}".split())[:300]
    return f"{said} ({theirs[-1].filename}, line {theirs[-1].lineno})" if theirs else said
