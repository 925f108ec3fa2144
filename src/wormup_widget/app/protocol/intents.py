"""Everything that a page can ask for. Nothing in an intent is trusted until it has been read."""

from typing import Annotated, ClassVar, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from ...engine.values import Colour
from ...study.marks import FURTHEST
from ...study.task_cards import GoalName, TaskKind
from ...views.table.shapes import Post
from ..viewers import Role

Number = Annotated[float, Meta(ge=-FURTHEST, le=FURTHEST)]
Whole = Annotated[int, Meta(ge=-FURTHEST, le=FURTHEST)]
Point = tuple[Number, Number]
Path = Annotated[list[Point], Meta(min_length=1, max_length=5000)]
Face = Whole | Literal["X"]
Mode = Literal["play", "annotate", "setup", "present"]
Way = Literal["first", "back", "forward", "last"]
Tool = Literal["arrow", "ring", "label", "erase"]
PieceKind = Literal["rock", "wall", "patrol", "speed", "invincible", "push"]
Part = Literal["body", "track", 0, 1]
"""What of a course's piece is gripped: all of it, the far end of its track, or one end."""
Format = Literal["py", "png", "svg", "wormup.json", "ipynb", "html", "page", "new-lesson"]

Aim = Literal["moment", "round"] | None


class Intent(Struct, kw_only=True, tag_field="type", rename="camel", forbid_unknown_fields=True):
    """The base of every intent.

    `role` is the least role that may send it. `aimed_at` says which of the view's stamps it gives
    back as `at`: if that stamp has changed, the intent is stale. With None it never is, because it
    names its own target or means the same anywhere.
    """

    role: ClassVar[Role] = "owner"
    aimed_at: ClassVar[Aim] = "moment"

    at: str = ""


class _ByPlayer(Intent):
    """An intent that a player may send."""

    role: ClassVar[Role] = "player"


class _NeverStale(Intent):
    """An owner's intent that is never stale."""

    aimed_at: ClassVar[Aim] = None


# Playing


class Bid(_ByPlayer, tag="bid"):
    """Seal one player's bid. Another player's bid never makes this stale."""

    aimed_at: ClassVar[Aim] = "round"
    player: Colour
    face: Face


class TakeNumber(_ByPlayer, tag="take"):
    """Choose X's number."""

    face: Face


class LaySegment(_ByPlayer, tag="step"):
    """Lay one segment."""

    heading: Whole


class Crawl(_ByPlayer, tag="crawl"):
    """Follow a path. A path of one point is a click."""

    path: Path


class LayRoute(_ByPlayer, tag="move"):
    """Lay the rest of the move: by any `headings`, where None reverses, and then the best route."""

    headings: Annotated[list[int | None], Meta(max_length=40)] = []


class ReverseWorm(_ByPlayer, tag="reverse"):
    """Swap the worm's head and tail."""


class PassTurn(_ByPlayer, tag="pass"):
    """Leave the finish line, or give up a blocked worm's move."""


class SwingLine(_ByPlayer, tag="pivot"):
    """Swing the finish line."""

    hold: Post
    degrees: Whole


class PlayTick(_ByPlayer, tag="tick"):
    """Play one tick of an arcade run."""

    heading: Whole | None = None


Turn = TakeNumber | LaySegment | Crawl | LayRoute | ReverseWorm | PassTurn | SwingLine | PlayTick


class LetBotAct(_ByPlayer, tag="bot"):
    """Play the bots' next moment. A view sends this when it has shown the last."""


class Undo(_ByPlayer, tag="undo"):
    """Take back the last decision. At a shared table, a player takes back only their own bid."""


class Pause(_NeverStale, tag="pause"):
    """Stop the bots."""


class Resume(Intent, tag="resume"):
    """Let the bots play on."""


class PlayAgain(Intent, tag="again"):
    """Start another game, as a new branch."""


class TakeNextStep(Intent, tag="next-step"):
    """Do what the board suggests after a game."""


class OpenPuzzles(_NeverStale, tag="puzzles"):
    """Have puzzles take the board's place."""


class GiveSeat(_NeverStale, tag="seat"):
    """Give a seat to a built-in bot, or with None to a person."""

    player: Colour
    bot: str | None


class NextCourse(Intent, tag="next-course"):
    """Go on to the arcade's next course."""


class BeforeCrash(Intent, tag="before-crash"):
    """Go back to just before the arcade run's last crash."""


# Questions, which change nothing


class Preview(_ByPlayer, tag="preview"):
    """Ask where a path would lead."""

    path: Path


class AskSwings(Intent, tag="swings"):
    """Ask where the finish line could be swung."""

    role: ClassVar[Role] = "watcher"


class AskCard(_NeverStale, tag="card"):
    """Ask for a rule's card."""

    role: ClassVar[Role] = "watcher"
    rule: str


class Measure(_NeverStale, tag="measure"):
    """Ask how far apart two places are, on the table that is being set up."""

    ends: tuple[Point, Point]


class Share(_NeverStale, tag="share"):
    """Ask for this moment, or its study, as a file."""

    what: Format


Query = Preview | AskSwings | AskCard


# The study editor


class Walk(_NeverStale, tag="walk"):
    """Step along the line, by a moment or, with `fine`, by a segment."""

    way: Way
    fine: bool = False


class Jump(_NeverStale, tag="jump"):
    """Go to the round at a place on a plot."""

    round: Number


class GoToMoment(_NeverStale, tag="moment"):
    """Go to a moment of the board's line, by its index."""

    index: Whole


class Go(_NeverStale, tag="go"):
    """Go to a node."""

    node: int


class OpenBranch(_NeverStale, tag="branch"):
    """Go to where a branch begins, with its own line ahead."""

    node: int


class WriteNote(_NeverStale, tag="note"):
    """Set a node's note."""

    node: int
    text: str


class SettleReplaced(_NeverStale, tag="replaced"):
    """Add back, or forget, the words that a cell wrote over."""

    node: int
    keep: bool


class Rename(_NeverStale, tag="rename"):
    """Name a branch."""

    node: int
    text: str


class Promote(_NeverStale, tag="promote"):
    """Make a branch the main line."""

    node: int


class Delete(_NeverStale, tag="delete"):
    """Delete a branch."""

    node: int


class Undelete(_NeverStale, tag="undelete"):
    """Bring back the branch that was deleted last."""


class Compare(_NeverStale, tag="compare"):
    """Show the line through a node as ghosts. None stops."""

    node: int | None


class WhatIf(_NeverStale, tag="what-if"):
    """Change one bid of a reveal, and replay the rest as a new branch."""

    node: int
    player: Colour
    face: Face


class Draw(Intent, tag="mark"):
    """Draw a mark on the table, or rub one out."""

    tool: Tool
    points: tuple[Point, Point]
    text: str = ""


class SettleCopy(_NeverStale, tag="copy"):
    """Add the work in another copy of the file, or leave it."""

    keep: bool


class Dismiss(_NeverStale, tag="dismiss"):
    """Close the notice or, with `news`, the news of the file."""

    news: bool = False


class Save(_NeverStale, tag="save"):
    """Start keeping the study in a new file."""


class CarryOn(_NeverStale, tag="carry-on"):
    """Take up the offer to go on from where the file's last board was, or turn it down."""

    accept: bool


class OpenPanel(_NeverStale, tag="panel"):
    """Open the side panel, or shut it."""

    open: bool


class SetMode(_NeverStale, tag="mode"):
    """Change the mode. With `advice`, the panel has the Advice tab, perhaps for perfect play."""

    mode: Mode
    advice: bool = False
    perfect_play: bool = False


class OpenReview(_NeverStale, tag="review"):
    """Review the board's line, or close the review."""

    open: bool


class WriteReview(_NeverStale, tag="write-review"):
    """Write the open review into the study, as notes."""


class Practise(_NeverStale, tag="practise"):
    """Turn a player's mistakes in the open review into a lesson."""

    player: Colour


class BackToBoard(_NeverStale, tag="back"):
    """Leave the lesson, or the results, that have taken the board's place."""


# Making a lesson


Words = Annotated[str, Meta(max_length=20_000)]


class MakeTask(Intent, tag="make-task"):
    """Turn the moment on show into a task."""


class EditTask(_NeverStale, tag="edit-task"):
    """Go to a task, and open its form. With no id, open the list of tasks."""

    id: str | None


class OpenLessonTab(_NeverStale, tag="lesson-tab"):
    """Return to the Lesson tab, as it was left."""


class ChangeTask(_NeverStale, tag="change-task"):
    """Change the parts of a task that are given. `hints` has one on each line."""

    id: str
    kind: TaskKind | UnsetType = UNSET
    text: Words | UnsetType = UNSET
    hints: Words | UnsetType = UNSET
    right: Words | UnsetType = UNSET
    rule: Words | UnsetType = UNSET
    plot: Literal["", "race", "bids", "chances"] | UnsetType = UNSET
    you: Colour | UnsetType = UNSET
    goal: GoalName | UnsetType = UNSET
    rounds: Annotated[int, Meta(ge=1, le=100)] | UnsetType | None = UNSET
    typed: bool | UnsetType = UNSET
    number: Words | UnsetType = UNSET
    within: Words | UnsetType = UNSET


class ChangeChoice(_NeverStale, tag="change-choice"):
    """Change the parts of a question's choice that are given."""

    id: str
    choice: str
    label: Words | UnsetType = UNSET
    feedback: Words | UnsetType = UNSET
    right: bool | UnsetType = UNSET


class AddChoice(_NeverStale, tag="add-choice"):
    """Add a blank choice to a question."""

    id: str


class RemoveChoice(_NeverStale, tag="remove-choice"):
    """Take a choice out of a question."""

    id: str
    choice: str


class UseMoves(Intent, tag="use-moves"):
    """Make the moves from a task to the moment on show its solution."""

    id: str


class MoveTask(_NeverStale, tag="move-task"):
    """Put a task one place earlier or later."""

    id: str
    by: Literal[-1, 1]


class CopyTask(_NeverStale, tag="copy-task"):
    """Add a copy of a task after it."""

    id: str


class DeleteTask(_NeverStale, tag="delete-task"):
    """Delete a task. Its moment and its note stay."""

    id: str


class UndeleteTask(_NeverStale, tag="undelete-task"):
    """Bring back the task that was deleted last."""


class NameLesson(_NeverStale, tag="name-lesson"):
    """Set the study's title."""

    text: Words


class TryLesson(_NeverStale, tag="try-lesson"):
    """Do the study's lesson as a student would: all of it, or the one task with this id."""

    id: str | None = None


class OpenResults(_NeverStale, tag="results"):
    """Show the results of the study's lesson, where hand-ins can be dropped."""


Authoring = (
    MakeTask | EditTask | ChangeTask | ChangeChoice | AddChoice | RemoveChoice | UseMoves | MoveTask
    | CopyTask | DeleteTask | UndeleteTask | NameLesson | TryLesson | OpenResults | OpenLessonTab
)  # fmt: skip


# Marking


class SendFile(_NeverStale, tag="file"):
    """One piece of a file of `size` bytes. With `more`, other files are to follow it."""

    name: Annotated[str, Meta(max_length=300)]
    size: Annotated[int, Meta(ge=0)]
    offset: Annotated[int, Meta(ge=0)]
    data: bytes
    more: bool = False


class ClearHandIns(_NeverStale, tag="clear-hand-ins"):
    """Forget the hand-ins that have been dropped."""


class DownloadGrades(_NeverStale, tag="grades"):
    """Ask for the hand-ins' rows as a CSV file."""


class Inspect(_NeverStale, tag="inspect"):
    """Show the wrong tries at a task, by one student or by all. With no task, hide them."""

    task: int | None
    student: int | None = None
    lesson: int = 0


class OpenTry(_NeverStale, tag="open-try"):
    """Put one of the wrong tries in some hand-ins on a board. With no number, close the board."""

    number: int | None


Marking = SendFile | ClearHandIns | DownloadGrades | Inspect


# Earlier work


class ListEarlier(_NeverStale, tag="list-earlier"):
    """Show the list of the work in the data folder, or hide it."""

    open: bool


class DeclineEarlier(_NeverStale, tag="decline-earlier"):
    """Turn down the offer of earlier work, which stays in the list."""


class OpenEarlier(_NeverStale, tag="open-earlier"):
    """Carry on with a file in the data folder."""

    file: str


class SaveEarlier(_NeverStale, tag="save-earlier"):
    """Copy a file out of the data folder, under a name."""

    file: str
    name: Annotated[str, Meta(max_length=100)]


class DeleteEarlier(_NeverStale, tag="delete-earlier"):
    """Delete a file in the data folder."""

    file: str


Earlier = ListEarlier | DeclineEarlier | OpenEarlier | SaveEarlier | DeleteEarlier


# Setting up


class SlideWorm(Intent, tag="slide-worm"):
    """Move a whole worm."""

    player: Colour
    by: Point


class BendWorm(Intent, tag="bend-worm"):
    """Lay a worm along these points, head first."""

    player: Colour
    points: Path


class MovePost(Intent, tag="move-post"):
    """Posts 0 and 1 are A and B, and 2 and 3 are the start posts."""

    post: Annotated[int, Meta(ge=0, le=3)]
    to: Point


class AddPiece(Intent, tag="add-piece"):
    """Add an obstacle or a power-up."""

    kind: PieceKind


class MovePiece(Intent, tag="move-piece"):
    """Move an obstacle or a power-up, which is named by its place in the form's list."""

    piece: int
    part: Part
    by: Point


class ResizePiece(Intent, tag="resize-piece"):
    """Change an obstacle's radius."""

    piece: int
    by: Number


class RemovePiece(Intent, tag="remove-piece"):
    """Take an obstacle or a power-up off the table."""

    piece: int


class TogglePlayer(Intent, tag="toggle-player"):
    """Add a player, or remove one."""

    player: Colour


class SetResting(Intent, tag="set-resting"):
    """Choose a player's resting bid."""

    player: Colour
    face: Face | None


class SetRules(Intent, tag="set-rules"):
    """Change the options that are given."""

    numbers: list[Whole] | UnsetType = UNSET
    resting: list[Face] | UnsetType = UNSET
    reverse: Literal["blocked", "any"] | UnsetType = UNSET
    idle_x_pivots: bool | UnsetType = UNSET
    swing_wins: bool | UnsetType = UNSET


Dragged = SlideWorm | BendWorm | MovePost | MovePiece
DraftChange = Dragged | AddPiece | ResizePiece | RemovePiece | TogglePlayer | SetResting | SetRules


class LeaveSetUp(Intent, tag="leave-set-up"):
    """Keep the table that has been set up, or discard it."""

    keep: bool


class KeepSwing(Intent, tag="keep-swing"):
    """Keep a swing that was made out of turn, as a what-if."""

    hold: Post
    degrees: Whole


class LeavePreview(Intent, tag="leave-preview"):
    """Keep the table that Python is previewing as a what-if, or discard it."""

    keep: bool


# Chances


class TryOut(Intent, tag="try"):
    """Ask for the chances after a change that has not been made. The view gives `id` back."""

    id: Annotated[str, Meta(max_length=40)]
    change: Dragged | Crawl


class ShowBest(Intent, tag="best"):
    """Draw the best choice on the table, or put it away."""

    on: bool


class ProjectChances(_NeverStale, tag="project-chances"):
    """Show the chances while presenting, or hide them."""

    on: bool


# Presenting


class NameTeam(_NeverStale, tag="name"):
    """Name a seat's team. With no words, it goes by its colour again."""

    player: Colour
    text: str


class Rebid(Intent, tag="rebid"):
    """Take one team's bid back, unseen, so that it can be given again."""

    player: Colour


class NextStage(Intent, tag="stage"):
    """Show the next stage of a reveal."""


class NewClass(Intent, tag="new-class"):
    """Keep this class's game under its name, and go back to where the board opened."""


# A lesson


class OpenTask(_ByPlayer, tag="task"):
    """Go to a task."""

    aimed_at: ClassVar[Aim] = None
    number: Whole


class ListChapters(_ByPlayer, tag="chapters"):
    """Show the list of chapters, or hide it."""

    aimed_at: ClassVar[Aim] = None
    open: bool


class NextTask(_ByPlayer, tag="next"):
    """Go on to the next task, and after the last, to the list of chapters."""


class Retry(_ByPlayer, tag="retry"):
    """Try the task again."""


class Hint(_ByPlayer, tag="hint"):
    """Show the next hint, and after the last, the solution."""


class Pick(_ByPlayer, tag="pick"):
    """Pick one of a question's choices, or unpick it."""

    choice: Whole


class TypeAnswer(_ByPlayer, tag="answer"):
    """Hand in a number, as it was typed."""

    text: Annotated[str, Meta(max_length=100)]


class Check(_ByPlayer, tag="check"):
    """Hand in the choices that are picked."""


AnyIntent = (
    Bid | Turn | LetBotAct | Undo | Pause | Resume | PlayAgain | GiveSeat | NextCourse | BeforeCrash
    | Query | Measure | Share | Walk | Jump | Go | OpenBranch | WriteNote | SettleReplaced | Rename
    | Promote | Delete | Undelete | Compare | WhatIf | Draw | SettleCopy | Dismiss
    | Save | CarryOn | OpenPanel | SetMode | OpenReview | WriteReview | Practise | Earlier
    | DraftChange | LeaveSetUp | KeepSwing | NameTeam | Rebid | NextStage | NewClass
    | TakeNextStep | OpenPuzzles | BackToBoard | Authoring | Marking | OpenTry
    | LeavePreview | TryOut | ShowBest | ProjectChances | GoToMoment
    | OpenTask | ListChapters | NextTask | Retry | Hint | Pick | TypeAnswer | Check
)  # fmt: skip
