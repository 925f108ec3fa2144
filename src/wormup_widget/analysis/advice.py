"""The choices at hand, ranked by the chance to win that each leaves."""

from collections.abc import Callable, Mapping, Sequence

from ..engine.actions import Move, Pass, Pivot, Reverse, Take
from ..engine.bidding import free_numbers
from ..engine.pivoting import other_post
from ..engine.position import Position
from ..engine.referee import out_of_phase
from ..engine.values import Face, HasPosition, read_colour, read_position
from ..engine.words import bids_in_words, name, signed
from ..text import Message
from .chances import (
    GivenBids,
    default_playouts,
    read_given_bids,
    read_seed,
    win_chances,
)
from .choices import candidate_routes, candidate_swings, complete_move
from .reports import Chance, Report

Choice = Face | Take | Move | Reverse | Pivot | Pass


class Advice(Report, dict[Choice, Chance]):
    """A `Chance` for each choice, best first. A bid is a face, and any other choice an action."""

    player: str
    labels: dict[Choice, Message]
    words: dict[Choice, str]  # the labels, in English
    playouts: int
    given: Mapping[str, Face]

    @property
    def best(self) -> Choice:
        return next(iter(self))

    @property
    def assumptions(self) -> Message:
        facts = {"games": f"{self.playouts:,}", "bids": bids_in_words(self.given)}
        if self.given:
            return Message(
                'From {games} games among "steady" bots, after {bids}, for each choice.', **facts
            )
        return Message('From {games} games among "steady" bots, for each choice.', **facts)

    @property
    def assumes(self) -> str:
        return str(self.assumptions)

    @property
    def rows(self) -> list[dict[str, object]]:
        return [{"choice": self.words[each], **chance._asdict()} for each, chance in self.items()]

    def _table(self) -> list[Sequence[object]]:
        rows = ((self.words[choice], *chance.cells) for choice, chance in self.items())
        return [(name(self.player), "Chance to win", "95% interval"), *rows]


def advice(
    position: Position | HasPosition,
    player: str | None = None,
    *,
    given: GivenBids | None = None,
    playouts: int | None = None,
    seed: int | None = None,
    cores: int | None = None,
) -> Advice:
    """Rank a player's bids, X's numbers, some routes, or swings 30° apart, by `win_chances`.

    `player` may be left out except while bidding. `given` fixes what rivals bid.
    For a table with labelled rows and columns, write `pandas.DataFrame(advice(...).rows)`.

    >>> dash = Position.custom(to_go={"blue": 5, "red": 6})
    >>> advice(dash, "blue", given={"red": 6}, seed=1).best
    5
    """
    return rank_choices(read_position(position), player, given, playouts, read_seed(seed), cores)


def rank_choices(
    position: Position,
    player: str | None,
    given: GivenBids | None,
    playouts: int | None,
    seed: int,
    cores: int | None,
    before_each: Callable[[], None] = lambda: None,
) -> Advice:
    """`before_each` choice is a caller's chance to give up, by raising."""
    if position.phase in ("tick", "over"):
        raise out_of_phase(position)
    playouts = default_playouts(position, 4000) if playouts is None else playouts
    if player is None and position.phase == "bid":
        raise ValueError(f"Say who is to be advised, as in advice(p, {position.players[0]!r}).")
    me = read_colour(position.mover if player is None else player, ValueError, position.players)
    if position.mover not in (None, me):
        raise ValueError(f"{name(me)} has nothing to choose. {out_of_phase(position)}")
    fixed = read_given_bids(position, given)
    if me in fixed:
        raise ValueError(f"given= is for rivals' bids. Leave {name(me)} out of it.")

    def chance(choice: Choice) -> Chance:
        before_each()
        # Every choice meets the same luck, so that the differences between them are its own.
        if isinstance(choice, int | str):
            after, bids = position, {**fixed, me: choice}
        elif isinstance(choice, Move | Reverse):
            after, bids = complete_move(position, choice).position, {}
        else:
            after, bids = position.play(choice), {}
        return win_chances(after, playouts, seed, given=bids, cores=cores)[me]

    labels = _label_choices(position, me)
    ranked = Advice(sorted(((c, chance(c)) for c in labels), key=lambda pair: -pair[1].chance))
    ranked.player, ranked.labels, ranked.playouts, ranked.given = me, labels, playouts, fixed
    ranked.words = {choice: str(label) for choice, label in labels.items()}
    return ranked


def _label_choices(position: Position, me: str) -> dict[Choice, Message]:
    if position.phase == "bid":
        return {face: Message("Bid {face}", face=face) for face in position.legal_bids(me)}
    if position.phase == "take":
        free = free_numbers(position.bids, position.rules)
        return {Take(number): Message("Take {number}", number=number) for number in free}
    if position.phase == "move":
        return dict(candidate_routes(position).items())
    turned: dict[Choice, Message] = {
        swing: Message(
            "Swing {post} by {degrees}°", post=other_post(swing.hold), degrees=signed(swing.degrees)
        )
        for swing in candidate_swings(position, 30)
    }
    return {Pass(): Message("Leave the line"), **turned}
