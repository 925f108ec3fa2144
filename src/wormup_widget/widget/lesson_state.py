"""What a lesson adds to a board's state. `js/src/state.ts` is its twin."""

from html import escape
from itertools import groupby
from typing import Any

from ..engine.values import COLOURS
from ..lessons.lesson import Lesson
from ..lessons.questions import Question, label
from ..study.node import Node
from ..views.markdown import note_html
from .offers import Offer, pause
from .seats import face_up
from .state import state
from .tutor import Tutor, Verdict

_HEADINGS = {
    "right": "That's it!",
    "wrong": "Not this time.",
    "shown": "That is how it goes.",
    "fault": "This task has a fault, for its author to mend.",
}


def chapters(lesson: Lesson) -> list[dict[str, Any]]:
    runs = groupby(enumerate(lesson.tasks), lambda pair: pair[1].chapter)
    return [
        {
            "title": title,
            "tasks": [
                {"number": k, "name": task.name, "solved": lesson.score(k).solved}
                for k, task in run
            ],
        }
        for title, run in runs
    ]


def lesson_state(game: Tutor, shown: Node, reply: dict[str, Any]) -> dict[str, Any]:
    task, position, made = game.task, game.position, state(game, shown, reply)
    seats = [
        seat
        | {"bot": None, "you": seat["colour"] in task.you}
        | ({"note": "bids in secret"} if seat["note"].endswith(" bot") else {})
        for seat in made["seats"]
    ]
    if game.question and not game.node.parent and (bids := game.question.bids):
        seats = face_up(seats, bids.faces)
    if game.verdict and position.phase == "bid" and position.bids:
        # The dice stay as they fell, since no next round is coming.
        seats = face_up(seats, position.bids, clashes=True)
        for seat in seats if task.rule == "rest" else ():
            if seat["colour"] in position.resting:
                seat["note"] = f"{seat['face']} must rest"
    more = "Another hint" if game.hints else "Hint"
    return made | {
        "mode": "lesson",
        "turn": f"{game.serial} {made['turn']} {game.watching}",
        "seats": seats,
        "said": made["said"] if game.node.parent else {"text": "", "rule": ""},
        "offer": _offer(game, made["offer"]),
        "undo": made["undo"] and game.person is not None,
        "lesson": {
            "number": game.number,
            "listing": game.listing,
            "html": note_html(task.text)
            + (f"<p><b>{escape(task.ask)}</b></p>" if task.ask else ""),
            "hint": note_html(task.hints[game.hints - 1]) if game.hints else "",
            "help": more if game.hints < len(task.hints) else "Show me" * game.may_be_shown,
            "fault": game.lesson.progress.fault,
        },
    }


def _offer(game: Tutor, usual: Offer) -> Offer:
    plain = {"colour": None, "hint": "", "rule": ""}
    if game.verdict:
        return plain | _verdict(game, game.verdict)
    if game.watching:
        return plain | {"kind": "bot", "text": "Watch…", "pause": pause(game), "alone": False}
    if game.question:
        return plain | _question(game, game.question)
    if usual["kind"] == "bot":
        return usual | {"hint": "", "alone": False}
    # Where a task opens on a move, steering is its point.
    steer = game.task.start.mover in game.task.you and not game.node.reveals
    hint = {"bid": "Click a face, or type it."}.get(usual["rule"], usual["hint"])
    return usual | {"hint": hint, "steer": steer}


def _verdict(game: Tutor, verdict: Verdict) -> Offer:
    told = f"<p>{escape(verdict.told)}</p> " if verdict.told else ""
    return {
        "kind": "verdict",
        "tone": verdict.tone,
        "text": _HEADINGS[verdict.tone],
        "html": told + note_html(verdict.words),
        "rule": game.task.rule,
        "winner": game.position.winner,
    }


def _question(game: Tutor, question: Question) -> Offer:
    labels = [label(choice) for choice in question.choices]
    initials = [text[:1].upper() for text in labels]
    # H asks for a hint.
    by_initial = len({*initials, "H", ""}) == len(labels) + 2
    return {
        "kind": "ask",
        "text": "What do you say?",
        "hint": "Pick all that are right, and then Check." if question.several else "Pick one.",
        "several": question.several,
        "choices": [
            {
                "label": labels[k],
                "key": initials[k] if by_initial else str(k + 1),
                "colour": choice if choice in COLOURS else None,
                "picked": k in game.picked,
            }
            for k, choice in enumerate(question.choices)
        ],
    }
