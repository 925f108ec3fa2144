"""The question "You are Blue here: what do you bid?", for the whole class."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial

from msgspec.structs import replace

from ....analysis.answers.class_results import ClassResult
from ....analysis.answers.position_bids import PositionBids
from ....engine.bidding import check_bid
from ....engine.position import Position
from ....study.tree import Study
from ....text import Message, Player, Text, Translator
from ...board.app import BoardApp
from ...board.model import BoardModel
from ...game.prompts import bid_prompt, bid_wording
from ...game.seat_views import seat, status_face_up
from ...game.turns import answer_query
from ...interface import Stale, not_here, refusal
from ...protocol import intents, views
from ..classroom import Classroom
from ..records import BidPollRecord, Student, Work
from ..services import Outcome
from .activity import CastBid, Screen, as_player, state_of, with_prompt, with_state
from .poll import TOO_LATE, Poll


class BidPoll(Poll[BidPollRecord]):
    """One position, of which everyone is sent the same view, in their language."""

    def __init__(self, room: Classroom, number: int, record: BidPollRecord) -> None:
        super().__init__(room, number, record)
        self._works: dict[int, Work] = room.records.read(self.folder, Work)
        self._position = Position.from_dict(record.position)
        self._view = cache(self._build_view)

    def _build_view(self, say: Translator) -> views.View:
        player = self.record.player
        model, viewer = BoardModel(Study(self._position).root), as_player(say, player)
        wording = bid_wording(model.game, viewer, player)._replace(text=self.title)
        prompt = bid_prompt(self._position, player, wording, say)
        return with_prompt(BoardApp(model).view(viewer), prompt)

    @property
    def title(self) -> Text:
        return Message("You are {player} here. What do you bid?", player=Player(self.record.player))

    def afresh(self, number: int) -> "BidPoll":
        return BidPoll(self.room, number, replace(self.record, shown=False))

    def has_answered(self, student: Student) -> bool:
        return self._works.get(student.number, _BLANK).bid is not None

    def tally(self) -> Callable[[], ClassResult]:
        answers = [self._works.get(each.number, _BLANK).bid for each in self.room.roster.students]
        counts = Counter(filter(None, answers))
        return partial(PositionBids, counts, self._position, self.record.player)

    def screen(self, student: Student) -> Screen:
        view = self._view(say := self.room.say_to(student.token))
        if face := self._works.get(student.number, _BLANK).bid:
            player = self.record.player
            own = status_face_up({player: face}, player, clashes=False)
            shown = seat(self._position, player, own, say, you=True)
            seats = [shown if each.you else each for each in state_of(view).seats]
            said = Message("You bid {face}.", face=face)
            view = self._waiting(with_state(view, seats=seats), said, say, undo=True)
        elif self.record.shown:
            view = self._waiting(view, TOO_LATE, say)
        return Screen(Message("A question"), view, "question", self.record.player)

    def handle(self, student: Student, intent: intents.AnyIntent) -> Outcome:
        if isinstance(intent, intents.AskCard):
            return answer_query(self._position, intent, self.room.say_to(student.token))
        if not isinstance(intent, intents.Bid | intents.Undo):
            raise not_here()
        if self.record.shown:
            raise refusal(TOO_LATE)
        if isinstance(intent, intents.Bid):
            if self.has_answered(student) or intent.player != self.record.player:
                raise Stale
            check_bid(self._position, intent.player, intent.face)
        work = Work(bid=intent.face if isinstance(intent, intents.Bid) else None)
        self._works[student.number] = work
        self.room.records.put(self.folder, student.number, work)
        self.room.touch([student])
        return None

    def projected(self) -> Screen:
        view = with_state(
            self._for_the_projector(self._view(self.room.say), self.title), mode="present"
        )
        return Screen() if self.record.shown else Screen(board=view, key="question")

    def handle_projected(self, intent: intents.AnyIntent) -> Outcome:
        if not isinstance(intent, intents.AskCard):
            raise Stale
        return answer_query(self._position, intent, self.room.say)

    def bids(self) -> Iterator[CastBid]:
        for student, work in sorted(self._works.items()):
            if work.bid:
                yield CastBid(self._position, self.record.player, work.bid, student)


_BLANK = Work()
