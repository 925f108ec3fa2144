"""The lessons whose files the teacher has opened. The room keeps them, for every class."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path

from ...lessons.authoring.checking import check_all
from ...lessons.lesson import Lesson
from ...study.file import files
from ...text import Message, Translator
from ..handlers import handles
from ..jobs import Job
from ..protocol import intents, room_intents
from ..protocol.replies import Reply
from ..protocol.views import Sentence
from ..uploads import Upload
from .record_store import Records
from .records import LessonFile

FOLDER = "lessons"


class Shelf:
    """The lessons, by number. A file with the id of one that is here takes its place."""

    def __init__(
        self, records: Records, say: Callable[[], Translator], changed: Callable[[], None]
    ) -> None:
        self._records, self._say, self._changed, self._upload = records, say, changed, Upload()

    @cached_property
    def lessons(self) -> dict[int, Lesson]:
        kept = self._records.read(FOLDER, LessonFile).items()
        return {n: _reopened(each) for n, each in kept if each.study}

    @handles(intents.SendFile)
    def open_file(self, intent: intents.SendFile) -> Job | None:
        if (data := self._upload.add(intent)) is None:
            return None
        return Job(partial(_checked, intent.name, data), self._keep, self._failed, lane=self)

    @handles(room_intents.RemoveLesson)
    def remove(self, lesson: int) -> None:
        if self.lessons.pop(lesson, None):
            self._records.put(FOLDER, lesson, LessonFile())

    def _keep(self, read: tuple[Lesson, LessonFile]) -> Reply:
        lesson, file = read
        same = (n for n, each in self.lessons.items() if _known_by(each) == _known_by(lesson))
        number = next(same, max(self.lessons, default=0) + 1)
        self.lessons[number] = lesson
        self._records.put(FOLDER, number, file)
        self._changed()
        return Reply()

    def _failed(self, error: BaseException) -> Reply:
        why = getattr(error, "message", Message("That did not work. {reason}", reason=str(error)))
        return Reply(refusal=Sentence(self._say()(why), ""))


def _reopened(file: LessonFile) -> Lesson:
    return Lesson.from_study(files.decode(file.study.encode(), Path(file.name)))


def _checked(name: str, data: bytes) -> tuple[Lesson, LessonFile]:
    """A faulty file must not take the place of a good one."""
    study = files.decode(data, Path(name))
    lesson = Lesson.from_study(study)
    check_all(lesson.tasks)
    return lesson, LessonFile(name, files.encode(study).decode())


def _known_by(lesson: Lesson) -> object:
    blank = lesson.progress.blank
    return blank.id or (blank.title, blank.tasks[0].task.table)
