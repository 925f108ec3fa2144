"""The choices at hand, ranked by the chance to win that each leaves."""

from collections.abc import Callable, Mapping, Sequence

from ..engine.actions import Move, Pass, Pivot, Reverse, Take
from ..engine.bidding import free_numbers
from ..engine.pivoting import other_post
from ..engine.position import Position
from ..engine.referee import out_of_phase
from ..engine.values import Face, HasPosition, read_colour, read_position
from ..engine.words import name, signed
from .chances import (
    Given,
    played_out,
    read_given,
    read_seed,
    usual_playouts,
    win_chances,
)
from .choices import finished, routes, swings
from .reports import Chance, Report

Choice = Face | Take | Move | Reverse | Pivot | Pass


class Advice(Report, dict[Choice, Chance]):
    """A `Chance` for each choice, best first. A bid is a face, and any other choice an action."""

    player: str
    words: dict[Choice, str]
    playouts: int
    given: Mapping[str, Face]

    @property
    def best(self) -> Choice:
        return next(iter(self))

    @property
    def assumes(self) -> str:
        return f"{played_out(self.playouts, self.given)[:-1]}, for each choice."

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
    given: Given | None = None,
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
    return weigh(read_position(position), player, given, playouts, read_seed(seed), cores)


def weigh(
    position: Position,
    player: str | None,
    given: Given | None,
    playouts: int | None,
    seed: int,
    cores: int | None,
    before_each: Callable[[], None] = lambda: None,
) -> Advice:
    """`before_each` choice is a caller's chance to give up, by raising."""
    if position.phase in ("tick", "over"):
        raise out_of_phase(position)
    playouts = usual_playouts(position, 4000) if playouts is None else playouts
    if player is None and position.phase == "bid":
        raise ValueError(f"Say who is to be advised, as in advice(p, {position.players[0]!r}).")
    me = read_colour(position.mover if player is None else player, ValueError, position.players)
    if position.mover not in (None, me):
        raise ValueError(f"{name(me)} has nothing to choose. {out_of_phase(position)}")
    fixed = read_given(position, given)
    if me in fixed:
        raise ValueError(f"given= is for rivals' bids. Leave {name(me)} out of it.")

    def chance(choice: Choice) -> Chance:
        before_each()
        # Every choice meets the same luck, so that the differences between them are its own.
        if isinstance(choice, int | str):
            after, bids = position, {**fixed, me: choice}
        elif isinstance(choice, Move | Reverse):
            after, bids = finished(position, choice).position, {}
        else:
            after, bids = position.play(choice), {}
        return win_chances(after, playouts, seed, given=bids, cores=cores)[me]

    words = _choices(position, me)
    ranked = Advice(sorted(((c, chance(c)) for c in words), key=lambda pair: -pair[1].chance))
    ranked.player, ranked.words, ranked.playouts, ranked.given = me, words, playouts, fixed
    return ranked


def _choices(position: Position, me: str) -> dict[Choice, str]:
    if position.phase == "bid":
        return {face: f"Bid {face}" for face in position.legal_bids(me)}
    if position.phase == "take":
        return {Take(n): f"Take {n}" for n in free_numbers(position.bids, position.rules)}
    if position.phase == "move":
        return dict(routes(position).items())
    turned: dict[Choice, str] = {
        swing: f"Swing {other_post(swing.hold)} by {signed(swing.degrees)}°"
        for swing in swings(position, 30)
    }
    return {Pass(): "Leave the line", **turned}
