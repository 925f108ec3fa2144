"""One learner's way through a lesson: one try at one task at a time."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from ...engine.actions import Action
from ...lessons.progress.progress import Progress
from ...lessons.tasks.grading import TaskFault, explain_last_round, judge_position, prepare_question
from ...lessons.tasks.numbers import read_typed_number
from ...lessons.tasks.questions import Question
from ...lessons.tasks.solving import SEED, play_solution, rivals_of
from ...lessons.tasks.task import Task
from ...lessons.tasks.wrong_lines import choices_in, feedback_for
from ...study.tree import Study
from ...text import Message, Paragraph, Text
from ..game.cursor import Cursor
from ..game.game import Game
from ..handlers import handles
from ..interface import Stale
from ..protocol import intents
from ..protocol.prompts import Tone
from ..protocol.views import Chapter

LONGEST_PAUSE = 120  # seconds; after this long with no click, the learner has gone away


class Verdict(NamedTuple):
    """How a try went. `told` is our own words, and `words` the author's, in Markdown."""

    tone: Tone
    told: Text = ""
    words: Sequence[str] = ()


class Attempt:
    """One try at a task, in a study of its own. It is `watching` while a line plays itself."""

    def __init__(self, task: Task, seed: int, *, shown: bool = False) -> None:
        self.task, self.shown, self.is_the_only_one = task, shown, False
        self.game = Game(Study(task.start, seed=seed).root, rivals_of(task))
        self.game.playing, self.watching, self._played_out = True, False, False
        self.verdict: Verdict | None = None
        self.question: Question | None = None
        self.picked: set[int] = set()
        self.typed: float | None = None
        try:
            self.question = prepare_question(task) if task.ask else None
        except TaskFault as fault:
            self.verdict = Verdict("fault", str(fault))

    @property
    def is_being_played(self) -> bool:
        over = self.task.is_over(self.game.position)
        return not (self.task.goal is None or self.watching or self.verdict or over)

    @property
    def answers(self) -> list[object]:
        """What has been picked, or typed."""
        choices = self.question.choices if self.question else []
        return [choices[k] for k in sorted(self.picked)] if self.typed is None else [self.typed]

    @property
    def is_turned(self) -> bool:
        """Whether a page has been read, and its moves have been watched."""
        return self.task.is_page and self._played_out and not self.watching

    @property
    def can_undo(self) -> bool:
        """An only try cannot go back past a reveal, or past anything that a rival has done."""
        game = self.game
        if game.sealed or not (target := game.undo_target()):
            return bool(game.sealed)
        undone = game.node.line()[target.depth : -1]
        return not self.is_the_only_one or all(n.position.mover in self.task.you for n in undone)

    @property
    def fault(self) -> Text:
        """What is wrong with the task, for its author."""
        return self.verdict.told if self.verdict and self.verdict.tone == "fault" else ""

    @handles(intents.Pick)
    def pick(self, choice: int) -> None:
        question = self.question
        if question and not (self.watching or self.verdict) and 0 <= choice < len(question.choices):
            self.picked ^= {choice}
            if not question.several:
                self.play_out()

    @handles(intents.TypeAnswer)
    def type_answer(self, text: str) -> None:
        if self.question and self.question.within is not None and not self._played_out:
            self.typed = read_typed_number(text)
            self.play_out()

    @handles(intents.Check)
    def check(self) -> None:
        if self.question and self.question.several and not (self.watching or self.verdict):
            self.play_out()

    @handles(intents.LetBotAct)
    def let_bot_act(self) -> None:
        game = self.game
        if self.watching:
            had_more = bool(game.node.children)
            game.cursor.go(game.cursor.moment_after())
            # A page has no verdict, so it waits once more, for its last move to be seen.
            self.watching = had_more if self.task.is_page else bool(game.node.children)
        elif self.is_being_played:
            game.let_bot_act()

    @handles(intents.Undo)
    def undo(self) -> None:
        if self.is_being_played and self.can_undo:
            self.game.undo()
            self.game.playing = True

    def play_out(self) -> None:
        """Put the task's solution ahead of the cursor, to be watched."""
        game = self.game
        try:
            game.node.grow(play_solution(self.task).played)
        except ValueError as refusal:
            why = Message("The solution cannot be played. {reason}", reason=str(refusal))
            self.verdict = Verdict("fault", why)
            return
        game.cursor = Cursor(game.node)
        self.watching, self._played_out = bool(game.node.children), True
        if self.watching and self.task.goal is None:
            self.let_bot_act()

    def judge(self) -> Verdict | None:
        """Give the verdict, if the try has just ended."""
        ended = self._played_out or (not self.task.ask and self.task.is_over(self.game.position))
        if self.verdict or self.watching or self.task.is_page or not ended:
            return None
        try:
            self.verdict = self._verdict()
        except TaskFault as fault:
            self.verdict = Verdict("fault", str(fault))
        return self.verdict

    def _verdict(self) -> Verdict:
        task, question, node = self.task, self.question, self.game.node
        told: Text = ""
        feedback: list[str] = []
        if question:
            picked = self.answers
            feedback = [question.feedback.get(choice, "") for choice in picked]
            told = Message("The answer is {answer}.", answer=question.in_words(question.right))
            if not (question.is_right(picked) or self.shown):
                said = Message("You said {answer}.", answer=question.in_words(picked))
                if not (callable(task.answer) or task.solution or self.is_the_only_one):
                    # No moves have given it away, so the next try can still be the learner's own.
                    return Verdict("wrong", said, [*filter(None, [*feedback, task.wrong])])
                words = [*filter(None, [*feedback, task.wrong])] or [*filter(None, [task.right])]
                why = None if words else explain_last_round(task, node)
                return Verdict("wrong", Paragraph(said, told, why), words)
        elif not judge_position(task, node.position):
            if self.shown:
                raise TaskFault("The solution does not meet the goal.")
            note = feedback_for(choices_in(task.start, node.played(), task.you), task.wrong_lines)
            return Verdict("wrong", explain_last_round(task, node), [note or task.wrong])
        if self.shown:
            return Verdict("shown", told, [task.right])
        words = [*filter(None, [*feedback, task.right])]
        return Verdict("right", "" if words else told or explain_last_round(task, node), words)


class Learner:
    """The task that one learner has open, their try at it, and their progress.

    `serial` counts their tries, and `came_from` is the node that their last intent began at.
    Only the first `open_count` tasks can be opened. One who wants the next `is_held_back`.
    Only the `opening` is listed, until the learner has been beyond it.
    """

    def __init__(
        self,
        tasks: tuple[Task, ...],
        progress: Progress,
        clock: Callable[[], float],
        opening: int | None = None,
    ) -> None:
        self._opening = opening or len(tasks)
        self.tasks, self.progress, self._clock = tasks, progress, clock
        self.serial, self.open_count = 0, len(tasks)
        self.has_one_try = False
        self.listed: tuple[object, list[Chapter]] = None, []  # its last view's chapters
        self._replays = Counter[int]()  # tries at each task since it was solved
        self._last_active = clock()
        self.open(progress.at)
        self.came_from = self.attempt.game.node
        self.judge()

    @property
    def task(self) -> Task:
        return self.tasks[self.number]

    @property
    def listed_count(self) -> int:
        later = self.progress.scores[self._opening :]
        has_gone_on = self.number >= self._opening or any(score.solved for score in later)
        return len(self.tasks) if has_gone_on else self._opening

    @property
    def may_be_shown(self) -> bool:
        return bool(self.task.ask) or not (self.task.solution is None or self.task.is_page)

    def use(self, tasks: tuple[Task, ...]) -> None:
        """Take the same tasks from a cell that has run again, perhaps with corrected goals."""
        if tasks is self.tasks:
            return
        self.tasks, attempt = tasks, self.attempt
        attempt.task, asked = self.task, Attempt(self.task, SEED).question
        if asked != attempt.question and not attempt.verdict:
            self.retry()

    def keep_to(self, count: int | None) -> None:
        """Open only this many tasks, or with None, all. Whoever was waiting for one goes on."""
        self.open_count = min(count or len(self.tasks), len(self.tasks))
        if self.number >= self.open_count:
            self.open(self.open_count - 1)
        elif self.is_held_back and self.number + 1 < self.open_count:
            self.open(self.number + 1)
        else:
            return
        self.came_from = self.attempt.game.node

    def take_only_try(self, played: Sequence[Action]) -> None:
        """Make this try the only one, and carry it on from these moves if they still fit."""
        self.has_one_try = self.attempt.is_the_only_one = True
        game = self.attempt.game
        with suppress(ValueError):
            game.go(game.node.play(*played))
        game.playing, self.came_from = True, game.node
        self.judge()

    @handles(intents.OpenTask)
    def open(self, number: int) -> None:
        self.is_held_back = self.open_count <= number < len(self.tasks)
        if not self.is_held_back:
            self.number = self.progress.at = max(0, min(number, self.open_count - 1))
            self.hints, self.listing = 0, False
            self.retry()

    @handles(intents.NextTask)
    def go_on(self) -> None:
        """To the next task, and after the last, to the list of chapters."""
        attempt = self.attempt
        if self.task.is_page and not (attempt.is_turned or attempt.watching or attempt.fault):
            self.progress.read(self.number)
            attempt.play_out()
        elif self.number == self.listed_count - 1:
            self.listing = True
        else:
            self.open(self.number + 1)

    @handles(intents.ListChapters)
    def list_chapters(self, open: bool) -> None:
        self.listing = open

    @handles(intents.Retry)
    def try_again(self) -> None:
        if self.has_one_try and not self.attempt.fault:
            raise Stale
        self.retry()

    def retry(self) -> None:
        # Once a task is solved, its bots may choose afresh.
        score = self.progress.scores[self.number]
        self._begin(SEED + (score.tries + self._replays[self.number]) * score.solved)

    def count_time(self) -> None:
        """The learner has done something. The time since they last did was spent on this task."""
        before, self._last_active = self._last_active, self._clock()
        if not self.listing:
            self.progress.spend(self.number, min(self._last_active - before, LONGEST_PAUSE))

    @handles(intents.Hint)
    def hint(self) -> None:
        """The next hint, and after the last, the solution."""
        if (verdict := self.attempt.verdict) and verdict.tone == "right":
            return
        if self.hints < len(self.task.hints):
            self.hints += 1
            self.progress.read_hint(self.number, self.hints)
        elif self.may_be_shown:
            self._begin(SEED, shown=True)
            self.progress.was_shown(self.number)
            self.attempt.play_out()

    def judge(self) -> None:
        """Give the verdict and score it, if the try has just ended."""
        attempt, number, progress = self.attempt, self.number, self.progress
        if attempt.is_turned:
            self.go_on()
            if self.attempt is attempt:  # there is no other task to open
                self.retry()
            self.came_from = self.attempt.game.node
        if not (verdict := attempt.judge()) or verdict.tone not in ("right", "wrong"):
            return
        self._replays[number] += progress.scores[number].solved
        if question := attempt.question:
            progress.answer(number, question, attempt.answers)
        else:
            played = (action for action, _ in attempt.game.node.played())
            progress.play(number, played, right=verdict.tone == "right")

    def _begin(self, seed: int, *, shown: bool = False) -> None:
        self.attempt = Attempt(self.task, seed, shown=shown)
        self.attempt.is_the_only_one = self.has_one_try
        self.serial += 1
