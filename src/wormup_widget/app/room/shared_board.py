"""A board that cells, widgets and bots may also be using, so that a room may not wait for it."""

from collections.abc import Callable
from typing import Generic, TypeVar

from ...bots.bot import describe_error
from ...bots.seats import BotFailure
from ...text import Message
from ..board.app import BoardApp
from ..jobs import Job
from ..protocol import intents
from ..protocol.replies import Reply
from ..viewers import OWNER
from .classroom import Classroom

T = TypeVar("T")


class SharedBoard(Generic[T]):
    """The room's way to such a board: each job changes it, and then `read`s it under its lock.

    What was read is given to `show`, on the room's own thread.
    """

    def __init__(
        self,
        room: Classroom,
        app: BoardApp,
        read: Callable[[BoardApp], T],
        show: Callable[[T], None],
    ) -> None:
        self.app, self._room, self._read, self._show = app, room, read, show
        self._stale, self._open, self.jobs_out = True, True, 0
        self._unsubscribe = app.subscribe(self.mark_stale)

    def close(self) -> None:
        if self._open:
            self._open = False
            self._unsubscribe()

    def mark_stale(self) -> None:
        self._stale = True

    def tick(self) -> None:
        if self._stale and not self.jobs_out:
            self._room.host.start_job(self._job(Reply))

    def handle(self, intent: intents.AnyIntent, then: Callable[[], None] | None = None) -> Job:
        """The job that carries out an intent of the teacher's, and `then` changes the board."""
        teacher = OWNER._replace(language=self._room.say.language)

        def carry_out() -> Reply:
            reply = self.app.handle(teacher, intent)
            if then:
                self.app.model.change(then)
            return reply

        return self._job(carry_out)

    def change(
        self, step: Callable[[], None], if_a_bot_fails: Callable[[], None] = lambda: None
    ) -> None:
        def changing() -> Reply:
            try:
                self.app.model.change(step)
            except BotFailure as failure:
                if_a_bot_fails()
                return Reply(error=self._room.say(failure.message))
            return Reply()

        self._room.host.start_job(self._job(changing))

    def _job(self, change: Callable[[], Reply]) -> Job:
        def work() -> tuple[Reply, T]:
            reply = change()
            self._stale = False
            with self.app.model.study.lock:
                return reply, self._read(self.app)

        def then(result: tuple[Reply, T]) -> Reply:
            self.jobs_out -= 1
            reply, read = result
            if reply.error:
                self._room.tell(reply.error)
            if self._open:
                self._show(read)
            return reply

        def failed(error: BaseException) -> Reply:
            self.jobs_out -= 1
            self._room.tell(Message("The board failed. {reason}", reason=describe_error(error)))
            return Reply(stale=True)

        self.jobs_out += 1
        return Job(work, then, failed, lane=self)
