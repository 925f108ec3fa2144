"""A board that cells, widgets and bots may also be using, as the room's own thread knows it."""

from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

from ...bots.bot import describe_error
from ...text import Message
from ..board.app import BoardApp
from ..board.model import BoardModel
from ..protocol import intents
from ..protocol.replies import Reply
from ..viewers import OWNER
from .classroom import Classroom
from .services import FOR_OUR_CODE, Job

T = TypeVar("T")


class Mirror(Generic[T]):
    """Jobs change the board and `look` at it, and what they saw is handed to `seen`."""

    def __init__(
        self,
        room: Classroom,
        model: BoardModel,
        look: Callable[[BoardApp, BoardModel], T],
        seen: Callable[[T], None],
    ) -> None:
        self.model, self._room, self._look, self._seen = model, room, look, seen
        self._app, self._owner = BoardApp(model), OWNER._replace(language=room.say.language)
        self._stale, self._open, self.jobs = True, True, 0
        self._unsubscribe = self._app.subscribe(self.mark_stale)

    def close(self) -> None:
        if self._open:
            self._open = False
            self._unsubscribe()

    def tick(self) -> Iterator[Job]:
        if self._stale and not self.jobs:
            yield self.handle()

    def handle(self, *asked: intents.AnyIntent) -> Job:
        """Carry out the teacher's intents. The reply is the last one's."""

        def work() -> tuple[Reply, T]:
            replies = [Reply(), *(self._app.handle(self._owner, intent) for intent in asked)]
            self._stale = False
            with self.model.study.lock:
                return replies[-1], self._look(self._app, self.model)

        def then(result: tuple[Reply, T]) -> Reply:
            self.jobs -= 1
            reply, sight = result
            if reply.error:
                self._room.tell(reply.error)
            if self._open:
                self._seen(sight)
            return reply

        def failed(error: BaseException) -> Reply:
            self.jobs -= 1
            self._room.tell(Message("The board failed. {reason}", reason=describe_error(error)))
            return Reply(stale=True)

        self.jobs += 1
        return Job(work, then, failed, self, FOR_OUR_CODE)

    def mark_stale(self) -> None:
        self._stale = True
