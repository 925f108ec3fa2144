"""The app for a room: its parts, and what each person is shown."""

from functools import partial

from ...text import Message, Text, Translator
from ..cards import looks
from ..handlers import dispatch, handles, is_handled
from ..interface import Callback, Stale, answer, not_here, refusal
from ..jobs import Job, Outcome
from ..protocol import intents, room_intents, room_views
from ..protocol.replies import Reply
from ..viewers import Viewer
from .address import RoomAddress
from .agenda import Agenda
from .classes.classes import Classes
from .classroom import Classroom
from .people.door import Door
from .record_store import Records
from .results.dropped_hand_ins import DroppedHandIns
from .results.results_tab import ResultsTab
from .services import RoomHost
from .shared_state import SharedState

REAL_STUDENTS_ARE_HERE = Message("Real students are here, so no pretend students have joined.")


class RoomApp:
    """A room. A viewer's id is the token of their device, unless they are the owner: the teacher.

    One thread makes every call. In place of a reply, `handle` may give a job that leads to it.
    `room`, `agenda` and `door` are those of the class that is on the screens.
    """

    def __init__(self, records: Records, host: RoomHost, language: str = "en") -> None:
        self.shared = SharedState(records, host, language)
        self.address, self.classes = RoomAddress(self.shared), Classes(self.shared)
        self._results = ResultsTab(self.shared, self.classes)
        self._hand_ins = DroppedHandIns(self.shared)

    @property
    def room(self) -> Classroom:
        return self.classes.active.room

    @property
    def agenda(self) -> Agenda:
        return self.classes.active.agenda

    @property
    def door(self) -> Door:
        return self.classes.active.door

    def handle(self, viewer: Viewer, intent: object) -> Reply | Job:
        say, route = self.shared.say_to(viewer.id), partial(self._route, viewer)
        return answer(viewer, intent, say, route, room_intents.RoomIntent)

    def view(self, viewer: Viewer) -> room_views.RoomView:
        say, active = self.shared.say_to(viewer.id), self.classes.active
        view = partial(
            room_views.RoomView,
            looks(say),
            languages=self.shared.offered_languages,
            alert=say(self._alert(viewer)),
        )
        if viewer.is_owner:
            screen, view = active.projected(), self._with_teachers_parts(view)
        elif student := self.room.roster.by_token.get(viewer.id):
            screen = active.screen(student)
            desk = student.name, say(screen.words), screen.colour, say(screen.notice), screen.clock
            view = partial(view, desk=room_views.StudentView(*desk))
        else:
            return view(entry=self.door.entry(viewer.id))
        name = active.screen_name(screen.key) if screen.board else ""
        return view(screen=name, board=screen.board)

    def subscribe(self, callback: Callback) -> Callback:
        return self.shared.subscribers.add(callback)

    def arrive(self, viewer: Viewer) -> None:
        """A screen has connected."""
        if viewer.is_owner:
            self.classes.check_it_is_the_same()
            return
        self.door.arrive(viewer.id)
        self.address.has_been_reached |= not self.classes.is_rehearsing
        if viewer.id in self.room.roster.by_token:
            self.classes.note_student()

    def leave(self, viewer: Viewer) -> None:
        """The last of a device's screens has gone."""
        if viewer.id in self.room.roster.by_token and not self.classes.active.has_long_gone:
            self.classes.note_student()
        self.door.leave(viewer.id)

    def tick(self) -> None:
        """Start the work that has fallen due. A host asks several times a second."""
        if self.agenda.current and not self.shared.records.fault:
            self.agenda.current.tick()
        self._results.tick()

    def speak(self, language: str) -> None:
        """Change the teacher's language."""
        self.shared.say = Translator(language)
        self._rename_everyone()

    @handles(room_intents.Pretend)
    def pretend(self, count: int) -> None:
        if not count:
            self.classes.end_rehearsal()
            self._send_away_kept_pretenders()
        elif self.classes.rehearse():
            self.shared.host.pretend(count)
        else:
            self.shared.tell(REAL_STUDENTS_ARE_HERE)

    def take_over_from(self, last: SharedState) -> None:
        """Take another room's place: at its address, and behind the same teacher's link."""
        shared, was = self.shared, last.record
        shared.record.secret, shared.languages = was.secret, last.languages
        shared.record.hides_names = was.hides_names
        self.address.move_to(was.address, was.port, was.url)

    def close(self) -> None:
        self.classes.close()

    def _alert(self, viewer: Viewer) -> Text:
        if not (fault := self.shared.records.fault):
            return ""
        if not viewer.is_owner:
            return Message("The room cannot save just now, so it has stopped. Tell your teacher.")
        return Message(
            "The room's file cannot be written: {reason}. Make some space on the disk, and the "
            "class carries on by itself.",
            reason=fault,
        )

    def _with_teachers_parts(
        self, view: partial[room_views.RoomView]
    ) -> partial[room_views.RoomView]:
        activity = self.agenda.current
        return partial(
            view,
            door=self.address.view(self.room),
            classes=self.classes.view(),
            hides_names=self.shared.record.hides_names,
            students=self.door.students(),
            claims=self.door.claims(),
            news=self.shared.news,
            activity=activity.overview() if activity else None,
            menu=self.agenda.menu(),
            results=self._results.view(),
            hand_ins=self._hand_ins.grid,
        )

    def _route(self, viewer: Viewer, intent: room_intents.RoomIntent) -> Outcome:
        if not viewer.is_owner and (alert := self._alert(viewer)):
            raise refusal(alert)
        if not viewer.is_owner or isinstance(intent, room_intents.ReturnTo):
            is_joining = isinstance(intent, room_intents.Join)
            self.classes.check_it_is_the_same(at_the_least_doubt=is_joining)
        classes, active = self.classes, self.classes.active
        whole_room = self, self.shared, self.address, classes, classes.list, self._results
        files = self.shared.shelf, self._hand_ins
        parts = *whole_room, *files, active, active.door, active.agenda, active.agenda.current
        if not is_handled(intent, *parts):
            raise Stale  # it was meant for an activity that the class has left
        outcome: Outcome = dispatch(intent, viewer, *parts)
        if intent.role == "owner":
            self.shared.touch()
        elif viewer.id in self.room.roster.by_token:
            classes.note_student()
        if isinstance(intent, room_intents.DeleteClass):
            self._results.forget()
        return outcome

    def _rename_everyone(self) -> None:
        if activity := self.agenda.current:
            activity.names_changed()
        self.shared.touch(*self.shared.connected)

    def _send_away_kept_pretenders(self) -> None:
        """A file of version 1 kept its pretend students with the class."""
        roster = self.room.roster
        if roster.everyone and all(each.pretend for each in roster.everyone.values()):
            self.classes.delete(self.classes.active.number)
        for student in self.room.roster.students:
            if student.pretend:
                self.door.remove(student.number)

    @handles(room_intents.StartActivity)
    def _start(self, sender: Viewer, intent: room_intents.StartActivity) -> None:
        """The menu has its own way back to what is over, so this is taken to mean once more."""
        went_back = self.classes.start(partial(dispatch, intent, sender))
        if went_back and (activity := self.agenda.current) and activity.is_over:
            self.agenda.start_afresh(activity)

    @handles(room_intents.HideNames)
    def _hide_names(self, hidden: bool) -> None:
        self.shared.record.hides_names = hidden
        self.shared.save()
        self._rename_everyone()

    @handles(intents.Earlier)
    def _earlier_work(self, intent: intents.Earlier) -> None:
        if not self.shared.host.earlier:
            raise not_here()
        self.shared.host.earlier.handle(intent)
