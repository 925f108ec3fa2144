"""One game for the whole class: teams vote for their bids, and the teacher reveals them."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple, cast

from msgspec.structs import replace

from ....bots.roster import built_in_name
from ....engine.actions import Bids
from ....engine.bidding import check_bid
from ....engine.position import Position
from ....engine.values import Colour, Face
from ....study.node import Node
from ....study.tree import Study
from ....text import Message, Player, Text, Translator
from ...board.app import BoardApp
from ...board.model import BoardModel
from ...game.prompts import Wording, bid_prompt
from ...game.turns import answer_query
from ...interface import Stale, not_here, refusal
from ...protocol import intents, prompts, room_intents, room_views, views
from ...viewers import OWNER
from ..classroom import Classroom
from ..mirror import Mirror
from ..records import Ballot, Moves, Student, TogetherRecord, moves_to, replay
from ..services import Job, Outcome
from .activity import (
    ONE_MOMENT,
    Activity,
    CastBid,
    Screen,
    as_watcher,
    state_of,
    with_prompt,
    with_state,
)


class Sight(NamedTuple):
    """The board at one instant. `watched` is by language, and `voting` has the teams yet to bid."""

    node: Node
    projected: views.View
    watched: dict[str, views.View]
    voting: list[str]
    names: dict[str, str]
    bots: dict[str, str | None]


def take_up(model: BoardModel, moves: Moves) -> None:
    """Put a board on the projector. If the class has played on from where it is, go there."""

    def present() -> None:
        game = model.game
        if len(moves) > game.node.depth and moves_to(game.node) == moves[: game.node.depth]:
            game.go(replay(game.node, moves[game.node.depth :]))
            game.playing = True
        if model.mode != "present":
            model.set_mode("present")

    with model.changing():
        model.run(present)


def go_back_to(model: BoardModel, moves: Moves) -> None:
    """Put a board where a class left its game. Any other game on it stays, as a branch."""

    def go() -> None:
        model.game.go(replay(model.study.root, moves))
        model.game.playing = True

    with model.changing():
        model.run(go)


class Together(Activity[TogetherRecord]):
    """A board's game, with the class in teams. Until it is given one, it has a board of its own."""

    kind = "together"

    def __init__(self, room: Classroom, number: int, record: TogetherRecord) -> None:
        super().__init__(room, number, record)
        self._mirror: Mirror[Sight] | None = None
        self._sight: Sight | None = None
        self._votes: dict[int, Face] = {}
        self._closing, self._boards = False, 0
        self._counted: set[str] = set()

    @property
    def title(self) -> Text:
        return Message("One game together")

    def is_using(self, model: BoardModel) -> bool:
        return self._mirror is not None and self._mirror.model is model

    def use(self, model: BoardModel) -> None:
        if not self.is_using(model):
            self.close()
            self._mirror = Mirror(self.room, model, self._look, self._seen)

    def begin(self) -> None:
        if not self._mirror:
            record, services = self.record, self.room.host.board_services()
            bots = {player: name for player, name in record.bots.items() if name}
            root = Study(Position.from_dict(record.start)).root
            model = BoardModel(root, services, bots=bots, names=record.names)
            take_up(model, record.moves)
            self.use(model)
        super().begin()

    def notice(self, student: Student) -> None:
        """Each newcomer joins the smallest team."""
        teams, sight = self.record.teams, self._sight
        if sight and self._mirror and self.room.say_to(student.token).language not in sight.watched:
            self._mirror.mark_stale()
        players = [p for p in sight.node.position.players if p not in sight.bots] if sight else []
        if players and student.token and teams.get(student.number) not in players:
            sizes = Counter(teams.get(each.number) for each in self.room.roster.present)
            teams[student.number] = min(players, key=lambda player: sizes[player])
            self.save()
            self.room.touch([student])

    def close(self) -> None:
        if self._mirror:
            self._mirror.close()

    def tick(self) -> Iterator[Job]:
        if not (mirror := self._mirror) or mirror.jobs:
            return
        if (sight := self._sight) and (bids := list(self._count(sight))):
            self._counted = {bid.player for bid in bids}
            yield mirror.handle(*bids)
        self._closing = False
        yield from mirror.tick()

    def screen(self, student: Student) -> Screen:
        if not (sight := self._sight):
            return Screen(ONE_MOMENT)
        team, say = self.record.teams.get(student.number), self._say(sight, student)
        watched = sight.watched.get(say.language) or next(iter(sight.watched.values()))
        seats = [replace(seat, you=seat.colour == team) for seat in state_of(watched).seats]
        view = with_state(watched, seats=seats)
        if team in sight.voting and student.number in self._votes:
            text = say(Message("You voted for {face}.", face=self._votes[student.number]))
            hint = say(Message("Your team is still voting."))
            view = with_prompt(view, prompts.WaitPrompt(text=text, hint=hint), undo=True)
        elif team and team in sight.voting:
            how = Message("The face with the most votes is your team's bid.")
            wording = Wording(Message("Vote for your team's bid."), how)
            view = with_prompt(view, bid_prompt(sight.node.position, team, wording, say))
        words = say(Message("Team: {team}", team=Player(team))) if team else ""
        return Screen(words, view, f"{self._boards} {team}", team)

    def handle(self, student: Student, intent: intents.AnyIntent) -> Outcome:
        team, sight = self.record.teams.get(student.number), self._sight
        if not sight:
            raise Stale
        if isinstance(intent, intents.AskCard):
            return answer_query(sight.node.position, intent, self.room.say_to(student.token))
        if not isinstance(intent, intents.Bid | intents.Undo):
            raise not_here()
        if team not in sight.voting:
            raise Stale
        if isinstance(intent, intents.Undo):
            self._votes.pop(student.number, None)
        elif intent.player != team:
            raise refusal(Message("You cannot bid for {player}.", player=Player(intent.player)))
        elif intent.at != state_of(sight.projected).stamps.round or student.number in self._votes:
            raise Stale
        else:
            check_bid(sight.node.position, intent.player, intent.face)
            self._votes[student.number] = intent.face
        self.room.touch([student])
        return None

    def overview(self) -> room_views.TogetherOverview:
        sight, teams = self._sight, []
        for player in sight.node.position.players if sight else ():
            if sight and player not in sight.bots:
                members, say = self._members(player), self._say(sight)
                count = Message(
                    "{votes} of {members} voted",
                    votes=len(self._votes_of(player)),
                    members=len(members),
                )
                names = [student.name for student in members]
                votes = say(count) if player in sight.voting else ""
                teams.append(room_views.Team(player, say(Player(player)), names, votes))
        can_close = bool(sight and any(map(self._votes_of, sight.voting)))
        return room_views.TogetherOverview(teams=teams, can_close=can_close, **self._heading(""))

    def projected(self) -> Screen:
        if not (sight := self._sight):
            return Screen()
        view, prompt = sight.projected, state_of(sight.projected).prompt
        view = replace(view, settings=replace(view.settings, in_room=True))
        if sight.voting and isinstance(prompt, prompts.BidPrompt) and prompt.colour:
            say, team = self._say(sight), Player(prompt.colour)
            hint = Message("Or enter the bid from {player} yourself.", player=team)
            if not self._members(prompt.colour):
                hint = Message("Nobody is in {player}, so enter that bid yourself.", player=team)
            voting = replace(prompt, text=say(Message("The teams are voting.")), hint=say(hint))
            view = with_state(view, prompt=voting)
        return Screen(board=view, key=str(self._boards))

    def handle_projected(self, intent: intents.AnyIntent) -> Outcome:
        if isinstance(intent, intents.SetMode) and intent.mode != "present":
            raise Stale  # the teams could not vote
        return self._mirror.handle(intent) if self._mirror else None

    def direct(self, intent: room_intents.Directing) -> None:
        if not isinstance(intent, room_intents.CloseVote):
            raise Stale
        self._closing = True

    def bids(self) -> Iterator[CastBid]:
        for ballot in self.record.ballots:
            position = Position.from_dict(ballot.position)
            for student, (team, face) in ballot.votes.items():
                yield CastBid(position, team, face, student)

    def _say(self, sight: Sight, student: Student | None = None) -> Translator:
        return Translator(
            self.room.say_to(student.token if student else None).language, sight.names
        )

    def _members(self, team: str) -> list[Student]:
        """Those who are here, or who voted before they went."""
        roster, teams = self.room.roster, self.record.teams
        members = (each for each in roster.students if teams.get(each.number) == team)
        return [each for each in members if roster.is_here(each) or each.number in self._votes]

    def _votes_of(self, team: str) -> list[Face]:
        return [self._votes[s.number] for s in self._members(team) if s.number in self._votes]

    def _count(self, sight: Sight) -> Iterator[intents.Bid]:
        """The bid of each team whose vote is over. A tie is settled by lot."""
        for team in sight.voting:
            votes = Counter(self._votes_of(team))
            if votes and (self._closing or votes.total() == len(self._members(team))):
                tied = sorted((f for f in votes if votes[f] == max(votes.values())), key=str)
                face = self.room.rng(self.folder, sight.node.id, team).choice(tied)
                yield intents.Bid(
                    cast(Colour, team), face, at=state_of(sight.projected).stamps.round
                )

    def _look(self, app: BoardApp, model: BoardModel) -> Sight:
        game, own = model.game, self.room.say.language
        watched = {
            language: replace(app.view(as_watcher(Translator(language))), plots=[], sources={})
            for language in {own, *self.room.languages.copy().values()}
        }
        projected = app.view(OWNER._replace(language=own))
        presenting = model.mode == "present" and not model.presentation.stage
        voting = game.waiting_for if presenting and game.position.phase == "bid" else []
        bots = {player: built_in_name(bot) for player, bot in game.bots.seats.items()}
        return Sight(game.node, projected, watched, voting, model.presentation.names, bots)

    def _seen(self, sight: Sight) -> None:
        before, self._sight, record = self._sight, sight, self.record
        if not before or before.node.study is not sight.node.study:
            self._boards += 1
        if before and before.node is not sight.node:
            self._keep_ballot(before.node, sight.node)
        elif before:
            # A team votes again if the teacher has taken its bid back, or the bid was not taken.
            again = {*sight.voting} - ({*before.voting} - self._counted)
            self._votes = {k: f for k, f in self._votes.items() if record.teams[k] not in again}
        self._counted = set()
        kept = moves_to(sight.node), sight.names, sight.bots
        if kept != (record.moves, record.names, record.bots):
            record.moves, record.names, record.bots = kept
            self.save()
        for student in self.room.roster.students:
            self.notice(student)
        self.room.touch(self.room.roster.students)

    def _keep_ballot(self, voted_at: Node, now: Node) -> None:
        """Votes are kept only once their round has been revealed."""
        following = now.line()[voted_at.depth + 1 : voted_at.depth + 2]
        if self._votes and any(n.parent is voted_at and type(n.action) is Bids for n in following):
            votes = {k: (self.record.teams[k], face) for k, face in self._votes.items()}
            self.record.ballots.append(Ballot(voted_at.position.to_dict(), votes))
            self.save()
        self._votes = {}
