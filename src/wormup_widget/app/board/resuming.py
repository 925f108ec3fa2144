"""Keeps a board's place in its file, and offers it to the next board that opens that file."""

from collections.abc import Callable

from ...bots.roster import BOTS, built_in_name
from ...engine.words import names
from ...study.places import ResumePoint
from ...text import Listing, Message, Paragraph, Text, translator_for
from .presentation.presentation import Presentation


class Resumer:
    """The offer to carry on, and the keeper of the study's `resume_point`.

    The offer stands until it is answered. The point in the file is left alone until something new
    is played, so that old moves can be repeated. A class's game that it names is then filed in
    the study.
    """

    def __init__(self, presentation: Presentation) -> None:
        self.presentation, self.game = presentation, presentation.game
        self.offer: ResumePoint | None = None
        self._as_opened = self.here(presenting=False)
        self._revision, self._newest = self.game.study.revision, self.game.study.last_id
        self._active = self._in_use = False
        self._unfile: Callable[[], None] | None = None  # set once the offered place is left behind

    def start(self) -> None:
        """Begin, on a board that was opened on a file or has been given one."""
        self._active = True

    def offer_saved_place(self) -> None:
        self.offer, self._newest = self.game.study.resume_point, self.game.study.last_id
        self._drop_stale_offer()

    def record(self, *, presenting: bool) -> None:
        study = self.game.study
        if not (self._active and study.autosaver):
            return
        self._drop_stale_offer()
        here = self.here(presenting=presenting)
        moved_on = not _same_place(here, self._as_opened)
        # Only looking through a file is no reason to write it, since it may be somebody else's.
        renamed = not _same_place(here._replace(node=self._as_opened.node), self._as_opened)
        self._in_use |= presenting or renamed or study.revision != self._revision
        point = here if moved_on or here.game else None
        played = self.game.last_played
        if self.offer and played and played.id > self._newest:
            self._leave_behind(self.offer)
        if self._in_use and (self._unfile or not self.offer) and point != study.resume_point:
            with study.changing():
                study.resume_point = point

    def accept(self) -> ResumePoint | None:
        """Take the offer. Returns its point, if it still stood."""
        point, self.offer, self._in_use = self.offer, None, True
        if point:
            if self._unfile:
                self._unfile()
            self.go_to(point)
        return point

    def decline(self) -> None:
        if self.offer:
            self._leave_behind(self.offer)
        self.offer, self._in_use = None, True

    def before_new_class(self) -> None:
        """The class to be filed is the one that left the file, unless another has played since."""
        if self.offer and self.offer.game and not self.presentation.classes.current:
            self.presentation.classes.current = self.offer.game
            self.presentation.names, self.offer = dict(self.offer.names), None
        self.decline()

    def go_to(self, point: ResumePoint) -> None:
        game, players = self.game, point.node.position.players
        given = game.bots
        game.go(point.node)
        seats = {p: BOTS.get(name or "") or given.get(p) for p, name in point.bots.items()}
        game.seat_bots({p: bot for p, bot in seats.items() if bot and p in players})
        game.playing = not game.cursor.next and not game.position.run
        self.presentation.names = dict(point.names)
        self.presentation.classes.current = point.game

    def describe(self, point: ResumePoint) -> Text:
        position, teams = point.node.position, Listing(point.names.values())
        if position.run:
            where = Message("This file was left in an arcade run.")
        elif point.names:
            facts = {"round": position.round, "teams": teams}
            where = Message("This file was left in round {round}, with {teams}.", **facts)
        else:
            where = Message("This file was left in round {round}.", round=position.round)
        lost = [p for p, name in point.bots.items() if name not in BOTS and p not in self.game.bots]
        own = Message("To seat your own bot as {who} again, give it in bots=.", who=names(lost))
        return Paragraph(where, own if lost else None)

    def _leave_behind(self, point: ResumePoint) -> None:
        if self._unfile is None:
            teams = self.presentation.teams_named(point.names)
            _, self._unfile = self.presentation.classes.list_game(
                point.game, teams, translator_for(None)
            )

    def _drop_stale_offer(self) -> None:
        """The offer goes once the board is there anyway."""
        offer = self.offer
        if offer and (offer.node.deleted or _same_place(offer, self.here(presenting=False))):
            self.offer = None

    def here(self, *, presenting: bool) -> ResumePoint:
        seats = self.game.bots.items()
        bots = {player: built_in_name(bot) for player, bot in seats}
        game = self.presentation.classes.current if presenting else None
        return ResumePoint(self.game.node, self.presentation.names, bots, presenting, game)


def _same_place(one: ResumePoint, other: ResumePoint) -> bool:
    return (one.node, one.names, one.bots) == (other.node, other.names, other.bots)
