"""A game in progress: who sits where, the sealed bids, and when the bots act."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from typing import Any, TypeVar

from ...bots.bot import Seed, decision_rng
from ...bots.game import why_bots_stop
from ...bots.players.pilot import steer
from ...engine.actions import Action, Bids, Playable, Round, SetUp, Tick
from ...engine.arcade import without_winner
from ...engine.bidding import check_bid
from ...engine.position import Position
from ...engine.referee import out_of_phase
from ...engine.shorthand import Record
from ...engine.values import Face
from ...study.lines import Line
from ...study.node import Node
from ...study.rounds import Played
from ..viewers import Viewer
from .bots import BotsMustThink, SeatedBots, read_seats
from .cursor import Cursor

T = TypeVar("T")


class Game:
    """A cursor in a study, and the people and bots who play from it.

    Whatever may need the bots has to be called through `with_bots`.
    """

    def __init__(self, node: Node, bots: object = None, *, open_bids: bool = False) -> None:
        self.study, self.cursor, self.open_bids = node.study, Cursor(node), open_bids
        self.bots = SeatedBots(read_seats(bots, node.position.players))
        self.sealed: dict[str, Face] = {}
        # Bots act after play, and never because somebody looked back through the game.
        self.playing = False
        self.last_played: Node | None = None  # in this game
        self.visits = 0  # how often the cursor has been placed, even on the same node
        self._acted_at: set[Node] = set()
        self._rematch, self._rematch_start = 0, node
        self._last_thought: tuple[object, Any] | None = None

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
        on_it = self._rematch and self.cursor.passes(reached) and self.node.depth <= reached.depth
        return line[: reached.depth + 1] if on_it else line

    @property
    def waiting_for(self) -> list[str]:
        """The people who have yet to bid or to move, in seat order."""
        return [p for p in self.people_to_act(self.position) if p not in self.sealed]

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

    def people_to_act(self, position: Position) -> list[str]:
        if position.run:
            runner = self._runner_in(position)
            return [runner] if position.phase == "tick" and runner in position.worms else []
        to_act = position.players if position.phase == "bid" else (position.mover,)
        return [player for player in to_act if player and player not in self.bots]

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
        with_others = (Bids, Round, Tick) if self.bots.seats else Tick
        if any(isinstance(action, with_others) for action in actions):
            record = self._thought(("play", *actions), lambda: self._with_bots_parts(node, actions))
        else:
            record = Record(node.position).play(actions)
        if record.played:
            if self.people_to_act(node.position):
                self._acted_at.add(node)
            self.study.played_on_board = True
            self._arrive(node.grow(record.played))
        self.playing = True

    def sealed_with(self, player: str, face: Face) -> dict[str, Face]:
        """The sealed bids, and this one if it is legal."""
        if self.position.phase != "bid":
            raise out_of_phase(self.position)
        check_bid(self.position, player, face)
        return {**self.sealed, player: face}

    def bid(self, player: str, face: Face) -> None:
        """Seal the bid of a person whom the game is waiting for. The last one reveals them all."""
        sealed = self.sealed_with(player, face)
        if self.waiting_for == [player]:
            self.play([Bids(sealed)])
        else:
            self.sealed = sealed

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
        node, position, bots, seed = self.node, self.position, self.bots, self._seed
        recorded = [a for a in self._recorded(self.node) if not isinstance(a, SetUp)]
        if recorded and not self.sealed:
            self.go(self.node.child(recorded[0]) or self.node)
            self._arrive(self.cursor.moment(self.node.index))
            self.playing = True
        elif position.phase == "bid":
            self.play([Bids(self.sealed)])
        else:
            self.play(self._thought("act", lambda: bots.act(position, seed, node.played())))

    def seat(self, bots: object) -> None:
        """Give these seats to bots, and the others to people."""
        seats = read_seats(bots, self.position.players)
        if seats != self.bots.seats:
            self.bots = SeatedBots(seats, self.bots)
        self.sealed = {p: face for p, face in self.sealed.items() if p not in self.bots}

    def undo_target(self) -> Node | None:
        """Where a person last decided something. Stopping at a bot's turn would help nobody."""
        if self.bots_alone:
            return None
        node = self.node.parent
        while node and node not in self._acted_at:
            if not node.mid_move and self.people_to_act(node.position):
                break
            node = node.parent
        return node

    def undo(self) -> None:
        """Take back a sealed bid, or step back. What was played stays in the study."""
        if self.sealed:
            self.sealed.popitem()
        elif node := self.undo_target():
            self.go(node)

    def play_again(self, start: Node) -> Callable[[], None]:
        """Start another game as a new branch, in which the bots choose afresh.

        Returns the way to go back to the old one.
        """
        cursor, sealed, playing = copy(self.cursor), self.sealed, self.playing
        identity = self._rematch, self._rematch_start, self.last_played

        def go_back() -> None:
            self.cursor = cursor
            self.go(cursor.node)
            self.sealed, self.playing = sealed, playing
            self._rematch, self._rematch_start, self.last_played = identity

        self.go(start)
        self._rematch, self._rematch_start, self.last_played = self.study.new_id(), start, None
        self.playing = not self.position.run
        return go_back

    @property
    def _seed(self) -> Seed:
        return self.study.seed, self._rematch

    def _arrive(self, node: Node) -> None:
        self.go(node)
        self.last_played = node

    def _thought(self, question: object, think: Callable[[], T]) -> T:
        """What `think` gave for this question, here. If it has yet to be called, ask for that."""
        key = question, self.node, self.bots, self._seed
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
        return [child.action for child in children if child.id > self._rematch]

    def _completed(
        self, node: Node | None, position: Position, given: Bids, played: Played
    ) -> Bids:
        """These bids, and the bots' own for any of theirs that are left out.

        `node` is the study's node for this position, if it has one yet.
        """
        bots = self.bots
        left_out = [p for p in bots.seats if p in position.players and p not in given.faces]
        if position.phase != "bid" or not left_out:
            return given
        chosen = {player: bots.bid(position, player, self._seed, played) for player in left_out}
        before = [bids for bids in self._recorded(node) if isinstance(bids, Bids)]
        ways = [chosen, *({player: bids.faces[player] for player in chosen} for bids in before)]
        completed = [Bids({**way, **given.faces}) for way in ways]
        return next((bids for bids in completed if bids in before), completed[0])
