"""Bots that are written to beat ours."""

from dataclasses import replace

import wormup_widget as wu
from wormup_widget.analysis.solver.best_play import best_turn, whole_choice
from wormup_widget.analysis.solver.method import Method
from wormup_widget.analysis.solver.rounds import solve_round
from wormup_widget.bots.players.expert import expert_mix
from wormup_widget.engine.reach import winning_numbers

PATIENCE = 0.02  # the share of a clash that an exploiter counts as a standoff


def short_bid(position, me, rng):
    """The lowest number that wins; or else 7, if the rival's is resting; or else X, or 7."""
    legal = position.legal_bids(me)
    rivals_seven_rests = any(p != me and face == 7 for p, face in position.resting.items())
    wishes = [*winning_numbers(position, me), *[7] * rivals_seven_rests, "X", 7]
    return next(face for face in wishes if face in legal)


def biggest_lead(position, me, rng):
    def lead(swing):
        after = position.play(swing)
        return min(after.to_go(p) for p in after.players if p != me) - after.to_go(me)

    return max(position.legal_actions(), key=lead)


SHORT = wu.Bot(short_bid, pivot=biggest_lead, name="short")


def exploiter(slips, hasty=False):
    """It knows the expert's exact mix, makes its best reply, and will clash while it waits.

    `slips` is how fallible it takes the expert to be in later rounds. With `hasty`, it judges
    those rounds just as the expert does.
    """

    def method(position, me):
        return Method(slips, hasty=1 - position.players.index(me) if hasty else None)

    def bid(position, me, rng):
        (rival,) = set(position.players) - {me}
        theirs = {face: share for face, share in expert_mix(position, rival).items() if share}
        solved = solve_round(position, method(position, me))

        def worth(face):
            payoffs = {other: solved.after({me: face, rival: other}).chance(me) for other in theirs}
            if position.resting:
                return sum(share * payoffs[other] for other, share in theirs.items())
            clash = theirs.get(face, 0)
            decided = sum(s * payoffs[other] for other, s in theirs.items() if other != face)
            return (decided + clash * PATIENCE / 2) / (1 - clash * (1 - PATIENCE))

        return max(position.legal_bids(me), key=worth)

    def turn(position, me, rng):
        return best_turn(position, method(position, me)).turn

    def move(position, me, rng):
        return whole_choice(position, turn(position, me, rng), method(position, me)).actions

    return replace(wu.Bot(bid, take=turn, move=move, pivot=turn), name=f"exploiter {slips}")
