"""A table being set up by hand. It may be impossible for a while, on the way to one that is not."""

from __future__ import annotations

import math
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

from ....engine import layout
from ....engine.errors import InvalidPosition
from ....engine.geometry import Point, bearing
from ....engine.pieces import Obstacle, PowerUp
from ....engine.position import Position
from ....engine.rules import Rules
from ....engine.values import ByColour, Face, read_colour
from ....engine.wayfinding import key_for, shut_out
from ....engine.words import names
from ....text import Message, Text
from ...protocol.intents import Part
from . import course_pieces
from .course_pieces import Piece


@dataclass(frozen=True)
class Draft:
    """A position being changed. `table` has the pieces where the hand left them, unchecked."""

    base: Position
    table: Position

    def built(self) -> Position:
        table = self.table
        return self.base.replace(
            players=table.players,
            worms=table.worms,
            finish=table.finish,
            start_posts=table.table.start_posts,
            resting=table.resting,
            rules=table.rules,
            obstacles=table.obstacles,
            power_ups=table.power_ups,
        )

    @cached_property
    def outcome(self) -> Position | InvalidPosition:
        """The position that this would be, or why it cannot. Several panels ask at each paint."""
        try:
            return self.built()
        except InvalidPosition as fault:
            return fault

    @property
    def fault(self) -> InvalidPosition | None:
        return self.outcome if isinstance(self.outcome, InvalidPosition) else None

    @property
    def warning(self) -> Text:
        """Of a table that can be kept, but cannot be finished."""
        position = self.outcome
        if not isinstance(position, Position) or not (stuck := shut_out(position)):
            return ""
        who = names(stuck)
        if all(key_for(position, player) for player in stuck):
            return Message("Warning: no way to the finish for {who}, without a power-up.", who=who)
        return Message("Warning: no way to the finish for {who}.", who=who)

    @property
    def pieces(self) -> list[Piece]:
        """The page counts them in this order."""
        return [*self.table.obstacles, *self.table.power_ups]

    def with_piece(self, kind: str) -> Draft:
        return self._with_pieces([*self.pieces, course_pieces.new(kind, self.table)])

    def with_piece_moved(self, which: int, part: Part, slide: Point) -> Draft:
        return self._with_one(which, course_pieces.moved(self._piece(which), part, slide))

    def with_piece_grown(self, which: int, more: float) -> Draft:
        return self._with_one(which, course_pieces.grown(self._piece(which), more))

    def without_piece(self, which: int) -> Draft:
        self._piece(which)
        return self._with_pieces([piece for k, piece in enumerate(self.pieces) if k != which])

    def slid(self, player: str, by: Point) -> Draft:
        colour, (dx, dy) = self._player(player), by
        return self._with_worm(colour, [(x + dx, y + dy) for x, y in self.table.worms[colour]])

    def bent(self, player: str, points: list[Point]) -> Draft:
        """The page's points are rounded, so only their directions are kept."""
        colour = self._player(player)
        drawn = layout.read_worms({colour: points})[colour]
        worm = [drawn[0]]
        for point in drawn[1:]:
            (x, y), angle = worm[-1], math.radians(bearing(worm[-1], point))
            worm.append((x + math.cos(angle), y + math.sin(angle)))
        return self._with_worm(colour, worm)

    def with_post(self, which: int, at: Point) -> Draft:
        """Posts 0 and 1 are A and B, and 2 and 3 are the start posts."""
        posts = [*self.table.finish, *self.table.table.start_posts]
        posts[which] = at
        a, b, upper, lower = posts
        return self._with(
            finish=(a, b), table=replace(self.table.table, start_posts=(upper, lower))
        )

    def toggled(self, colour: str) -> Draft:
        """Add a player, or remove one. The last one stays."""
        table = self.table
        worms = dict(table.worms)
        if colour not in worms:
            posts = (*table.finish, *table.table.start_posts)
            worms[colour] = layout.free_lane(worms.values(), posts)
        elif len(worms) > 1:
            del worms[colour]
        resting = ByColour({p: face for p, face in table.resting.items() if p in worms})
        return self._with(players=tuple(worms), worms=ByColour(worms), resting=resting)

    def with_resting(self, player: str, face: Face | None) -> Draft:
        colour = self._player(player)
        resting = {p: f for p, f in self.table.resting.items() if p != colour}
        if face is not None:
            resting[colour] = face
        return self._with(resting=ByColour(resting))

    def with_rules(self, changes: dict[str, Any]) -> Draft:
        old = self.table.rules
        options = asdict(old) | changes
        if "resting" not in changes:
            kept = [face for face in old.resting if face in (*options["numbers"], "X")]
            options["resting"] = None if old.resting == old.faces else kept
        try:
            rules = Rules(**options)
        except ValueError as refusal:
            raise InvalidPosition(*refusal.args) from None
        resting = ByColour({p: f for p, f in self.table.resting.items() if f in rules.resting})
        return self._with(rules=rules, resting=resting)

    def _piece(self, which: int) -> Piece:
        if which not in range(len(self.pieces)):
            raise InvalidPosition(Message("That piece is no longer on the table."))
        return self.pieces[which]

    def _with_one(self, which: int, new: Piece) -> Draft:
        return self._with_pieces([new if k == which else old for k, old in enumerate(self.pieces)])

    def _with_pieces(self, pieces: list[Piece]) -> Draft:
        return self._with(
            obstacles=tuple(piece for piece in pieces if isinstance(piece, Obstacle)),
            power_ups=tuple(piece for piece in pieces if isinstance(piece, PowerUp)),
        )

    def _player(self, player: str) -> str:
        return read_colour(player, InvalidPosition, self.table.players)

    def _with_worm(self, colour: str, worm: list[Point]) -> Draft:
        return self._with(worms=ByColour({**self.table.worms, colour: tuple(worm)}))

    def _with(self, **changes: Any) -> Draft:
        return Draft(self.base, replace(self.table, **changes))
