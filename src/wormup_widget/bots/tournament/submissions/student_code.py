"""The calls that run one student's file and find its bot, inside a process of its own."""

import base64
import inspect
import io
import os
import pickle
import sys
import traceback
from contextlib import chdir
from pathlib import Path
from random import Random
from types import FunctionType, ModuleType
from typing import Any, NotRequired, TypedDict

from ....engine.position import Position
from ....engine.words import listing
from ...bot import PARTS, Bot, required_parameters
from ...roster import lender_of
from ..pickling import BotPickler, pickle_bot, sending_code_whole
from . import luck

USUAL_NAMES = ("bot", "my_bot")
HAS_NO_BOT = "It has no bot. A bot is a function of (position, me, rng), or a wu.Bot."


class FoundBot(TypedDict):
    """A file's bot, as plain data."""

    variable: str  # what the file calls it
    pickled: str  # the student's own functions by part, in base 64
    own: dict[str, tuple[str, dict[str, bool]]]  # for each, what a `SubmittedFunction` takes
    borrowed: dict[str, str]  # each other part, with the built-in bot that it comes from


class FileReport(TypedDict):
    """What came of running a file: its bot or why it has none, and the files that it used."""

    bot: NotRequired[FoundBot]
    error: NotRequired[str]
    used: list[str]


class NoBot(Exception):
    """The reason why a file that ran gave no bot."""


class _SubmissionPickler(BotPickler):
    """A pickler that keeps `from random import choice` tied to the generator that we seed."""

    def reducer_override(self, value: object) -> Any:
        for module in luck.MODULES:
            if module in sys.modules and value is luck.shared_generator(module):
                return luck.shared_generator, (module,)
        return super().reducer_override(value)


def prepare(path: Path) -> None:
    """Import what reads this file, before its time starts."""
    if _is_notebook(path):
        from . import notebook  # noqa: F401


def load(path: Path) -> FileReport:
    used: set[str] = set()

    def note_file(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and isinstance(arguments[0], str | os.PathLike):
            used.add(str(_source_of(Path(arguments[0]).absolute())))

    sys.addaudithook(note_file)
    report = FileReport(used=[])
    try:
        report["bot"] = _load(path)
    except NoBot as reason:
        report["error"] = str(reason)
    except BaseException as error:  # such as sys.exit()
        report["error"] = _describe(error, path)
    report["used"] = sorted({os.path.normpath(file) for file in used.copy()} - {str(path)})
    return report


def _source_of(file: Path) -> Path:
    """An import reads only the bytecode, if a student has handed that in too."""
    if file.parent.name != "__pycache__":
        return file
    return file.parent.with_name(f"{file.name.partition('.')[0]}.py")


def _is_notebook(path: Path) -> bool:
    return path.suffix.lower() == ".ipynb"


def _load(path: Path) -> FoundBot:
    module = sys.modules["submission"] = ModuleType("submission")
    module.__file__, sys.argv = str(path), [str(path)]
    known, search = set(sys.modules), [p for p in sys.path if Path(p).resolve() != path.parent]
    sys.dont_write_bytecode = True  # the folder is left as it was
    # Libraries come first, or a classmate's statistics.py would stand in for the real one.
    libraries = [each for each in search if _holds_libraries(Path(each))]
    sys.path[:] = [*libraries, str(path.parent), *search]
    luck.seed_everything(0)
    with chdir(path.parent):
        variable, bot = _run_notebook(path, module) if _is_notebook(path) else _run(path, module)
    sys.path[:] = search  # so that the student's other modules travel with the bot
    borrowed = {part: by for part, each in bot.parts.items() if (by := lender_of(part, each))}
    own = {part: each for part, each in bot.parts.items() if part not in borrowed}
    pickled = _pickle(own, path, known)
    return FoundBot(
        variable=variable,
        pickled=base64.b64encode(pickled).decode(),
        own={part: _outline(function) for part, function in own.items()},
        borrowed=borrowed,
    )


def _holds_libraries(folder: Path) -> bool:
    return folder.is_relative_to(sys.base_prefix) or folder.name.endswith("-packages")


def _run(path: Path, module: ModuleType) -> tuple[str, Bot]:
    exec(compile(path.read_bytes(), path.name, "exec"), vars(module))
    return _find_bot(module)


def _run_notebook(path: Path, module: ModuleType) -> tuple[str, Bot]:
    from .notebook import NotANotebook, NotebookRun

    notebook = NotebookRun(module)
    try:
        notebook.run(path)
        variable, bot = _find_bot(module)
    except NotANotebook:
        raise NoBot("It is not a notebook that Jupyter could open.") from None
    except NoBot as reason:
        raise NoBot(notebook.why_incomplete(USUAL_NAMES) or str(reason)) from None
    needed = [variable, *(part for part in PARTS if bot.parts[part] is vars(module).get(part))]
    if why := notebook.why_incomplete(
        needed if variable in USUAL_NAMES else [*needed, *USUAL_NAMES]
    ):
        raise NoBot(why)
    return variable, bot


def _pickle(functions: dict[str, Any], path: Path, known: set[str]) -> bytes:
    """Raises `NoBot` unless a process without the student's modules could unpickle them."""
    file = io.BytesIO()
    try:
        with sending_code_whole():
            _SubmissionPickler(file).dump(functions)
        for name in {"submission", *(sys.modules.keys() - known)}:
            source = Path(getattr(sys.modules[name], "__file__", None) or "")
            if source.is_relative_to(path.parent) and not any(
                map(_holds_libraries, source.parents)
            ):
                del sys.modules[name]
        pickle.loads(file.getvalue())
    except Exception as error:
        raise NoBot(f"Its bot cannot be sent to another process. {error!r}") from None
    return file.getvalue()


def _outline(function: Any) -> tuple[str, dict[str, bool]]:
    by_name = inspect.Parameter.KEYWORD_ONLY
    parameters = {each.name: each.kind is by_name for each in required_parameters(function)}
    return str(getattr(function, "__name__", type(function).__name__)), parameters


def _find_bot(module: ModuleType) -> tuple[str, Bot]:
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
            return name, named
        if callable(named) and len(required_parameters(named)) in (3, 4):
            return name, Bot(named, **parts)
    candidates = {name: value for name, value in found.items() if isinstance(value, Bot)}
    if not candidates:
        bidders = {n: f for n, f in functions.items() if required_parameters(f)[2].name == "rng"}
        bidders = bidders or {n: f for n, f in functions.items() if _gives_a_bid(f)}
        candidates = {name: Bot(function, **parts) for name, function in bidders.items()}
    if not candidates:
        for name in filter(lambda each: callable(found.get(each)), USUAL_NAMES):
            raise NoBot(f"Its {name} has the wrong parameters. It needs (position, me, rng).")
        raise NoBot(HAS_NO_BOT)
    if len(candidates) > 1:
        raise NoBot(
            f"It has more than one bot: {listing(candidates)}. "
            f"Say which is entered, with a line such as `bot = {list(candidates)[-1]}`."
        )
    return next(iter(candidates.items()))


def _gives_a_bid(function: FunctionType) -> bool:
    """Whether a function with parameters of other names is a bot, and not such as `clamp`."""
    try:
        copy = pickle.loads(pickle_bot(Bot(function)))  # the bot must not remember this
        copy.choose_bid(Position.start(2), "blue", Random(0))
    except Exception:
        return False
    return True


def _describe(error: BaseException, path: Path) -> str:
    if isinstance(error, SyntaxError):
        line = f", line {error.lineno}" if error.lineno else ""
        return f"{type(error).__name__}: {error.msg} ({error.filename or path.name}{line})"
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if frame.filename.startswith(path.name)]
    said = " ".join(f"{type(error).__name__}: {error}".split())[:300]
    return f"{said} ({theirs[-1].filename}, line {theirs[-1].lineno})" if theirs else said
