"""A study as plain data, and back. docs/file-formats.md describes it.

Reading replays it through today's engine, so a corrected rule needs a migration.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import astuple
from typing import Any, Literal

import msgspec

from ...engine.actions import Action, Bids, Pass, Pivot, Reverse, SetUp, Step, Take, Tick
from ...engine.position import Position
from ...engine.referee import apply
from ...engine.values import Colour, read_text
from ...storage.fingerprint import Fingerprint, fingerprint
from ..errors import StudyFileError
from ..marks import Arrow, Label, Ring
from ..node import Node
from ..notes import BLANK, Marks, Notes, Remark, TrackedValue, read_marks
from ..places import Bookmark, ClassGame, ResumePoint
from ..task_cards import Cards
from ..tree import Study

FORMAT, VERSION = "wormup-study", 3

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


class _Hash(msgspec.Struct, forbid_unknown_fields=True):
    """The fingerprint that a file holds in place of a value that Python once gave."""

    hash: str


class _SavedFromPython(msgspec.Struct, forbid_unknown_fields=True):
    """The notes, marks, names and remarks that Python has given a node, as a file holds them."""

    note: list[str | _Hash] | None = None
    marks: list[list[list[Any]] | _Hash] | None = None
    name: list[str | _Hash] | None = None
    remarks: list[str] = []


class _SavedNode(msgspec.Struct, forbid_unknown_fields=True):
    """One node of a study, as a file holds it."""

    id: int | None = None
    after: int | None = None
    play: list[Any] | None = None
    aside: bool = False
    note: str = ""
    marks: list[list[Any]] = []
    name: str = ""
    given: _SavedFromPython | None = None
    replaced: str = ""
    tasks: Cards = ()


_ClassGame = tuple[str, int, int | None, int]


class _SavedResumePoint(msgspec.Struct, forbid_unknown_fields=True):
    """A `ResumePoint`, as a file holds it."""

    node: int
    names: dict[Colour, str] = {}
    bots: dict[Colour, str | None] = {}
    presenting: bool = False
    game: _ClassGame | None = None


class _History(msgspec.Struct, forbid_unknown_fields=True):
    """What a study remembers of how it was made. The numbers are the ids of nodes."""

    title: list[str | _Hash] = []
    played_on_board: bool = False
    set_ups: list[int] = []
    promotions: list[tuple[int, bool]] = []
    bookmarks: dict[str, tuple[int | None, bool]] = {}
    copies_seen: list[str] = []
    classes: list[_ClassGame] = []
    board: _SavedResumePoint | None = None


class _Document(msgspec.Struct, forbid_unknown_fields=True):
    """A whole study, as a file holds it."""

    format: str
    version: Literal[1, 2, 3]
    title: str
    seed: int
    start: dict[str, Any]
    nodes: list[_SavedNode]
    history: _History = msgspec.field(default_factory=_History)


def to_document(study: Study) -> dict[str, Any]:
    entries: list[dict[str, Any]] = []
    ids: dict[Node, int] = {}
    with study.lock:
        cited = {*study.set_ups, *study.promotions, *(b.node for b in study.bookmarks.values())}
        point, previous = study.resume_point, None
        for game in filter(None, [*study.class_games, point and point.game]):
            cited |= {game.opening, game.own, game.last}
        cited.add(point.node if point else None)
        for node in study.root.walk():
            entry: dict[str, Any] = {}
            if node.is_fork or node in cited:
                entry["id"] = ids[node] = len(ids) + 1
            if node.parent and node.parent is not previous:
                entry["after"] = ids[node.parent]
            if node.action:
                entry["play"] = action_data(node.action)
            if node.aside:
                entry["aside"] = True
            entries.append(entry if node.notes is BLANK else entry | _notes_data(node.notes))
            previous = node
        head = {"format": FORMAT, "version": VERSION, "title": study.title, "seed": study.seed}
        start, history = study.root.position.to_dict(), _history_data(study, ids)
        return {**head, "start": start, "nodes": entries, "history": history}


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
            if any((entry.note, entry.marks, entry.name, entry.given, entry.replaced, entry.tasks)):
                node.set_notes(_read_notes(entry, node.position, document.version))
    if document.version == 1:
        study.played_on_board = True  # it did not say, so its moves are taken to be somebody's
    else:
        _read_history(document.history, study, forks)
    return study


def action_data(action: Action) -> list[Any]:
    match action:
        case Bids():
            return ["bids", dict(action.faces)]
        case Tick():
            return ["tick", dict(action.headings)]
        case SetUp():
            return ["setup", action.position.to_dict()]
    return [type(action).__name__.lower(), *vars(action).values()]


def read_action(data: list[Any] | None) -> Action:
    action: Action = _made(_ACTIONS, data, "an action")
    return action


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise StudyFileError(f"At {place}: {error}") from None


def _played(entry: _SavedNode, previous: Node, forks: dict[int, Node]) -> Node:
    if entry.after is not None and entry.after not in forks:
        raise ValueError(f"No earlier node has the id {entry.after}.")
    parent = previous if entry.after is None else forks[entry.after]
    action = read_action(entry.play)
    if parent.child(action):
        raise ValueError(f"{action!r} is played twice from one node.")
    try:
        return parent.sprout(action, apply(parent.position, action), entry.aside)
    except ValueError as refusal:
        where = f"in round {parent.position.round}"
        raise ValueError(f"{action!r} is illegal {where}. {refusal}") from None


def _made(kinds: dict[str, Callable[..., Any]], words: list[Any] | None, what: str) -> Any:
    try:
        kind, *arguments = words or [None]
        return kinds[kind](*arguments)
    except (KeyError, TypeError):
        raise ValueError(f"{words!r:.80} is not {what}.") from None


def marks_data(marks: Marks) -> list[list[Any]]:
    return [[type(mark).__name__.lower(), *astuple(mark)] for mark in marks]


def marks_from_data(data: list[list[Any]], position: Position | None = None) -> Marks:
    return read_marks([_made(_MARKS, words, "a mark") for words in data], position)


def _checked_text(cards: Cards) -> Cards:
    """Half a surrogate pair would be read, and could never be written again."""
    msgspec.json.encode(cards)
    return cards


def _given_data(tracked: TrackedValue[Any], plain: Callable[[Any], Any] = str) -> list[Any]:
    """The present value goes as its hash, so that an edit of the file cannot change both."""

    def data(given: Any) -> Any:
        if isinstance(given, Fingerprint):
            return {"hash": str(given)}
        return {"hash": str(fingerprint(given))} if given == tracked.value else plain(given)

    return list(map(data, tracked.given))


def _read_tracked(value: Any, given: list[Any], read: Callable[[Any], Any]) -> TrackedValue[Any]:
    def earlier(data: Any) -> Any:
        if not isinstance(data, _Hash):
            return read(data)
        return value if data.hash == fingerprint(value) else Fingerprint(_text(data.hash))

    return TrackedValue(value, tuple(map(earlier, given)))


def _notes_data(notes: Notes) -> dict[str, Any]:
    text, marks, name = notes.values
    given = {
        "note": _given_data(notes.text),
        "marks": _given_data(notes.marks, marks_data),
        "name": _given_data(notes.name),
        "remarks": [remark.about for remark in notes.remarks],
    }
    values = {"note": text, "marks": marks_data(marks), "name": name, "replaced": notes.replaced}
    tasks = json.loads(msgspec.json.encode(notes.tasks)) if notes.tasks else None
    return _unless_empty(values | {"given": _unless_empty(given), "tasks": tasks})


def _read_notes(entry: _SavedNode, position: Position, version: int) -> Notes:
    def tracked(
        read: Callable[[Any], Any], data: Any, given: list[Any] | None
    ) -> TrackedValue[Any]:
        value = read(data)
        if version == 1 and given is None and value:
            # Python gave this, unless the file was edited. So the words are not known to be safe.
            return TrackedValue(value, (fingerprint(value) if isinstance(value, str) else value,))
        return _read_tracked(value, given or [], read)

    def marks(value: list[list[Any]]) -> Marks:
        return marks_from_data(value, position)

    given = entry.given or _SavedFromPython()
    return Notes(
        tracked(_text, entry.note, given.note),
        tracked(marks, entry.marks, given.marks),
        tracked(_text, entry.name, given.name),
        _text(entry.replaced),
        tuple(Remark(_text(about)) for about in given.remarks),
        _checked_text(entry.tasks),
    )


def _history_data(study: Study, ids: dict[Node, int]) -> dict[str, Any]:
    promotions, places = study.promotions, study.bookmarks
    history = {
        "title": _given_data(study.heading),
        "played_on_board": study.played_on_board,
        "set_ups": [ids[node] for node in study.set_ups if node in ids],
        "promotions": [[ids[n], overruled] for n, overruled in promotions.items() if n in ids],
        "bookmarks": {
            str(key): [b.node and ids.get(b.node), b.clicked] for key, b in places.items()
        },
        "copies_seen": sorted(map(str, study.copies_seen)),
        "classes": [_game_data(game, ids) for game in study.class_games if not game.deleted],
        "board": study.resume_point and _board_data(study.resume_point, ids),
    }
    return _unless_empty(history)


def _game_data(game: ClassGame, ids: dict[Node, int]) -> _ClassGame:
    return game.name, ids[game.opening], ids[game.own] if game.own else None, ids[game.last]


def _board_data(point: ResumePoint, ids: dict[Node, int]) -> dict[str, Any]:
    if point.node.deleted:
        return {}
    game = point.game and not point.game.deleted and _game_data(point.game, ids)
    return _unless_empty(point._asdict() | {"node": ids[point.node], "game": game})


def _read_game(data: _ClassGame, nodes: dict[int, Node]) -> ClassGame | None:
    name, opening, own, end = data
    if opening not in nodes or end not in nodes or nodes[opening] not in nodes[end].line()[1:]:
        return None
    own_node = next((node for node in nodes[end].line()[1:] if node is nodes.get(own or 0)), None)
    return ClassGame(_text(name), nodes[opening], own_node, nodes[end])


def _read_history(history: _History, study: Study, nodes: dict[int, Node]) -> None:
    """An id that no node has is passed over, since a branch may have been cut out by hand."""
    study.heading = _read_tracked(study.title, history.title, _text)
    study.played_on_board = history.played_on_board
    study.copies_seen = set(map(_text, history.copies_seen))
    order = {nodes.get(id): k for k, id in enumerate(history.set_ups)}
    study.set_ups.sort(key=lambda node: order.get(node, len(order)))
    study.promotions = {nodes[id]: was for id, was in history.promotions if id in nodes}
    study.bookmarks = {
        _text(key): Bookmark(None if id is None else nodes.get(id), clicked)
        for key, (id, clicked) in history.bookmarks.items()
    }
    study.class_games = [*filter(None, (_read_game(game, nodes) for game in history.classes))]
    if (board := history.board) and board.node in nodes:
        names: dict[str, str] = {player: _text(name) for player, name in board.names.items()}
        bots: dict[str, str | None] = {p: bot and _text(bot) for p, bot in board.bots.items()}
        game = board.game and _read_game(board.game, nodes)
        study.resume_point = ResumePoint(nodes[board.node], names, bots, board.presenting, game)


def _text(value: str) -> str:
    return read_text(value, "A note", ValueError)


def _unless_empty(values: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value}
