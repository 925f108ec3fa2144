"""A lesson for the whole class: the grid of students and tasks, and their wrong tries."""

from collections import defaultdict

from ...lessons.progress_file import Score, WrongTry
from ...lessons.questions import choice_label
from ...lessons.task import Task
from ...study.narration import explain
from ...study.tree import Study
from ...text import Listing, Message, Paragraph, Plural, Text
from ..interface import Stale
from ..protocol import room_intents, room_views
from .activity import miniature
from .classroom import Classroom
from .coursework import RUN_THE_CELL, Coursework
from .learner_desk import Sheet
from .records import LessonRecord, Student, Work, replay

STUCK_AFTER_TRIES, STUCK_AFTER_MINUTES = 2, 2
MOST_TRIES_SHOWN, MOST_SENTENCES = 24, 4


class Teaching(Coursework[LessonRecord]):
    """A lesson, which each student works through at their own pace."""

    kind = "lesson"

    def __init__(self, room: Classroom, number: int, record: LessonRecord) -> None:
        super().__init__(room, number, record)
        self._inspected: room_intents.Inspect | None = None
        self._arrived_at: dict[int, float] = {}
        self._retold: dict[tuple[Task, str], tuple[Text, room_views.Miniature | None]] = {}

    def begin(self) -> None:
        self._arrived_at = {}
        super().begin()

    def direct(self, intent: room_intents.Directing) -> None:
        if not isinstance(intent, room_intents.Inspect):
            raise Stale
        self._inspected = intent
        self.room.touch()

    def overview(self) -> room_views.LessonOverview:
        record = self.record
        learners = list(map(self._row, self.room.roster.students))
        stuck = sum(bool(row.stuck) for row in learners)
        status = Plural("{count} student seems stuck.", "{count} students seem stuck.", count=stuck)
        return room_views.LessonOverview(
            tasks=[record.tasks[place][0].title for place in record.order],
            learners=learners,
            inspected=self._wrong_tries(),
            **self._heading(RUN_THE_CELL if not self.lesson else status if stuck else ""),
        )

    def _keep(self, student: Student, work: Work, sheet: Sheet | None) -> None:
        if self.works.get(student.number, work).at != work.at:
            self._arrived_at.pop(student.number, None)
        super()._keep(student, work, sheet)

    def _row(self, student: Student) -> room_views.LearnerRow:
        work, here = self.works.get(student.number, Work()), self.room.roster.is_here(student)
        at, scores, now = self.place(work), self.scores(work), self.room.host.clock()
        minutes = int(now - self._arrived_at.setdefault(student.number, now)) // 60
        stuck: Text = ""
        if here and not scores[at].solved:
            if scores[at].tries >= STUCK_AFTER_TRIES:
                stuck = Message("{count} wrong tries", count=scores[at].tries)
            elif minutes >= STUCK_AFTER_MINUTES:
                stuck = Message("{count} minutes", count=minutes)
        marks, said = list(map(_mark, scores)), self.room.say(stuck)
        return room_views.LearnerRow(student.number, student.name, here, at, marks, said)

    def _wrong_tries(self) -> room_views.WrongTries | None:
        """Equal tries are shown once, and the commonest first."""
        asked, lesson, say = self._inspected, self.lesson, self.room.say
        if not (
            asked and lesson and asked.task is not None and 0 <= asked.task < len(lesson.tasks)
        ):
            return None
        task, tries = lesson.tasks[asked.task], dict[str, WrongTry]()
        who: dict[str, list[str]] = defaultdict(list)
        for student in self.room.roster.students:
            if asked.student in (None, student.number) and student.number in self.works:
                for wrong in self.scores(self.works[student.number])[asked.task].wrong_tries or ():
                    tries[repr(wrong)] = wrong
                    who[repr(wrong)].append(student.name)
        cards = []
        for key in sorted(tries, key=lambda key: -len(who[key]))[:MOST_TRIES_SHOWN]:
            if (task, key) not in self._retold:
                self._retold[task, key] = _retell(task, tries[key])
            text, picture = self._retold[task, key]
            names = Listing(dict.fromkeys(who[key]))
            cards.append(room_views.WrongTryCard(say(names), say(text), picture))
        heading = Message("Task {number}: {title}", number=asked.task + 1, title=task.title)
        return room_views.WrongTries(say(heading), cards)


def _mark(score: Score) -> room_views.TaskMark:
    if score.solved:
        return "helped" if score.shown else "solved"
    return "tried" if score.tries else "new"


def _retell(task: Task, wrong: WrongTry) -> tuple[Text, room_views.Miniature | None]:
    if wrong.actions is None:
        picked = Listing(map(choice_label, wrong.picked)) if wrong.picked else None
        return Message("Answered {answer}.", answer=picked or Message("none of them")), None
    try:
        end = replay(Study(task.start).root, wrong.actions)
    except ValueError:
        return Message("This try was made before the task was changed."), None
    said = [explain(node).text for node in end.line()[1:] if not node.mid_move or node is end]
    return Paragraph(*said[-MOST_SENTENCES:]), miniature(end.position)
