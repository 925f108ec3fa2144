"""The chances after every swing of the finish line, estimated all at once.

Solving each landing would take too long to follow a hand. So the quick model plays what is left of
the round, and the network values the table that it leads to. A few landings are solved in full, and
correct the estimates beside them.
"""

from dataclasses import dataclass

from ...engine.actions import Pass, Pivot
from ...engine.pivoting import POSTS, legal_swings, to_go_after
from ...engine.position import Position
from .choices import candidate_turns, play_one
from .method import GOOD_PLAY, Method

COARSE_STEP = 5  # degrees between the swings that are valued, where each has choices still to come
NEAR, ALIKE = 20, 0.05  # the degrees and the chance within which a solved landing corrects another

Chances = tuple[float, ...]
"""Each player's chance, in seat order."""


@dataclass(frozen=True, eq=False)
class Landings:
    """The chances by the post that is held, and then by each legal swing from 0 to 359 degrees.

    At a pivot, `weighed` has the swings that were solved in full.
    """

    position: Position
    chances: dict[str, dict[int, Chances]]
    weighed: dict[str, list[int]]

    def best(self, hold: str, player: str) -> int:
        """The swing about this post that suits a player most. With 0, the line is best left."""
        seat, chances = self.position.players.index(player), self.chances[hold]
        swings = self.weighed.get(hold) or sorted(chances, key=lambda d: min(d, 360 - d))
        return max(swings, key=lambda degrees: round(chances[degrees][seat], 4))


def estimate_landings(
    position: Position, method: Method = GOOD_PLAY, *, thorough: bool = True
) -> Landings:
    """If it is `thorough`, it solves every swing that advice lists at a pivot, or else a few."""
    from .best_play import best_turn, every_turn, forecast_of  # NumPy is slow to import

    if position.winner or position.run:
        return Landings(position, {hold: {} for hold in POSTS}, {})
    is_pivot = position.phase == "pivot"
    left = play_one(position, Pass()).position if is_pivot else position
    turns = {}
    if is_pivot:
        turns = every_turn(position, method) if thorough else dict([best_turn(position, method)])
    chances, weighed = {}, {}
    for hold in POSTS:
        forecasts = {0: forecast_of(left, method)} | {
            turn.degrees % 360: forecast
            for turn, forecast in turns.items()
            if isinstance(turn, Pivot) and turn.hold == hold
        }
        if thorough and not is_pivot and is_near_the_end(position):
            forecasts |= {
                d: forecast_of(position.swung(hold, d), method)
                for d in legal_swings(position, hold)
                if min(d, 360 - d) % (2 * NEAR) == 0
            }
        solved = {degrees: tuple(each.chances.values()) for degrees, each in forecasts.items()}
        chances[hold] = _corrected(_estimates(position, left, hold, method), solved)
        weighed[hold] = list(solved) if is_pivot and (thorough or len(solved) > 1) else []
    return Landings(position, chances, weighed)


def is_near_the_end(position: Position) -> bool:
    """Whether a worm is within two moves of the line. Further out, the estimates hold up alone."""
    return min(map(position.to_go, position.players)) <= 2 * position.rules.numbers[-1]


def _corrected(estimates: dict[int, Chances], solved: dict[int, Chances]) -> dict[int, Chances]:
    """Where the quick model misjudges one landing, it misjudges those that look the same to it."""

    def corrected(degrees: int, guess: Chances) -> Chances:
        apart = {each: abs((each - degrees + 180) % 360 - 180) for each in solved}
        for each in sorted(solved, key=apart.__getitem__):
            offsets = [mine - theirs for mine, theirs in zip(guess, estimates[each], strict=True)]
            if apart[each] <= NEAR and max(map(abs, offsets)) <= ALIKE:
                shares = [max(0, sum(parts)) for parts in zip(solved[each], offsets, strict=True)]
                return tuple(share / sum(shares) for share in shares)
        return guess

    return {degrees: corrected(degrees, guess) for degrees, guess in estimates.items()}


def _estimates(position: Position, left: Position, hold: str, method: Method) -> dict[int, Chances]:
    """`left` is the position that follows if the line is left where it is."""
    import numpy as np

    from .arrays import payoffs_of
    from .model.turn_lists import turns_left
    from .valuers import NetworkValuer, swung_tables

    legal = [0, *legal_swings(position, hold)]
    step = 1 if position.phase in ("bid", "pivot") else COARSE_STEP
    valued = [d for d in legal if d % step == 0 or not {d - 1, d + 1} <= {*legal}]
    swings, each = [Pivot(hold, d) for d in valued], np.zeros(len(valued), np.intp)
    takes = candidate_turns(left) if left.phase == "take" else ()
    valuer, tables = NetworkValuer(method.slips), swung_tables(left, swings)
    by_number = payoffs_of(
        np.array(
            [
                valuer.finish(tables, position.rules, turns_left([start]).rows(each))
                for start in [left.play(take) for take in takes] or [left]
            ]
        )
    )
    seat = position.players.index(position.mover or position.players[0])
    payoffs = by_number[by_number[..., seat].argmax(0), np.arange(len(valued))]
    nearest = abs(np.subtract.outer(legal, valued)).argmin(1)
    chances = dict(zip(legal, map(tuple, payoffs[nearest].tolist()), strict=True))
    if position.phase == "pivot" and position.rules.swing_wins:
        won = tuple(float(player == position.turn) for player in position.players)
        chances |= {
            d: won for d in legal if d and not to_go_after(position, hold, d)[position.turn]
        }
    return chances
