"""The kernel's files, as an app is lent them."""

from collections.abc import Callable, Sequence
from typing import get_args

from ... import display
from ...app.protocol.intents import Format
from ...lessons.lesson import Lesson
from ...storage import disk
from ...study.file.autosave import StudyAutosaver, free_path
from ...study.node import Node
from ...study.tree import Study
from ...text import Message, Text, Translator
from ...views.documents.downloads import build_download, file_stem


class DiskStorage:
    """Files in the kernel's folder. `plots` are those that a handout is to have."""

    formats: tuple[Format, ...] = get_args(Format)
    keeps_every_study = False

    def __init__(self, plots: Sequence[object] = ()) -> None:
        self._plots = plots

    def start_autosave(self, study: Study) -> None:
        if study.autosaver:
            study.autosaver.retire("")
        path = free_path(disk.full_path(file_stem(study) + disk.STUDY_SUFFIX))
        code = f"wu.Board(path={path.name!r})"
        news = Message("To open it another day, run {code}.", code=code)
        StudyAutosaver(study, path, news)

    def download(self, suffix: str, node: Node, say: Translator) -> tuple[str, bytes]:
        return build_download(suffix, node, self._plots, say)

    def make_page(
        self, study: Study, lesson: Lesson, say: Translator, reached: Callable[[float, Text], None]
    ) -> tuple[str, bytes]:
        return f"{file_stem(study)}.html", display.lesson_page(lesson, say, reached)
