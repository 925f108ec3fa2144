"""Carries intents to a room's app, and its views out, once what they show is on the disk."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from ...app.jobs import Job
from ...app.protocol.replies import Reply
from ...app.protocol.views import HostParts, Sentence
from ...app.room.app import RoomApp
from ...app.room.classroom import Classroom
from ...app.viewers import OWNER
from ...text import Message, Text
from ..words import page_words
from .job_runner import JobRunner
from .keeping.room_store import CannotSave, RoomStore
from .peer import Peer

TICK = 0.1  # seconds
TEACHER_EVERY = 0.2  # seconds at least between her updates, which take at most a tenth of the time
MOST_JOBS = 8  # that one screen may be waiting for

TOO_FAST = Message("That was too many at once. Wait a moment, and try again.")


class Hub:
    """Every screen that is connected. It is used only on the room's event loop."""

    def __init__(self, app: RoomApp, store: RoomStore) -> None:
        self.app, self.store, self._shared = app, store, app.shared
        self.peers: dict[str, list[Peer]] = defaultdict(list)
        self._loop, self._runner = asyncio.get_running_loop(), JobRunner()
        self._behind: set[Peer] = set()
        self._tasks: set[asyncio.Task[object]] = set()
        self._flush_is_due = False
        self._teacher_due = self._retry_at = 0.0
        self._last_notice: Text = ""
        app.subscribe(self._flush_soon)
        self.spawn(self._keep_ticking())

    def spawn(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[object]:
        task = self._loop.create_task(work)
        self._tasks.add(task)  # the loop alone would not keep it alive
        task.add_done_callback(self._tasks.discard)
        return task

    def start_job(self, job: Job) -> None:
        self.spawn(self._run(job))

    def connect(self, peer: Peer) -> None:
        self.peers[peer.viewer.id].append(peer)
        with self._guarded():
            self.app.arrive(peer.viewer)
        self.resend(peer)

    def disconnect(self, peer: Peer) -> None:
        self._behind.discard(peer)
        with suppress(ValueError):
            self.peers[peer.viewer.id].remove(peer)
        if not self.peers[peer.viewer.id]:
            del self.peers[peer.viewer.id]
            with self._guarded():
                self.app.leave(peer.viewer)

    def admits(self, code: str, token: str) -> bool:
        with self._guarded():
            return self.app.classes.admits(code, token)
        return False

    def resend(self, peer: Peer) -> None:
        peer.forget()
        self._behind.add(peer)
        self._flush_soon()

    def receive(self, peer: Peer, id: str, intent: object) -> None:
        if peer.jobs >= MOST_JOBS:
            self.refuse(peer, id, TOO_FAST)
            return
        outcome: Reply | Job = self._apology(peer)
        with self._guarded():
            outcome = self.app.handle(peer.viewer, intent)
        if isinstance(outcome, Job):
            peer.jobs += 1
            self.spawn(self._answer_later(peer, id, outcome, self.app.room))
        else:
            self._reply(peer, id, outcome)

    def refuse(self, peer: Peer, id: str, why: Text) -> None:
        self._reply(peer, id, Reply(refusal=Sentence(self._shared.say_to(peer.viewer.id)(why), "")))

    def commit(self) -> None:
        """Write all that is unsaved in one go, however many students it came from."""
        records = self._shared.records
        if (records.unsaved or records.deleted) and time.monotonic() >= self._retry_at:
            self.save()

    def save(self) -> None:
        """The same, at once. With nothing to write, it still sees that the file is there."""
        records, store = self._shared.records, self.store
        try:
            store.save()
        except CannotSave as error:
            fault, self._retry_at = str(error), time.monotonic() + 1
        else:
            fault = ""
            if not store.file and (
                self.app.classes.list.has_students or self._shared.shelf.lessons
            ):
                store.keep()
        if store.notice is not self._last_notice:
            self._last_notice = store.notice
            self._shared.tell(store.notice)
        if fault != records.fault:
            records.fault = fault
            self._shared.touch(*self.peers)

    def turn_to(self, app: RoomApp, store: RoomStore) -> None:
        """Close this room, and show every screen another."""
        self.app.close()
        self.store.close()
        self.app, self.store, self._shared = app, store, app.shared
        self._last_notice = store.notice
        app.subscribe(self._flush_soon)
        app.shared.connected.update(self.peers.keys() - {OWNER.id})
        for peer in (peer for peers in self.peers.values() for peer in peers):
            self.resend(peer)

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        self.app.close()
        self.save()
        self.store.close()

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        """A fault of ours is shown to the teacher, and stops nobody else."""
        try:
            yield
        except Exception as error:
            reason = f"{type(error).__name__}: {error}"
            self._shared.tell(Message("Something went wrong in Python. {reason}", reason=reason))

    def _apology(self, peer: Peer) -> Reply:
        sorry = Message("Something went wrong. The teacher has been told.")
        return Reply(refusal=Sentence(self._shared.say_to(peer.viewer.id)(sorry), ""))

    async def _run(self, job: Job) -> Reply | None:
        """None stands for a fault of ours."""
        with self._guarded():
            return await self._runner.run(job) or Reply()
        return None

    async def _answer_later(self, peer: Peer, id: str, job: Job, room: Classroom) -> None:
        reply = await self._run(job) or self._apology(peer)
        peer.jobs -= 1
        self._reply(peer, id, reply if room is self.app.room else Reply(stale=True))

    async def _keep_ticking(self) -> None:
        ticks = 0
        while True:
            with self._guarded():
                self.app.tick()
            if (ticks := ticks + 1) % 10 == 0:
                self._shared.touch()  # who is slow, or stuck, changes with time alone
                with self._guarded():
                    self.save()
            self._flush()
            await asyncio.sleep(TICK)

    def _reply(self, peer: Peer, id: str, reply: Reply) -> None:
        if peer in self.peers.get(peer.viewer.id, ()):
            peer.replies.append((id, reply))
            self._behind.add(peer)
            self._flush_soon()

    def _flush_soon(self) -> None:
        if not self._flush_is_due:
            self._flush_is_due = True
            self._loop.call_soon(self._flush)

    def _flush(self) -> None:
        self._flush_is_due = False
        self.commit()
        changed, self._shared.changed = self._shared.changed, set()
        for peer in (peer for id in changed for peer in self.peers.get(id, ())):
            peer.stale = True
            self._behind.add(peer)
        teacher_waits = time.monotonic() < self._teacher_due
        for peer in sorted(self._behind, key=lambda peer: peer.viewer.is_owner):
            if not (peer.writing or (peer.viewer.is_owner and teacher_waits and not peer.replies)):
                self._behind.discard(peer)
                with self._guarded():
                    self._send(peer)

    def _send(self, peer: Peer) -> None:
        began, is_teacher = time.monotonic(), peer.viewer.id == OWNER.id
        view = (self.app.view(peer.viewer), self._parts_for(peer)) if peer.stale else None
        # What is not on the disk is neither shown to a student nor acknowledged.
        withheld = bool(self._shared.records.fault) and not is_teacher
        if withheld:
            peer.replies = [(id, Reply(stale=True)) for id, _ in peer.replies]
        peer.stale = False
        if (frame := peer.frame(view, only_alert=withheld)) and (written := peer.write(frame)):
            peer.writing = True
            self.spawn(self._after_writing(peer, written))
        if is_teacher and view:
            now = time.monotonic()
            self._teacher_due = now + max(TEACHER_EVERY, 10 * (now - began))

    def _parts_for(self, peer: Peer) -> HostParts:
        say, earlier = self._shared.say_to(peer.viewer.id), self._shared.host.earlier
        work = earlier.view(say) if earlier and peer.viewer.is_owner else None
        return HostParts(page_words(say.language), work)

    async def _after_writing(self, peer: Peer, written: Awaitable[None]) -> None:
        with suppress(Exception):  # the socket has closed, and says so by itself
            await written
        peer.writing = False
        if peer in self._behind:
            self._flush_soon()
