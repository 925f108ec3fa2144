"""What makes a table that was set up by hand one that could exist."""

from __future__ import annotations

from itertools import combinations, pairwise, product
from math import dist
from typing import TYPE_CHECKING

from ..text import Message, Player, numeral
from . import bidding
from .arcade import LIVES
from .errors import InvalidPosition
from .geometry import TOLERANCE, Point, nearest_on
from .obstacles import in_its_way, on_table
from .pieces import NO_EFFECTS
from .table import APART, CLEAR, INSIDE, Table, Worm, touches
from .words import name, power_up_name

if TYPE_CHECKING:
    from .position import Position

Named = tuple[Message, Point]
"""A piece's words, and its place."""


def checked(position: Position) -> Position:
    """The position, if its table could exist."""
    a, b = position.finish
    upper, lower = position.table.start_posts
    posts = [(Message("post A"), a), (Message("post B"), b)]
    posts += [(Message("the upper start post"), upper), (Message("the lower start post"), lower)]
    worms = {player: _segments(player, worm) for player, worm in position.worms.items()}
    for pieces in (posts, *worms.values()):
        _check_on_table(pieces, position.table)
    for player, worm in position.worms.items():
        _check_whole(player, worm)
        touching = [segment for segment in worm if touches(position.finish, segment)]
        if touching and player != position.winner:
            who = Player(player)
            why = Message("{player} would already be touching the finish line.", player=who)
            raise InvalidPosition(why, *touching)
        if player == position.winner and not touching:
            raise InvalidPosition(
                f"{name(player)}'s worm has won, but does not touch the finish line."
            )
        for one, other in combinations([*worms[player], *posts], 2):
            _check_apart(one, other, CLEAR)
    for worm_1, worm_2 in combinations(worms.values(), 2):
        for one, other in product(worm_1, worm_2):
            _check_apart(one, other, APART)
    _check_course(position)
    (_check_run if position.run else _check_turn)(position)
    return position


def _segments(player: str, worm: Worm) -> list[Named]:
    def words(number: int) -> Message:
        said = Message("{player}'s segment {number}", player=Player(player), number=number)
        return said.for_teams("segment {number} of {player}")

    return [(words(k), point) for k, point in enumerate(worm, 1)]


def _check_course(position: Position) -> None:
    for each in position.obstacles:
        place = "({:.3g}, {:.3g})".format(*each.middle)
        rock, wall = Message("The rock at {at}", at=place), Message("The wall at {at}", at=place)
        which = rock if each.kind == "rock" else wall
        if not on_table(position, each):
            why = Message("{obstacle} hangs over the table's edge.", obstacle=which)
            raise InvalidPosition(why, each.middle)
        if each.patrol and min(map(position.table.room, each.patrol.track)) < each.radius:
            why = Message("{obstacle} would patrol off the table.", obstacle=which)
            raise InvalidPosition(why, *each.patrol.track)
        for solid in in_its_way(position, each, each):
            why = Message("{obstacle} is too close to {piece}.", obstacle=which, piece=solid.words)
            raise InvalidPosition(why, each.middle, nearest_on(solid.line, each.middle))
    if len(set(position.obstacles)) < len(position.obstacles):
        raise InvalidPosition(Message("The same obstacle is on the table twice."))
    power_ups = [
        (Message("a {kind} power-up ({number})", kind=power_up_name(each.kind), number=k), each.at)
        for k, each in enumerate(position.power_ups, 1)
    ]
    _check_on_table(power_ups, position.table)
    for player, effects in position.effects.items():
        if min(effects) < 0 or not any(effects):
            raise InvalidPosition(f"{name(player)}'s effects cannot be {tuple(effects)}.")


def _check_run(position: Position) -> None:
    alive = {player for player, runner in position.run.items() if runner.lives}
    sane = all(0 <= r.lives <= LIVES and 0 <= r.heading < 360 for r in position.run.values())
    idle = not (position.mover or position.steps_left or position.bids or position.taken)
    phase = "over" if position.winner or not alive else "tick"
    if not (sane and idle and alive == set(position.players) and position.phase == phase):
        raise InvalidPosition("The lives, headings and phase do not fit an arcade run.")


def _check_turn(position: Position) -> None:
    """A position caught in mid-round has to be one that its bids could have led to."""
    bids, rules, phase = position.bids, position.rules, position.phase
    if bids and (tuple(bids) != position.players or not set(bids.values()) <= set(rules.faces)):
        raise InvalidPosition("The last bids must be one face of the die for each player.")
    x, free = bidding.lone_x(bids), bidding.free_numbers(bids, rules)
    takes = x is not None and bool(free)
    if position.taken not in (free if takes and phase != "take" else [None]):
        raise InvalidPosition(f"After these bids, X cannot have taken {position.taken}.")
    turns, mover, left = bidding.turns(position), position.mover, position.steps_left
    sped = position.effects.get(mover or "", NO_EFFECTS).speed
    fits = {
        "bid": mover is None and left == 0,
        "take": takes and mover == x and left == 0,
        "move": mover in turns and 0 < left <= max(turns[mover or ""], sped),
        "pivot": mover == x and mover in turns and left == 0,
        "over": mover is None and left == 0 and position.winner in turns,
    }
    ends = (position.winner is not None) == (phase == "over")
    reverses = phase == "move" or not position.just_reversed
    if not (fits.get(phase) and ends and reverses and position.round >= 1):
        raise InvalidPosition(f"The round, mover and segments left do not fit the phase {phase!r}.")


def _check_on_table(pieces: list[Named], table: Table) -> None:
    for piece, (x, y) in pieces:
        if table.room((x, y)) < INSIDE:
            figures = zip(
                ("x", "y", "left", "bottom", "right", "top"), (x, y, *table.edges), strict=True
            )
            why = Message(
                "At ({x}, {y}), {piece} is off the table. Keep 0.5 inside its edges: "
                "x from {left} to {right}, and y from {bottom} to {top}.",
                piece=piece,
                **{key: numeral(f"{figure:g}") for key, figure in figures},
            )
            raise InvalidPosition(why, (x, y))


def _check_whole(player: str, worm: Worm) -> None:
    for k, pair in enumerate(pairwise(worm), 1):
        if abs((apart := dist(*pair)) - 1) > TOLERANCE:
            raise InvalidPosition(
                f"{name(player)}'s worm has {'a gap' if apart > 1 else 'an overlap'}: segments "
                f"{k} and {k + 1} are {apart:.10g} apart, and must be exactly 1.",
                *pair,
            )


def _check_apart(one: Named, other: Named, least: float) -> None:
    if (apart := dist(one[1], other[1])) < least:
        why = Message(
            "Too close: {one} and {other} are {apart} apart, and must be at least {least}.",
            one=one[0],
            other=other[0],
            apart=numeral(_shown(apart, least)),
            least=numeral(f"{least:.2g}"),
        )
        raise InvalidPosition(why, one[1], other[1])


def _shown(apart: float, least: float) -> str:
    """Two decimals, unless those would hide that it falls short."""
    return f"{apart:.10g}" if least - apart < 0.01 else f"{round(apart, 2):g}"
