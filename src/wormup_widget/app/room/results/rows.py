"""What a class has done, as rows for pandas and as CSV."""

from collections.abc import Iterator
from typing import Any, Literal

from ....analysis.answers.class_results import StudentBid
from ....lessons.gradebook.columns import CLASS_COLUMNS, Row, grade_rows
from ....lessons.gradebook.spreadsheet import to_csv
from ..activities.activity import Activity, CastBid
from ..activities.coursework import Coursework
from ..agenda import Agenda

_BID = ["activity", "game", "table", "round", "student", "player", "bid", "resting", "by", "won"]
BID_COLUMNS = [*_BID, "class", "date"]
WORK_COLUMNS = [*CLASS_COLUMNS, "game", "class", "date"]


def bid_rows(agenda: Agenda) -> list[Row]:
    students = agenda.room.roster.everyone
    return [
        {
            "activity": activity.kind,
            "game": bid.game or activity.number,
            "table": bid.table,
            "round": bid.round.number,
            "student": students[bid.student].name if bid.student else None,
            "player": bid.player,
            "bid": bid.face,
            "resting": bid.round.resting.get(bid.player),
            "by": bid.by,
            "won": bid.won,
            "class": agenda.room.name,
            "date": (bid.date or activity.date).isoformat(),
        }
        for activity, bid in _bids(agenda)
    ]


def result_rows(agenda: Agenda) -> list[Row]:
    room, rows = agenda.room, []
    for activity in agenda.activities.values():
        if isinstance(activity, Coursework):
            gradebook = activity.gradebook(activity.workers())
            where = {"game": activity.number, "class": room.name, "date": activity.date.isoformat()}
            rows += [row | where for row in grade_rows([gradebook], CLASS_COLUMNS)]
    return rows


def own_bids(agenda: Agenda) -> list[StudentBid]:
    """The bids and votes that students made themselves, in games."""
    return [
        (bid.round, bid.player, bid.face)
        for activity, bid in _bids(agenda)
        if bid.by == "student" and activity.kind != "ask"
    ]


def csv_file(what: Literal["bids", "results"], classes: list[Agenda]) -> bytes:
    columns, rows_of = (BID_COLUMNS, bid_rows) if what == "bids" else (WORK_COLUMNS, result_rows)
    return to_csv(columns, (row for agenda in classes for row in rows_of(agenda)))


def _bids(agenda: Agenda) -> Iterator[tuple[Activity[Any], CastBid]]:
    for activity in agenda.activities.values():
        for bid in activity.bids():
            if bid.student is None or agenda.room.roster.everyone[bid.student].counts:
                yield activity, bid
