"""A study as plain data, and back. docs/format.md describes it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import astuple
from typing import Any, Literal

import msgspec

from ..engine.actions import Action, Bids, Pass, Pivot, Reverse, SetUp, Step, Take, Tick
from ..engine.position import Position
from ..engine.referee import apply
from ..engine.values import read_text
from .errors import StudyFileError
from .marks import Arrow, Label, Ring
from .node import Node
from .notes import BLANK, Marks, Notes, Written, read_marks
from .tree import Study

FORMAT, VERSION = "wormup-study", 1

_ACTIONS: dict[str, Callable[..., Action]] = {
    "bids": Bids,
    "take": Take,
    "step": Step,
    "reverse": Reverse,
    "pivot": Pivot,
    "pass": Pass,
    "tick": Tick,
    "setup": lambda data: SetUp(Position.from_dict(data)),
}
_MARKS: dict[str, Callable[..., object]] = {"arrow": Arrow, "ring": Ring, "label": Label}


class _Given(msgspec.Struct, forbid_unknown_fields=True):
    note: list[str] | None = None
    marks: list[list[list[Any]]] | None = None
    name: list[str] | None = None


class _Entry(msgspec.Struct, forbid_unknown_fields=True):
    id: int | None = None
    after: int | None = None
    play: list[Any] | None = None
    note: str = ""
    marks: list[list[Any]] = []
    name: str = ""
    given: _Given | None = None
    replaced: str = ""


class _Document(msgspec.Struct, forbid_unknown_fields=True):
    format: str
    version: Literal[1]
    title: str
    seed: int
    start: dict[str, Any]
    nodes: list[_Entry]


def to_document(study: Study) -> dict[str, Any]:
    entries: list[dict[str, Any]] = []
    forks: dict[Node, int] = {}
    with study.lock:
        for node in study.root.walk():
            entry: dict[str, Any] = {}
            if len(node.children) > 1:
                entry["id"] = forks[node] = len(forks) + 1
            if node.parent and node.parent.children[0] is not node:
                entry["after"] = forks[node.parent]
            if node.action:
                entry["play"] = _action_data(node.action)
            entries.append(entry if node.notes is BLANK else entry | _notes_data(node.notes))
        head = {"format": FORMAT, "version": VERSION, "title": study.title, "seed": study.seed}
        return {**head, "start": study.root.position.to_dict(), "nodes": entries}


def from_document(data: object) -> Study:
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise StudyFileError(f'It is not a study: it has no "format": "{FORMAT}" at its top.')
    if isinstance(version := data.get("version"), int) and version > VERSION:
        raise StudyFileError(
            f'Its "version" is {version}, and this release reads up to {VERSION}. '
            "Upgrade wormup-widget to open it."
        )
    try:
        document = msgspec.convert(data, _Document)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise StudyFileError(f"It is not laid out as a study. {error}") from None
    with _at("start"):
        study = Study(Position.from_dict(document.start), document.title, seed=document.seed)

    node, forks = study.root, dict[int, Node]()
    for k, entry in enumerate(document.nodes):
        with _at(f"nodes[{k}]"):
            if k == 0 and (entry.play or entry.after is not None):
                raise ValueError("The first node is the start, and cannot be played.")
            if k > 0:
                node = _played(entry, node, forks)
            if entry.id is not None and forks.setdefault(entry.id, node) is not node:
                raise ValueError(f"The id {entry.id} is used twice.")
            if entry.note or entry.marks or entry.name or entry.given or entry.replaced:
                node.set_notes(_read_notes(entry, node.position))
    return study


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise StudyFileError(f"At {place}: {error}") from None


def _played(entry: _Entry, previous: Node, forks: dict[int, Node]) -> Node:
    if entry.after is not None and entry.after not in forks:
        raise ValueError(f"No earlier node has the id {entry.after}.")
    parent = previous if entry.after is None else forks[entry.after]
    action: Action = _made(_ACTIONS, entry.play, "an action")
    if parent.child(action):
        raise ValueError(f"{action!r} is played twice from one node.")
    try:
        return parent.sprout(action, apply(parent.position, action))
    except ValueError as refusal:
        where = f"in round {parent.position.round}"
        raise ValueError(f"{action!r} is illegal {where}. {refusal}") from None


def _made(kinds: dict[str, Callable[..., Any]], words: list[Any] | None, what: str) -> Any:
    try:
        kind, *arguments = words or [None]
        return kinds[kind](*arguments)
    except (KeyError, TypeError):
        raise ValueError(f"{words!r:.80} is not {what}.") from None


def _action_data(action: Action) -> list[Any]:
    match action:
        case Bids():
            return ["bids", dict(action.faces)]
        case Tick():
            return ["tick", dict(action.headings)]
        case SetUp():
            return ["setup", action.position.to_dict()]
    return [type(action).__name__.lower(), *vars(action).values()]


def _marks_data(marks: Marks) -> list[list[Any]]:
    return [[type(mark).__name__.lower(), *astuple(mark)] for mark in marks]


def _notes_data(notes: Notes) -> dict[str, Any]:
    values: dict[str, Any] = {"note": notes.text.value, "marks": _marks_data(notes.marks.value)}
    values["name"] = notes.name.value
    given: dict[str, Any] = {
        "note": [*notes.text.given],
        "marks": [*map(_marks_data, notes.marks.given)],
    }
    given["name"] = [*notes.name.given]
    # Nearly always Python gave just what is there, so only the exceptions are written.
    odd = {key: given[key] for key, value in values.items() if given[key] != _usual(value)}
    values |= {"given": odd, "replaced": notes.replaced}
    return {key: value for key, value in values.items() if value}


def _usual(value: Any) -> list[Any]:
    return [value] if value else []


def _read_notes(entry: _Entry, position: Position) -> Notes:
    def written(read: Callable[[Any], Any], value: Any, given: list[Any] | None) -> Written[Any]:
        return Written(read(value), tuple(map(read, _usual(value) if given is None else given)))

    def text(value: str) -> str:
        return read_text(value, "A note", ValueError)

    def marks(value: list[list[Any]]) -> Marks:
        return read_marks([_made(_MARKS, words, "a mark") for words in value], position)

    given = entry.given or _Given()
    return Notes(
        written(text, entry.note, given.note),
        written(marks, entry.marks, given.marks),
        written(text, entry.name, given.name),
        text(entry.replaced),
    )
