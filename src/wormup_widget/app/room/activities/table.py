"""One table of students and bots. The room paces it, so that no phone can hold it up."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Literal

from ....bots.bot import Bot, describe_error
from ....bots.players.simple import random_bid
from ....bots.roster import built_in_name
from ....engine.actions import Bids
from ....engine.position import Position
from ....engine.shorthand import Record
from ....engine.values import Face
from ....study.node import Node
from ....study.tree import Study
from ....text import Listing, Message, Phrase, Player, Text, Translator
from ...board.app import BoardApp
from ...board.model import BoardModel
from ...board.view import stamps
from ...interface import refusal
from ...lesson.grid import miniature
from ...protocol import intents, prompts, room_views, views
from ...protocol.replies import Reply
from ..classroom import Classroom
from ..records import Chooser, Student, TableRecord, TablesRecord, moves_to, replay
from ..services import FOR_OUR_CODE, FOR_USERS_CODE, Job
from .activity import CastBid, Screen, as_player, as_watcher, state_of, with_prompt

# Seconds for a reveal or a move to be seen, before a bot acts or the clock starts.
AFTER_REVEAL, AFTER_MOVE = 1.7, 1.4
GRACE = 30  # seconds that a table waits for a phone that has dropped out
SLOW = 15  # seconds, after which the teacher is shown who is holding a table up

STAND_IN = Bot(random_bid, name="clock")
PAUSED = Message("The game is paused.")


class TableGame:
    """A game whose seats are students' or bots'. To its board they are all people."""

    def __init__(
        self, room: Classroom, deal: TablesRecord, folder: str, number: int, record: TableRecord
    ) -> None:
        self.room, self.deal, self.number, self.record = room, deal, number, record
        self._folder = folder
        study = Study(Position.from_dict(deal.start), seed=room.rng(folder, number).getrandbits(32))
        self._model = BoardModel(replay(study.root, record.moves))
        self._app, self.game = BoardApp(self._model), self._model.game
        self.fault: Text = ""
        self._bidders: dict[str, tuple[int | None, Chooser]] = {}
        self._stood_in: set[str] = set()
        self._node = self._came_from = self.game.node
        self._picture = miniature(self.game.position)
        self._turn, self._hurried, self._thinking = self.turn, "", False
        self._ready_at = room.host.clock()
        self.name_seats()

    @property
    def turn(self) -> str:
        return stamps(self._model).turn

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
        self.game.sealed.pop(player, None)
        self._stood_in.discard(player)
        if player in self.game.waiting_for:
            self.restart_clock()
        self._save()
        self.name_seats()

    def name_seats(self) -> None:
        students = self.students
        self._model.presentation.names = {
            p: students[p].name if p in students else Phrase("{colour} bot", colour=Player(p))
            for p in self.record.seats
        }
        self.room.touch(students.values())

    def restart_clock(self) -> None:
        self._ready_at = max(self._ready_at, self.room.host.clock())

    def hurry(self, turn: str) -> None:
        self._hurried = turn

    def handle(self, player: str, intent: intents.AnyIntent) -> Reply:
        if isinstance(intent, intents.Query):
            return self._as_student(player, intent)
        if self.deal.paused:
            raise refusal(PAUSED)
        return self._play(player, "student", partial(self._as_student, player, intent))

    def watch(self, intent: intents.AnyIntent) -> Reply:
        return self._app.handle(as_watcher(self.room.say), intent)

    def tick(self, bots: Mapping[str, Bot]) -> Iterator[Job]:
        if self._is_resting():
            self.restart_clock()
        elif not self._thinking and (due := self._due(bots)):
            self._thinking = True
            ours = all(bot is STAND_IN or built_in_name(bot) for bot in due.values())
            work = partial(_decide, due, self.game.node)
            then = partial(self._decided, bots, self.game.node)
            yield Job(work, then, self._failed, self, FOR_OUR_CODE if ours else FOR_USERS_CODE)

    def screen(self, player: str) -> Screen:
        notice: Text = ""
        if self.fault:
            notice = Message("A bot at this table has stopped. Your teacher has been told.")
        elif player in self._stood_in:
            notice = Message("Your last choice was made for you, to keep the game going.")
        clock, seconds = None, self.deal.seconds
        if seconds and player in self.game.waiting_for and not self.deal.paused:
            clock = room_views.Countdown(round(max(0, seconds - self._waited()), 1), seconds)
        words = Message("Table {number}", number=self.number)
        return Screen(words, self.view(player), f"{self.number} {player}", player, notice, clock)

    def view(self, player: str | None) -> views.View:
        # Several changes may go in one view, and the page animates from the last node that it had.
        self._model.came_from = self._came_from
        say = self._say_to(player)
        view = self._app.view(as_player(say, player) if player else as_watcher(say))
        if winner := self.game.position.winner:
            text = state_of(view).prompt.text
            over = prompts.OverPrompt(reviewable=False, text=text, rule="win", colour=winner)
            return with_prompt(view, over)
        if self.deal.paused:
            return with_prompt(view, prompts.WaitPrompt(text=say(PAUSED)))
        return view

    def card(self) -> room_views.TableCard:
        position, students, roster = self.game.position, self.students, self.room.roster
        names, waiting = self._model.presentation.names, self.game.waiting_for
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

    def bids(self) -> Iterator[CastBid]:
        winner = self.game.position.winner
        reveals = [
            (node.parent.position, node.action)
            for node in self.game.node.line()
            if node.parent and isinstance(node.action, Bids)
        ]
        for (position, bids), bidders in zip(reveals, self.record.bidders, strict=True):
            for player in position.players:
                face, won = bids.faces[player], player == winner if winner else None
                yield CastBid(position, player, face, *bidders[player], self.number, won)

    def _say_to(self, player: str | None) -> Translator:
        student = self.students.get(player or "")
        return self.room.say_to(student.token if student else None)

    def _waited(self) -> float:
        return self.room.host.clock() - self._ready_at

    def _is_resting(self) -> bool:
        """A game is not played out behind the backs of students who have all dropped out."""
        attended = any(map(self.room.roster.is_here, self.students.values()))
        return self._hurried != self.turn and (self.deal.paused or not attended)

    def _due(self, bots: Mapping[str, Bot]) -> dict[str, Bot]:
        """The seats whose choice is now to be made for them, each with the bot to make it."""
        waiting, students, seconds = self.game.waiting_for, self.students, self.deal.seconds
        hurried, waited = self._hurried == self.turn, self._waited()
        due = {}
        for player in waiting:
            if student := students.get(player):
                gone = waited >= 0 and self.room.roster.seconds_away(student) > GRACE
                if hurried or gone or (seconds and waited > seconds):
                    due[player] = STAND_IN
            elif player in bots and not self.fault:
                # A bid can be sealed while the last move is still being watched.
                if waited >= 0 or (self.game.position.phase == "bid" and len(waiting) > 1):
                    due[player] = bots[player]
            elif hurried:
                due[player] = STAND_IN
        return due

    def _decided(
        self, bots: Mapping[str, Bot], node: Node, choices: dict[str, tuple[Bot, Face | Record]]
    ) -> None:
        """A student may have acted, or sat down, while the bots were thinking."""
        self._thinking = False
        due = {} if self._is_resting() else self._due(bots)
        for player, (bot, choice) in choices.items():
            if self.game.node is node and due.get(player) is bot:
                by: Chooser = "clock" if player in self.students else "bot"
                self._play(player, by, partial(self._as_bot, player, choice))

    def _failed(self, error: BaseException) -> None:
        self._thinking = False
        self.fault = describe_error(error)
        mend = Message(
            "A bot failed at table {number}. {reason} Mend it, and run room.play(...) again.",
            number=self.number,
            reason=self.fault,
        )
        self.room.tell(mend)
        self.room.touch(self.students.values())

    def _as_student(self, player: str, intent: intents.AnyIntent) -> Reply:
        return self._app.handle(as_player(self._say_to(player), player), intent)

    def _as_bot(self, player: str, choice: Face | Record) -> Reply:
        if isinstance(choice, Record):
            self.game.play(choice.actions)
        else:
            self.game.bid(player, choice)
        return Reply()

    def _play(self, player: str, by: Chooser, act: Callable[[], Reply]) -> Reply:
        before, reply = stamps(self._model), act()
        if stamps(self._model) != before:
            self._bidders[player] = self.record.seats[player], by
            (self._stood_in.add if by == "clock" else self._stood_in.discard)(player)
            self._follow_game()
            self.room.touch(self.students.values())
        return reply

    def _follow_game(self) -> None:
        if (node := self.game.node) is self._node:
            return
        self._came_from, self._node, self._picture = self._node, node, miniature(node.position)
        if revealed := isinstance(node.action, Bids):
            self.record.bidders.append({p: self._bidders[p] for p in node.position.players})
        if self.turn != self._turn:
            self._turn = self.turn
            self._ready_at = self.room.host.clock() + (AFTER_REVEAL if revealed else AFTER_MOVE)
        self.record.moves = moves_to(node)
        self._save()

    def _save(self) -> None:
        self.room.records.put(self._folder, self.number, self.record)


def _decide(bots: dict[str, Bot], node: Node) -> dict[str, tuple[Bot, Face | Record]]:
    position, seed, played = node.position, (node.study.seed, 0), node.played()
    return {
        player: (bot, bot.seeded_act(position, seed, played))
        if position.mover
        else (bot, bot.seeded_bid(position, player, seed, played))
        for player, bot in bots.items()
    }
