"""A folder of students' bots, read for a tournament."""

import base64
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, wait
from os import PathLike
from pathlib import Path
from typing import Any

from ....engine.words import listing
from ...bot import Bot
from ...stopwatch import read_time_limit
from .folder import Folder
from .process import ProcessEnded, SubmissionProcess
from .serving import SETUP_SECONDS
from .student_code import HAS_NO_BOT, USUAL_NAMES, FileReport, FoundBot, load, prepare
from .submission import Submission, SubmittedFunction

_HELPERS = {"helper", "helpers", "util", "utils", "common", "conftest", "__init__"}


class Submissions(dict[str, Bot]):
    """The result of `load_bots`: the bots by name.

    `errors` says why each file that may be an entry gave no bot, and `skipped` has all the rest.
    """

    errors: dict[str, str]
    skipped: dict[str, str]

    def __repr__(self) -> str:
        loaded = f"Loaded {len(self)} of {len(self) + len(self.errors)}"
        lines = [f"{loaded}: {listing(self)}." if self else f"{loaded}."]
        lines += (f"{entry} failed. {why}" for entry, why in self.errors.items())
        if self.skipped:
            lines.append(f"See .skipped for {len(self.skipped)} more, such as helpers or versions.")
        return "\n".join([*lines, "Loading a file runs its code, with your rights."])

    def _repr_pretty_(self, printer: object, cycle: bool) -> None:
        printer.text(repr(self))  # type: ignore[attr-defined]


def load_bots(folder: str | PathLike[str], *, seconds: float = 10) -> Submissions:
    """Read a bot from each `.py` file and notebook in a folder, and in the folders inside it.

    **This runs the students' code**, with your rights. Each file runs in a process of its own, and
    so does its bot, but that is no sandbox. Read the code first, unless you trust them.

    A file's bot is the one called `bot` or `my_bot`, or else its only one. Each is named after its
    file. A file that fails, or runs for more than `seconds`, is listed in `.errors`. Outside a
    tournament, `seconds` also limits each of a bot's choices.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = Path(folder, "x.py").write_text("def bot(position, me, rng): return 'X'", "utf-8")
    ...     list(load_bots(folder))
    ['x']
    """
    limit, contents = read_time_limit(seconds), Folder(folder)
    reports = _run_each(contents, limit)
    found, failed = _entries(reports)
    used = {Path(file) for report in reports.values() for file in report["used"]}
    helpers = [file for file in failed if "bot" in reports[file] or failed[file] == HAS_NO_BOT]
    skipped = contents.skipped | {
        file: "Another file uses it."
        for file in [*helpers, *contents.unread]
        if contents.root / file in used
    }
    failed = {file: why for file, why in failed.items() if file not in skipped}
    names = contents.names(found, failed)

    bots = Submissions({names[f]: _stand_in(bot, names[f], limit) for f, bot in found.items()})
    bots.errors = {names[file]: why for file, why in failed.items()}
    bots.errors |= {f.as_posix(): why for f, why in contents.unread.items() if f not in skipped}
    bots.skipped = {file.as_posix(): why for file, why in sorted(skipped.items())}
    return bots


def _entries(reports: dict[Path, FileReport]) -> tuple[dict[Path, FoundBot], dict[Path, str]]:
    """The files that are entered, and why each other one is not."""
    found = {file: report["bot"] for file, report in reports.items() if "bot" in report}
    failed = {file: report["error"] for file, report in reports.items() if "error" in report}
    named = [file for file, bot in found.items() if bot["variable"] in USUAL_NAMES]
    named_in = Counter(file.parent for file in named)
    for file in [file for file in found if file not in named]:
        # A subfolder with one named bot is one student's. With more, it is a class's.
        is_beside_the_entry = len(file.parts) > 1 and named_in[file.parent] == 1
        if is_beside_the_entry or file.stem.lower() in _HELPERS:
            variable = found.pop(file)["variable"]
            failed[file] = f"It seems to be a helper. To enter it, add the line `bot = {variable}`."
    return found, failed


def _stand_in(found: FoundBot, name: str, seconds: float) -> Bot:
    submission = Submission(name, base64.b64decode(found["pickled"]), seconds)
    parts: dict[str, Any] = dict(found["borrowed"])
    for part, (function, parameters) in found["own"].items():
        parts[part] = SubmittedFunction(submission, part, function, parameters)
    return Bot(**parts, name=name)


def _run_each(folder: Folder, seconds: float) -> dict[Path, FileReport]:
    """Each in a new process, so that none can change what another one finds there."""
    from loky import cpu_count

    running: set[SubmissionProcess] = set()
    interrupted = False

    def run(file: Path) -> FileReport:
        running.add(process := SubmissionProcess())
        try:
            if interrupted:
                raise InterruptedError
            return _run(process, folder.root / file, seconds)
        finally:
            process.close()
            running.remove(process)

    with ThreadPoolExecutor(cpu_count()) as threads:
        try:
            reports = {file: threads.submit(run, file) for file in folder.code}
            while wait(reports.values(), 0.5).not_done:
                pass  # waking now and then lets an interrupt through on Windows
        finally:
            interrupted = True
            threads.shutdown(wait=False, cancel_futures=True)
            for process in running.copy():
                process.close()
    return {file: report.result() for file, report in reports.items()}


def _run(process: SubmissionProcess, path: Path, seconds: float) -> FileReport:
    try:
        process.call(SETUP_SECONDS, prepare, path)
        report: FileReport = process.call(seconds, load, path)
    except ProcessEnded as ended:
        return FileReport(error=str(ended), used=[])
    except TimeoutError:
        why = (
            f"It was still running after {seconds:g} s. "
            'Code that tries the bot out belongs under `if __name__ == "__main__":`.'
        )
        return FileReport(error=why, used=[])
    return report
