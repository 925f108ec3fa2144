"""Slow work. An app hands a job to its host, and is given a result or a failure back."""

from collections.abc import Callable
from typing import Any, NamedTuple

from .protocol.replies import Reply

# Seconds. Our own code may have a long game to review.
FOR_USERS_CODE, FOR_OUR_CODE = 5.0, 120.0


class Job(NamedTuple):
    """Work that may be slow, raise or never end, so that no click waits for it.

    `then` is given its result, or `failed` its error. Where an intent led to the job, either may
    give the reply. A room does the jobs of one `lane` in order, and stops each after `seconds`.
    """

    work: Callable[[], Any]
    then: Callable[[Any], Reply | None]
    failed: Callable[[BaseException], Reply | None]
    lane: object = None
    seconds: float = FOR_OUR_CODE

    def run(self) -> None:
        """Do it all on this thread."""
        try:
            result = self.work()
        except Exception as error:
            self.failed(error)
        else:
            self.then(result)


StartJob = Callable[[Job], None]
"""A host's way to take a job. It returns at once."""

Outcome = Reply | Job | None
"""What comes of an intent in a room: the reply, or a job that leads to it."""
