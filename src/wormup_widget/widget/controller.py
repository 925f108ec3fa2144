"""A game in progress: who sits where, the sealed bids, and when the bots act. No Jupyter here."""

from collections.abc import Iterable, Mapping

from ..bots.bot import ROUND_LIMIT, Bot, chance
from ..bots.roster import read_bot
from ..engine.actions import Action, Bids, Playable, Round
from ..engine.bidding import check_bid
from ..engine.position import Position
from ..engine.referee import out_of_phase
from ..engine.shorthand import Record
from ..engine.values import Face, read_by_colour, read_colour
from ..study.tree import Node
from .cursor import Cursor


class Controller:
    """Callers hold the study's lock."""

    def __init__(self, node: Node, bots: Mapping[str, object] | None, bidding: str) -> None:
        if bidding not in ("secret", "open"):
            raise ValueError(f'bidding must be "secret" or "open", not {bidding!r}.')
        given = {} if bots is None else bots
        seated = read_by_colour(given, "bots", ValueError, node.position.players)
        self.bots: dict[str, Bot] = {player: read_bot(bot) for player, bot in seated.items()}
        self.study = node.study
        self.cursor = Cursor(node)
        self.open_bids = bidding == "open"
        self.sealed: dict[str, Face] = {}
        # Bots act after play, and never because somebody looked back through the game.
        self.playing = False
        self._acted_at: set[Node] = set()
        self._rematch = 0

    @property
    def node(self) -> Node:
        return self.cursor.node

    @property
    def position(self) -> Position:
        return self.cursor.node.position

    @property
    def person(self) -> str | None:
        """The person whom the game is waiting for, if it is waiting for one."""
        return next((p for p in self._people_to_act(self.position) if p not in self.sealed), None)

    @property
    def out_of_rounds(self) -> bool:
        position = self.position
        return position.round > ROUND_LIMIT and set(position.players) <= set(self.bots)

    @property
    def bot_to_act(self) -> bool:
        return not (self.person or self.position.winner or self.out_of_rounds)

    def go(self, node: Node) -> None:
        self.cursor.go(node)
        self.sealed = {}
        self.playing = False

    def play(self, actions: Iterable[Playable]) -> None:
        """Play for whoever is to act, all or nothing. Bots supply any bids of theirs left out."""
        record = Record(self.position)
        for action in actions:
            if isinstance(action, Bids):
                action = Bids(self._bots_bids(record) | dict(action.faces))
            elif isinstance(action, Round):
                faces = self._bots_bids(record) | dict(action.bids.faces)
                action = Round(faces, take=action.take, pivot=action.pivot)
            record.play([action])
        if record.played:
            if self.person:
                self._acted_at.add(self.node)
            self.go(self.node.grow(record.played))
        self.playing = True

    def bid(self, face: Face) -> None:
        """Seal the next person's bid. The last one reveals them all."""
        player = self.person
        if player is None or self.position.phase != "bid":
            raise out_of_phase(self.position)
        check_bid(self.position, player, face)
        sealed = {**self.sealed, player: face}
        if len(sealed) < len(self._people_to_act(self.position)):
            self.sealed = sealed
        else:
            self.play([Bids(sealed)])

    def let_bot_act(self) -> None:
        """Play one moment for the bots: the reveal, X's number, a move or a pivot."""
        if not self.bot_to_act:
            return
        position = self.position
        if self._recorded(self.node):
            self.go(self.cursor.moment_after())
            self.playing = True
        elif position.phase == "bid":
            self.play([Bids(self.sealed)])
        else:
            rng = chance((self.study.seed, self._rematch), position, position.turn)
            self.play([self.bots[position.turn].act(position, rng)])

    def seat(self, player: object, bot: object) -> None:
        """Give a seat to a bot, or with None to a person."""
        colour = read_colour(player, ValueError, self.position.players)
        if bot is None:
            self.bots.pop(colour, None)
        else:
            self.bots[colour] = read_bot(bot)
            self.sealed.pop(colour, None)
        if self.sealed and not self.person:
            self.play([Bids(self.sealed)])

    def undo_to(self) -> Node | None:
        """Where a person last decided something. Stopping at a bot's turn would help nobody."""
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

    def play_again(self) -> None:
        """Start another game as a new branch, in which the bots choose afresh."""
        self.go(self.study.root)
        self._rematch = self.study.new_id()
        self.playing = True

    def _people_to_act(self, position: Position) -> list[str]:
        to_act = position.players if position.phase == "bid" else (position.mover,)
        return [player for player in to_act if player and player not in self.bots]

    def _recorded(self, node: Node | None) -> Action | None:
        """What was played from a node in this game. Bots repeat it, so a replay adds nothing."""
        if node is None or not node.children:
            return None
        child = self.cursor.next if node is self.node else node.children[0]
        return child.action if child and child.id > self._rematch else None

    def _bots_bids(self, record: Record) -> dict[str, Face]:
        position = record.position
        if position.phase != "bid":
            return {}
        node: Node | None = self.node
        for action in record.actions:
            node = node.child(action) if node else None
        before, seed = self._recorded(node), (self.study.seed, self._rematch)
        return {
            player: before.faces[player]
            if isinstance(before, Bids)
            else bot.bid(position, player, chance(seed, position, player))
            for player, bot in self.bots.items()
        }
