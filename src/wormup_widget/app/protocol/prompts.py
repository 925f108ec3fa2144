"""The prompt under the table: what a viewer is asked to do now, and what is legal."""

from typing import Literal

from ...engine.geometry import Point
from ...engine.values import Face
from ...views.table.shapes import Data, Post
from .intents import PieceKind, Tool

Arc = tuple[int, int]
"""The first and the last of some whole degrees in a row."""

ByDegree = list[tuple[int, list[int]]]
"""A figure for each seat, at each degree of a swing where any of them changes."""

Tone = Literal["right", "wrong", "shown", "fault"]


class HintByDevice(Data):
    """A hint's words for each way of playing."""

    pointer: str
    touch: str
    keys: str


Hint = str | HintByDevice


class BasePrompt(Data, kw_only=True, tag_field="kind"):
    """What every prompt has. `rule` is a rule's id, and `colour` is whom the prompt is about."""

    text: str
    hint: Hint = ""
    rule: str = ""
    colour: str | None = None


class FaceChoice(Data):
    """A face of the die. `why` says why it cannot be chosen, if it cannot."""

    face: Face
    why: str | None


class BidPrompt(BasePrompt, tag="bid"):
    """Choose a bid for `colour`."""

    faces: list[FaceChoice]


class TakePrompt(BasePrompt, tag="take"):
    """Choose X's number. If it is `staged`, the key for the next stage takes the best."""

    faces: list[FaceChoice]
    staged: bool


class MovePrompt(BasePrompt, tag="move"):
    """Lay segments, along the `arcs`. With `steer`, the board does not offer to find the way."""

    arcs: list[Arc]
    laid: int
    reverse: bool
    blocked: bool
    steer: bool


class Swing(Data):
    """The swings about one held post."""

    arcs: list[Arc]
    to_go: ByDegree


Swings = dict[Post, Swing]


class PivotPrompt(BasePrompt, tag="pivot"):
    """Swing the finish line, or leave it."""

    swings: Swings


class BotPrompt(BasePrompt, tag="bot"):
    """Wait `pause` milliseconds, and let the bots act. Bots that play `alone` can be paused."""

    pause: int
    alone: bool


class WaitPrompt(BasePrompt, tag="wait"):
    """Somebody else is to act."""


class PausedPrompt(BasePrompt, tag="paused"):
    """The bots are waiting to be let play."""


class OverPrompt(BasePrompt, tag="over"):
    """The game has ended. `colour` is the winner. `offer` names a step that the board suggests.

    It is the `next_rival`, or else a moment to try again.
    """

    reviewable: bool
    offer: str = ""
    next_rival: bool = False


class AnnotatePrompt(BasePrompt, tag="annotate"):
    """Mark the table."""

    hints: dict[Tool, Hint]


class RuleOptions(Data):
    """The options that a table is being set up with."""

    numbers: tuple[int, ...]
    resting: tuple[Face, ...]
    reverse: Literal["blocked", "any"]
    idle_x_pivots: bool
    swing_wins: bool


class FormPlayer(Data):
    """A colour's row in the set-up form."""

    colour: str
    seated: bool
    resting: Face | None


class FormPiece(Data):
    """An obstacle's or a power-up's row in the set-up form."""

    kind: PieceKind
    at: Point


class SetUpForm(Data):
    """The side panel's controls in set-up. `spots` are the places that are at fault."""

    players: list[FormPlayer]
    rules: RuleOptions
    pieces: list[FormPiece]
    spots: list[Point]


class SetUpPrompt(BasePrompt, tag="setup"):
    """Set the table up. `fault` says what is wrong with it so far."""

    form: SetUpForm
    fault: str
    measuring_hint: Hint


class PreviewPrompt(BasePrompt, tag="preview"):
    """Keep the table that Python is previewing, or discard it."""


class ArcadePrompt(BasePrompt, tag="arcade"):
    """Steer an arcade run. It has `crashed` once a life has been lost."""

    crashed: bool


class EndedPrompt(BasePrompt, tag="ended"):
    """An arcade run has ended. `next` is the name of the course that it has opened."""

    won: bool
    stars: int
    crashed: bool
    next: str | None


class StagePrompt(BasePrompt, tag="stage"):
    """One stage of a reveal. `button` says what the next will show."""

    button: str


class Choice(Data):
    """An answer that a question offers, with its key."""

    label: str
    key: str
    colour: str | None
    picked: bool


class AskPrompt(BasePrompt, tag="ask"):
    """Answer a question."""

    several: bool
    choices: list[Choice]


class NumberPrompt(BasePrompt, tag="number"):
    """Type the answer to a question."""


class PagePrompt(BasePrompt, tag="page"):
    """Read a lesson's page, and go on."""


class VerdictPrompt(BasePrompt, tag="verdict"):
    """How a try at a task went."""

    tone: Tone
    html: str
    winner: str | None


Prompt = (
    BidPrompt | TakePrompt | MovePrompt | PivotPrompt | BotPrompt | WaitPrompt | PausedPrompt
    | OverPrompt | AnnotatePrompt | SetUpPrompt | ArcadePrompt | EndedPrompt | StagePrompt
    | PreviewPrompt | AskPrompt | NumberPrompt | PagePrompt | VerdictPrompt
)  # fmt: skip
