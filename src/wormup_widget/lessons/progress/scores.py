"""How one task went for one learner, and how two accounts of that are joined."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from ..tasks.questions import is_near

Choice = str | bool | int | float | None


class Try(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """One try at a task.

    It holds what was played, as a study file spells actions. For a question it holds what was
    `picked`, and the `answer` that was right at the time. A study's choices have `ids`, and a
    typed number had to be `within` so much. A page that has been read holds nothing.
    """

    actions: list[list[Any]] | None = None
    picked: list[Choice] | None = None
    answer: list[Choice] | None = None
    ids: list[str] | None = None
    within: float | None = None

    @property
    def is_near(self) -> bool:
        """Whether a typed number was right. A file may hold anything in its place."""
        with suppress(TypeError, IndexError):
            return is_near((self.picked or [])[0], (self.answer or [])[0], self.within or 0)
        return False


class Score(msgspec.Struct, forbid_unknown_fields=True):
    """How a task went, up to when it was first solved. None is for what was not recorded.

    Being `shown` the solution is none of the `tries`. `when` is the time of the last try or hint.
    """

    solved: bool = False
    tries: int = 0
    hints: int = 0
    shown: bool = False
    seconds: Annotated[float, msgspec.Meta(ge=-1e12, le=1e12)] | None = 0.0  # so never NaN
    wrong_tries: tuple[Try, ...] | None = ()
    when: Annotated[datetime, msgspec.Meta(tz=True)] | None = None
    solved_by: Try | None = None

    @property
    def has_work(self) -> bool:
        """Whether the learner has done more than look at the task."""
        return bool(self.solved or self.tries or self.hints or self.shown)

    @property
    def kept_tries(self) -> list[Try]:
        return [*(self.wrong_tries or ()), *filter(None, [self.solved_by])]

    @property
    def answer(self) -> set[Choice] | None:
        """What was right, if this was a question and that was recorded."""
        answers = [each.answer for each in self.kept_tries if each.answer is not None]
        return {*answers[-1]} if answers else None


def plain_choices(choices: Iterable[object]) -> list[Choice]:
    return [each if isinstance(each, Choice) else str(each) for each in choices]


def goes_on_from(later: Score, earlier: Score) -> bool:
    """Whether one score has all the work that another has."""
    if earlier.solved:
        return later == earlier
    tries = earlier.wrong_tries or ()
    return (
        (later.wrong_tries or ())[: len(tries)] == tries
        and later.tries >= earlier.tries
        and later.hints >= earlier.hints
        and later.shown >= earlier.shown
    )


def join_scores(one: Score, other: Score) -> Score:
    """One learner's work on one task, from two copies that may have gone different ways."""
    if other.solved and (not one.solved or _is_earlier(other, one)):
        one, other = other, one
    if one.solved:
        # Only what came before it was first solved counts.
        if other.solved or goes_on_from(one, other) or not _is_earlier(other, one):
            return one
    elif goes_on_from(one, other) or goes_on_from(other, one):
        return max(one, other, key=lambda s: (s.tries, s.hints, s.shown, s.seconds or 0))
    ours, theirs = one.wrong_tries or (), other.wrong_tries or ()
    new = [each for each in theirs if each not in ours]
    return replace(
        one,
        tries=max(one.tries + len(new), other.tries),
        hints=max(one.hints, other.hints),
        shown=one.shown or other.shown,
        seconds=max(one.seconds or 0, other.seconds or 0),
        wrong_tries=(*ours, *new),
        when=latest([one, other]),
    )


def _is_earlier(one: Score, other: Score) -> bool:
    """Work with no time was done before times were recorded."""
    return other.when is not None and (one.when is None or one.when < other.when)


def add_changes(saved: Score, before: Score, now: Score) -> Score:
    """The file's score, with what has happened here since `before` was saved."""
    if saved == before or (before.solved and not saved.solved):
        return now
    if saved.solved or now == before:
        return saved
    new_tries = (now.wrong_tries or ())[len(before.wrong_tries or ()) :]
    return replace(
        now,
        tries=saved.tries + now.tries - before.tries,
        hints=max(saved.hints, now.hints),
        shown=saved.shown or now.shown,
        seconds=round((saved.seconds or 0) + (now.seconds or 0) - (before.seconds or 0), 3),
        wrong_tries=(*(saved.wrong_tries or ()), *new_tries),
        when=latest([saved, now]),
    )


def latest(scores: Iterable[Score]) -> datetime | None:
    return max(filter(None, (score.when for score in scores)), default=None)
