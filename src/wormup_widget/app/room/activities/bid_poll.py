"""The question "You are Blue here: what do you bid?", for the whole class."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, cached_property, partial

from ....analysis.answers.class_results import BiddingRound, ClassResult
from ....analysis.answers.position_bids import PositionBids
from ....engine.bidding import check_bid
from ....engine.position import Position
from ....engine.values import Face
from ....study.tree import Study
from ....text import Message, Player, Text, Translator
from ....views.table.scene import build_scene
from ...game.game import Game
from ...game.prompts import Wording, bid_prompt, bid_wording
from ...game.seat_views import seats_in_play
from ...game.view import game_stamps, game_view, moment
from ...handlers import handles
from ...interface import Stale
from ...protocol import intents, prompts, views
from ...viewers import player_of
from ..classroom import Classroom
from ..records import BidPollRecord, Student, Work
from .activity import CastBid, Screen
from .poll import TOO_LATE, Poll


class BidPoll(Poll[BidPollRecord]):
    """One position, of which everyone is sent the same view, in their language."""

    def __init__(self, room: Classroom, number: int, record: BidPollRecord) -> None:
        super().__init__(room, number, record)
        self._view = cache(self._students_view)

    @cached_property
    def _works(self) -> dict[int, Work]:
        return self.room.records.read(self.folder, Work)

    @cached_property
    def _game(self) -> Game:
        return Game(Study(Position.from_dict(self.record.position)).root)

    @property
    def title(self) -> Text:
        return Message("You are {player} here. What do you bid?", player=Player(self.record.player))

    @property
    def position(self) -> Position:
        return self._game.position

    def afresh(self) -> "BidPoll":
        record = BidPollRecord(self.record.position, self.record.player, key=self.record.key)
        return BidPoll(self.room, self.room.next_number(), record)

    def withdraw(self, student: Student) -> None:
        if not self.record.shown and self.has_answered(student):
            self._keep(student, Work())

    def has_answered(self, student: Student) -> bool:
        return self._works.get(student.number, _BLANK).bid is not None

    def tally(self) -> Callable[[], ClassResult]:
        counts = Counter(filter(None, (self._works[each.number].bid for each in self.answerers())))
        return partial(PositionBids, counts, self.position, self.record.player)

    def screen(self, student: Student) -> Screen:
        face = self._works.get(student.number, _BLANK).bid
        view = self._view(self.room.say_to(student.token), face, shown=self.record.shown)
        return Screen(Message("A question"), view, "question", self.record.player)

    @handles(intents.Bid)
    def bid(self, sender: Student, player: str, face: Face) -> None:
        self._check_open()
        if self.has_answered(sender) or player != self.record.player:
            raise Stale
        check_bid(self.position, player, face)
        self._keep(sender, Work(bid=face))

    @handles(intents.Undo)
    def take_back(self, sender: Student) -> None:
        self._check_open()
        self._keep(sender, Work())

    def projected(self) -> Screen:
        if self.record.shown:
            return Screen()
        say = self.room.say
        view = self._build_view(say, prompts.WaitPrompt(text=say(self.title)), mode="present")
        return Screen(board=view, key="question")

    def bids(self) -> Iterator[CastBid]:
        for student, work in sorted(self._works.items()):
            if work.bid:
                yield CastBid(BiddingRound.of(self.position), self.record.player, work.bid, student)

    def _keep(self, student: Student, work: Work) -> None:
        self._works[student.number] = work
        self.room.records.put(self.folder, student.number, work)
        self.room.touch([student])

    def _students_view(self, say: Translator, face: Face | None, *, shown: bool) -> views.View:
        if face:
            waiting = self._waiting(Message("You bid {face}.", face=face), say)
            return self._build_view(say, waiting, face=face)
        if shown:
            return self._build_view(say, self._waiting(TOO_LATE, say))
        player = self.record.player
        hint = bid_wording(self._game, player_of(player, say.language), player).hint
        return self._build_view(
            say, bid_prompt(self.position, player, Wording(self.title, hint), say)
        )

    def _build_view(
        self,
        say: Translator,
        prompt: prompts.Prompt,
        *,
        face: Face | None = None,
        mode: intents.Mode = "play",
    ) -> views.View:
        game, player = self._game, self.record.player
        viewer = player_of(player, say.language)
        state = views.State(
            **moment(game.node, game.node, build_scene(self.position, close_up=True), say),
            stamps=game_stamps(game, "play", type(prompt).__name__),
            seats=seats_in_play(game, viewer, say, {player: face} if face else None),
            prompt=prompt,
            undo=bool(face) and not self.record.shown,
            mode=mode,
        )
        return game_view(self.position, state, say, note=views.Note())


_BLANK = Work()
