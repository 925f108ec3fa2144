"""Everything that is going on at one board, and the one way to change it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import TypeVar, get_args

from ...engine.position import Position
from ...engine.words import listing
from ...study.node import Node
from ...study.tree import Study
from ...text import Message, Translator
from ..analysis import Analysis
from ..game.game import Game
from ..game.thinking import with_bots
from ..game.view import game_stamps
from ..interface import Subscribers, refusal
from ..protocol.intents import Mode
from ..protocol.views import Stamps
from ..services import Services
from ..viewers import Viewer
from .authoring.author import Author
from .authoring.tab import LessonChecks
from .chances.live import LiveChances
from .editor.editor import Notice, StudyEditor
from .presentation.presentation import Presentation
from .resuming import Resumer
from .setup.set_up import TableSetter

MODES: tuple[Mode, ...] = get_args(Mode)

T = TypeVar("T")


@lru_cache(maxsize=4)  # plots know a moment by its node
def _alone(position: Position) -> Node:
    return Study(position).root


class BoardModel:
    """A game, the parts that work on it, and the mode that says which part has the table.

    Every change is made by `run`, inside `changing`. The page animates from `came_from`.
    """

    def __init__(
        self,
        node: Node,
        services: Services | None = None,
        *,
        bots: object = None,
        bidding: str = "secret",
        mode: str = "play",
        names: object = None,
    ) -> None:
        if bidding not in ("secret", "open"):
            raise ValueError(f'bidding must be "secret" or "open", not {bidding!r}.')
        self.study, self.services = node.study, services or Services()
        self.game = Game(node, bots, open_bids=bidding == "open")
        self.editor, self.setter = StudyEditor(self.game), TableSetter(self.game)
        self.live = LiveChances(self.game, self.setter)
        self.author = Author(self.game)
        self.lesson_checks = LessonChecks(self.game, self.author)
        self.presentation = Presentation(self.game, names)
        self.resumer = Resumer(self.presentation)
        self.subscribers = Subscribers()
        solver, start_job = self.services.solver, self.services.start_job
        self.analysis = (
            Analysis(solver, start_job, self.study.lock, self.on_study_change) if solver else None
        )
        self.came_from = node
        self._changes_under_way = 0
        self._undo_restart: tuple[int, Callable[[], None]] | None = None
        self.mode: Mode = "play"
        self.set_mode(mode)

    def for_another(self, study: Study) -> "BoardModel":
        """A model of another study, with the same services, and the same bots where they fit."""
        players = study.root.position.players
        bots = {player: bot for player, bot in self.game.bots.items() if player in players}
        bidding = "open" if self.game.open_bids else "secret"
        return BoardModel(study.root, self.services, bots=bots, bidding=bidding)

    @property
    def can_save(self) -> bool:
        """Whether keeping the study is up to its owner."""
        return bool((storage := self.services.storage) and not storage.keeps_every_study)

    @property
    def at_play(self) -> bool:
        """Whether clicks and keys play the game, rather than mark or arrange the table."""
        return self.mode in ("play", "present")

    @property
    def people_may_play(self) -> bool:
        return self.at_play and self.presentation.lets_people_play

    @property
    def bot_to_act(self) -> bool:
        return not self.presentation.stage and self.game.bot_to_act

    @property
    def stamps(self) -> Stamps:
        stage = self.setter.previews if self.setter.previewed else self.presentation.stage
        return game_stamps(self.game, self.mode, stage)

    @property
    def shown_position(self) -> Position | None:
        """The owner's table: a preview, a draft, or the game's. None is an impossible draft."""
        setter = self.setter
        if self.mode == "setup" and setter.has_unkept_draft:
            return outcome if isinstance(outcome := setter.draft.outcome, Position) else None
        return setter.previewed or self.game.position

    @property
    def shown_node(self) -> Node:
        """A table that is not in the study is the start of a study of its own."""
        shown = self.shown_position or self.game.position
        return self.game.node if shown is self.game.position else _alone(shown)

    @property
    def advises(self) -> bool:
        """Whether the Advice tab is open."""
        is_open = self.editor.advising and self.editor.panel_open and not self.authors
        return is_open and self.mode in ("play", "setup")

    @property
    def authors(self) -> bool:
        """Whether the Lesson tab is open."""
        return self.author.is_open and self.editor.panel_open and self.mode == "play"

    @property
    def shows_chances(self) -> bool:
        """Whether the owner has the bar of chances."""
        asked = self.live.projected if self.mode == "present" else self.editor.panel_open
        return (asked or self.setter.previewed is not None) and not self.shown_node.position.run

    @property
    def may_undo_restart(self) -> bool:
        return bool(self._undo_restart and self._undo_restart[0] == self.game.visits)

    def say_to(self, viewer: Viewer) -> Translator:
        return Translator(viewer.language, self.presentation.names)

    def change(self, step: Callable[[], T]) -> T:
        """Make a change of one step."""
        with self.changing():
            return self.run(step)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """One change as a viewer sees it, of any number of runs. Subscribers hear at its end."""
        with self.study.lock:
            if not self._changes_under_way:
                self.came_from = self.game.node
            self._changes_under_way += 1
        try:
            yield
        finally:
            with self.study.lock:
                self._changes_under_way -= 1
            self.subscribers.notify()

    def run(self, step: Callable[[], T]) -> T:
        """Call a function under the study's lock, as often as it takes for the bots to think."""

        def settled_step() -> T:
            self.catch_up()
            try:
                return step()
            finally:
                self.catch_up()
                self.resumer.record(presenting=self.mode == "present")

        return with_bots(settled_step, self.study.lock, self.services.bot_lock)

    def catch_up(self) -> None:
        """Bring each part into line with the game, and the game with its study."""
        self.game.leave_deleted_nodes()
        self.editor.drop_what_has_passed()
        self.presentation.follow_game()

    def on_study_change(self) -> None:
        """For the study to call, since Python or another board may change it."""
        if not self._changes_under_way:
            self.subscribers.notify()

    def set_mode(self, mode: object) -> None:
        if mode not in MODES:
            raise ValueError(f"mode must be {listing(map(repr, MODES), 'or')}, not {mode!r}.")
        if mode != self.mode:
            self.live.projected = False
            self.setter.preview(None)
        self.mode = mode
        self.editor.close_review()
        if self.setter.has_unkept_draft:
            waiting = Message("The table that you were changing is waiting in Set up.")
            notice = Notice(self.game.node, waiting, lasting=True)
            self.editor.notice = None if mode == "setup" else notice
        if not self.at_play:
            self.game.playing, self.editor.panel_open = False, True
        self.game.hold_reveal = self.presentation.hold if mode == "present" else None
        if mode != "present":
            self.presentation.stop()

    def preview(self, position: Position | None) -> None:
        if position and not self.at_play:
            self.set_mode("play")
        self.setter.preview(position)

    def seat(self, bots: object) -> None:
        """Give these seats to bots. If every person who is left has bid, the reveal begins."""
        game, presentation = self.game, self.presentation
        game.seat_bots(bots)
        if presentation.holds_the_bids:
            presentation.stage = None
        if game.all_sealed:
            game.seal({})

    def carry_on(self) -> None:
        """Take up the offer to go on from where the study's last board was."""
        if point := self.resumer.accept():
            self.set_mode("present" if point.presenting else "play")
            self.came_from = self.game.node  # the game so far is not played over again

    def carry_on_from_file(self) -> None:
        """Go to where the study was left, now that it has been given its file."""
        self.resumer.start()
        self.resumer.offer_saved_place()
        self.carry_on()

    def check_table_is_kept(self) -> None:
        """Refuse what works from the study, while the table on screen is not in the study."""
        if self.shown_position is not self.game.position:
            raise refusal(Message("This table is not kept yet. Keep it, or discard it, first."))

    def restarted(self, undo: Callable[[], None]) -> None:
        """A new game has begun. Until anything is played in it, Undo goes back to the old one."""
        self._undo_restart = self.game.visits, undo
        self.editor.notice = None
        self.editor.close_review()

    def undo(self) -> None:
        if self.presentation.has_stage_behind:
            self.presentation.previous_stage()
        elif self._undo_restart and self.may_undo_restart and not self.game.sealed:
            self._undo_restart[1]()
            self.editor.notice, self.came_from = None, self.game.node
        else:
            self.game.undo()
