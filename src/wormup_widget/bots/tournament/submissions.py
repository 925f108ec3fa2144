"""A folder of students' bots, read for a tournament."""

import pickle
from collections import Counter
from collections.abc import Iterator
from os import PathLike
from pathlib import Path

from ...engine.words import listing
from ..bot import Bot
from ..stopwatch import read_time_limit

SUFFIXES = (".py", ".ipynb")
_MADE_BY_TOOLS = (".", "__")  # such as .ipynb_checkpoints, and __MACOSX in a zip file


class Submissions(dict[str, Bot]):
    """The result of `load_bots`: the bots by name. `errors` says why each other file gave none."""

    errors: dict[str, str]

    def __repr__(self) -> str:
        loaded = f"Loaded {len(self)} of {len(self) + len(self.errors)}"
        lines = [f"{loaded}: {listing(self)}." if self else f"{loaded}."]
        lines += (f"{entry} failed. {why}" for entry, why in self.errors.items())
        return "\n".join([*lines, "Loading a file runs its code, with your rights."])

    def _repr_pretty_(self, printer: object, cycle: bool) -> None:
        printer.text(repr(self))  # type: ignore[attr-defined]


def load_bots(folder: str | PathLike[str], *, seconds: float = 10) -> Submissions:
    """Read a bot from each `.py` file and notebook in a folder, and in the folders inside it.

    **This runs the students' code**, with your rights. Read it first, unless you trust them.

    A file's bot is the one called `bot` or `my_bot`, or else its only one. Each is named after its
    file. A file that fails, or runs for more than `seconds`, is listed in `.errors`.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = Path(folder, "x.py").write_text("def bot(position, me, rng): return 'X'", "utf-8")
    ...     list(load_bots(folder))
    ['x']
    """
    from .student_code import HAS_NO_BOT

    limit = read_time_limit(seconds)
    files, bots = _list_files(folder), Submissions()
    results, bots.errors = dict(_run_each(files, limit)), {}
    helpers = set().union(*(imported for _, imported in results.values()))
    for entry, (loaded, _) in results.items():
        if isinstance(loaded, bytes):
            try:
                bots[entry] = pickle.loads(loaded)
            except Exception as error:
                bots.errors[entry] = f"Its bot cannot be sent to another process. {error!r}"
        elif not (loaded == HAS_NO_BOT and files[entry] in helpers):
            bots.errors[entry] = loaded
    return bots


def _run_each(
    files: dict[str, Path], seconds: float
) -> Iterator[tuple[str, tuple[bytes | str, set[Path]]]]:
    """In another process, which is replaced when a file hangs or brings it down."""
    from loky import BrokenProcessPool

    from ..processes import create_worker_process
    from .student_code import import_notebook_readers, load_in_worker

    process = None
    try:
        for entry, path in files.items():
            if process is None:
                process = create_worker_process()
                process.submit(import_notebook_readers).result()  # starting up is not timed
            try:
                yield entry, process.submit(load_in_worker, path, entry).result(seconds)
            except (BrokenProcessPool, TimeoutError) as failure:
                process.shutdown(kill_workers=True)
                process = None
                yield entry, (_why_stopped(failure, seconds), set())
    finally:
        if process:
            process.shutdown(kill_workers=True)


def _list_files(folder: object) -> dict[str, Path]:
    if not isinstance(folder, str | PathLike):
        raise ValueError(f"load_bots() takes the path of a folder, not {folder!r}.")
    if not (root := Path(folder).expanduser().resolve()).is_dir():
        why = "is a file. Give the folder that holds it" if root.exists() else "does not exist"
        raise ValueError(f"{root} {why}.")
    files = [
        path.relative_to(root)
        for path in sorted(root.rglob("*"))
        if path.suffix.lower() in SUFFIXES and path.is_file()
    ]
    files = [f for f in files if not any(part.startswith(_MADE_BY_TOOLS) for part in f.parts)]
    if not files:
        raise ValueError(f"{root} has no .py file and no notebook. If they are zipped, unzip them.")
    stems = Counter(file.with_suffix("") for file in files)
    return {
        (file if stems[file.with_suffix("")] > 1 else file.with_suffix("")).as_posix(): root / file
        for file in files
    }


def _why_stopped(failure: Exception, seconds: float) -> str:
    if not isinstance(failure, TimeoutError):
        return "It brought its process down."
    return (
        f"It was still running after {seconds:g} s. "
        'Code that tries the bot out belongs under `if __name__ == "__main__":`.'
    )
