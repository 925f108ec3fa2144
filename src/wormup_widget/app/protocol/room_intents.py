"""Everything that a room's page can ask for. A visitor is a watcher, and the teacher the owner."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from ...engine.values import Colour
from ..viewers import Role
from .intents import Aim, AnyIntent, Earlier, Inspect, Intent, Marking, SendFile

Seats = Annotated[int, Meta(ge=2, le=5)]


class _ByTeacher(Intent):
    """An intent of the teacher's. It names what it is aimed at."""

    aimed_at: ClassVar[Aim] = None


class _ByAnyone(_ByTeacher):
    """An intent that anybody who has given the room's code may send."""

    role: ClassVar[Role] = "watcher"


class ChooseLanguage(_ByAnyone, tag="language"):
    """Show this screen in one of the view's `languages`."""

    language: str


class Join(_ByAnyone, tag="join"):
    """Come in under a name."""

    code: str
    name: str


class Claim(_ByAnyone, tag="claim"):
    """Ask the teacher for the seat whose name was just typed, or with `asking` false, give up."""

    asking: bool


class OnBoard(_ByAnyone, tag="on-board"):
    """An intent for the board on the sender's screen. It is stale if that is another by now."""

    screen: str
    intent: AnyIntent


# Which class is in the room


class StartClass(_ByTeacher, tag="start-class"):
    """Begin a new class. With no name, it goes by its number."""

    name: str | None = None


class OpenClass(_ByTeacher, tag="open-class"):
    """Go back to a class."""

    number: int


class SameClass(_ByTeacher, tag="same-class"):
    """Say that the class which the room is asking about is back."""

    number: int


class RenameClass(_ByTeacher, tag="rename-class"):
    """Change a class's name."""

    number: int
    name: str


class DeleteClass(_ByTeacher, tag="delete-class"):
    """Delete a class, with its students and all that they have done."""

    number: int


# Who is in the class


class Lock(_ByTeacher, tag="lock"):
    """Let no more students in, or let them in again."""

    locked: bool


class NewCode(_ByTeacher, tag="new-code"):
    """Change the code. Those who are in stay in."""


class Listen(_ByTeacher, tag="listen"):
    """Move the room to another of this computer's addresses."""

    address: str


class RenameStudent(_ByTeacher, tag="rename-student"):
    """Change a student's name."""

    student: int
    name: str


class RemoveStudent(_ByTeacher, tag="remove-student"):
    """Take a student out of the room."""

    student: int


class ClearFlood(_ByTeacher, tag="clear-flood"):
    """Take out a student and all who joined later and have not played, and change the code."""

    student: int


class SettleClaims(_ByTeacher, tag="settle-claims"):
    """Give seats to the devices that show these numbers, or refuse them."""

    checks: list[int]
    accept: bool


class Pretend(_ByTeacher, tag="pretend"):
    """Rehearse with this many pretend students, or with none, end the rehearsal."""

    count: Annotated[int, Meta(ge=0, le=600)]


# Choosing what to do


class StartTables(_ByTeacher, tag="start-tables"):
    """Play at tables, with a built-in bot in the empty seats."""

    seats: Seats
    bot: str
    seconds: Annotated[int, Meta(ge=1, le=3600)] | None


class StartTogether(_ByTeacher, tag="start-together"):
    """Play one game in teams."""

    teams: Seats


class StartAsking(_ByTeacher, tag="start-asking"):
    """Ask one of the questions on offer."""

    question: str
    player: Colour | None = None


class StartTutorial(_ByTeacher, tag="start-tutorial"):
    """Have everyone work through the tutorial."""


class StartLesson(_ByTeacher, tag="start-lesson"):
    """Have everyone work through one of the lessons whose files have been opened."""

    lesson: int


class RemoveLesson(_ByTeacher, tag="remove-lesson"):
    """Forget a lesson's file. Its results stay."""

    lesson: int


class ReturnTo(_ByTeacher, tag="return-to"):
    """Carry on with an earlier activity."""

    activity: int


class StartAfresh(_ByTeacher, tag="start-afresh"):
    """Begin the activity again. What the class has done so far is kept."""

    activity: int


# Running an activity


class PauseActivity(_ByTeacher, tag="pause-activity"):
    """Stop every phone, or let them go on."""

    paused: bool


class HideNames(_ByTeacher, tag="hide-names"):
    """Give each student an animal's name in the teacher's view, or their own again."""

    hidden: bool


class Pace(_ByTeacher, tag="pace"):
    """Keep a lesson to its first tasks. None opens them all."""

    tasks: Annotated[int, Meta(ge=1)] | None


class MoveToTeam(_ByTeacher, tag="move-to-team"):
    """Put a student in another team."""

    student: int
    team: Colour


class Project(_ByTeacher, tag="project"):
    """Show one table large, or with `review` a copy of its game. None shows them all again."""

    table: int | None
    review: bool = False


class MoveStudent(_ByTeacher, tag="move-student"):
    """Put a student in a seat. Whoever had it takes the student's."""

    student: int
    table: int
    player: Colour


class ChooseFor(_ByTeacher, tag="choose-for"):
    """Make the choice for whoever is holding a table up, if it is still that turn."""

    table: int
    turn: str


class CloseVote(_ByTeacher, tag="close-vote"):
    """Count the votes that are in."""


class ShowAnswers(_ByTeacher, tag="show-answers"):
    """Take no more answers, and plot them."""


# Afterwards


class PlotBids(_ByTeacher, tag="plot-bids"):
    """Plot the bids of one class against theory, or compare several. With none, it is this one."""

    classes: list[int] = []  # noqa: RUF012


class Export(_ByTeacher, tag="export"):
    """Ask for the rows of some classes as a CSV file. With none, it is this one."""

    what: Literal["bids", "results"]
    classes: list[int] = []  # noqa: RUF012


class OnHandIns(_ByTeacher, tag="hand-ins"):
    """An intent for the hand-ins on the Results tab."""

    intent: Marking


class NewLink(_ByTeacher, tag="new-link"):
    """Change the secret address of the teacher's view. Any other tab that had it is shut out."""


class AskLink(_ByTeacher, tag="link"):
    """Ask for the secret address of the teacher's view."""


class DismissNews(_ByTeacher, tag="dismiss-news"):
    """Close a piece of news."""

    text: str


StartActivity = StartTables | StartTogether | StartAsking | StartTutorial | StartLesson

RoomIntent = (
    Join | Claim | OnBoard | ChooseLanguage
    | StartClass | OpenClass | SameClass | RenameClass | DeleteClass
    | Lock | NewCode | Listen | RenameStudent | RemoveStudent | ClearFlood | SettleClaims | Pretend
    | StartActivity | ReturnTo | StartAfresh | PauseActivity | HideNames
    | Project | MoveStudent | ChooseFor | MoveToTeam | CloseVote | ShowAnswers | Inspect | Pace
    | SendFile | RemoveLesson | OnHandIns
    | PlotBids | Export | AskLink | NewLink | DismissNews | Earlier
)  # fmt: skip
