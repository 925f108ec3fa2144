"""How a task is known again, after its lesson has been reordered, reworded or translated."""

import dis
import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from types import CodeType

import msgspec

from ..study.fingerprint import fingerprint
from .task import Task

_STABLE_OPCODES = {"LOAD_ATTR", "LOAD_METHOD", "LOAD_GLOBAL", "LOAD_SMALL_INT"}
_STABLE_OPCODES |= {"COMPARE_OP", "CONTAINS_OP"}


class Identity(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    """What a progress file holds to tell which task an entry is for.

    `table` and `goal` are fingerprints that leave the task's words out, and `question` is that of
    its question's words. An entry from a file of version 1 has only its title.
    """

    id: str | None = None
    title: str
    id_is_given: bool = False
    named: bool = False
    table: str | None = None
    goal: str | None = None
    question: str | None = None


def identify_tasks(tasks: Sequence[Task]) -> list[Identity]:
    made = []
    for task in tasks:
        table, goal = (
            str(_table_fingerprint(task)),
            str(fingerprint(sorted(set(_code_features(task.judge))))),
        )
        made.append(
            Identity(
                id=task.id or str(fingerprint(table, goal)),
                title=str(task.title),
                id_is_given=bool(task.id),
                named=bool(task.name),
                table=table,
                goal=goal,
                question=str(fingerprint(task.ask)) if task.ask else None,
            )
        )
    counts = Counter(each.id for each in made)
    for each in made:
        if counts[each.id] > 1 and each.id_is_given:
            raise ValueError(f"Two tasks have the id {each.id!r}. Give each its own.")
        if counts[each.id] > 1:  # they differ in nothing but their words
            each.id = str(fingerprint(each.id, each.title))
    for each, id in zip(made, _number_duplicates([str(each.id) for each in made]), strict=True):
        each.id = id
    return made


def match_entries(tasks: Sequence[Identity], entries: Sequence[Identity]) -> dict[int, int]:
    """The entry for each task that has one, both by their places in the lists."""
    found: dict[int, int] = {}

    def pair_by(clue: Callable[[Identity], Hashable], *, sure: bool) -> None:
        """Those that share a clue pair off in order. A weak clue needs as many of each."""
        groups: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for side, (items, taken) in enumerate([(tasks, {*found}), (entries, {*found.values()})]):
            for k, item in enumerate(items):
                if k not in taken and clue(item):
                    groups[clue(item)][side].append(k)
        for ours, theirs in groups.values():
            if sure or len(ours) == len(theirs):
                pairs = zip(ours, theirs, strict=False)
                found.update(
                    (k, n) for k, n in pairs if not _given_ids_differ(tasks[k], entries[n])
                )

    pair_by(lambda each: each.id_is_given and each.id, sure=True)
    pair_by(lambda each: (each.table, each.goal, each.title), sure=True)
    pair_by(lambda each: each.question and (each.table, each.goal, each.question), sure=False)
    pair_by(lambda each: each.named and each.title, sure=False)  # its table was changed
    pair_by(lambda each: (each.table, each.title), sure=False)  # its goal was corrected
    pair_by(lambda each: (each.table, each.goal), sure=False)  # it was reworded or translated

    old = {each.title: n for n, each in enumerate(entries) if each.id is None}
    old_by_id = {_slug(title): title for title in old}
    for k, title in enumerate(_number_duplicates([task.title for task in tasks])):
        title = title if title in old else old_by_id.get(str(tasks[k].id), "")
        if k not in found and title in old:
            found[k] = old.pop(title)
    return found


def _given_ids_differ(task: Identity, entry: Identity) -> bool:
    return task.id_is_given and entry.id_is_given and task.id != entry.id


def _slug(title: str) -> str:
    """The tutorial's ids are made like this from the titles that version 1 knew its tasks by."""
    return "-".join(re.findall(r"\w+", title.lower()))


def _number_duplicates(names: list[str]) -> Iterator[str]:
    seen = Counter[str]()
    for name in names:
        seen[name] += 1
        yield name + (f" ({seen[name]})" if seen[name] > 1 else "")


def _table_fingerprint(task: Task) -> str:
    """The fingerprint of what the learner is faced with."""
    places = [task.start.to_dict(), [mark.anchors for mark in task.marks]]
    # Sines differ in their last digit from one system to another.
    rounded = json.loads(json.dumps(places), parse_float=lambda text: round(float(text), 5) + 0.0)
    asked_about = task.solution if task.ask else None
    return fingerprint(rounded, task.you, task.rounds, task.script, bool(task.ask), asked_about)


def _code_features(value: object, depth: int = 0) -> Iterator[str]:
    """The names, constants and comparisons in a function.

    Unlike its bytecode, these stay the same from one version of Python to the next.
    """
    inner: list[object] = []
    # Some versions put True and False into the code for any() and all().
    if isinstance(value, str | int | float) and not isinstance(value, bool):
        yield ascii(round(value, 5) if isinstance(value, float) else value)
    elif isinstance(value, tuple | frozenset):
        inner = [*value]
    elif isinstance(value, slice):
        inner = [value.start, value.stop, value.step]
    elif isinstance(value, partial):
        inner = [value.func, *value.args, *value.keywords.values()]
    elif isinstance(value, CodeType):
        for step in dis.get_instructions(value):
            if step.opcode in dis.hasconst:
                inner.append(value.co_consts[step.arg or 0])
            elif step.opname in _STABLE_OPCODES:
                inner.append(step.argval)
            elif step.opname == "UNARY_NOT":
                yield "not"
    elif code := getattr(value, "__code__", None):
        inner = [code, getattr(value, "__defaults__", None)]
        for cell in getattr(value, "__closure__", None) or ():
            with suppress(ValueError):  # an empty cell
                inner.append(cell.cell_contents)
    for each in inner if depth < 6 else ():
        yield from _code_features(each, depth + 1)
