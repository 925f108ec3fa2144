"""What a room's pages paint. A student is sent their own desk and board, and nothing else."""

from typing import Literal

from ...views.table.shapes import Data, EmbeddedPlot
from .grid_views import HandInGrid, LearnerRow, Miniature, WrongTries
from .views import LookView, View


class Entry(Data):
    """The door, as a visitor sees it.

    `taken` is the name that they typed, if it is somebody's. `check` is the number that the teacher
    knows their device by, while they wait to be given that seat.
    """

    words: str
    taken: str
    check: int | None


class Countdown(Data):
    """The seconds that are left for a choice."""

    left: float
    of: float


class StudentView(Data):
    """Who a student is, and where. With no board, `words` say what they are waiting for."""

    name: str
    words: str
    colour: str | None
    notice: str
    clock: Countdown | None


class QrCode(Data):
    """A QR code, as an SVG path of lines one unit thick, in a square of `size` units."""

    size: int
    path: str


class DoorView(Data):
    """How to get in. `reach` says who can, and `help` what to try when nobody has."""

    url: str
    qr: QrCode
    locked: bool
    reach: str
    help: str
    address: str
    addresses: list[tuple[str, str]]


class StudentRow(Data):
    """A student in the teacher's list."""

    number: int
    name: str
    here: bool
    has_played: bool


class ClassRow(Data):
    """A class, with the day that it first met and the time that it was last here, in ISO 8601."""

    number: int
    name: str
    date: str
    last_active: str


class ClassesView(Data):
    """The room's classes, the newest first. `name` is that of the one on the screens.

    `to_read` is the class whose results are shown first. The teacher has yet to say whether the
    class `asking` is back, or the one that some devices have been `recognised` from.
    """

    name: str
    rows: list[ClassRow]
    present: int
    to_read: int
    asking: int | None
    recognised: int | None
    is_rehearsal: bool


class SeatClaim(Data):
    """A device that asks for a student's seat. It is `sure` if no other has or wants that seat."""

    check: int
    text: str
    sure: bool


class TableSeat(Data):
    """A seat at a table. With no `student`, a bot has it."""

    colour: str
    name: str
    student: int | None
    here: bool
    waited_for: bool


class TableCard(Data):
    """One table at a glance. It is `held_up` once it has waited long for somebody."""

    number: int
    picture: Miniature
    seats: list[TableSeat]
    status: str
    state: Literal["playing", "held-up", "over"]
    turn: str


class BaseOverview(Data, kw_only=True, tag_field="kind"):
    """What the teacher sees of any activity."""

    number: int
    title: str
    status: str
    paused: bool


class TablesOverview(BaseOverview, tag="tables"):
    """The class at its tables, and the one that is `projected`."""

    tables: list[TableCard]
    projected: int | None
    reviewing: bool


class TeamMember(Data):
    """A student in a team."""

    student: int
    name: str
    here: bool


class Team(Data):
    """A team, and how many of its members have voted."""

    colour: str
    name: str
    members: list[TeamMember]
    votes: str


class TogetherOverview(BaseOverview, tag="together"):
    """The teams of one game. The vote `can_close` once any is waiting to be counted."""

    teams: list[Team]
    can_close: bool


class PollOverview(BaseOverview, tag="poll"):
    """A question, and who has yet to answer it. The answers are in the plot, once it is shown."""

    shown: bool
    answered: int
    yet_to_answer: list[str]
    plot: EmbeddedPlot | None


class LessonOverview(BaseOverview, tag="lesson"):
    """The grid of students and tasks. With `open_tasks`, the class is kept to that many."""

    tasks: list[str]
    learners: list[LearnerRow]
    open_tasks: int | None
    inspected: WrongTries | None


Overview = TablesOverview | TogetherOverview | PollOverview | LessonOverview


class QuestionOffer(Data):
    """Something to ask the class. With `players`, it is what one of them should bid."""

    id: str
    group: str
    label: str
    players: list[str]


class Menu(Data):
    """What the teacher can start, and the earlier activities that she can return to."""

    bots: list[str]
    questions: list[QuestionOffer]
    earlier: list[tuple[int, str]]
    lessons: list[tuple[int, str]]


class BidsPlot(Data):
    """The plot of some classes' bids, or the `status` that says why there is none."""

    classes: list[int]
    status: str
    plot: EmbeddedPlot | None


class RoomView(Data):
    """All that one person in a room sees. `screen` names the `board`, and changes with it.

    `alert` is why the room has stopped, and `news` is what the teacher has been told.
    """

    looks: dict[str, LookView]
    languages: list[str] = []  # noqa: RUF012
    alert: str = ""
    screen: str = ""
    board: View | None = None
    entry: Entry | None = None
    desk: StudentView | None = None
    door: DoorView | None = None
    classes: ClassesView | None = None
    hides_names: bool = False
    students: list[StudentRow] = []  # noqa: RUF012
    claims: list[SeatClaim] = []  # noqa: RUF012
    news: list[str] = []  # noqa: RUF012
    activity: Overview | None = None
    menu: Menu | None = None
    results: BidsPlot | None = None
    hand_ins: HandInGrid | None = None
