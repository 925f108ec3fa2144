"""A game in progress: who sits where, the sealed bids, and when the bots act. No Jupyter here."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from ..analysis.policy import out_of_rounds
from ..bots.bot import Bot, Seed, chance, described
from ..bots.pilot import steer
from ..bots.roster import read_bot
from ..engine.actions import Action, Bids, Playable, Round, SetUp, Tick
from ..engine.bidding import check_bid
from ..engine.position import Position
from ..engine.referee import out_of_phase
from ..engine.shorthand import Record
from ..engine.values import Face, read_by_colour
from ..engine.words import name
from ..study.lines import Line
from ..study.node import Node
from .cursor import Cursor


class Controller:
    """Callers hold the study's lock."""

    def __init__(self, node: Node, bots: object, bidding: str) -> None:
        if bidding not in ("secret", "open"):
            raise ValueError(f'bidding must be "secret" or "open", not {bidding!r}.')
        self.study = node.study
        self.cursor = Cursor(node)
        self.open_bids = bidding == "open"
        self.sealed: dict[str, Face] = {}
        # Bots act after play, and never because somebody looked back through the game.
        self.playing = False
        self._acted_at: set[Node] = set()
        self._rematch = 0
        self._rematch_reached: Node | None = None
        self.bots = self._seated({} if bots is None else bots)

    @property
    def node(self) -> Node:
        return self.cursor.node

    @property
    def position(self) -> Position:
        return self.cursor.node.position

    @property
    def line_of_this_game(self) -> Line:
        """The board's line, less what lies ahead of a new game because an older one played it."""
        line, reached = self.cursor.line, self._rematch_reached
        on_it = reached and self.cursor.passes(reached) and self.node.depth <= reached.depth
        return line[: reached.depth + 1] if reached and on_it else line

    @property
    def person(self) -> str | None:
        """The person whom the game is waiting for, if it is waiting for one."""
        return next((p for p in self._people_to_act(self.position) if p not in self.sealed), None)

    @property
    def all_sealed(self) -> bool:
        return bool(self.sealed) and len(self.sealed) == len(self._people_to_act(self.position))

    @property
    def bots_alone(self) -> bool:
        return set(self.position.players) <= set(self.bots)

    @property
    def out_of_rounds(self) -> bool:
        return self.bots_alone and out_of_rounds(self.study.root.position, self.position)

    @property
    def bot_to_act(self) -> bool:
        idle = self.position.phase in ("tick", "over")
        return not (self.person or idle or self.out_of_rounds)

    @property
    def runner(self) -> str:
        """In the arcade, the one worm that a person steers."""
        return self._runner_in(self.position)

    @property
    def _seed(self) -> Seed:
        return self.study.seed, self._rematch

    def go(self, node: Node) -> None:
        self.cursor.go(node)
        self.sealed = {}
        self.playing = False

    def play(self, actions: Iterable[Playable]) -> None:
        """Play for whoever is to act, all or nothing. Bots supply any bids of theirs left out."""
        record = Record(self.position)
        for action in actions:
            if isinstance(action, Bids):
                action = self._completed(record, action)
            elif isinstance(action, Round):
                faces = self._completed(record, action.bids).faces
                action = Round(faces, take=action.take, pivot=action.pivot)
            elif isinstance(action, Tick) and record.position.phase == "tick":
                action = Tick({**self._rivals_steering(record.position), **action.headings})
            record.play([action])
        if record.played:
            if self.person:
                self._acted_at.add(self.node)
            self.study.played_on_board = True
            self.go(self.node.grow(record.played))
            self._rematch_reached = self._rematch_reached and self.node
        self.playing = True

    def bid(self, face: Face) -> None:
        """Seal the next person's bid. The last one reveals them all."""
        player = self.person
        if player is None or self.position.phase != "bid":
            raise out_of_phase(self.position)
        check_bid(self.position, player, face)
        self.sealed[player] = face
        self._reveal_if_ready()

    def let_bot_act(self) -> None:
        """Play one moment for the bots: the reveal, X's number, a move or a pivot."""
        if not self.bot_to_act:
            return
        position = self.position
        if recorded := [a for a in self._recorded(self.node) if not isinstance(a, SetUp)]:
            self.go(self.node.child(recorded[0]) or self.node)
            self.go(self.cursor.moment(self.node.index))
            self.playing = True
        elif position.phase == "bid":
            self.play([Bids(self.sealed)])
        else:
            with self._blaming(position.turn) as bot:
                actions = bot.seeded_act(position, self._seed).actions
            self.play(actions)

    def seat(self, bots: object) -> None:
        """Give these seats to bots, and the others to people."""
        self.bots = self._seated(bots)
        self.sealed = {p: face for p, face in self.sealed.items() if p not in self.bots}
        self._reveal_if_ready()

    def undo_to(self) -> Node | None:
        """Where a person last decided something. Stopping at a bot's turn would help nobody."""
        if self.bots_alone:
            return None
        node = self.node.parent
        while node and node not in self._acted_at:
            if not node.mid_move and self._people_to_act(node.position):
                break
            node = node.parent
        return node

    def undo(self) -> None:
        """Take back a sealed bid, or step back. What was played stays in the study."""
        if self.sealed:
            self.sealed.popitem()
        elif node := self.undo_to():
            self.go(node)

    def play_again(self, start: Node | None = None) -> None:
        """Start another game as a new branch, in which the bots choose afresh."""
        self.go(start or self.study.root)
        self._rematch, self._rematch_reached = self.study.new_id(), self.node
        self.playing = not self.position.run

    def _seated(self, bots: object) -> dict[str, Bot]:
        if isinstance(bots, str | Bot) or callable(bots):
            bots = dict.fromkeys(self.position.players[1:], bots)
        elif isinstance(bots, list | tuple):
            raise ValueError(
                'bots must be a dict that gives each its seat, as in bots={"red": "greedy"}. '
                'Or write bots="greedy" to give it every seat but the first.'
            )
        seated = read_by_colour(bots, "bots", ValueError, self.position.players)
        return {player: read_bot(bot) for player, bot in seated.items()}

    def _reveal_if_ready(self) -> None:
        if self.all_sealed:
            bids = Bids(self.sealed)
            self.sealed.popitem()  # it is the last person's turn that is being played
            self.play([bids])

    def _runner_in(self, position: Position) -> str:
        return next((p for p in position.run if p not in self.bots), next(iter(position.run)))

    def _people_to_act(self, position: Position) -> list[str]:
        if position.run:
            runner = self._runner_in(position)
            return [runner] if position.phase == "tick" and runner in position.worms else []
        to_act = position.players if position.phase == "bid" else (position.mover,)
        return [player for player in to_act if player and player not in self.bots]

    @contextmanager
    def _blaming(self, player: str) -> Iterator[Bot]:
        """A bot's mistake must not read as a refusal of the person's own click."""
        try:
            yield self.bots[player]
        except Exception as error:
            raise RuntimeError(
                f"The bot {self.bots[player].name} failed as {name(player)}. {described(error)} "
                "Mend it and run its cell again, or give its seat to another."
            ) from error

    def _rivals_steering(self, position: Position) -> dict[str, int]:
        rivals = [player for player in position.players if player != self._runner_in(position)]
        return {p: steer(position, p, chance(self._seed, position, p)) for p in rivals}

    def _recorded(self, node: Node | None) -> list[Action | None]:
        """What has been played from a node in this game, the board's own line first.

        Bots repeat it, so that playing the same again adds nothing.
        """
        children = sorted(node.children if node else (), key=lambda c: not self.cursor.passes(c))
        return [child.action for child in children if child.id > self._rematch]

    def _completed(self, record: Record, given: Bids) -> Bids:
        """These bids, and the bots' own for any of theirs that are left out."""
        position = record.position
        left_out = [p for p in self.bots if p in position.players and p not in given.faces]
        if position.phase != "bid" or not left_out:
            return given
        chosen = {}
        for player in left_out:
            with self._blaming(player) as bot:
                chosen[player] = bot.seeded_bid(position, player, self._seed)
        node: Node | None = self.node
        for action in record.actions:
            node = node.child(action) if node else None
        before = [bids for bids in self._recorded(node) if isinstance(bids, Bids)]
        ways = [chosen, *({player: bids.faces[player] for player in chosen} for bids in before)]
        completed = [Bids({**way, **given.faces}) for way in ways]
        return next((bids for bids in completed if bids in before), completed[0])
