"""A study as a lesson, and the making of its page for students."""

from collections.abc import Callable

from ....bots.bot import describe_error
from ....lessons.authoring.checking import check_all
from ....lessons.lesson import Lesson
from ....study.tree import Study
from ....text import Message, Text, Translator
from ...jobs import Job
from ...protocol.replies import Download, Making, Reply
from ...protocol.views import Sentence
from ...services import Services, Storage


class PageMaker:
    """A page is slow, so a job makes it, and the view asks again until it is done."""

    def __init__(self, study: Study, services: Services) -> None:
        self._study, self._services = study, services
        self._revision: int | None = None
        self._stage: tuple[float, Text] = 0, ""
        self._done: Callable[[Translator], Reply] | None = None

    def ask(self, storage: Storage, say: Translator) -> Reply:
        if self._done and self._revision != self._study.revision:  # nobody came back for that one
            self._revision = self._done = None
        if self._revision is None:
            with self._study.lock:
                lesson, self._revision = Lesson.from_study(self._study), self._study.revision
            self._stage = 0.05, Message("Checking the tasks…")
            job = Job(lambda: self._make(lesson, storage, say), self._made, self._failed)
            self._services.start_job(job)
        if done := self._done:
            self._revision = self._done = None
            return done(say)
        return Reply(making=Making(self._stage[0], say(self._stage[1])))

    def _make(self, lesson: Lesson, storage: Storage, say: Translator) -> Download:
        check_all(lesson.tasks)
        return Download(*storage.make_page(self._study, lesson, say, self._reached))

    def _reached(self, share: float, words: Text) -> None:
        self._stage = share, words

    def _made(self, page: Download) -> None:
        self._done = lambda _: Reply(download=page)

    def _failed(self, error: BaseException) -> None:
        said = str(error) if isinstance(error, ValueError | OSError) else describe_error(error)
        why = getattr(error, "message", Message("That did not work. {reason}", reason=said))
        self._done = lambda say: Reply(refusal=Sentence(say(why), ""))
