"""A class's activities: which is under way, and how a call finds the one that it made before."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache, reduce
from operator import or_
from typing import Any, TypeVar

from ...bots.bot import Bot
from ...bots.roster import BOTS
from ...engine.position import Position
from ...lessons.content.tutorial import tutorial
from ...lessons.lesson import Lesson
from ...lessons.progress.progress_file import LessonEntry
from ...lessons.tasks.task import Task
from ...storage.fingerprint import fingerprint
from ...text import Message, Text
from ..board.model import BoardModel
from ..handlers import handles
from ..interface import Stale, refusal
from ..protocol import room_intents, room_views
from . import records
from .activities.activity import Activity
from .activities.bid_poll import BidPoll
from .activities.coursework import Coursework
from .activities.tables import TableGames
from .activities.task_poll import TaskPoll
from .activities.teaching import Teaching
from .activities.together import Together
from .classroom import Classroom

A = TypeVar("A", bound=Activity[Any])

KINDS: dict[type, type[Activity[Any]]] = {
    records.TablesRecord: TableGames,
    records.TogetherRecord: Together,
    records.BidPollRecord: BidPoll,
    records.LessonRecord: Teaching,
    records.TaskPollRecord: TaskPoll,
}
"""Each kind of activity, by the record that a room's file keeps it in."""

_ANY_RECORD = reduce(or_, KINDS)
_tutorial = cache(tutorial)


class Agenda:
    """Every activity that a class has had, by its number. Each reads its games when asked."""

    def __init__(self, room: Classroom) -> None:
        self.room = room
        self.activities = {
            number: KINDS[type(record)](room, number, record)
            for number, record in room.records.read("activities", _ANY_RECORD).items()
        }

    def begin(self) -> None:
        if self.current:
            self._turn_to(self.current)

    @property
    def current(self) -> Activity[Any] | None:
        return self.activities.get(self.room.record.current)

    def latest(self, kind: type[A], key: str | None = None) -> A | None:
        """The activity under way if it is of this kind, and otherwise the last that was."""
        for activity in (self.current, *reversed(self.activities.values())):
            if isinstance(activity, kind) and key in (None, activity.record.key):
                return activity
        return None

    def play(self, start: Position, bots: dict[str, Bot], seconds: float | None) -> None:
        tables = self._resume(
            TableGames, records.TablesRecord(start.to_dict(), key=position_key(start))
        )
        tables.use(bots, seconds)
        self._turn_to(tables)

    def present(self, start: Position, model: BoardModel | None) -> None:
        record = records.TogetherRecord(start.to_dict(), key=position_key(start))
        together = self._resume(Together, record)
        if model:
            together.use(model)
        self._turn_to(together)

    def ask_for_a_bid(self, position: Position, player: str) -> None:
        key = f"{position_key(position)} {player}"
        self._turn_to(
            self._resume(BidPoll, records.BidPollRecord(position.to_dict(), player, key=key))
        )

    def ask_task(self, task: Task) -> None:
        question = as_a_question(task)
        self._give(question, TaskPoll, records.TaskPollRecord(str(question.title)))

    def teach(self, lesson: Lesson) -> None:
        self._give(lesson, Teaching, records.LessonRecord(str(lesson.title)))

    def saved_work(self) -> list[LessonEntry]:
        """All the work on tasks, for a lesson's goals to judge away from the room's thread."""
        given = (each for each in self.activities.values() if isinstance(each, Coursework))
        return [entry for each in given for entry in each.entries()]

    def notice(self, student: records.Student) -> None:
        if self.current:
            self.current.stamp_date()
            self.current.notice(student)

    def withdraw(self, student: records.Student) -> None:
        """A student has been removed, and so is any answer of theirs that nobody has seen."""
        for activity in self.activities.values():
            activity.withdraw(student)

    def start_afresh(self, activity: Activity[Any]) -> None:
        self._turn_to(activity.afresh())

    @handles(room_intents.StartTables)
    def start_tables(self, seats: int, bot: str, seconds: int | None) -> None:
        if bot not in BOTS:
            raise refusal(Message("There is no such bot."))
        start = Position.start(seats)
        self.play(start, dict.fromkeys(start.players, BOTS[bot]), seconds)

    @handles(room_intents.StartTogether)
    def start_together(self, teams: int) -> None:
        self.present(Position.start(teams), None)

    @handles(room_intents.StartAsking)
    def start_asking(self, question: str, player: str | None) -> None:
        about = next((q for id, *_, q in self._questions() if id == question), None)
        if isinstance(about, Task):
            self.ask_task(about)
        elif about and player and player in about.players:
            self.ask_for_a_bid(about, player)
        else:
            raise refusal(Message("That question is no longer on offer."))

    @handles(room_intents.StartTutorial)
    def start_tutorial(self) -> None:
        self.teach(_tutorial())

    @handles(room_intents.StartLesson)
    def start_lesson(self, lesson: int) -> None:
        if lesson not in self.room.shared.shelf.lessons:
            raise Stale
        self.teach(self.room.shared.shelf.lessons[lesson])

    @handles(room_intents.ReturnTo)
    def return_to(self, activity: int) -> None:
        if activity not in self.activities:
            raise Stale
        self._turn_to(self.activities[activity])

    @handles(room_intents.StartAfresh)
    def start_again(self, activity: int) -> None:
        if not self.current or activity != self.current.number:
            raise Stale
        self.start_afresh(self.current)

    def menu(self) -> room_views.Menu:
        say = self.room.say
        questions = [
            room_views.QuestionOffer(
                id, say(group), say(label), [] if isinstance(about, Task) else [*about.players]
            )
            for id, group, label, about in self._questions()
        ]
        earlier = [(k, say(a.title)) for k, a in self.activities.items() if a is not self.current]
        lessons = [(k, say(each.title)) for k, each in self.room.shared.shelf.lessons.items()]
        return room_views.Menu([*BOTS], questions, earlier[::-1], lessons)

    def _questions(self) -> Iterator[tuple[str, Text, Text, Position | Task]]:
        """What the teacher's view offers to ask: each with its id, its group and its name."""
        bids = Message("What do you bid?")
        for id, label, position in _stock_positions():
            yield id, bids, label, position
        tables = self.latest(TableGames)
        for number, table in tables.tables.items() if tables else ():
            label = Message("Table {number}, in its latest round", number=number)
            bidding = (node.position for node in reversed(table.game.node.line()))
            if latest := next((each for each in bidding if each.phase == "bid"), None):
                yield f"table {number}", bids, label, latest
        taught = (each for each in self.activities.values() if isinstance(each, Teaching))
        lessons = {
            each.record.lesson_id or each.number: each.lesson for each in taught if each.lesson
        }
        for number, kept in self.room.shared.shelf.lessons.items():
            lessons[kept.progress.blank.id or f"file {number}"] = kept
        for key, lesson in (lessons | {"tutorial": _tutorial()}).items():
            for k, task in enumerate(lesson.tasks):
                if not task.is_page:
                    yield f"lesson {key} {k}", lesson.title, task.title, task

    def _on_the_shelf(self, activity: Coursework[Any]) -> Lesson | None:
        """The activity's lesson, or its one task, if the room has the file."""
        kept, given = self.room.shared.shelf.lessons.values(), activity.as_entry(records.Work())
        if isinstance(activity, Teaching):
            return next((each for each in kept if activity.is_of(each)), None)
        asked = given.tasks[0].task.id if given.tasks else None
        tasks = (task for each in kept for task in each.tasks if task.id == asked)
        return next(map(as_a_question, tasks), None)

    def _resume(self, kind: type[A], record: records.BaseActivityRecord) -> A:
        make: Callable[..., A] = kind
        return self.latest(kind, record.key) or make(self.room, self.room.next_number(), record)

    def _give(self, lesson: Lesson, kind: type[Coursework[Any]], new: records.LessonRecord) -> None:
        """Go back to where this lesson was given before, or else begin it with a new record."""
        earlier = (self.current, *reversed(self.activities.values()))
        found = (each for each in earlier if isinstance(each, kind) and each.is_of(lesson))
        activity = next(found, None) or kind(self.room, self.room.next_number(), new)
        activity.use(lesson)
        self._turn_to(activity)

    def _turn_to(self, activity: Activity[Any]) -> None:
        self.activities[activity.number], self.room.record.current = activity, activity.number
        if (
            isinstance(activity, Coursework)
            and not activity.lesson
            and (ours := _ours_in(activity) or self._on_the_shelf(activity))
        ):
            activity.use(ours)
        activity.stamp_date()
        activity.save()
        activity.begin()
        self.room.save()
        self.room.touch(self.room.roster.students)


def position_key(position: Position) -> str:
    return str(fingerprint(position.to_dict()))


@lru_cache  # so that a task's tries are replayed once
def as_a_question(task: Task) -> Lesson:
    return Lesson(task.title, [task])


def _ours_in(activity: Coursework[Any]) -> Lesson | None:
    """The activity's lesson, if it is built in, and so needs no cell to bring it back."""
    return _ours().get(_contents(activity.as_entry(records.Work())))


@cache
def _ours() -> dict[object, Lesson]:
    lessons = _tutorial(), tutorial(short=True), *map(as_a_question, _tutorial().tasks)
    return {_contents(each.progress.blank): each for each in lessons}


def _contents(lesson: LessonEntry) -> object:
    return lesson.id, *((entry.task.id, entry.task.title) for entry in lesson.present_tasks)


@cache
def _stock_positions() -> list[tuple[str, Text, Position]]:
    dash = Position.custom(to_go={"blue": 5, "red": 6, "yellow": 7})
    return [
        ("opening", Message("The first round, with four players"), Position.start(4)),
        ("dash", Message("The last dash: 5, 6 and 7 to go"), dash),
    ]
