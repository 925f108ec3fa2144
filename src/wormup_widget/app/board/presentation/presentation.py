"""A game on a projector: the teams' names, a reveal in stages, and what a clicker does."""

from collections.abc import Callable
from itertools import takewhile
from typing import Literal

from ....engine.actions import Bids, Move, Pass, Take
from ....engine.bidding import lone_x
from ....engine.reach import best_number
from ....engine.values import Face, read_by_colour, read_text
from ....study.node import Node
from ....text import Translator
from ...game.cursor import Cursor
from ...game.game import Game
from ...game.turns import check_player
from ...handlers import handles
from ...protocol import intents
from .classes import ClassTracker

Stage = Literal["predict", "bids", "clashes", "x", "order"]


class Presentation:
    """What a class is shown of a game.

    The bids are played only once the clashes have been shown. Until then they wait in `bids`, the
    bots' among them, and any team's can be corrected.
    """

    def __init__(self, game: Game, names: object) -> None:
        self.game, self.classes = game, ClassTracker(game)
        self.stage: Stage | None = None
        self.bids = Bids()
        self.names: dict[str, str] = {}
        self.name_teams({} if names is None else names)
        self.first_names = self.names
        self._staged_at = game.node, game.visits
        self._played_on_at: int | None = None  # the game's `visits` when the last stage was left

    @property
    def holds_the_bids(self) -> bool:
        return self.stage in ("predict", "bids", "clashes")

    @property
    def lets_people_play(self) -> bool:
        """Whether the game goes on as usual. During a reveal, only X's number can be chosen."""
        return not self.stage or (self.stage == "x" and self.game.position.phase == "take")

    @property
    def has_stage_behind(self) -> bool:
        """Whether Undo goes back a stage, as it does until anything is done after a reveal."""
        return bool(self.stage) or (self._played_on_at == self.game.visits and not self.game.sealed)

    def name_teams(self, names: object) -> None:
        players = (*self.game.position.players, *self.names)
        given = read_by_colour(names, "names", ValueError, players).items()
        read = {p: " ".join(read_text(n, "A team's name", ValueError).split()) for p, n in given}
        self.names = {player: name for player, name in read.items() if name}

    @handles(intents.NameTeam)
    def name_team(self, player: str, text: str) -> None:
        check_player(self.game, player)
        self.name_teams({**self.names, player: text})

    def teams_named(self, names: dict[str, str]) -> list[str]:
        """The names in seat order, unless they are only those that every class begins with."""
        renamed = names != self.first_names
        return [names[p] for p in self.game.position.players if renamed and p in names]

    def follow_game(self) -> None:
        """Catch up with a change. Moving the cursor ends a reveal, unless X took its number."""
        game, (node, visits) = self.game, self._staged_at
        if self.stage and game.visits != visits:
            took = game.playing and game.node.parent is node and isinstance(game.node.action, Take)
            self._show("order" if self.stage == "x" and took else None)
        self.classes.follow_game()

    def stop(self) -> None:
        """Leave the projector. The last bid is asked for again, so that none shows by surprise."""
        self.stage = self._played_on_at = None
        if self.game.all_sealed:
            self.game.take_back()

    def hold(self, sealed: dict[str, Face]) -> None:
        """Begin a reveal, now that every person has bid."""
        self.bids = self.game.all_bids(sealed)
        self._show("predict")

    @handles(intents.Rebid)
    def rebid(self, player: str) -> None:
        if player in self.game.sealed:
            self.game.take_back(player)
            self.stage = None

    @handles(intents.NextStage)
    def next_stage(self) -> None:
        game = self.game
        if self.stage in ("predict", "bids"):
            self._show("bids" if self.stage == "predict" else "clashes")
        elif self.stage == "clashes":
            game.play([self.bids])
            self._show("x" if lone_x(self.bids.faces) else "order")
        elif self.stage == "x":
            if game.position.phase == "take":
                self._play_on()
            self._show("order")
        elif self.stage:
            self._show(None)
            self._played_on_at = game.visits

    def previous_stage(self) -> None:
        game, node = self.game, self.game.node
        if not self.stage:
            self._show("order")
        elif self.stage == "predict":
            self.stage = None
            game.undo()
        elif self.holds_the_bids:
            self._show("predict" if self.stage == "bids" else "bids")
        elif self.stage == "order" and lone_x(node.position.bids):
            game.go(node.parent if node.parent and isinstance(node.action, Take) else node)
            game.playing = True
            self._show("x")
        elif node.parent:
            game.go(node.parent)
            game.sealed = {p: self.bids.faces[p] for p in game.awaited_at(game.position)}
            self._show("clashes")

    def page(self, *, forward: bool, every_moment: bool) -> None:
        """What a clicker does: it runs the class's own game, and elsewhere walks the notes."""
        game, classes = self.game, self.classes
        at_the_front = game.node is classes.end and (game.playing or game.position.mover)
        if self.stage:
            self.next_stage() if forward else self.previous_stage()
        elif game.sealed:
            if not forward:
                game.undo()
        elif forward and at_the_front:
            self._play_on()  # and not along the moves of an earlier class that began alike
        elif every_moment or not game.study.noted or classes.has_unnoted(game.node):
            self._step(forward=forward)
        elif noted := self._next_note() if forward else self._last_note():
            game.go(noted)
        elif (ahead := game.cursor.next) and classes.has_unnoted(ahead):
            self._step(forward=True)

    def new_class(self, say: Translator) -> tuple[str | None, Callable[[], None]]:
        """Go back to where the board opened, and keep this class's game under a name.

        Returns that name, if the class had played, and the way to undo it all.
        """
        game, stage, names = self.game, self.stage, self.names
        name, unfile = self.classes.file(self.teams_named(names), say)
        go_back = game.play_again(self.classes.start)
        game.cursor, game.playing = Cursor(game.node), False
        self.names, bids = self.first_names, self.bids
        self._show(None)

        def undo() -> None:
            unfile()
            go_back()
            self.names, self.bids = names, bids
            self._show(stage)

        return name, undo

    def _show(self, stage: Stage | None) -> None:
        self.stage, self._staged_at = stage, (self.game.node, self.game.visits)

    def _step(self, *, forward: bool) -> None:
        game = self.game
        node = game.cursor.moment_after() if forward else game.cursor.moment_before()
        if node is not game.node:
            game.go(node)
        elif forward:
            self._play_on()

    def _play_on(self) -> None:
        """Make the obvious choice for whoever is to act. Nobody's bid is obvious."""
        game, phase = self.game, self.game.position.phase
        if game.bot_to_act:
            game.let_bot_act()
        elif phase == "take":
            game.play([Take(best_number(game.position))])
        elif phase in ("move", "pivot"):
            game.play([Move() if phase == "move" else Pass()])

    def _next_note(self) -> Node | None:
        """In a handout's order: the main line first, and then each branch."""
        study = self.game.study
        nodes = study.root.walk()
        next(node for node in nodes if node is self.game.node)
        return next((node for node in nodes if node in study.noted), None)

    def _last_note(self) -> Node | None:
        study, here = self.game.study, self.game.node
        if here not in study.noted:
            return next((n for n in reversed(here.line()) if n in study.noted), study.root)
        earlier = takewhile(lambda node: node is not here, study.root.walk())
        *_, last = study.root, *(node for node in earlier if node in study.noted)
        return last
