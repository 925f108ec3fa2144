"""One table of students and bots. The room paces it, so that no phone can hold it up."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Literal

from ....bots.bot import Bot, describe_error
from ....bots.players.simple import random_bid
from ....bots.roster import built_in_name
from ....bots.seats import BotFailure, BotSeat, PacedBot, Person
from ....engine.actions import Bids
from ....engine.position import Position
from ....study.tree import Study
from ....text import Listing, Message, Phrase, Player, Text, Translator
from ....views.table.scene import build_scene
from ...game.game import Game
from ...game.prompts import ending, game_prompt
from ...game.seat_views import seats_in_play
from ...game.thinking import BotsMustThink
from ...game.turns import Playing, answer_query, take_back_own_bids
from ...game.view import game_stamps, game_view, moment
from ...handlers import dispatch, handles
from ...interface import answer, check_aim
from ...jobs import FOR_OUR_CODE, FOR_USERS_CODE, Job
from ...lesson.grid import miniature
from ...protocol import intents, prompts, room_views, views
from ...protocol.replies import Reply
from ...viewers import Viewer, player_of, watcher
from ..classroom import Classroom
from ..records import Chooser, Student, TableRecord, TablesRecord, moves_to, replay
from .activity import Screen
from .table_records import summarise

# Seconds for a reveal or a move to be seen, before a bot acts or the clock starts.
AFTER_REVEAL, AFTER_MOVE = 1.7, 1.4
GRACE = 30  # seconds that a table waits for a phone that has dropped out
SLOW = 15  # seconds, after which the teacher is shown who is holding a table up

STAND_IN = Bot(random_bid, name="clock")


class TableGame:
    """A game whose seats are students' or bots'. A stand-in chooses for a student who is late."""

    def __init__(
        self, room: Classroom, deal: TablesRecord, folder: str, number: int, record: TableRecord
    ) -> None:
        self.room, self.deal, self.number, self.record = room, deal, number, record
        self._folder = folder
        study = Study(Position.from_dict(deal.start), seed=room.rng(folder, number).getrandbits(32))
        self.game = Game(replay(study.root, record.moves))
        self._bots: dict[str, PacedBot] = {}
        self._stand_in = PacedBot(STAND_IN)
        self.fault: Text = ""
        self._bidders: dict[str, tuple[int | None, Chooser]] = {}
        self._stood_in: set[str] = set()
        self._node = self._came_from = self.game.node
        self._picture = miniature(self.game.position)
        self._turn, self._hurried, self._thinking = self.turn, "", False
        self._ready_at = room.host.clock()

    @property
    def turn(self) -> str:
        return self._stamps.turn

    @property
    def _stamps(self) -> views.Stamps:
        return game_stamps(self.game, "play")

    @property
    def students(self) -> dict[str, Student]:
        everyone = self.room.roster.everyone
        return {player: everyone[k] for player, k in self.record.seats.items() if k}

    @property
    def free_seats(self) -> list[str]:
        free = [player for player, student in self.record.seats.items() if student is None]
        return [] if self.game.position.winner else free

    def seat(self, player: str, student: Student | None) -> None:
        """A sealed bid goes with the one who made it."""
        self.room.touch(self.students.values())
        self.record.seats[player] = student.number if student else None
        self.game.take_back(player)
        self._seat_bots()
        self._stood_in.discard(player)
        if player in self.game.waiting_for:
            self.restart_clock()
        self._save()
        self.room.touch(self.students.values())

    def use(self, bots: Mapping[str, Bot]) -> None:
        """These bots play the seats that no student has."""
        self._bots, self.fault = {player: PacedBot(bot) for player, bot in bots.items()}, ""
        self._seat_bots()

    def restart_clock(self) -> None:
        self._ready_at = max(self._ready_at, self.room.host.clock())

    def hurry(self, turn: str) -> None:
        self._hurried = turn

    def handle(self, player: str | None, intent: intents.AnyIntent) -> Reply:
        """With no player, the intent is from the projector."""
        viewer, say = self._viewer(player), self._say_to(player)

        def carry_out(_: object) -> Reply | None:
            check_aim(intent, self._stamps)
            if isinstance(intent, intents.Query):
                return answer_query(self.game.position, intent, say)
            with self._noting({viewer.id: "student"}):
                dispatch(intent, viewer, Playing(self.game), self)
            return None

        return answer(viewer, intent, say, carry_out)

    @handles(intents.Undo)
    def take_back(self, sender: Viewer) -> None:
        take_back_own_bids(self.game, sender)

    def tick(self) -> None:
        """Ask each seat whose time has come. One that has yet to think does so in a job."""
        if self._is_resting():
            self.restart_clock()
        elif not self._thinking and (due := self._due()):
            try:
                with self._noting({p: "clock" if p in self.students else "bot" for p in due}):
                    self.game.ask(due)
            except BotsMustThink as pause:
                bots = (seat.bot for seat in due.values())
                ours = all(bot is STAND_IN or built_in_name(bot) for bot in bots)
                self._thinking, seconds = True, FOR_OUR_CODE if ours else FOR_USERS_CODE
                self.room.host.start_job(
                    Job(pause.think, self._thought, self._failed, self, seconds)
                )

    def screen(self, player: str) -> Screen:
        notice: Text = ""
        if self.fault:
            notice = Message("A bot at this table has stopped. Your teacher has been told.")
        elif player in self._stood_in:
            notice = Message("Your last choice was made for you, to keep the game going.")
        clock, seconds = None, self.deal.seconds
        if seconds and player in self.game.waiting_for:
            clock = room_views.Countdown(round(max(0, seconds - self._waited()), 1), seconds)
        words = Message("Table {number}", number=self.number)
        return Screen(words, self.view(player), f"{self.number} {player}", player, notice, clock)

    def view(self, player: str | None) -> views.View:
        """With no player, the view is the projector's."""
        game, viewer, say = self.game, self._viewer(player), self._say_to(player)
        position, is_open = game.position, not game.position.winner
        prompt: prompts.Prompt
        if winner := position.winner:
            text = say(ending(game))
            prompt = prompts.OverPrompt(reviewable=False, text=text, rule="win", colour=winner)
        else:
            prompt = game_prompt(game, viewer, say, can_review=False)
        scene = build_scene(position, close_up=game.turn_of(viewer) is not None)
        state = views.State(
            # Several changes may go in one view, and the page animates from the last that it had.
            **moment(game.node, self._came_from, scene, say),
            stamps=self._stamps,
            seats=seats_in_play(game, viewer, say),
            prompt=prompt,
            undo=is_open and player in game.sealed,
            mode="play" if player else "present",
        )
        return game_view(position, state, say, note=views.Note())

    def card(self) -> room_views.TableCard:
        position, students, roster = self.game.position, self.students, self.room.roster
        names, waiting = self._names(projected=True), self.game.waiting_for
        slow = Listing(names[player] for player in waiting)
        state: Literal["playing", "held-up", "over"] = "playing"
        status = Message("Round {number}", number=position.round)
        if position.winner:
            state, status = "over", Message("{name} won", name=names[position.winner])
        elif self.fault:
            state, status = "held-up", Message("A bot has stopped")
        elif not any(map(roster.is_here, students.values())):
            status = Message("Nobody is here")
        elif self._waited() > SLOW and not self.deal.paused:
            state, status = "held-up", Message("Waiting for {who}", who=slow)
        seats = [
            room_views.TableSeat(
                p,
                self.room.say(names[p]),
                k,
                p not in students or roster.is_here(students[p]),
                p in waiting,
            )
            for p, k in self.record.seats.items()
        ]
        said = self.room.say(status)
        return room_views.TableCard(self.number, self._picture, seats, said, state, self.turn)

    def copy(self) -> Study:
        """The game so far, as a study of its own. It holds no names."""
        study = self.game.study
        title = self.room.say(Message("Table {number}", number=self.number))
        copy = Study(study.root.position, title, seed=study.seed)
        copy.root.grow(self.game.node.played())
        return copy

    def _seat_bots(self) -> None:
        taken = self.students
        self.game.seat(dict.fromkeys(self.record.seats, Person()))
        self.game.seat({player: bot for player, bot in self._bots.items() if player not in taken})

    def _viewer(self, player: str | None) -> Viewer:
        language = self._say_to(player).language
        return player_of(player, language) if player else watcher(language)

    def _say_to(self, player: str | None) -> Translator:
        student = self.students.get(player or "")
        language = self.room.say_to(student.token if student else None).language
        return Translator(language, self._names(projected=not player))

    def _names(self, *, projected: bool) -> dict[str, str]:
        names: dict[str, str] = {
            p: Phrase("{colour} bot", colour=Player(p)) for p in self.record.seats
        }
        for player, student in self.students.items():
            names[player] = self.room.projected_name(student) if projected else student.name
        return names

    def _waited(self) -> float:
        return self.room.host.clock() - self._ready_at

    def _is_resting(self) -> bool:
        """A game is not played out behind the backs of students who have all dropped out."""
        attended = any(map(self.room.roster.is_here, self.students.values()))
        return self._hurried != self.turn and (self.deal.paused or not attended)

    def _due(self) -> dict[str, BotSeat]:
        """The seats whose choice is now to be made for them, each with its bot or a stand-in."""
        waiting, students, seconds = self.game.waiting_for, self.students, self.deal.seconds
        hurried, waited = self._hurried == self.turn, self._waited()
        due: dict[str, BotSeat] = {}
        for player in waiting:
            if student := students.get(player):
                gone = waited >= 0 and self.room.roster.seconds_away(student) > GRACE
                if hurried or gone or (seconds and waited > seconds):
                    due[player] = self._stand_in
            elif player in self._bots and not self.fault:
                # A bid can be sealed while the last move is still being watched.
                if waited >= 0 or (self.game.position.phase == "bid" and len(waiting) > 1):
                    due[player] = self._bots[player]
            elif hurried:
                due[player] = self._stand_in
        return due

    def _thought(self, _: None) -> None:
        """A student may have acted, or sat down, meanwhile, so who is due is worked out afresh."""
        self._thinking = False
        self.tick()

    def _failed(self, error: BaseException) -> None:
        self._thinking = False
        self.fault = describe_error(error.error if isinstance(error, BotFailure) else error)
        mend = Message(
            "A bot failed at table {number}. {reason} Mend it, and run room.play(...) again.",
            number=self.number,
            reason=self.fault,
        )
        self.room.tell(mend)
        self.room.touch(self.students.values())

    @contextmanager
    def _noting(self, choosers: Mapping[str, Chooser]) -> Iterator[None]:
        """If anything is sealed or played in here, note who chose it for each of these seats."""
        before = self._stamps
        yield
        if self._stamps != before:
            for player, by in choosers.items():
                self._bidders[player] = self.record.seats[player], by
                (self._stood_in.add if by == "clock" else self._stood_in.discard)(player)
            self._follow_game()
            self.room.touch(self.students.values())

    def _follow_game(self) -> None:
        if (node := self.game.node) is self._node:
            return
        self._came_from, self._node, self._picture = self._node, node, miniature(node.position)
        if revealed := isinstance(node.action, Bids):
            self.record.bidders.append({p: self._bidders[p] for p in node.position.players})
        if self.turn != self._turn:
            self._turn = self.turn
            self._ready_at = self.room.host.clock() + (AFTER_REVEAL if revealed else AFTER_MOVE)
        self.record.moves, self.record.summary = moves_to(node), summarise(node)
        self._save()

    def _save(self) -> None:
        self.room.records.put(self._folder, self.number, self.record)
