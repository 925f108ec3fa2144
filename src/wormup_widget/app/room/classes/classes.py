"""Which class is in a room, and every way that another comes to take its place."""

from collections.abc import Callable
from contextlib import suppress

from ....engine.errors import IllegalAction
from ....text import Message
from ...handlers import handles
from ...interface import Stale
from ...protocol import room_intents, room_views
from ..agenda import Agenda
from ..classroom import Classroom
from ..people.roster import is_same_code
from ..record_store import ClassFolders, Records
from ..records import Student
from ..shared_state import SharedState
from .active_class import ActiveClass
from .board_loans import BoardLoans
from .class_list import ClassList
from .teacher_calls import TeacherCall, TeacherCalls

REHEARSAL = 0  # its number, which no real class has

_INTERRUPTED = Message("A real student has come, so the rehearsal is over.")


class Classes:
    """The `active` class is the one on the screens: the present class, or else a rehearsal.

    When it is in doubt whether the same class is still here, that class is put away, and a blank
    one takes its place while the teacher is asked. So a teacher who never answers has a new class.
    """

    def __init__(self, shared: SharedState) -> None:
        self._shared, self._record = shared, shared.record
        self.list, self.boards = ClassList(shared), BoardLoans()
        self._calls: dict[int, TeacherCalls] = {}
        self._unseen_call: TeacherCall | None = None  # made since any student was last here
        self._on_offer: set[int] = set()
        self._record.present = self._record.present or self.list.add()
        self.active = ActiveClass(self.list.open(self._record.present))

    @property
    def is_rehearsing(self) -> bool:
        return self.active.number == REHEARSAL

    @property
    def numbers(self) -> list[int]:
        """The classes that the teacher's Python is told of."""
        return [each for each in self.list.numbers if each not in self._on_offer]

    @property
    def number_to_read(self) -> int:
        """The active class, or while it has done nothing, the one that is being asked about."""
        room, asked = self.active.room, self._record.asking
        is_untouched = not (self.is_rehearsing or room.roster.everyone or room.record.current)
        return asked if is_untouched and asked in self.numbers else self.active.number

    def begin(self, *, always_ask: bool) -> None:
        """With `always_ask`, the classes so far are only on offer until the teacher answers."""
        room = self.active.room
        if self.active.has_gone_a_while or (always_ask and room.record.has_students):
            self.ask_teacher()
        else:
            self._lend_code()
            self.active.begin()
            self._shared.save()
        if always_ask and self._record.asking:
            self._on_offer = set(self.list.numbers)

    def ask_teacher(self) -> None:
        """Put the present class away, and ask whether those who come next are the same."""
        if self.is_rehearsing:
            return
        asked, unseen = self.active.number, self._unseen_call
        self._turn_to(self.list.add(), asking=asked)
        if unseen:
            with suppress(IllegalAction):  # it was a question about one of that class's tables
                self._make_call(unseen)

    def check_it_is_the_same(self, *, at_the_least_doubt: bool = False) -> None:
        """The room is being used. Ask the teacher first, if its class may have left."""
        if self.active.has_gone_a_while if at_the_least_doubt else self.active.has_long_gone:
            self.ask_teacher()

    def note_student(self) -> None:
        """A student has come, gone or done something."""
        self._unseen_call = None
        self.active.room.mark_active()

    def start(self, call: TeacherCall) -> bool:
        """Start an activity, or go back to it. Returns whether the class had done it before."""
        self.check_it_is_the_same()
        if (went_back := self._make_call(call)) and self.active.has_gone_a_while:
            self._unseen_call = None
            self.ask_teacher()
            went_back = self._make_call(call)
        self._unseen_call = None if self.active.room.roster.present else call
        return went_back

    def admits(self, code: str, token: str) -> bool:
        """Whether a device may come in. It may end a rehearsal, or put the class in doubt."""
        if self.is_rehearsing:
            if not self._is_expected(code, token):
                return False
            self.end_rehearsal()
            self._shared.tell(_INTERRUPTED)
        if self.active.door.admits(code, token):
            is_stranger = token not in self.active.room.roster.by_token
            self.check_it_is_the_same(at_the_least_doubt=is_stranger)
        return self.active.door.admits(code, token)

    def knows(self, token: str) -> bool:
        """Whether a device belongs to a class that is not in the room."""
        others = (each for each in self.list.numbers if each != self.active.number)
        return any(token in self.list.tokens_of(number) for number in others)

    def go_to(self, name: str) -> None:
        """Turn to the class of this name, which is made if there is none."""
        name = self.list.read_name(name)
        if number := self.list.made_as(name):
            self.open(number)
        else:
            self.start_class(name)

    @handles(room_intents.StartClass)
    def start_class(self, name: str | None) -> None:
        name = name and self.list.free_name(name)
        self.end_rehearsal()
        if self._record.asking:
            self._settle()
        else:
            last = self.active.room.record
            if last.is_blank:
                self._forget(self.active.number)
            number = self.list.add()
            if last.is_blank:  # its code may be on the projector already
                self.list.records[number].code = last.code
            self._turn_to(number)
        if name:
            self.list.rename(self.active.number, name)

    @handles(room_intents.OpenClass)
    def open(self, number: int) -> None:
        self.list.check(number)
        self.end_rehearsal()
        if number != self.active.number:
            self._carry_on(number) if self._record.asking else self._turn_to(number)
        self._settle()

    @handles(room_intents.SameClass)
    def same_class(self, number: int) -> None:
        if number != self._record.asking:
            raise Stale
        self.open(number)

    def _carry_on(self, number: int) -> None:
        """Whoever joined while the teacher was being asked comes too, unless of another class."""
        meanwhile = self.active
        roster = meanwhile.room.roster
        newcomers = [each for each in roster.students if not self.knows(each.token or "")]
        calls = self._calls.get(meanwhile.number)
        self._turn_to(number, then=calls, bringing=(meanwhile.room, newcomers))
        if any(each.has_played for each in meanwhile.room.roster.everyone.values()):
            kept = Message(
                "What was done before you pressed Carry on is kept as “{name}”.",
                name=meanwhile.room.name,
            )
            self._shared.tell(kept)
        elif meanwhile.number in self.list.records:
            self._forget(meanwhile.number)

    @handles(room_intents.DeleteClass)
    def delete(self, number: int) -> None:
        self.list.check(number)
        blank = self.list.add() if number == self._record.present else None
        self._forget(number)
        if blank:
            self._turn_to(blank, asking=self._record.asking)
        elif number == self._record.asking:
            self._settle()

    def rehearse(self) -> bool:
        """Begin a rehearsal, whose records stay in memory, unless real students are here."""
        self.check_it_is_the_same()
        if self.is_rehearsing:
            return True
        if self._shared.connected:
            return False
        record = self.list.new_record()
        record.name, record.code = self._shared.say(Message("Rehearsal")), self._present_code()
        self._show(ActiveClass(Classroom(self._shared, ClassFolders(Records(), REHEARSAL), record)))
        return True

    def end_rehearsal(self) -> None:
        if self.is_rehearsing:
            self._turn_to(self._record.present, asking=self._record.asking)

    def copy_of(self, number: int) -> Callable[[], Agenda]:
        """The way to read a class as it is now, from any thread."""
        if number == self.active.number:
            records, record = self.active.room.records.all, self.active.room.record
        else:
            self.list.check(number)
            records, record = self._shared.records, self.list.records[number]
        folders = ClassFolders(records.copy_of_class(number), number)
        return lambda: Agenda(Classroom(self._shared, folders, record))

    def close(self) -> None:
        self.active.close()
        if self.is_rehearsing:
            self.boards.wipe(self.active.agenda)

    def view(self) -> room_views.ClassesView:
        numbers = {*self.list.numbers, self._record.present}
        return room_views.ClassesView(
            name=self.active.room.name,
            rows=[self.list.row(number) for number in sorted(numbers, reverse=True)],
            present=self._record.present,
            to_read=self.number_to_read,
            asking=self._record.asking or None,
            recognised=self._recognised(),
            is_rehearsal=self.is_rehearsing,
        )

    def _make_call(self, call: TeacherCall) -> bool:
        agenda, newest = self.active.agenda, self.active.room.record.last_number
        call(agenda)
        self._calls.setdefault(self.active.number, TeacherCalls()).note(agenda, call)
        return self.active.room.record.current <= newest

    def _turn_to(
        self,
        number: int,
        *,
        asking: int = 0,
        then: TeacherCalls | None = None,
        bringing: tuple[Classroom, list[Student]] | None = None,
    ) -> None:
        """`then` has what the teacher's cells asked for while it was not known who was here."""
        coming, last = ActiveClass(self.list.open(number)), self._record.present
        self._record.present, self._record.asking = number, asking
        if bringing:
            coming.door.bring_in(*bringing)
        self._show(coming)
        own = self._calls.setdefault(number, TeacherCalls())
        for calls in filter(None, [own, then]):
            calls.repeat_for(coming.agenda, own)
        if last != number and last in self.list.records and self.list.records[last].is_blank:
            self._forget(last)
        self._shared.save()

    def _show(self, coming: ActiveClass) -> None:
        leaving, self.active, self._unseen_call = self.active, coming, None
        leaving.close()
        self._shared.dismiss_news(self._shared.say(_INTERRUPTED))
        if leaving.number == REHEARSAL:
            self._shared.host.pretend(0)
            self._calls.pop(REHEARSAL, None)
            self.boards.wipe(leaving.agenda)
        self._lend_code()
        coming.begin()
        self._shared.touch(*self._shared.connected)
        self._shared.host.check_screens()

    def _lend_code(self) -> None:
        """The next class may have scanned the last one's code, which was on the projector."""
        if asked := self._record.asking:
            self.active.door.borrow(self.list.records[asked].code, self.list.tokens_of(asked))

    def _settle(self) -> None:
        """The teacher has said which class this is."""
        self._record.asking, self._on_offer = 0, set()
        self._shared.save()
        self.active.room.mark_active()

    def _forget(self, number: int) -> None:
        self.list.delete(number)
        self._calls.pop(number, None)

    def _recognised(self) -> int | None:
        """While the teacher is being asked, the class that most of the devices here belong to."""
        here, numbers = self._shared.connected, set(self.list.numbers) - {self.active.number}
        if not (self._record.asking and here and numbers):
            return None
        most = max(sorted(numbers), key=lambda number: len(here & self.list.tokens_of(number)))
        return most if here & self.list.tokens_of(most) else None

    def _present_code(self) -> str:
        return self.list.records[self._record.present].code

    def _is_expected(self, code: str, token: str) -> bool:
        """Whether the class that a rehearsal has put aside would let a device in."""
        present = self._record.present
        codes = self._present_code(), self.active.room.record.code
        return any(is_same_code(code, each) for each in codes) or (
            token in self.list.tokens_of(present)
        )
