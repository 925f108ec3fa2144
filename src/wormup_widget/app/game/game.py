"""A game in progress: who sits where, the sealed bids, and when the bots act."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from functools import partial
from typing import Any, TypeVar

from ...bots.bot import Bot, Seed, decision_rng
from ...bots.game import why_bots_stop
from ...bots.players.steering import steer
from ...bots.roster import read_seated_bots
from ...bots.seats import BotSeat, Person, Seat, ask_seats, players_to_act
from ...engine.actions import Action, Bids, Playable, Round, SetUp, Tick
from ...engine.arcade import without_winner
from ...engine.bidding import check_bid
from ...engine.position import Position
from ...engine.referee import out_of_phase
from ...engine.shorthand import Record
from ...engine.values import COLOURS, Face
from ...study.lines import Line
from ...study.node import Node
from ...study.rounds import Played
from ..viewers import Viewer
from .cursor import Cursor
from .thinking import BotsMustThink

T = TypeVar("T")


class Game:
    """A cursor in a study, and the seats that play from it.

    Whatever may need a bot raises `BotsMustThink` first, so call it through `with_bots`, or hand
    the thinking to a host. With `hold_reveal`, the last bid calls that in place of a reveal.
    """

    def __init__(self, node: Node, bots: object = None, *, open_bids: bool = False) -> None:
        self.study, self.cursor, self.open_bids = node.study, Cursor(node), open_bids
        self.seats: Mapping[str, Seat] = dict.fromkeys(COLOURS, Person())
        self.bots: dict[str, Bot] = {}  # those that the game asks by itself, in the order given
        self.sealed: dict[str, Face] = {}
        self.hold_reveal: Callable[[dict[str, Face]], None] | None = None
        # Bots act after play, and never because somebody looked back through the game.
        self.playing = False
        self.last_played: Node | None = None  # in this game
        self.visits = 0  # how often the cursor has been placed, even on the same node
        self._acted_at: set[Node] = set()
        self.rematch, self._rematch_start = 0, node  # each new game has another number
        self._last_thought: tuple[object, Any] | None = None
        self.seat_bots(bots)

    @property
    def node(self) -> Node:
        return self.cursor.node

    @property
    def position(self) -> Position:
        return self.cursor.node.position

    @property
    def line(self) -> Line:
        """The cursor's line, less what lies ahead of a new game because an older one played it."""
        line, reached = self.cursor.line, self.last_played or self._rematch_start
        on_it = self.rematch and self.cursor.passes(reached) and self.node.depth <= reached.depth
        return line[: reached.depth + 1] if on_it else line

    @property
    def waiting_for(self) -> list[str]:
        """The seats that have yet to bid or to move, in seat order."""
        return [p for p in self.awaited_at(self.position) if p not in self.sealed]

    @property
    def all_sealed(self) -> bool:
        return bool(self.sealed) and not self.waiting_for

    @property
    def bots_alone(self) -> bool:
        return all(player in self.bots for player in self.position.players)

    @property
    def bot_to_act(self) -> bool:
        idle = self.position.phase in ("tick", "over")
        given_up = self.bots_alone and why_bots_stop(self.node)
        return not (self.waiting_for or idle or given_up)

    @property
    def runner(self) -> str:
        """In the arcade, the one worm that a person steers."""
        return self._runner_in(self.position)

    def turn_of(self, viewer: Viewer) -> str | None:
        """The first of this viewer's seats that the game is waiting for."""
        return next(filter(viewer.plays, self.waiting_for), None)

    def awaited_at(self, position: Position) -> list[str]:
        if position.run:
            runner = self._runner_in(position)
            return [runner] if position.phase == "tick" and runner in position.worms else []
        return [player for player in players_to_act(position) if self.seats[player].is_waited_for]

    def go(self, node: Node) -> None:
        self.cursor.go(node)
        self.sealed, self.playing, self._last_thought = {}, False, None
        self.visits += 1

    def leave_deleted_nodes(self) -> None:
        """Step off anything that this board, or another, has deleted."""
        if self.node.deleted:
            self.go(self.node)
        self.cursor.leave_deleted_nodes()

    def play(self, actions: Sequence[Playable]) -> None:
        """Play for whoever is to act, all or nothing. Bots supply any bids of theirs left out."""
        node = self.node
        with_others = (Bids, Round, Tick) if self.bots else Tick
        if any(isinstance(action, with_others) for action in actions):
            record = self._thought(("play", *actions), lambda: self._with_bots_parts(node, actions))
        else:
            record = Record(node.position).play(actions)
        if record.played:
            if self.awaited_at(node.position):
                self._acted_at.add(node)
            if isinstance(record.actions[0], Bids):
                for player in node.position.players:
                    self.seats[player].on_reveal(node.position)
            self.study.played_on_board = True
            self._arrive(node.grow(record.played))
        self.playing = True

    def seal(self, faces: Mapping[str, Face]) -> None:
        """Seal bids that the game is waiting for. The last one reveals them all."""
        if self.position.phase != "bid":
            raise out_of_phase(self.position)
        for player, face in faces.items():
            check_bid(self.position, player, face)
        sealed = {**self.sealed, **faces}
        if any(player not in faces for player in self.waiting_for):
            self.sealed = sealed
        elif self.hold_reveal:
            self.hold_reveal(sealed)
            self.sealed = sealed
        else:
            self.play([Bids(sealed)])

    def take_back(self, player: str | None = None) -> None:
        """Give a seat its sealed bid back, unseen. By default it is the last that was sealed."""
        player = player or next(reversed(self.sealed))
        if self.sealed.pop(player, None):
            self.seats[player].take_back(self.position)

    def ask(self, seats: Mapping[str, Seat]) -> None:
        """Ask these seats, or stand-ins for them, and seal or play whatever they have chosen."""
        position, seed, played = self.position, self._seed, self.node.played()
        ask = partial(ask_seats, seats, position, seed, played)
        is_slow = any(isinstance(seat, BotSeat) for seat in seats.values())
        faces, turn = self._thought(("ask", seats), ask) if is_slow else ask()
        if faces:
            self.seal(faces)
        elif turn.played:
            self.play(turn.actions)

    def all_bids(self, sealed: Mapping[str, Face]) -> Bids:
        """These bids, with the bots'."""
        node, given = self.node, Bids(sealed)
        return self._thought(
            ("bids", given), lambda: self._completed(node, node.position, given, node.played())
        )

    def let_bot_act(self) -> None:
        """Play one moment for the bots: the reveal, X's number, a move or a pivot."""
        if not self.bot_to_act:
            return
        recorded = [a for a in self._recorded(self.node) if not isinstance(a, SetUp)]
        if recorded and not self.sealed:
            self.go(self.node.child(recorded[0]) or self.node)
            self._arrive(self.cursor.moment(self.node.index))
            self.playing = True
        elif self.position.phase == "bid":
            self.play([Bids(self.sealed)])
        else:
            self.ask(self.seats)

    def seat(self, seats: Mapping[str, Seat]) -> None:
        """Give these colours to seats that the game waits for. `seat_bots` is for the others."""
        self.seats = {**self.seats, **seats}

    def seat_bots(self, bots: object) -> None:
        """Give these colours to bots, and any other bot's to a person."""
        given = read_seated_bots(bots, self.position.players)
        seats: dict[str, Seat] = {player: Person() for player in self.bots if player not in given}
        for player, bot in given.items():
            if bot != self.bots.get(player):
                self.sealed.pop(player, None)
                self.seats[player].take_back(self.position)
                seats[player] = BotSeat(bot)
        self.seats, self.bots = {**self.seats, **seats}, given

    def undo_target(self) -> Node | None:
        """Where a person last decided something. Stopping at a bot's turn would help nobody."""
        if self.bots_alone:
            return None
        node = self.node.parent
        while node and node not in self._acted_at:
            if not node.mid_move and self.awaited_at(node.position):
                break
            node = node.parent
        return node

    def undo(self) -> None:
        """Take back a sealed bid, or step back. What was played stays in the study."""
        if self.sealed:
            self.take_back()
        elif node := self.undo_target():
            self.go(node)

    def play_again(self, start: Node) -> Callable[[], None]:
        """Start another game as a new branch, in which the bots choose afresh.

        Returns the way to go back to the old one.
        """
        cursor, sealed, playing = copy(self.cursor), self.sealed, self.playing
        identity = self.rematch, self._rematch_start, self.last_played

        def go_back() -> None:
            self.go(cursor.node)
            self.cursor = cursor
            self.sealed, self.playing = sealed, playing
            self.rematch, self._rematch_start, self.last_played = identity

        self.go(start)
        self.rematch, self._rematch_start, self.last_played = self.study.new_id(), start, None
        self.playing = not self.position.run
        return go_back

    @property
    def _seed(self) -> Seed:
        return self.study.seed, self.rematch

    def _arrive(self, node: Node) -> None:
        self.go(node)
        self.last_played = node

    def _thought(self, question: object, think: Callable[[], T]) -> T:
        """What `think` gave for this question, here. If it has yet to be called, ask for that."""
        key = question, self.node, self.seats, self._seed
        if (last := self._last_thought) and last[0] == key:
            answer: T = last[1]
            return answer

        def remember() -> None:
            self._last_thought = key, think()

        raise BotsMustThink(remember)

    def _with_bots_parts(self, start: Node, actions: Sequence[Playable]) -> Record:
        """The actions played out, with the bots' bids and the rivals' headings filled in."""
        record = Record(start.position)
        node: Node | None = start
        earlier = [] if start.position.run else start.played()
        for action in actions:
            position, count = record.position, len(record.played)
            if isinstance(action, Bids):
                action = self._completed(node, position, action, earlier + record.played)
            elif isinstance(action, Round):
                faces = self._completed(node, position, action.bids, earlier + record.played).faces
                action = Round(faces, take=action.take, pivot=action.pivot)
            elif isinstance(action, Tick) and position.phase == "tick":
                action = Tick({**self._rivals_steering(position), **action.headings})
            record.play([action])
            if isinstance(action, Tick) and (rest := self._race_on(record.position)):
                record.play([SetUp(rest)])
            for played, _ in record.played[count:]:
                node = node and node.child(played)
        return record

    def _race_on(self, position: Position) -> Position | None:
        """A rival's win does not end the player's run."""
        rest = without_winner(position)
        return rest if rest and self._runner_in(position) in rest.players else None

    def _runner_in(self, position: Position) -> str:
        return next((p for p in position.run if p not in self.bots), next(iter(position.run)))

    def _rivals_steering(self, position: Position) -> dict[str, int]:
        runner = self._runner_in(position)
        person = runner if runner in position.players else None
        return {
            rival: steer(position, rival, decision_rng(self._seed, position, rival), person=person)
            for rival in position.players
            if rival != runner
        }

    def _recorded(self, node: Node | None) -> list[Action | None]:
        """What has been played from a node in this game, the cursor's own line first.

        Bots repeat it, so that playing the same again adds nothing.
        """
        children = sorted(node.children if node else (), key=lambda c: not self.cursor.passes(c))
        return [child.action for child in children if child.id > self.rematch]

    def _completed(
        self, node: Node | None, position: Position, given: Bids, played: Played
    ) -> Bids:
        """These bids, and the bots' own for any of theirs that are left out.

        `node` is the study's node for this position, if it has one yet.
        """
        left_out = {player: self.seats[player] for player in self.bots if player not in given.faces}
        if position.phase != "bid" or not left_out:
            return given
        chosen = ask_seats(left_out, position, self._seed, played).faces
        before = [bids for bids in self._recorded(node) if isinstance(bids, Bids)]
        ways = [chosen, *({player: bids.faces[player] for player in chosen} for bids in before)]
        completed = [Bids({**way, **given.faces}) for way in ways]
        return next((bids for bids in completed if bids in before), completed[0])
