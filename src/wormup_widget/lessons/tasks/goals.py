"""The goals that need no Python: to win, survive, lead, reach a ring, or choose soundly."""

import math
from dataclasses import dataclass, replace
from typing import Literal, get_args

from ...analysis.solver.judging import judge_bid, judge_turn
from ...analysis.solver.method import GOOD_PLAY
from ...engine.actions import Pass, Pivot, Take
from ...engine.bidding import end_move
from ...engine.pivoting import swung
from ...engine.position import Position
from ...engine.values import ByColour
from ...engine.words import listing
from ...study.marks import Ring, locate

NamedGoal = Literal["win", "survive", "lead", "sound"]

RING_REACH = 1.4  # segments from a ring's middle, at which a head still touches it


@dataclass(frozen=True)
class PlainGoal:
    """A goal for the worms that are `you`, as a function of the position where a try ends."""

    goal: NamedGoal | Ring
    start: Position
    you: tuple[str, ...]

    def __post_init__(self) -> None:
        if not (isinstance(self.goal, Ring) or self.goal in get_args(NamedGoal)):
            known = listing([*map(repr, get_args(NamedGoal)), "a Ring", "a function"], "or")
            raise ValueError(f"goal must be {known} of the position, not {self.goal!r}.")
        if self.goal == "sound" and self.start.mover not in (None, *self.you):
            raise ValueError("A sound choice is asked for where it is the learner's turn.")

    def __call__(self, end: Position) -> bool:
        start, you = self.start, self.you
        if isinstance(self.goal, Ring):
            centre = locate(self.goal.at, start)
            return any(math.dist(end.worms[me][0], centre) <= RING_REACH for me in you)
        if self.goal == "sound":
            return end != start and self._chose_soundly(end)
        if end.winner or self.goal == "win":
            return end.winner in you
        if self.goal == "survive":
            return end.round > start.round
        rivals = [end.to_go(player) for player in end.players if player not in you]
        return min(map(end.to_go, you)) < min(rivals, default=math.inf)

    def _chose_soundly(self, end: Position) -> bool:
        """A goal sees only the end of the round, so the learner's choice is read back from that."""
        start = self.start
        if start.phase == "bid":
            judged = (judge_bid(start, me, end.bids[me], GOOD_PLAY) for me in self.you)
            return not any(each.is_mistake for each in judged)
        me = start.turn
        if end.winner == me and start.phase != "take":
            return True
        if start.phase == "take":
            result = start.play(Take(end.taken or 0))
        elif start.phase == "move":
            result = end_move(replace(start, worms=ByColour({**start.worms, me: end.worms[me]})))
        else:
            swings = (each for each in start.legal_actions() if isinstance(each, Pivot))
            made = (s for s in swings if swung(start.finish, s.hold, s.degrees) == end.finish)
            result = start.play(next(made, Pass()))
        return not judge_turn(start, result, GOOD_PLAY).is_mistake


@dataclass(frozen=True)
class PlainAnswer:
    """An answer that is the same on any table."""

    answer: object

    def __call__(self, position: Position) -> object:
        return self.answer
