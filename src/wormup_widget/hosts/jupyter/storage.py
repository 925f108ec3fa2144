"""The kernel's files and timers, as an app is lent them."""

import threading
from collections.abc import Callable, Sequence
from typing import get_args

from ...app.protocol.intents import Format
from ...lessons.progress.progress import Progress
from ...storage import disk
from ...study.file.autosave import Autosaver, unused_name
from ...study.node import Node
from ...study.tree import Study
from ...text import Message, Translator
from ...views.documents.downloads import build_download, file_stem


def start_timer(seconds: float, callback: Callable[[], None]) -> threading.Timer:
    timer = threading.Timer(seconds, callback)
    timer.daemon = True
    timer.start()
    return timer


class DiskStorage:
    """Files in the kernel's folder. `plots` are those that a handout is to have."""

    formats: tuple[Format, ...] = get_args(Format)
    keeps_every_study = False

    def __init__(self, plots: Sequence[object] = ()) -> None:
        self._plots = plots
        self._unsaved: list[Progress] = []

    def start_autosave(self, study: Study) -> None:
        if study.autosaver:
            study.autosaver.retire("")
        path = unused_name(disk.full_path(file_stem(study) + disk.STUDY_SUFFIX))
        code = f"wu.Board(path={path.name!r})"
        news = Message("To open it another day, run {code}.", code=code)
        Autosaver(study, path, start_timer, news)

    def save_progress(self, progress: Progress) -> None:
        """It waits for `flush`, so that the page has its answer before the disk is touched."""
        self._unsaved.append(progress)

    def flush(self) -> None:
        while self._unsaved:
            self._unsaved.pop().save()

    def download(self, suffix: str, node: Node, say: Translator) -> tuple[str, bytes]:
        return build_download(suffix, node, self._plots, say)
