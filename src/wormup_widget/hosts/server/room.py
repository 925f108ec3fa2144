"""`Room`: classes of students on their own devices, as the teacher's Python sees it."""

from __future__ import annotations

import atexit
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, NoReturn, Self, TypeVar

from ...analysis.answers.class_results import ClassResult
from ...app.board.model import BoardModel
from ...app.interface import Stale
from ...app.room.activities.poll import Poll
from ...app.room.activities.tables import TableGames
from ...app.room.agenda import Agenda, as_a_question
from ...app.room.app import RoomApp
from ...app.room.classes.classes import REHEARSAL
from ...app.room.classes.teacher_calls import TeacherCall
from ...app.room.people.roster import MOST_STUDENTS
from ...app.room.results import rows
from ...app.room.results.results_tab import ClassCopy, bids_plot
from ...bots.game import Player
from ...bots.roster import read_bot
from ...engine import values
from ...engine.errors import IllegalAction
from ...engine.position import Position
from ...engine.values import HasPosition
from ...lessons.content.tutorial import tutorial
from ...lessons.lesson import Lesson
from ...lessons.tasks.task import Task
from ...storage import disk
from ...study.tree import Study
from ...text import Message, read_language
from . import addresses
from .room_thread import RoomThread
from .server import ListenAddress, Server

T = TypeVar("T")

NO_CELL = "terminal"  # the origin of a class whose room was opened by no cell that has an id

_open_rooms: dict[Path | None, Room] = {}


class Room:
    """A web server in this kernel, which students join from their own phones. It shows itself.

    path: a file that keeps the room, so that all of it is back after a restart. With none, the
        room is kept in the user's data folder, and asks whether the last class is carrying on.
    host: the address to listen on. By default it is `WORMUP_ROOM_HOST` from the environment, or
        else the address of this computer's default route, or with `public_url`, 127.0.0.1.
    port: by default, the one that the file's room had, or else the first that is free from 8765.
    public_url: the address that phones use, where a proxy stands between them and the room.
        It may have a path, which the proxy may pass on or take off.
    language: the teacher's language, and any student's whose browser asks for none that we have.

    While a room is open, the same `path` gives that room again, and starts no second server.

    >>> with Room(host="127.0.0.1") as room:
    ...     room.pretend(6)
    ...     room.play(seats=3)
    ...     len(room.students), len(room.tables)
    (6, 2)
    """

    _server: Server
    _is_open = False
    _widget: Any = None

    def __new__(cls, path: str | PathLike[str] | None = None, *_: Any, **__: Any) -> Room:
        full = _read_path(path)
        moved = (room for room in _open_rooms.values() if full and room._file == full)
        return _open_rooms.get(full) or next(moved, None) or super().__new__(cls)

    def __init__(
        self,
        path: str | PathLike[str] | None = None,
        host: str | None = None,
        port: int | None = None,
        public_url: str | None = None,
        language: str | None = None,
    ) -> None:
        host = None if host is None else values.read_text(host, "host", ValueError)
        port = None if port is None else _read_count(port, "port", 0, 65535)
        public_url = addresses.read_public_url(public_url)
        where = ListenAddress(addresses.asked_host(host, public_url), port, public_url)
        language = read_language(language)
        if self._is_open:
            self._call(lambda _: self._server.move_to(where))
            self._call(lambda app: app.speak(language))
            self._call(lambda app: app.classes.check_it_is_the_same(at_the_least_doubt=True))
        else:
            self._path, origin, self._thread = _read_path(path), _origin(), RoomThread()
            try:
                self._server = self._thread.call(
                    lambda: Server(self._path, origin, where, language)
                )
            except BaseException:
                self._thread.stop()
                raise
            self._is_open, self._closed = True, threading.Event()
            _open_rooms[self._path] = self
        if "ipykernel" in sys.modules:
            from .widget import show_after_cell

            show_after_cell(self)

    @property
    def url(self) -> str:
        """The address in the QR code. Each class has its own."""
        return self._read(lambda app: app.address.url_for(app.room))

    @property
    def teacher_url(self) -> str:
        """The address of the teacher's view. Whoever has it controls the room, so never show it."""
        return self._read(lambda app: app.address.teacher_url)

    @property
    def classes(self) -> list[str]:
        """The names of the room's classes, in the order that they were made."""
        return self._read(lambda app: list(map(app.classes.list.name_of, app.classes.numbers)))

    @property
    def students(self) -> list[str]:
        """The names of the present class's students, in the order that they joined."""
        return [student.name for student in self._present_class().room.roster.students]

    @property
    def tables(self) -> list[Study]:
        """A copy of each table's game so far. Nothing that is done to one reaches the class."""
        return _copies(self._present_class().latest(TableGames))

    @property
    def games(self) -> list[Study]:
        """The same, for the tables of every deal that the present class has had."""
        return [
            game for each in self._present_class().activities.values() for game in _copies(each)
        ]

    @property
    def bids(self) -> list[dict[str, Any]]:
        """A row for each revealed bid or vote, and each answer to "What do you bid?"."""
        return [row for agenda in self._every_class() for row in rows.bid_rows(agenda)]

    @property
    def results(self) -> list[dict[str, Any]]:
        """A row for each student and task, as `Lesson.records` has them."""
        return [row for agenda in self._every_class() for row in rows.result_rows(agenda)]

    def new_class(self, name: str) -> None:
        """Begin a class with this name. If the room has one already, go back to that."""
        name = values.read_text(name, "A class's name", ValueError)
        try:
            self._call(lambda app: app.classes.go_to(name))
        except IllegalAction as refused:
            raise ValueError(str(refused.message)) from None

    def play(
        self,
        seats: int = 4,
        start: Position | HasPosition | None = None,
        bots: Player | Mapping[str, Player] = "greedy",
        seconds: float | None = None,
    ) -> None:
        """Deal the class into tables, or carry on with those that were dealt from this start.

        start: the position that every table begins at. It has its own number of seats.
        bots: what plays the empty seats, or a dict of them by colour.
        seconds: how long a student has for each choice, before it is made for them.
        """
        position = Position.start(seats) if start is None else _read_start(start)
        if isinstance(bots, Mapping):
            given = values.read_by_colour(bots, "bots", ValueError, position.players)
        else:
            given = dict.fromkeys(position.players, bots)
        seated = {player: read_bot(given.get(player, "greedy")) for player in position.players}
        limit = None if seconds is None else values.read_number(seconds, "seconds", ValueError)
        if limit is not None and limit <= 0:
            raise ValueError(f"seconds must be more than 0, or None for no clock, not {seconds}.")
        self._give(lambda agenda: agenda.play(position, seated, limit))

    def deal(self) -> None:
        """Deal the class into new tables, for a new game. The old games stay in `games`."""

        def deal(app: RoomApp) -> None:
            if not (tables := app.agenda.latest(TableGames)):
                raise ValueError("Nothing has been dealt yet. Use room.play() first.")
            app.agenda.start_afresh(tables)

        self._call(deal)

    def present(self, board: Any) -> None:
        """Split the class into teams, who vote for their bids on this `Board`."""
        if not isinstance(model := getattr(board, "_model", None), BoardModel):
            raise TypeError(f"present() takes a Board, such as wu.Board(4), not {board!r}.")
        _check_bidding_game(start := model.study.root.position)

        def prepare(agenda: Agenda) -> None:
            self._server.app.classes.boards.prepare(model, agenda)

        def present(agenda: Agenda) -> None:
            model.change(
                lambda: prepare(agenda)
            )  # which does nothing, unless the class has changed
            agenda.present(start, model)

        agenda = self._call(lambda app: app.agenda)
        # As a command, so that the board does not take these moves for a person's.
        board._commands.change(lambda: prepare(agenda))
        board.mode = "present"
        self._give(present)

    def ask(self, question: Position | HasPosition | Task, player: str | None = None) -> None:
        """Ask everyone what one player should bid in a position, or have them try a task once."""
        if isinstance(question, Task):
            if player is not None:
                raise ValueError("A task says whose worm is the learner's. Leave the colour out.")
            if question.is_page:
                raise ValueError("A page asks nothing. Teach it in a lesson, or ask another task.")
            self._judge_kept_tries(as_a_question(question))
            self._give(lambda agenda: agenda.ask_task(question))
            return
        position = values.read_position(question, "ask() takes a Task, or")
        if position.phase != "bid":
            raise ValueError(f"Nobody is to bid at {position!r}. For a later choice, ask a Task.")
        who = position.players[0] if player is None else player
        colour = values.read_colour(who, ValueError, position.players)
        self._give(lambda agenda: agenda.ask_for_a_bid(position, colour))

    def show_answers(self) -> ClassResult:
        """Close the question, and plot its answers in the teacher's view. It returns them too."""

        def show(app: RoomApp) -> Callable[[], ClassResult] | None:
            if not (poll := app.agenda.latest(Poll)):
                raise ValueError("Nothing has been asked yet. Use room.ask(...) first.")
            poll.show()
            return poll.tally()

        for _ in range(100):  # a task that has only just been asked is still being prepared
            if work_out := self._call(show):
                return work_out()
            time.sleep(0.1)
        raise ValueError(
            "The question is not ready. Run its room.ask(...) again, or mend its task."
        )

    def teach(self, lesson: Lesson | None = None) -> None:
        """Have each student work through a lesson, or with none, the tutorial."""
        taught = tutorial() if lesson is None else lesson
        if not isinstance(taught, Lesson):
            raise TypeError(f"teach() takes a Lesson, such as wu.tutorial(), not {lesson!r}.")
        self._judge_kept_tries(taught)
        self._give(lambda agenda: agenda.teach(taught))

    def plot(self, *classes: str) -> ClassResult:
        """The students' own bids in games against theory: one class's by round, or several's."""

        def copies(app: RoomApp) -> list[ClassCopy]:
            numbers = [_number_of(app, name) for name in classes] or [app.classes.number_to_read]
            return list(map(app.classes.copy_of, numbers))

        return bids_plot(self._read(copies))

    def pretend(self, students: int = 8) -> None:
        """Rehearse with pretend students, who choose at random. With 0, the rehearsal is over.

        It also ends when a real student comes, and nothing of it is kept.
        """
        count = _read_count(students, "The number of pretend students", 0, MOST_STUDENTS)
        self._call(lambda app: app.pretend(count))

    def wait(self, seconds: float | None = None) -> None:
        """Keep a script serving, until the room is closed, Ctrl+C is pressed, or time is up."""
        end = None if seconds is None else values.read_number(seconds, "seconds", ValueError)
        if end is None and self._is_open and "ipykernel" not in sys.modules:
            print(self._call(_directions), flush=True)
        began = time.monotonic()
        try:
            # In short waits, since Windows would not interrupt a long one.
            while not self._closed.wait(0.05) and (end is None or time.monotonic() < began + end):
                pass
        except KeyboardInterrupt:
            if end is not None:
                raise

    def close(self) -> None:
        """Stop serving, and free the port and the file. The rows and games can still be read."""
        self._close(for_good=True)

    def _close(self, *, for_good: bool) -> None:
        if not self._is_open:
            return
        if self._widget and for_good:
            self._widget.say_closed()
        self._is_open = False
        del _open_rooms[self._path]
        self._thread.call(lambda: self._server.close(for_good=for_good))
        self._thread.stop()
        self._closed.set()
        room = self._server.app.shared
        if room.records.fault:
            warnings.warn(
                f"The last moves are not in {self._file}: {room.records.fault}.", stacklevel=2
            )
        elif notice := self._server.hub.store.notice:
            warnings.warn(room.say(notice), stacklevel=2)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def widget(self) -> Any:
        """The teacher's view, to put in an ipywidgets box or tab."""
        from .widget import RoomWidget

        self._check_open()
        if self._widget is None or self._widget.closed:
            self._widget = RoomWidget(self._server.hub, self._thread)
        return self._widget

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        return self.widget._repr_mimebundle_(**kwargs) if self._is_open else None

    def __reduce_ex__(self, *_: object) -> NoReturn:
        raise TypeError("A room is a server, so it cannot be copied or pickled. Its file can.")

    def __repr__(self) -> str:
        """It is saved with the notebook, so it has no name and no code."""
        count = len(self.students)
        return f"<Room{'' if self._is_open else ', closed'}: {count} student{'s' * (count != 1)}>"

    @property
    def _file(self) -> Path | None:
        """Where the class is kept now."""
        return self._server.hub.store.path

    def _check_open(self) -> None:
        if not self._is_open:
            raise ValueError("This room has been closed. Open it again with wu.Room(...).")

    def _call(self, work: Callable[[RoomApp], T]) -> T:
        def committed() -> T:
            result = work(self._server.app)
            self._server.hub.commit()
            return result

        self._check_open()
        return self._thread.call(committed)

    def _give(self, call: TeacherCall) -> None:
        self._call(lambda app: app.classes.start(call))

    def _present_class(self) -> Agenda:
        """A copy, which is read on the caller's thread, and so holds up no phone."""
        return self._read(lambda app: app.classes.copy_of(app.classes.number_to_read))()

    def _every_class(self) -> Iterator[Agenda]:
        """During a rehearsal there is only that, since its rows are never mixed with real ones."""

        def numbers(app: RoomApp) -> list[int]:
            return [REHEARSAL] if app.classes.is_rehearsing else app.classes.numbers

        for number in self._read(numbers):
            with suppress(Stale):  # the teacher has just deleted it
                yield self._read(partial(_copy_of, number))()

    def _judge_kept_tries(self, lesson: Lesson) -> None:
        """The lesson remembers its verdicts, so the room's thread need not run its goals."""

        def copies(app: RoomApp) -> list[ClassCopy]:
            numbers = {
                app.classes.active.number,
                app.shared.record.asking or app.classes.active.number,
            }
            return list(map(app.classes.copy_of, numbers))

        for read in self._call(copies):
            for entry in read().saved_work():
                lesson.progress.match(entry)

    def _read(self, read: Callable[[RoomApp], T]) -> T:
        return self._call(read) if self._is_open else read(self._server.app)


def _read_path(path: str | PathLike[str] | None) -> Path | None:
    return None if path is None else disk.full_path(path)


def _origin() -> str:
    if "ipykernel" not in sys.modules:
        return NO_CELL
    from .widget import cell_origin

    return cell_origin() or NO_CELL


def _read_count(value: object, what: str, least: int, most: int) -> int:
    if not least <= (count := values.read_whole(value, what, ValueError)) <= most:
        raise ValueError(f"{what} must be from {least} to {most}, not {count}.")
    return count


def _check_bidding_game(position: Position) -> None:
    if position.run:
        raise ValueError("A class plays the bidding game, and this is an arcade run.")


def _read_start(start: object) -> Position:
    _check_bidding_game(position := values.read_position(start, "start must be", ValueError))
    if position.winner:
        raise ValueError(f"This game is over already: {position!r}. Start from an earlier moment.")
    return position


def _number_of(app: RoomApp, name: object) -> int:
    classes = app.classes.list
    if not (number := classes.made_as(values.read_text(name, "A class's name", ValueError))):
        known = ", ".join(repr(classes.name_of(each)) for each in classes.numbers) or "none"
        raise ValueError(f"There is no class called {name!r}. This room has {known}.")
    return number


def _copy_of(number: int, app: RoomApp) -> ClassCopy:
    return app.classes.copy_of(number)


def _copies(activity: object) -> list[Study]:
    tables = activity.tables.values() if isinstance(activity, TableGames) else ()
    return [table.copy() for table in tables]


def _directions(app: RoomApp) -> str:
    address, say = app.address, app.room.say
    own = Message(
        "Open the teacher's view, and keep its link to yourself: {url}", url=address.teacher_url
    )
    join, stop = (
        Message("Students join at {url}", url=address.url_for(app.room)),
        Message("Press Ctrl+C to stop."),
    )
    return "\n".join([say(own), *app.shared.news, *map(say, (join, address.reach, stop))])


@atexit.register
def _close_every_room() -> None:
    for room in list(_open_rooms.values()):
        room._close(for_good=False)  # this may be a kernel that is restarting
