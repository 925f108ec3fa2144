"""What a class has done, as rows for pandas and as CSV."""

import csv
import io
from collections.abc import Iterator
from typing import Any

from ...analysis.answers.class_results import StudentBid
from ..lesson.grid import try_in_words
from .activities.activity import Activity, CastBid
from .agenda import Agenda
from .records import Student
from .roster import Roster

Row = dict[str, Any]

_SCORE = "solved", "tries", "hints", "shown", "seconds", "wrong_tries", "when"
COLUMNS = {
    "bids": [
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
    ],
    "results": ["activity", "student", "lesson", "task", "chapter", "title", "id", *_SCORE],
}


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


def result_rows(agenda: Agenda) -> list[Row]:
    return [
        {"activity": activity.kind, "student": student.name} | row
        for activity in agenda.activities.values()
        for student, row in activity.results()
        if _counts(student)
    ]


def own_bids(agenda: Agenda, roster: Roster) -> list[StudentBid]:
    """The bids and votes that students made themselves, in games."""
    return [
        (bid.position, bid.player, bid.face)
        for activity, bid in _bids(agenda, roster)
        if bid.by == "student" and activity.kind != "ask"
    ]


def to_csv(columns: list[str], rows: list[Row]) -> bytes:
    """With a byte order mark, without which Excel garbles any name that is not in ASCII."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerows([columns, *([_as_text(row[column]) for column in columns] for row in rows)])
    return text.getvalue().encode("utf-8-sig")


def _as_text(value: object) -> object:
    if isinstance(value, list):
        value = "\n".join(str(try_in_words(made)) for made in value)
    # A spreadsheet would run a cell that begins with one of these as a formula.
    risky = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if risky else value


def _bids(agenda: Agenda, roster: Roster) -> Iterator[tuple[Activity[Any], CastBid]]:
    for activity in agenda.activities.values():
        for bid in activity.bids():
            if bid.student is None or _counts(roster.everyone[bid.student]):
                yield activity, bid


def _counts(student: Student) -> bool:
    """Pretend students who have been sent away leave nothing behind."""
    return bool(student.token) or not student.pretend
