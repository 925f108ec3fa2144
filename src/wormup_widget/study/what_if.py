"""A what-if: one round's bids changed, and the rest of a line played again on top of them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from ..engine.actions import Action, Bids, Move, Pass, Pivot, SetUp, Take
from ..engine.errors import IllegalAction
from ..engine.position import Position
from ..engine.reach import best_number
from ..engine.shorthand import Record
from ..text import Message, Paragraph, Player, Text
from .node import Node


class Outcome(NamedTuple):
    """Where the replay stopped, and why."""

    node: Node
    why: Text


def reveal_of(line: Sequence[Node], round: int) -> Node:
    reveals = {n.parent.position.round: n for n in line if n.parent and isinstance(n.action, Bids)}
    if round not in reveals:
        have = f"Its rounds go from {min(reveals)} to {max(reveals)}." if reveals else "Play first."
        raise ValueError(f"This line has no bids for round {round!r}. {have}")
    return reveals[round]


def what_if(line: Sequence[Node], reveal: Node, faces: Mapping[str, int | str]) -> Outcome:
    """Grow the branch. Choices are repeated where they still can be, and moves otherwise routed."""
    fork = line[reveal.depth - 1]
    record, changed = Record(fork.position), dict(Bids(faces).faces)
    why: Text = ""
    for _, group in groupby(line[reveal.depth :], key=lambda node: node.reveals):
        first, *rest = group
        round = record.position.round
        if not isinstance(first.action, Bids):
            break
        try:
            record.play([Bids({**first.action.faces, **changed})])
        except IllegalAction as refusal:
            if changed:
                raise
            stops = Message(
                "The replay stops at round {round}, where a bid is no longer legal.", round=round
            )
            why = Paragraph(stops, refusal.message)
            break
        changed = {}
        set_up = next((k for k, node in enumerate(rest) if isinstance(node.action, SetUp)), None)
        played = [first, *rest[:set_up]]
        _play_out(record, played)
        if record.position.winner:
            why = Message(
                "{player} would now win in round {round}.",
                player=Player(record.position.winner),
                round=round,
            )
        elif set_up is not None:
            why = Message(
                "The replay stops in round {round}, where the table was next set up by hand.",
                round=round,
            )
        if why:
            break
    why = why or Message(
        "The replay stops in round {round}, as far as the game had got.",
        round=record.position.round,
    )
    return Outcome(fork.grow(record.played), why)


def _play_out(record: Record, played: list[Node]) -> None:
    """Finish a round as it was played. One that was left unfinished gets just as many moments."""
    chosen: dict[tuple[str, str | None], tuple[Position, list[Action]]] = {}
    for node in played[1:]:
        if node.parent and node.action:
            before = node.parent.position
            chosen.setdefault((before.phase, before.mover), (before, []))[1].append(node.action)
    finished = played[-1].position.phase in ("bid", "over")
    moments = 0
    while record.position.mover and (finished or moments < len(chosen)):
        moments += 1
        now, mover = record.position, record.position.turn
        before, actions = chosen.get((now.phase, mover), (now, []))
        if now.phase == "take":
            again = actions and actions[0] in now.legal_actions()
            record.play([actions[0] if again else Take(best_number(now))])
        elif now.phase == "pivot":
            try:
                record.play([actions[0] if actions and isinstance(actions[0], Pivot) else Pass()])
            except IllegalAction:
                record.play([Pass()])
        else:
            # The old path only means something to the same worm, making for the same line.
            if (before.worms[mover], before.finish) == (now.worms[mover], now.finish):
                with suppress(IllegalAction):
                    record.play(action for action in actions if record.moving(mover))
            cut_short = played[-1].mid_move and moments == len(chosen)
            if record.moving(mover) and not cut_short:
                record.play([Move()])
