"""What a class has done, as rows for pandas and as CSV."""

from collections.abc import Iterator
from typing import Any, Literal

from ...analysis.answers.class_results import StudentBid
from ...lessons.gradebook.columns import CLASS_COLUMNS, Row, grade_rows
from ...lessons.gradebook.spreadsheet import to_csv
from .activities.activity import Activity, CastBid
from .activities.coursework import Coursework
from .agenda import Agenda
from .records import Student
from .roster import Roster

BID_COLUMNS = [
    "activity",
    "game",
    "table",
    "round",
    "student",
    "player",
    "bid",
    "resting",
    "by",
    "won",
]


def bid_rows(agenda: Agenda, roster: Roster) -> list[Row]:
    return [
        {
            "activity": activity.kind,
            "game": activity.number,
            "table": bid.table,
            "round": bid.position.round,
            "student": roster.everyone[bid.student].name if bid.student else None,
            "player": bid.player,
            "bid": bid.face,
            "resting": bid.position.resting.get(bid.player),
            "by": bid.by,
            "won": bid.won,
        }
        for activity, bid in _bids(agenda, roster)
    ]


def result_rows(agenda: Agenda, roster: Roster) -> list[Row]:
    gradebooks = []
    for activity in agenda.activities.values():
        if isinstance(activity, Coursework):
            students = [roster.everyone[number] for number in sorted(activity.works)]
            gradebooks.append(activity.gradebook(filter(_counts, students)))
    return grade_rows(gradebooks, CLASS_COLUMNS)


def own_bids(agenda: Agenda, roster: Roster) -> list[StudentBid]:
    """The bids and votes that students made themselves, in games."""
    return [
        (bid.position, bid.player, bid.face)
        for activity, bid in _bids(agenda, roster)
        if bid.by == "student" and activity.kind != "ask"
    ]


def csv_file(what: Literal["bids", "results"], agenda: Agenda, roster: Roster) -> bytes:
    if what == "bids":
        return to_csv(BID_COLUMNS, bid_rows(agenda, roster))
    return to_csv(CLASS_COLUMNS, result_rows(agenda, roster))


def _bids(agenda: Agenda, roster: Roster) -> Iterator[tuple[Activity[Any], CastBid]]:
    for activity in agenda.activities.values():
        for bid in activity.bids():
            if bid.student is None or _counts(roster.everyone[bid.student]):
                yield activity, bid


def _counts(student: Student) -> bool:
    """Pretend students who have been sent away leave nothing behind."""
    return bool(student.token) or not student.pretend
