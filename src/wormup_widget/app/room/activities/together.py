"""One game for the whole class: teams vote for their bids, and the teacher reveals them."""

from collections import Counter, deque
from collections.abc import Iterator
from functools import partial
from itertools import groupby
from typing import NamedTuple

from ....bots.roster import built_in_name
from ....bots.seats import TeamSeat, Vote
from ....engine.bidding import check_bid
from ....engine.position import Position
from ....engine.values import COLOURS, Face
from ....study.node import Node
from ....study.tree import Study
from ....text import Message, Player, Text, Translator
from ...board.app import BoardApp
from ...board.model import BoardModel
from ...game.turns import answer_query
from ...handlers import handles
from ...interface import Stale, check_aim, refusal
from ...jobs import Outcome
from ...protocol import intents, room_intents, room_views, views
from ...protocol.replies import Reply
from ...viewers import OWNER
from ..classroom import Classroom
from ..records import Ballot, Moves, Student, TogetherRecord, moves_to, replay
from ..shared_board import SharedBoard
from .activity import ONE_MOMENT, Activity, CastBid, Screen
from .team_view import TeamViews


class BoardSnapshot(NamedTuple):
    """What the room last read of the board. `votes` has one for each team that has yet to bid."""

    key: str
    node: Node
    stamps: views.Stamps
    projected: views.View
    by_language: dict[str, TeamViews]
    votes: dict[str, Vote]
    names: dict[str, str]
    bots: dict[str, str | None]

    @property
    def teams(self) -> list[str]:
        return [player for player in self.node.position.players if player not in self.bots]


class _TeamSeats:
    """The teams' seats at one board. Their votes are kept only once they have been revealed."""

    def __init__(self) -> None:
        self._revealed: deque[tuple[Position, str, Vote]] = deque()  # added to by any thread
        self.seats = {team: TeamSeat(partial(self._on_reveal, team)) for team in COLOURS}

    def take_ballots(self) -> list[Ballot]:
        revealed, ballots = [self._revealed.popleft() for _ in range(len(self._revealed))], []
        for position, teams in groupby(revealed, key=lambda each: each[0]):
            if votes := {k: (team, f) for _, team, vote in teams for k, f in vote.faces.items()}:
                ballots.append(Ballot(position.to_dict(), votes))
        return ballots

    def _on_reveal(self, team: str, position: Position, vote: Vote) -> None:
        self._revealed.append((position, team, vote))


def take_up(model: BoardModel, moves: Moves) -> None:
    """Put a board on the projector. If the class has played on from where it is, go there."""
    game = model.game
    if len(moves) > game.node.depth and moves_to(game.node) == moves[: game.node.depth]:
        go_to(model, moves)
    if model.mode != "present":
        model.set_mode("present")


def go_to(model: BoardModel, moves: Moves) -> None:
    """Put a board where a class left its game. Any other game on it stays, as a branch."""
    model.game.go(replay(model.study.root, moves))
    model.game.playing = True


class Together(Activity[TogetherRecord]):
    """A board's game, with the class in teams. Until it is given one, it has a board of its own."""

    kind = "together"

    def __init__(self, room: Classroom, number: int, record: TogetherRecord) -> None:
        super().__init__(room, number, record)
        self._board: SharedBoard[BoardSnapshot] | None = None
        self._snapshot: BoardSnapshot | None = None
        self._boards = 0
        self._teams = _TeamSeats()
        self._closing = False

    @property
    def title(self) -> Text:
        return Message("One game together")

    def is_using(self, model: BoardModel) -> bool:
        return self._board is not None and self._board.app.model is model

    def use(self, model: BoardModel) -> None:
        if self.is_using(model):
            return
        self.close()
        earlier, self._teams = self._teams, _TeamSeats()
        if self._snapshot and self._snapshot.node is model.game.node:  # its cell has run again
            for team, seat in self._teams.seats.items():
                seat.vote = earlier.seats[team].vote
        self._boards += 1
        read = partial(self._read, str(self._boards))
        self._board = SharedBoard(self.room, BoardApp(model, in_room=True), read, self._show)

    def begin(self) -> None:
        if not self._board:
            record, services = self.record, self.room.host.board_services()
            bots = {player: name for player, name in record.bots.items() if name}
            root = Study(Position.from_dict(record.start)).root
            model = BoardModel(root, services, bots=bots, names=record.names)
            model.change(lambda: take_up(model, record.moves))
            self.use(model)
        super().begin()

    def notice(self, student: Student) -> None:
        """Each newcomer joins the smallest team."""
        if not (self._board and (snapshot := self._snapshot)):
            return
        if self.room.say_to(student.token).language not in snapshot.by_language:
            self._board.mark_stale()
        teams = self.record.teams
        if snapshot.teams and student.token and teams.get(student.number) not in snapshot.teams:
            sizes = Counter(teams.get(each.number) for each in self.room.roster.present)
            teams[student.number] = min(snapshot.teams, key=lambda team: sizes[team])
            self.save()
            self.room.touch([student])

    def close(self) -> None:
        if self._board:
            self._board.close()
            self._board = None

    def tick(self) -> None:
        if not (board := self._board) or board.jobs_out:
            return
        if snapshot := self._snapshot:
            for team in snapshot.teams:
                if self._teams.seats[team].has_members != bool(members := self._members(team)):
                    self._teams.seats[team].has_members = bool(members)
                    board.mark_stale()
            if untaken := [team for team, vote in snapshot.votes.items() if vote.result]:
                for team in untaken:  # as when a bot failed to bid beside it
                    self._teams.seats[team].start_over()
                board.mark_stale()
            elif self._close_votes(snapshot):
                board.change(partial(self._ask_teams, board.app.model))
        self._closing = False
        board.tick()

    def screen(self, student: Student) -> Screen:
        if not (snapshot := self._snapshot):
            return Screen(ONE_MOMENT)
        team, language = (
            self.record.teams.get(student.number),
            self.room.say_to(student.token).language,
        )
        parts = snapshot.by_language.get(language) or next(iter(snapshot.by_language.values()))
        vote = snapshot.votes.get(team or "")
        face = vote.faces.get(student.number) if vote else None
        view = parts.view(team, voting=bool(vote), face=face)
        words = parts.say(Message("Team: {team}", team=Player(team))) if team else ""
        return Screen(words, view, f"{snapshot.key} {team}", team)

    @handles(intents.Bid)
    def vote(self, sender: Student, intent: intents.Bid, player: str, face: Face) -> None:
        snapshot, vote = self._open_vote(sender)
        if player != self.record.teams[sender.number]:
            raise refusal(Message("You cannot bid for {player}.", player=Player(player)))
        check_aim(intent, snapshot.stamps)
        if sender.number in vote.faces:
            raise Stale
        check_bid(snapshot.node.position, player, face)
        vote.faces[sender.number] = face
        self.room.touch([sender])

    @handles(intents.Undo)
    def take_back(self, sender: Student) -> None:
        _, vote = self._open_vote(sender)
        vote.faces.pop(sender.number, None)
        self.room.touch([sender])

    @handles(intents.AskCard)
    def card(self, sender: Student, intent: intents.AskCard) -> Reply:
        if not self._snapshot:
            raise Stale
        return answer_query(self._snapshot.node.position, intent, self.room.say_to(sender.token))

    def overview(self) -> room_views.TogetherOverview:
        snapshot = self._snapshot
        teams = [self._team_row(snapshot, team) for team in snapshot.teams] if snapshot else []
        can_close = bool(snapshot and any(map(self._faces, snapshot.votes)))
        return room_views.TogetherOverview(teams=teams, can_close=can_close, **self._heading(""))

    def projected(self) -> Screen:
        snapshot = self._snapshot
        return Screen(board=snapshot.projected, key=snapshot.key) if snapshot else Screen()

    def handle_projected(self, intent: intents.AnyIntent) -> Outcome:
        if isinstance(intent, intents.SetMode) and intent.mode != "present":
            raise Stale  # the teams could not vote
        return self._board.handle(intent) if self._board else None

    @handles(room_intents.CloseVote)
    def close_vote(self) -> None:
        self._closing = True

    def bids(self) -> Iterator[CastBid]:
        for ballot in self.record.ballots:
            position = Position.from_dict(ballot.position)
            for student, (team, face) in ballot.votes.items():
                yield CastBid(position, team, face, student)

    def _open_vote(self, student: Student) -> tuple[BoardSnapshot, Vote]:
        snapshot, team = self._snapshot, self.record.teams.get(student.number, "")
        if not (snapshot and team in snapshot.votes):
            raise Stale
        return snapshot, snapshot.votes[team]

    def _team_row(self, snapshot: BoardSnapshot, team: str) -> room_views.Team:
        members, say = self._members(team), Translator(self.room.say.language, snapshot.names)
        count = Message(
            "{votes} of {members} voted", votes=len(self._faces(team)), members=len(members)
        )
        votes = say(count) if team in snapshot.votes else ""
        return room_views.Team(team, say(Player(team)), [each.name for each in members], votes)

    def _members(self, team: str) -> list[Student]:
        """Those who are here, or who voted before they went."""
        roster, teams, voted = (
            self.room.roster,
            self.record.teams,
            self._teams.seats[team].vote.faces,
        )
        members = (each for each in roster.students if teams.get(each.number) == team)
        return [each for each in members if roster.is_here(each) or each.number in voted]

    def _faces(self, team: str) -> list[Face]:
        """The votes that count: not those of a student who has been removed."""
        voted = self._teams.seats[team].vote.faces
        return [voted[each.number] for each in self._members(team) if each.number in voted]

    def _close_votes(self, snapshot: BoardSnapshot) -> bool:
        """Close each vote that everyone has had, or that the teacher has ended. Says if any was."""
        closed = False
        for team, vote in snapshot.votes.items():
            faces = self._faces(team)
            if faces and (self._closing or len(faces) == len(self._members(team))):
                vote.close(faces, self.room.rng(self.folder, snapshot.node.id, team))
                closed = True
        return closed

    def _show(self, snapshot: BoardSnapshot) -> None:
        self._snapshot, record = snapshot, self.record
        ballots, kept = (
            self._teams.take_ballots(),
            (moves_to(snapshot.node), snapshot.names, snapshot.bots),
        )
        if ballots or kept != (record.moves, record.names, record.bots):
            record.ballots += ballots
            record.moves, record.names, record.bots = kept
            self.save()
        for student in self.room.roster.students:
            self.notice(student)
        self.room.touch(self.room.roster.students)

    # The rest runs in a job.

    def _ask_teams(self, model: BoardModel) -> None:
        model.game.ask({team: self._teams.seats[team] for team in _voting(model)})

    def _read(self, key: str, app: BoardApp) -> BoardSnapshot:
        model, game, own = app.model, app.model.game, self.room.say.language
        if self.is_using(model):
            game.seat(
                {team: seat for team, seat in self._teams.seats.items() if team not in game.bots}
            )
        return BoardSnapshot(
            key=key,
            node=game.node,
            stamps=model.stamps,
            projected=app.view(OWNER._replace(language=own)),
            by_language={
                language: TeamViews(model, language)
                for language in {own, *self.room.languages.copy().values()}
            },
            votes={team: self._teams.seats[team].vote for team in _voting(model)},
            names=model.presentation.names,
            bots={player: built_in_name(bot) for player, bot in game.bots.items()},
        )


def _voting(model: BoardModel) -> list[str]:
    """The teams that have yet to bid."""
    presenting = model.mode == "present" and not model.presentation.stage
    return model.game.waiting_for if presenting and model.game.position.phase == "bid" else []
