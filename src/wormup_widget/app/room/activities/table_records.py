"""A table's bids, read from its record. Playing its game again would take far longer."""

from collections.abc import Iterator

from ....analysis.answers.class_results import BiddingRound
from ....engine.actions import Bids
from ....engine.position import Position
from ....study.file.document import read_action
from ....study.node import Node
from ....study.tree import Study
from ..records import GameSummary, TableRecord, replay
from .activity import CastBid


def summarise(end: Node) -> GameSummary:
    reveals = (node.parent for node in end.line() if isinstance(node.action, Bids))
    return GameSummary(
        [dict(each.position.resting) for each in reveals if each], end.position.winner
    )


def table_bids(start: Position, number: int, record: TableRecord) -> Iterator[CastBid]:
    """A record with no summary is from before version 3, or has no moves."""
    summary = record.summary or summarise(replay(Study(start).root, record.moves))
    reveals = [each for each in map(read_action, record.moves) if isinstance(each, Bids)]
    rounds = zip(reveals, summary.resting, record.bidders, strict=True)
    for count, (bids, resting, bidders) in enumerate(rounds):
        round = BiddingRound(
            start.round + count + (start.phase != "bid"), start.rules, start.players, resting
        )
        for player in start.players:
            won = player == summary.winner if summary.winner else None
            yield CastBid(round, player, bids.faces[player], *bidders[player], number, won)
