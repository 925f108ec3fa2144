"""A gradebook as the teacher's grid, in a room or for hand-ins, with one task's wrong tries."""

from collections.abc import Callable

from ...engine.position import Position
from ...lessons.gradebook.gradebook import Gradebook, LearnerScores
from ...lessons.gradebook.wrong_tries import CommonTry, answer_in_words, commonest_tries, replay_try
from ...lessons.progress.identity import Identity
from ...lessons.progress.progress_file import LessonEntry
from ...lessons.progress.scores import Score, Try
from ...study.narration import explain
from ...text import Message, Paragraph, Text, Translator
from ...views.table.scene import build_scene
from ..protocol.grid_views import LearnerRow, Miniature, TaskMark, WrongTries, WrongTryCard

MOST_SENTENCES = 4


class Inspection:
    """One task's wrong tries, by one student or by all, which are shown in place of the grid."""

    def __init__(self, task: int, student: int | None) -> None:
        self.task, self._student = task, student
        self._retold: dict[tuple[Position | None, str], tuple[Text, Miniature | None]] = {}

    def heading(self, title: Text) -> Message:
        return Message("Task {number}: {title}", number=self.task + 1, title=title)

    def learners(self, gradebook: Gradebook) -> list[LearnerScores]:
        return [each for each in gradebook.learners if self._student in (None, each.number)]

    def tries(self, gradebook: Gradebook) -> list[CommonTry]:
        return commonest_tries(self.learners(gradebook), self.task)

    def view(
        self,
        gradebook: Gradebook,
        title: Text,
        start_of: Callable[[CommonTry], Position | None],
        say: Translator,
        status: Text = "",
    ) -> WrongTries:
        """`start_of` gives the table that a try was played from, if that is known."""
        cards = []
        for each in self.tries(gradebook):
            start = start_of(each)
            if (key := (start, repr(each.wrong))) not in self._retold:
                self._retold[key] = retell(start, each.wrong)
            text, picture = self._retold[key]
            cards.append(WrongTryCard(say(each.who), say(text), picture))
        return WrongTries(say(self.heading(title)), cards, say(status))


def task_titles(gradebook: Gradebook, say: Translator) -> list[str]:
    return [saved_title(entry.task, say) for entry in gradebook.lesson.tasks]


def learner_row(
    learner: LearnerScores,
    *,
    here: bool = True,
    at: int | None = None,
    stuck: str = "",
    summary: str = "",
) -> LearnerRow:
    marks = [_task_mark(score) for score in learner.scores]
    times = [score.when.isoformat() if score.when else "" for score in learner.scores]
    return LearnerRow(learner.number, learner.name or "", here, at, marks, times, stuck, summary)


def miniature(position: Position) -> Miniature:
    scene = build_scene(position)
    worms = {p: [(round(x, 1), round(y, 1)) for x, y in worm] for p, worm in scene.worms.items()}
    return Miniature(worms, scene.finish, scene.obstacles, scene.everything)


def _task_mark(score: Score) -> TaskMark:
    if score.solved:
        return "helped" if score.shown else "solved"
    return "tried" if score.tries else "hinted" if score.has_work else "new"


def saved_title(saved: Identity | LessonEntry, say: Translator) -> str:
    """A title from a file. A teacher's own stays as written, even if we have the same words."""
    return say.look_up(saved.title) if saved.is_ours else saved.title


def retell(start: Position | None, wrong: Try) -> tuple[Text, Miniature | None]:
    """A wrong try in words, with the table that it came to if it can be played again."""
    if wrong.actions is None:
        return answer_in_words(wrong.picked), None
    changed = Message("This try was made before the task was changed."), None
    if start is None:
        return changed
    try:
        line = replay_try(start, wrong).main_line()
    except ValueError:
        return changed
    said = [explain(node).text for node in line[1:] if not node.mid_move or node is line[-1]]
    return Paragraph(*said[-MOST_SENTENCES:]), miniature(line[-1].position)
