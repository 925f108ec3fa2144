"""The app for a room: its parts, and what each person is shown."""

from functools import partial

from ...analysis.answers.class_results import BidsByRound
from ...text import Message, Text, Translator
from ..cards import looks
from ..handlers import dispatch, handles, is_handled
from ..interface import Callback, Stale, answer, not_here, refusal
from ..jobs import Job, Outcome
from ..protocol import intents, room_intents, room_views
from ..protocol.replies import Download, Reply
from ..viewers import Viewer
from . import rows
from .activities.activity import Screen
from .agenda import Agenda
from .classroom import Classroom
from .door import Door
from .records import Records
from .result_plot import ResultPlot
from .services import RoomHost


class RoomApp:
    """A room. A viewer's id is the token of their device, unless they are the owner: the teacher.

    One thread makes every call. In place of a reply, `handle` may give a job that leads to it.
    """

    def __init__(self, records: Records, host: RoomHost, language: str = "en") -> None:
        self.room = Classroom(records, host, language)
        self.agenda = Agenda(self.room)
        self.door = Door(self.room, self.agenda)
        self._rounds: ResultPlot | None = None

    def handle(self, viewer: Viewer, intent: object) -> Reply | Job:
        say, route = self.room.say_to(viewer.id), partial(self._route, viewer)
        return answer(viewer, intent, say, route, room_intents.RoomIntent)

    def view(self, viewer: Viewer) -> room_views.RoomView:
        room, say, activity = self.room, self.room.say_to(viewer.id), self.agenda.current
        view = room_views.RoomView(
            looks(say), languages=room.offered_languages, alert=say(self._alert(viewer))
        )
        screen = Screen()
        if viewer.is_owner:
            screen = activity.projected() if activity else screen
            self._add_teachers_parts(view)
        elif student := room.roster.by_token.get(viewer.id):
            waiting = Screen(Message("You are in. Your teacher will start soon."))
            screen = activity.screen(student) if activity else waiting
            words, notice = say(screen.words), say(screen.notice)
            view.desk = room_views.StudentView(
                student.name, words, screen.colour, notice, screen.clock
            )
        else:
            view.entry = self.door.entry(viewer.id)
        if screen.board:
            view.screen, view.board = self._name_of(screen.key), screen.board
        return view

    def subscribe(self, callback: Callback) -> Callback:
        return self.room.subscribers.add(callback)

    def tick(self) -> None:
        """Start the work that has fallen due. A host asks several times a second."""
        if self.agenda.current and not self.room.records.fault:
            self.agenda.current.tick()
        if self._rounds:
            self._rounds.tick()

    def speak(self, language: str) -> None:
        """Change the teacher's language."""
        self.room.say = Translator(language)
        if self.agenda.current:
            for student in self.room.roster.students:
                self.agenda.current.notice(student)
        self.room.touch((), *self.room.roster.connected)

    def take_over_from(self, last: Classroom, *, with_its_students: bool) -> None:
        """Take another class's place: at its address, and behind the same teacher's link."""
        room, was = self.room, last.record
        room.record.secret, room.languages = was.secret, last.languages
        self.door.move_to(was.address, was.port, was.url)
        if with_its_students and last.roster.has_had_students:
            self.door.bring_in(last.roster)
            room.tell(
                Message("Anything that was done before you pressed Carry on is in Earlier work.")
            )

    def close(self) -> None:
        for activity in self.agenda.activities.values():
            activity.close()

    def _name_of(self, key: str) -> str:
        return f"{self.room.record.current} {key}"

    def _alert(self, viewer: Viewer) -> Text:
        if not (fault := self.room.records.fault):
            return ""
        if not viewer.is_owner:
            return Message("The room cannot save just now, so it has stopped. Tell your teacher.")
        return Message(
            "The room's file cannot be written: {reason}. Make some space on the disk, and the "
            "class carries on by itself.",
            reason=fault,
        )

    def _add_teachers_parts(self, view: room_views.RoomView) -> None:
        room, activity, chart = self.room, self.agenda.current, self._rounds
        view.door, view.claims, view.news = self.door.view(), self.door.claims(), room.news
        view.students = [
            room_views.StudentRow(each.number, each.name, room.roster.is_here(each), each.pretend)
            for each in room.roster.students
        ]
        view.activity, view.menu = activity.overview() if activity else None, self.agenda.menu()
        view.results = room_views.BidsPlot(room.say(chart.status), chart.plot) if chart else None

    def _route(self, viewer: Viewer, intent: room_intents.RoomIntent) -> Outcome:
        if not viewer.is_owner and (alert := self._alert(viewer)):
            raise refusal(alert)
        parts = self, self.room, self.door, self.agenda, self.agenda.current
        if not is_handled(intent, *parts):
            raise Stale  # it was meant for an activity that the class has left
        outcome: Outcome = dispatch(intent, viewer, *parts)
        if intent.role == "owner":
            self.room.touch()
        return outcome

    @handles(room_intents.OnBoard)
    def _on_board(self, sender: Viewer, intent: room_intents.OnBoard) -> Outcome:
        activity, student = self.agenda.current, self.room.roster.by_token.get(sender.id)
        if activity and sender.is_owner:
            if intent.screen == self._name_of(activity.projected().key):
                return activity.handle_projected(intent.intent)
        elif activity and student and intent.screen == self._name_of(activity.screen_key(student)):
            return activity.handle(student, intent.intent)
        raise Stale

    @handles(room_intents.PlotRounds)
    def _plot_rounds(self) -> None:
        bids = rows.own_bids(self.agenda, self.room.roster)
        self._rounds = ResultPlot(self.room, partial(BidsByRound, bids))

    @handles(room_intents.Export)
    def _export(self, intent: room_intents.Export) -> Reply:
        data = rows.csv_file(intent.what, self.agenda, self.room.roster)
        return Reply(download=Download(f"{intent.what}.csv", data))

    @handles(intents.Earlier)
    def _earlier_work(self, intent: intents.Earlier) -> None:
        if not self.room.host.earlier:
            raise not_here()
        self.room.host.earlier.handle(intent)
