"""Takes a learner through a lesson: one try at one task at a time. No Jupyter here."""

import time
from collections import Counter
from typing import Literal, NamedTuple

from ..engine.values import read_whole
from ..lessons.grading import TaskFault, asked, judged, story
from ..lessons.lesson import Lesson
from ..lessons.questions import Question
from ..lessons.solving import SEED, rivals_of, solved
from ..study.notes import Marks
from ..study.tree import Study
from .cursor import Cursor
from .desk import Desk

LONGEST_PAUSE = 120  # seconds; after this long with no click, the learner has gone away


class Verdict(NamedTuple):
    """`told` is plain text, and `words` the author's Markdown."""

    tone: Literal["right", "wrong", "shown", "fault"]
    told: str = ""
    words: str = ""


class Tutor(Desk):
    """Each try is a small study of its own. `watching` is while a line plays by itself."""

    verdict: Verdict | None
    question: Question | None
    picked: set[int]
    watching: bool
    _played_out: bool

    def __init__(self, lesson: Lesson) -> None:
        self.lesson, self.progress = lesson, lesson.progress
        self.serial = 0
        self._replays = Counter[int]()  # tries at each task since it was solved
        self._last_active = time.monotonic()
        self.open(self.progress.at)

    @property
    def stamp(self) -> str:
        return f"{self.serial}.{super().stamp}.{self.hints}.{self.watching}.{bool(self.verdict)}"

    @property
    def marks(self) -> Marks:
        """A mark on a piece would follow it about, so only those on the table outlast the start."""
        fixed = (m for m in self.task.marks if not any(isinstance(a, str) for a in m.anchors))
        return tuple(fixed) if self.node.parent else self.task.marks

    @property
    def person(self) -> str | None:
        return super().person if self._trying else None

    @property
    def bot_to_act(self) -> bool:
        return self.watching or (self._trying and super().bot_to_act)

    @property
    def may_be_shown(self) -> bool:
        return bool(self.task.ask) or self.task.solution is not None

    @property
    def _trying(self) -> bool:
        over = self.task.is_over(self.position)
        return not (self.task.ask or self.watching or self.verdict or over)

    def open(self, number: object) -> None:
        self.number = max(
            0, min(read_whole(number, "A task", ValueError), len(self.lesson.tasks) - 1)
        )
        self.task, self.progress.at = self.lesson.tasks[self.number], self.number
        self.hints, self.listing = 0, False
        self.retry()

    def go_on(self) -> None:
        """To the next task, and after the last, to the list of chapters."""
        if self.number == len(self.lesson.tasks) - 1:
            self.listing = True
        else:
            self.open(self.number + 1)

    def list_chapters(self, listing: object) -> None:
        self.listing = bool(listing)

    def retry(self) -> None:
        # Once a task is solved, its bots may choose afresh.
        score = self.lesson.score(self.number)
        self._begin(SEED + (score.tries + self._replays[self.number]) * score.solved)

    def count_time(self) -> None:
        """The learner has done something. The time since they last did was spent on this task."""
        before, self._last_active = self._last_active, time.monotonic()
        if not self.listing:
            self.progress.spend(self.number, min(self._last_active - before, LONGEST_PAUSE))

    def hint(self) -> None:
        """The next hint, and after the last, the solution."""
        if self.verdict and self.verdict.tone == "right":
            return
        if self.hints < len(self.task.hints):
            self.hints += 1
            self.progress.read_hint(self.number, self.hints)
        elif self.may_be_shown:
            self._begin(SEED)
            self._shown = True
            self.progress.was_shown(self.number)
            self._play_out()

    def pick(self, choice: object) -> None:
        if self.question and not (self.watching or self.verdict):
            k = read_whole(choice, "A choice", ValueError)
            if 0 <= k < len(self.question.choices):
                self.picked ^= {k}
                if not self.question.several:
                    self._play_out()

    def commit(self) -> None:
        if self.question and self.question.several and not (self.watching or self.verdict):
            self._play_out()

    def let_bot_act(self) -> None:
        if not self.watching:
            return super().let_bot_act()
        self.cursor.go(self.cursor.moment_after())
        self.watching = bool(self.node.children)
        return None

    def undo(self) -> None:
        if self._trying:
            super().undo()
            self.playing = True

    def judge(self) -> None:
        """Give the verdict, if the try has just ended."""
        ended = self._played_out if self.task.ask else self.task.is_over(self.position)
        if self.verdict or self.watching or not (ended or self._played_out):
            return
        try:
            self.verdict = self._verdict()
        except TaskFault as fault:
            self.verdict = Verdict("fault", str(fault))
        if self.verdict.tone in ("right", "wrong"):
            self._score(right=self.verdict.tone == "right")

    def _score(self, *, right: bool) -> None:
        number, question = self.number, self.question
        self._replays[number] += self.lesson.score(number).solved
        if right:
            self.progress.solve(number)
        elif question:
            self.progress.answer_wrongly(number, [question.choices[k] for k in sorted(self.picked)])
        else:
            self.progress.play_wrongly(number, [n.action for n in self.node.line() if n.action])

    def _begin(self, seed: int) -> None:
        task = self.task
        super().__init__(Study(task.start, seed=seed).root, rivals_of(task), "secret", "play")
        self.serial += 1
        self.playing, self.watching, self._played_out, self._shown = True, False, False, False
        self.verdict, self.question, self.picked = None, None, set()
        try:
            self.question = asked(task) if task.ask else None
        except TaskFault as fault:
            self.verdict = Verdict("fault", str(fault))

    def _play_out(self) -> None:
        try:
            self.node.grow(solved(self.task).played)
        except ValueError as refusal:
            self.verdict = Verdict("fault", f"The solution cannot be played. {refusal}")
            return
        self.cursor = Cursor(self.node)
        self.watching, self._played_out = bool(self.node.children), True
        if self.watching and self.question:
            self.let_bot_act()

    def _verdict(self) -> Verdict:
        task, question = self.task, self.question
        if question:
            picked = [question.choices[k] for k in self.picked]
            told = f"The answer is {question.in_words(question.right)}."
            right = all((c in picked) == (c in question.right) for c in question.choices)
            if not (right or self._shown):
                said = f"You said {question.in_words(picked)}. {told}"
                words = task.wrong or task.right
                return Verdict(
                    "wrong", said if words else f"{said} {story(task, self.node)}", words
                )
        else:
            told, right = "", bool(judged(task, self.position))
            if self._shown and not right:
                raise TaskFault("The solution does not meet the goal.")
            if not right:
                return Verdict("wrong", story(task, self.node), task.wrong)
        if self._shown:
            return Verdict("shown", told, task.right)
        return Verdict("right", "" if task.right else told or story(task, self.node), task.right)
