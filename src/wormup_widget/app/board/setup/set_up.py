"""The tables that are being changed by hand or previewed, and keeping one in the study."""

from dataclasses import astuple
from typing import assert_never

from msgspec import UNSET, structs

from ....engine.actions import Pivot, SetUp
from ....engine.pivoting import check_swing
from ....engine.position import Position
from ....engine.values import COLOURS
from ....study.node import Node
from ....text import Message, Translator
from ...game.game import Game
from ...game.hints import ByDevice, say_hint
from ...handlers import handles
from ...protocol import intents, prompts
from . import course_pieces
from .draft import Draft


class TableSetter:
    """A game's drafts. Each node keeps its own, so that a look elsewhere loses no work."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._drafts: dict[Node, Draft] = {}
        self._preview: tuple[int, Position] | None = None
        self.previews = 0  # how many there have been

    @property
    def previewed(self) -> Position | None:
        """The table that Python is showing, until the board next moves."""
        return self._preview[1] if self._preview and self._preview[0] == self.game.visits else None

    def preview(self, position: Position | None) -> None:
        self._preview = (self.game.visits, position) if position else None
        self.previews += position is not None

    @handles(intents.LeavePreview)
    def leave_preview(self, keep: bool) -> None:
        position, self._preview = self.previewed, None
        if keep and position and position != self.game.position:
            self._keep_as_what_if(position)

    @property
    def draft(self) -> Draft:
        return self._drafts.get(self.game.node) or Draft(self.game.position, self.game.position)

    @property
    def has_unkept_draft(self) -> bool:
        return self.game.node in self._drafts and self.draft.table != self.game.position

    @handles(intents.DraftChange)
    def change(self, intent: intents.DraftChange) -> None:
        self._drafts[self.game.node] = self.changed(intent)

    def changed(self, intent: intents.DraftChange) -> Draft:
        return _changed(self.draft, intent)

    @handles(intents.KeepSwing)
    def keep_swing(self, hold: str, degrees: int) -> None:
        swing = Pivot(hold, degrees)
        position = self.game.position
        check_swing(position, swing.hold, swing.degrees)
        self._keep_as_what_if(position.swung(swing.hold, swing.degrees))

    def finish(self, *, keep: bool) -> None:
        node, before = self.game.node, self.game.position
        position = self.draft.built() if keep and node in self._drafts else before
        self._drafts.pop(node, None)
        if position != before:
            self._keep(position, as_branch=before.phase == "over")

    def _keep_as_what_if(self, position: Position) -> None:
        self._keep(position, as_branch=self.game.node.parent is not None)

    def _keep(self, position: Position, *, as_branch: bool) -> None:
        node = self.game.node
        node.study.played_on_board = True
        self.game.go((node.branch if as_branch else node.play)(SetUp(position)))


def preview_prompt(say: Translator) -> prompts.PreviewPrompt:
    return prompts.PreviewPrompt(
        text=say(Message("What if the table were like this?")),
        hint=say(Message("This is a preview. The game stays as it was, unless you keep it.")),
    )


def set_up_prompt(draft: Draft, say: Translator) -> prompts.SetUpPrompt:
    table, fault = draft.table, draft.fault
    dragging = Message("Drag any piece. A worm bends if it is held by an end.")
    by_keys = Message("Aim with the arrow keys. Space takes hold of a piece, and lets go.")
    measuring = ByDevice(
        Message("Drag from one piece to another, or between any two places."),
        Message("Tap two pieces, or drag between any two places."),
        Message("Aim with the arrow keys, and press Space at each end."),
    )
    form = prompts.SetUpForm(
        players=[prompts.FormPlayer(c, c in table.players, table.resting.get(c)) for c in COLOURS],
        rules=prompts.RuleOptions(*astuple(table.rules)),
        pieces=list(map(course_pieces.form_row, draft.pieces)),
        spots=[*fault.spots] if fault else [],
    )
    return prompts.SetUpPrompt(
        form=form,
        fault=say(fault.message if fault else draft.warning),
        text=say(Message("Set the table up.")),
        hint=say_hint(ByDevice(dragging, dragging, by_keys), say),
        measuring_hint=say_hint(measuring, say),
        rule="setup",
    )


def _changed(draft: Draft, intent: intents.DraftChange) -> Draft:
    match intent:
        case intents.SlideWorm():
            return draft.slid(intent.player, intent.by)
        case intents.BendWorm():
            return draft.bent(intent.player, intent.points)
        case intents.MovePost():
            return draft.with_post(intent.post, intent.to)
        case intents.AddPiece():
            return draft.with_piece(intent.kind)
        case intents.MovePiece():
            return draft.with_piece_moved(intent.piece, intent.part, intent.by)
        case intents.ResizePiece():
            return draft.with_piece_grown(intent.piece, intent.by)
        case intents.RemovePiece():
            return draft.without_piece(intent.piece)
        case intents.TogglePlayer():
            return draft.toggled(intent.player)
        case intents.SetResting():
            return draft.with_resting(intent.player, intent.face)
        case intents.SetRules():
            given = structs.asdict(intent).items()
            return draft.with_rules({k: v for k, v in given if k != "at" and v is not UNSET})
    assert_never(intent)
