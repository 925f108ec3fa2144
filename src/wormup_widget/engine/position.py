"""The table at one instant."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

from . import arcade, bidding, layout, pivoting, plain, referee
from .actions import Action, Pivot, Playable
from .courses import Course, read_course
from .errors import InvalidPosition
from .geometry import Line
from .pictured import Drawable
from .pieces import Effects, Obstacle, PowerUp, read_pieces
from .rules import Rules
from .shorthand import Record
from .table import Table, Worm, segments_to_go
from .validity import checked
from .values import ByColour, Face, read_colour
from .words import name, segments

Phase = Literal["bid", "take", "move", "pivot", "tick", "over"]
Points = Iterable[Sequence[float]]


@dataclasses.dataclass(frozen=True, kw_only=True, repr=False)
class Position(Drawable):
    """The table at one instant. Make one with `start` or `custom`; `play` returns the next.

    >>> from wormup_widget import Bids, Move
    >>> Position.start(2).play(Bids(blue=4, red=6), Move())
    <Position: round 1, Red to lay 6 segments; to go: Blue 29, Red 33>
    """

    players: tuple[str, ...]
    worms: Mapping[str, Worm]
    finish: Line
    table: Table
    rules: Rules
    resting: Mapping[str, Face]  # what may not be bid next
    bids: Mapping[str, Face] = ByColour()
    taken: int | None = None  # the number that X took after those bids
    round: int = 1
    phase: Phase = "bid"
    mover: str | None = None
    steps_left: int = 0
    just_reversed: bool = False
    winner: str | None = None
    obstacles: tuple[Obstacle, ...] = ()
    power_ups: tuple[PowerUp, ...] = ()
    effects: Mapping[str, Effects] = ByColour()
    run: Mapping[str, arcade.Runner] = ByColour()  # in the arcade; those who are out stay in it

    @classmethod
    def start(
        cls,
        players: int | Iterable[str] = 4,
        rules: Rules | None = None,
        *,
        course: str | Course | None = None,
        length: float | None = None,
        gate: float = 10,
        line: float = 6,
    ) -> Position:
        """A new game, for a number of players or for colours in seat order.

        `course` is a name from `COURSES`. `length` runs from the start to the finish (32 on a bare
        table), `gate` between the start posts, and `line` between the finish posts.
        """
        laid = Course("", (), (), 32) if course is None else read_course(course)
        length = laid.length if length is None else length
        table = layout.read_table(length, layout.read_gate(gate))
        worms = layout.at_the_start(layout.read_players(players), table)
        finish = layout.square_finish(table, line)
        return cls.custom(
            worms,
            finish,
            rules=rules,
            length=length,
            start_posts=table.start_posts,
            obstacles=laid.obstacles,
            power_ups=laid.power_ups,
        )

    @classmethod
    def custom(
        cls,
        worms: Mapping[str, Points] | None = None,
        finish: Points | None = None,
        resting: Mapping[str, int | str | None] | None = None,
        rules: Rules | None = None,
        *,
        to_go: Mapping[str, int] | None = None,
        length: float = 32,
        start_posts: Points = ((0, 5), (0, -5)),
        obstacles: Iterable[Obstacle] = (),
        power_ups: Iterable[PowerUp] = (),
    ) -> Position:
        """Any valid table, about to bid. Give the worms, head first, or just their `to_go`.

        >>> Position.custom(to_go={"blue": 5, "red": 4}, resting={"red": 4})
        <Position: round 1, to bid; to go: Blue 5, Red 4>
        """
        if (worms is None) == (to_go is None):
            raise InvalidPosition("Give either worms= or to_go=, and not both.")
        table, rules = layout.read_table(length, start_posts), layout.read_rules(rules)
        line = layout.square_finish(table, 6) if finish is None else layout.read_finish(finish)
        laid = layout.read_worms(layout.short_of(line, to_go, table) if worms is None else worms)
        players = tuple(laid)
        rests = layout.read_resting({} if resting is None else resting, players, rules)
        return checked(
            cls(
                players=players,
                worms=laid,
                finish=line,
                table=table,
                rules=rules,
                resting=rests,
                obstacles=read_pieces(obstacles, Obstacle, "obstacles"),
                power_ups=read_pieces(power_ups, PowerUp, "power_ups"),
            )
        )

    def replace(
        self,
        *,
        players: int | Iterable[str] | None = None,
        worms: Mapping[str, Points] | None = None,
        finish: Points | None = None,
        start_posts: Points | None = None,
        resting: Mapping[str, int | str | None] | None = None,
        rules: Rules | None = None,
        obstacles: Iterable[Obstacle] | None = None,
        power_ups: Iterable[PowerUp] | None = None,
    ) -> Position:
        """This position, changed by hand. Raises `InvalidPosition` if the result cannot be.

        `worms` moves or adds the worms that it names. `players` says who stays; a new player with
        no worm gets one behind the start. The turn goes on, unless the players or the rules
        change or the game was over: then the table is about to bid.

        >>> Position.start(2).replace(players=3, resting={"red": 4}).legal_bids("red")
        (5, 6, 7, 'X')
        """
        laid = {**self.worms, **(layout.read_worms(worms) if worms else {})}
        line = self.finish if finish is None else layout.read_finish(finish)
        posts = self.table.start_posts
        posts = posts if start_posts is None else layout.read_posts(start_posts, "start_posts")
        seated = tuple(laid) if players is None else layout.read_players(players)
        laid = {player: laid[player] for player in seated if player in laid}
        for player in seated:
            laid[player] = laid.get(player) or layout.free_lane(laid.values(), (*line, *posts))
        rules = self.rules if rules is None else layout.read_rules(rules)
        if resting is None:
            resting = {p: f for p, f in self.resting.items() if p in seated and f in rules.resting}

        fresh = Position.custom(
            {player: laid[player] for player in seated},
            line,
            resting,
            rules,
            length=self.table.length,
            start_posts=posts,
            obstacles=self.obstacles if obstacles is None else obstacles,
            power_ups=self.power_ups if power_ups is None else power_ups,
        )
        if self.phase == "over" or (seated, rules) != (self.players, self.rules):
            if self.run:
                return arcade.begin(fresh)
            return dataclasses.replace(fresh, round=self.round + (self.phase != "bid"))
        table = ("worms", "finish", "table", "resting", "obstacles", "power_ups")
        changed = dataclasses.replace(self, **{part: getattr(fresh, part) for part in table})
        return arcade.headed_as_laid(changed, self) if self.run else changed

    def arcade(self) -> Position:
        """This table as the start of an arcade run, which goes by `Tick`.

        >>> from wormup_widget import Tick
        >>> Position.start(1, course="garden").arcade().play(Tick(), Tick(blue=45))
        <Position: tick 3, to crawl; to go: Blue 41>
        """
        table = dataclasses.replace(self, **plain.TURN, bids=ByColour(), effects=ByColour())
        return checked(arcade.begin(table))

    def swung(self, hold: str, degrees: int) -> Position:
        """This position, with one finish post held and the other swung by hand."""
        swing = Pivot(hold, degrees)
        try:
            return self.replace(finish=pivoting.swung(self.finish, swing.hold, swing.degrees))
        except InvalidPosition as fault:
            why = pivoting.why_not_by_hand(self, swing.hold, swing.degrees)
            raise InvalidPosition(why or fault.message, *fault.spots) from None

    def to_dict(self) -> dict[str, Any]:
        """The position as plain data, exactly. This is how a study file holds one."""
        return plain.written(self)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Position:
        """The inverse of `to_dict`. Raises `InvalidPosition` for anything else."""
        return checked(cls(**plain.read_fields(data)))

    def play(self, *actions: Playable) -> Position:
        """The position after these actions. Raises `IllegalAction` if any is refused."""
        return Record(self).play(actions).position

    def legal_bids(self, player: str) -> tuple[Face, ...]:
        """The faces that a player may bid next."""
        return bidding.legal_bids(self, read_colour(player, ValueError, self.players))

    def legal_actions(self) -> tuple[Action, ...]:
        """Every legal `Take`, `Step`, `Reverse`, `Pivot` and `Pass`. Empty while bidding."""
        return referee.legal_actions(self)

    def to_go(self, player: str) -> int:
        """The segments that a player needs with nothing in the way: 0 for the winner."""
        player = read_colour(player, ValueError, self.players)
        return 0 if player == self.winner else segments_to_go(self.finish, self.worms[player][0])

    @property
    def beat(self) -> str:
        """What `round` counts."""
        return "tick" if self.run else "round"

    @property
    def turn(self) -> str:
        """The mover, for code that needs there to be one."""
        if self.mover is None:
            raise referee.out_of_phase(self)
        return self.mover

    def __repr__(self) -> str:
        who = name(self.mover or self.winner or "")
        doing = {
            "bid": "to bid",
            "take": f"{who} to take a number",
            "move": f"{who} to lay {segments(self.steps_left)}",
            "pivot": f"{who} to pivot",
            "tick": "to crawl",
            "over": f"{who} is home" if self.run and who else f"{who or 'nobody'} has won",
        }[self.phase]
        to_go = ", ".join(f"{name(player)} {self.to_go(player)}" for player in self.players)
        return f"<Position: {self.beat} {self.round}, {doing}; to go: {to_go}>"
