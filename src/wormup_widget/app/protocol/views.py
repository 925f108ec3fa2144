"""Everything that a page paints. All of its words are already in the viewer's language."""

from collections.abc import Mapping, Sequence
from typing import Literal

from ...engine.geometry import Line, Point
from ...engine.values import Face
from ...lessons.tasks.task import BoardPart
from ...views.table.shapes import Data, EmbeddedPlot, Post, Scene, Trail
from . import intents
from .authoring_views import LessonTab
from .earlier_work import EarlierWork
from .grid_views import HandInGrid
from .prompts import ByDegree, Prompt, Swings

Speed = Literal["step", "gentle", "usual", "fast"]
DieKind = Literal["blank", "sealed", "shown", "cancelled"]

PlotData = Mapping[str, Mapping[str, Sequence[float | str | None]]]
"""Tables of columns, by the name of the Bokeh model that draws each. None stands for a gap."""


class LookView(Data):
    """A player's name, colours and symbol. The symbol is an SVG path, one unit across."""

    name: str
    fill: str
    light: str
    dark: str
    ink: str
    symbol: str


class Words(Data):
    """A language's code, and its translation of each phrase that is in the page's own source."""

    language: str
    phrases: dict[str, str]


class Settings(Data):
    """What seldom changes. `bots` are those that the viewer may seat, and `title` is a lesson's.

    `levels` are the bots that a learner works up through.
    `formats` are those that Share offers. A lesson in a board's place has a way to `leave`.
    A board that teams vote on is `in_room`, and stays on the projector.
    """

    looks: dict[str, LookView]
    bots: tuple[str, ...] = ()
    levels: tuple[str, ...] = ()
    plots_beside: bool = False
    speed: Speed = "usual"
    title: str = ""
    can_advise: bool = False
    can_author: bool = False
    has_puzzles: bool = False
    formats: tuple[intents.Format, ...] = ()
    leave: str = ""
    in_room: bool = False


class RuleView(Data):
    """A rule's words: the game's own, and our ruling."""

    title: str
    published: str
    house: str


class Sentence(Data):
    """Some words, and the id of the rule behind them."""

    text: str
    rule: str


class Stamps(Data):
    """Names for what a view shows, which an intent gives back so that nothing plays twice.

    `moment` changes with anything that is played or sealed, `round` only with the node, and
    `turn` only when it becomes somebody else's turn.
    """

    moment: str
    round: str
    turn: str


class SeatView(Data):
    """A player's seat. `correction` is the label for taking its bid back, if that can be done."""

    colour: str
    name: str
    bot: str | None
    die: DieKind
    face: Face | None
    note: str
    to_go: int | None
    active: bool
    you: bool
    correction: str


class RevealedTurn(Data):
    """A die in the order of turns. A `slot` is a number that X may take."""

    colour: str
    face: Face
    number: int
    slot: bool
    now: bool


class RevealedBid(Data):
    """A die that earned no turn."""

    colour: str
    face: Face


class Reveal(Data):
    """The last bids, at a glance."""

    round: int
    order: list[RevealedTurn]
    out: list[RevealedBid]


class Gauge(Data):
    """How much of a power-up is left."""

    kind: str
    left: int
    of: int


class Dashboard(Data):
    """An arcade run's lives and clock. `hit` is the tick of the last hit, while its grace lasts."""

    lives: int
    seconds: float
    hit: int | None
    effects: list[Gauge]


class Saving(Data):
    """Whether a study is in a file.

    One in the data folder has no name to show. `copy` says which other copy has work to add.
    """

    status: Literal["none", "unsaved", "kept", "failed"] = "none"
    file: str = ""
    news: str = ""
    copy: str = ""


class NoticeAction(Data):
    """A link in a notice, and the intent that it sends."""

    label: str
    intent: intents.Compare | intents.Undelete | intents.CarryOn


class NoticeView(Data):
    """Something that the owner is told, with a way to act on it and a way to close it."""

    text: str
    action: NoticeAction | None
    dismiss: intents.Dismiss | intents.CarryOn


class Editor(Data):
    """The state of the study editor, which only a board's owner has.

    `listed` is the outline's row for this node. `differs` tells two compared lines apart, and
    `dashed` is whether there is another line to draw.
    """

    panel: bool
    behind: bool
    listed: int
    differs: str | None
    dashed: bool
    undelete: bool
    is_a_lesson: bool
    saving: Saving
    notices: list[NoticeView]


class LessonView(Data):
    """The task in hand. `help` is what the button for more help says, if there is any more.

    `hidden` has the parts of the board that the learner has yet to meet. A lesson `has_more`
    tasks than its chapters list, at first. Puzzles without end have no chapters, but a `tally`.
    """

    number: int
    listing: bool
    html: str
    hint: str
    help: str
    fault: str
    hidden: tuple[BoardPart, ...]
    has_more: bool = False
    tally: str = ""


class State(Data):
    """What changes at nearly every click. `plotted` is where the node lies on the race plot."""

    stamps: Stamps
    node: int
    round: int
    scene: Scene
    trail: Trail
    seats: list[SeatView]
    reveal: Reveal | None
    said: Sentence
    prompt: Prompt
    undo: bool
    mode: Literal[intents.Mode, "lesson"]
    title: str = ""
    annotated: bool = False
    ahead: bool = False
    plotted: float = 0
    run: Dashboard | None = None
    editor: Editor | None = None
    lesson: LessonView | None = None


class Note(Data):
    """The note at this moment, and the words that a cell has written over."""

    source: str = ""
    html: str = ""
    replaced: str = ""


class Branch(Data):
    """A row at a fork. One that `ends` stands for a line with no moves of its own to rename."""

    id: int
    label: str
    named: bool
    ends: bool
    main: bool
    on: bool


class Fork(Data):
    """A place where branches leave the line."""

    heading: str
    branches: list[Branch]


class OutlineDie(Data):
    """A bid in the outline, with the faces that it could have been."""

    colour: str
    face: Face
    out: bool
    legal: tuple[Face, ...]
    label: str
    question: str


class OutlineMoment(Data):
    """A move in the outline."""

    id: int
    text: str
    noted: bool


class OutlineRound(Data):
    """A round in the outline. Only the round on screen has its moments.

    In the arcade it is a tick, and `hit` has the worms that lost a life in it.
    """

    id: int
    heading: str
    noted: bool
    dice: list[OutlineDie]
    hit: list[str]
    moments: list[OutlineMoment]
    forks: list[Fork]


class Outline(Data):
    """A window on the board's line. `earlier` and `later` are the nodes just outside it."""

    earlier: int | None
    later: int | None
    rounds: list[OutlineRound]


class ChanceView(Data):
    """A chance, and the part of it that is an outright `win` and no share of a standoff."""

    chance: float
    win: float


class PlayerChance(ChanceView):
    """One player's chance."""

    colour: str


class ChoiceChance(ChanceView):
    """The chance that one choice leaves, and the intent that makes that choice.

    `route` and `finish` are where it would lay segments or put the line, to be drawn on the table.
    `chances` are every seat's, once it is made.
    """

    text: str
    detail: str
    intent: intents.Bid | intents.Turn
    route: list[Point]
    finish: Line | None
    chances: list[float] | None


class AdviceTab(Data):
    """The Advice tab. `status` says what it is waiting for. A table has to be kept to be played."""

    status: str
    can_play: bool
    title: str
    is_perfect_play: bool
    chances: list[PlayerChance]
    standoff: str
    why: str
    player: str | None
    heading: str
    choices: list[ChoiceChance]
    assumes: str


class Tried(Data):
    """The chances after the change that a page has tried out. An impossible one has none."""

    id: str
    is_done: bool
    chances: list[float] | None


class ShadedArc(Data):
    """The seats' chances in per cent, by the swing about one held post, and the `best` swing."""

    chances: ByDegree
    best: int


class ShadedArcs(Data):
    """All that a page needs to follow a dragged post by itself. They are shaded for `player`."""

    player: str
    swings: Swings
    shades: dict[Post, ShadedArc]


class BestChoice(Data):
    """A player's best choice, and the reason for it."""

    player: str
    choice: ChoiceChance
    why: str


class ChancesBar(Data):
    """The chances at the table on show, by seat. While there are none, `status` says why."""

    title: str
    status: str
    is_working: bool
    players: list[str]
    chances: list[float] | None
    tried: Tried | None
    arcs: ShadedArcs | None
    offers_best: bool
    shows_best: bool
    best: BestChoice | None
    best_status: str


class ReviewPlayer(Data):
    """What a player's choices and luck came to. `practise` names a lesson, if they erred."""

    colour: str
    choice: str
    luck: str
    practise: str


class ReviewMoment(Data):
    """A mistake or a turning point. It is `here` if the board is at its node."""

    node: int
    colour: str
    text: str
    mistake: bool
    here: bool


class ReviewView(Data):
    """The review of a game, or the share that is done. It is `written` once it is in the notes."""

    progress: float
    status: str
    players: list[ReviewPlayer] = []  # noqa: RUF012
    moments: list[ReviewMoment] = []  # noqa: RUF012
    written: bool = False
    assumes: str = ""


class AdviceView(Data):
    """All that comes from background work.

    `change` is how the chances differ between two compared lines. `plots` says what each plot is
    waiting for, by the name of its source.
    """

    bar: ChancesBar | None = None
    tab: AdviceTab | None = None
    review: ReviewView | None = None
    change: str = ""
    plots: dict[str, str] = {}  # noqa: RUF012


class TaskRow(Data):
    """A task in the list of chapters. One that is solved may have the ISO 8601 time `when`."""

    number: int
    name: str
    solved: bool
    when: str


class Chapter(Data):
    """Tasks in a row that are listed together."""

    title: str
    tasks: list[TaskRow]


class CardFrame(Data):
    """One moment of a rule card's example."""

    node: int
    round: int
    scene: Scene
    trail: Trail
    reveal: Reveal | None
    plotted: float
    said: str
    note: str
    sources: PlotData


class Card(RuleView):
    """A rule, with an example that the page steps through by itself from the frame `opens`."""

    note: str
    opens: int
    frames: list[CardFrame]


class PayoffCell(Data):
    """A cell of a table of payoffs, with its small print. Its `payoff` sets its shade."""

    text: str
    detail: str
    payoff: float | None


class Payoffs(Data):
    """A table of payoffs, with its headings in the first row and column, and whose each row is.

    `caption` says how to read it or, with no cells, why there are none. Beside a board, it
    has a `place` among the plots.
    """

    cells: list[list[PayoffCell]]
    colours: list[str]
    caption: str = ""
    place: int = 0


class HostParts(Data):
    """What a host sends beside an app's view: the page's phrases, and its owner's earlier work."""

    words: Words
    earlier: EarlierWork | None = None


class View(Data):
    """All that one viewer sees. Its parts change at different rates, and may be sent apart."""

    settings: Settings
    rulebook: dict[str, RuleView] = {}  # noqa: RUF012
    state: State | None = None
    note: Note | None = None
    outline: Outline | None = None
    advice: AdviceView | None = None
    authoring: LessonTab | None = None
    chapters: list[Chapter] = []  # noqa: RUF012
    card: Card | None = None
    payoffs: Payoffs | None = None
    grid: HandInGrid | None = None
    plots: list[EmbeddedPlot] = []  # noqa: RUF012
    sources: PlotData = {}  # noqa: RUF012


PARTS = (*View.__struct_fields__, *HostParts.__struct_fields__)
