"""A task as a study keeps it at a moment: plain data, with ids that outlast any edit."""

import secrets
from collections.abc import Iterable
from typing import Annotated, Any, Literal

import msgspec
from msgspec.structs import replace

from ..engine.values import Colour
from ..storage.fingerprint import fingerprint

TaskKind = Literal["page", "play", "question"]
GoalName = Literal["win", "survive", "lead", "ring", "sound"]
Plain = str | bool | int | float | None

REMEMBERED_EDITS = 64


class _Frozen(
    msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True
):
    """The base of what a file holds of a task."""


class CardChoice(_Frozen, frozen=True):
    """One answer that a question offers."""

    id: str
    label: Plain = ""
    feedback: str = ""
    right: bool = False


class TaskCard(_Frozen, frozen=True):
    """One task. docs/file-formats.md gives the meaning of each field.

    A card keeps the fields of every kind, so that trying another kind loses nothing. One that is
    `deleted` stays, or merging an older copy would bring it back.
    """

    id: str
    lesson: str
    order: Annotated[float, msgspec.Meta(ge=-1e9, le=1e9)]
    kind: TaskKind = "page"
    text: str = ""
    hints: tuple[str, ...] = ()
    right: str = ""
    wrong: str = ""
    rule: str = ""
    plot: str = ""
    chapter: str = ""
    name: str = ""
    hide: tuple[str, ...] = ()
    marks: list[list[Any]] | None = None

    you: tuple[Colour, ...] = ()
    goal: GoalName = "win"
    ring: str | tuple[float, float] | None = None
    rounds: Annotated[int, msgspec.Meta(ge=1, le=100)] | None = 1
    solution: list[list[Any]] | str | None = None
    rivals: list[dict[str, Any]] | None = None

    ask: str = ""
    choices: tuple[CardChoice, ...] = ()
    several: bool = False
    typed: bool = False
    number: str = ""
    within: str = ""

    deleted: bool = False
    from_python: bool = False
    earlier: tuple[str, ...] = ()

    @property
    def version(self) -> str:
        return str(
            fingerprint(msgspec.json.encode(replace(self, order=float(self.order), earlier=())))
        )

    def edited(self, **changes: Any) -> "TaskCard":
        """It remembers its earlier versions, so that two copies can tell which is the later."""
        if replace(self, **changes) == self:
            return self
        earlier = (*self.earlier, self.version)
        # The first is kept for good, since running a notebook again may give it once more.
        earlier = earlier[:1] + earlier[1:][-REMEMBERED_EDITS:]
        return replace(self, **changes, from_python=False, earlier=earlier)


Cards = tuple[TaskCard, ...]


def new_id() -> str:
    return secrets.token_hex(6)


def read_cards(data: object) -> Cards:
    try:
        return msgspec.convert(data, Cards)
    except msgspec.ValidationError as error:
        raise ValueError(f"That is not a list of tasks. {error}") from None


def joined(ours: Cards, theirs: Iterable[TaskCard], *, theirs_are_later: bool = False) -> Cards:
    """Both copies' cards. One that each has edited in its own way is kept twice."""
    cards = {card.id: card for card in ours}
    for card in theirs:
        mine = cards.setdefault(card.id, card)
        if card.version in (mine.version, *mine.earlier):
            continue
        if mine.version in card.earlier or (mine.from_python and theirs_are_later):
            cards[card.id] = card
        elif theirs_are_later or not card.from_python:
            cards.setdefault(card.version, replace(card, id=card.version))
    return tuple(cards.values())
