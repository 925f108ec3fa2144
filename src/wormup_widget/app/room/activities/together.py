"""One game for the whole class: teams vote for their bids, and the teacher reveals them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple, Self

from ....bots.roster import built_in_name
from ....bots.seats import Vote
from ....engine.bidding import check_bid
from ....engine.position import Position
from ....engine.values import Face
from ....study.file.document import action_data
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
from ..records import Moves, Student, TogetherRecord, moves_to
from ..shared_board import SharedBoard
from .activity import ONE_MOMENT, Activity, CastBid, Screen
from .ballots import BallotBox
from .team_board import play_again, take_up
from .team_view import TeamViews


class BoardSnapshot(NamedTuple):
    """What the room last read of the board. `voting` has the teams that have yet to bid.

    `moves` ends with any bids that the class has seen, though the board has yet to play them.
    """

    key: str
    rematch: int
    node: Node
    moves: Moves
    stamps: views.Stamps
    projected: views.View
    by_language: dict[str, TeamViews]
    voting: list[str]
    names: dict[str, str]
    bots: dict[str, str | None]

    @property
    def teams(self) -> list[str]:
        return [player for player in self.node.position.players if player not in self.bots]


class Together(Activity[TogetherRecord]):
    """A board's game, with the class in teams. Until it is given one, it has a board of its own."""

    kind = "together"

    def __init__(self, room: Classroom, number: int, record: TogetherRecord) -> None:
        super().__init__(room, number, record)
        self._board: SharedBoard[BoardSnapshot] | None = None
        self._snapshot: BoardSnapshot | None = None
        self._boards = 0
        self._box = BallotBox(room, record)
        self._closing = False

    @property
    def title(self) -> Text:
        return Message("One game together")

    @property
    def is_over(self) -> bool:
        return bool(self._snapshot and self._snapshot.node.position.winner)

    def is_using(self, model: BoardModel) -> bool:
        return self._board is not None and self._board.app.model is model

    def use(self, model: BoardModel) -> None:
        """Play on a cell's board."""
        if not self.is_using(model):
            self.record.given_names = model.presentation.first_names
            if not (self._boards or self.record.moves or self.record.ballots):
                self.record.began = moves_to(model.game.node)
            self._share(model)

    def begin(self) -> None:
        if not self._board:
            record, services = self.record, self.room.host.board_services()
            bots = {player: name for player, name in record.bots.items() if name}
            root = Study(Position.from_dict(record.start)).root
            model = BoardModel(root, services, bots=bots, names=record.names)
            model.change(lambda: take_up(model, record.moves))
            self._share(model)
        super().begin()

    def afresh(self) -> Self:
        """The board and the teams stay, and the new game takes a number of its own."""
        if self._board:
            self._board.change(partial(play_again, self._board.app.model, self.record))
        self.pause(paused=False)
        return self

    def notice(self, student: Student) -> None:
        if self._board and self._snapshot:
            if self.room.say_to(student.token).language not in self._snapshot.by_language:
                self._board.mark_stale()
            self._give_teams([student])

    def withdraw(self, student: Student) -> None:
        if self._snapshot:
            self._box.withdraw(student.number, self._snapshot.node.position)

    def close(self) -> None:
        if self._board:
            self._board.close()
            self._board = None

    def tick(self) -> None:
        if not (board := self._board) or board.jobs_out:
            return
        if snapshot := self._snapshot:
            for team in snapshot.teams:
                if self._box.seats[team].has_members != bool(members := self._voters(team)):
                    self._box.seats[team].has_members = bool(members)
                    board.mark_stale()
            if closed := self._close_votes(snapshot):
                ask = partial(self._ask_teams, board.app.model)
                board.change(ask, if_a_bot_fails=partial(_reopen, closed))
        self._closing = False
        board.tick()

    def screen(self, student: Student) -> Screen:
        if not (snapshot := self._snapshot):
            return Screen(ONE_MOMENT)
        team = self.record.teams.get(student.number)
        language = self.room.say_to(student.token).language
        parts = snapshot.by_language.get(language) or next(iter(snapshot.by_language.values()))
        vote = self._vote(team) if team and team in snapshot.voting else None
        if vote:
            vote = self._counted_vote_of(student) or vote
        words = parts.say(Message("Team: {team}", team=Player(team))) if team else ""
        return Screen(words, parts.view(team, vote, student.number), f"{snapshot.key} {team}", team)

    @handles(intents.Bid)
    def vote(self, sender: Student, intent: intents.Bid, player: str, face: Face) -> None:
        snapshot, vote = self._open_vote(sender)
        if player != self.record.teams[sender.number]:
            raise refusal(Message("You cannot bid for {player}.", player=Player(player)))
        check_aim(intent, snapshot.stamps)
        if sender.number in vote.decided:
            raise Stale
        check_bid(snapshot.node.position, player, face)
        vote.cast(sender.number, face)
        self.room.touch([sender])

    @handles(intents.Undo)
    def take_back(self, sender: Student) -> None:
        _, vote = self._open_vote(sender)
        vote.withdraw(sender.number)
        self.room.touch([sender])

    @handles(room_intents.MoveToTeam)
    def move(self, student: int, team: str) -> None:
        """A vote that is still open stays behind. One that has been counted stands."""
        moved, snapshot = self.room.roster.find(student), self._snapshot
        if not snapshot or team not in snapshot.teams:
            raise Stale
        was = self.record.teams.get(student)
        if was and was != team and not self._vote(was).result:
            self._vote(was).withdraw(student)
        self.record.teams[student] = team
        self.save()
        self.room.touch([moved])

    @handles(intents.AskCard)
    def card(self, sender: Student, intent: intents.AskCard) -> Reply:
        if not self._snapshot:
            raise Stale
        return answer_query(self._snapshot.node.position, intent, self.room.say_to(sender.token))

    def overview(self) -> room_views.TogetherOverview:
        snapshot = self._snapshot
        teams = [self._team_row(snapshot, team) for team in snapshot.teams] if snapshot else []
        can_close = bool(snapshot and any(self._vote(team).faces for team in snapshot.voting))
        return room_views.TogetherOverview(teams=teams, can_close=can_close, **self._heading(""))

    def projected(self) -> Screen:
        snapshot = self._snapshot
        return Screen(board=snapshot.projected, key=snapshot.key) if snapshot else Screen()

    def handle_projected(self, intent: intents.AnyIntent) -> Outcome:
        if isinstance(intent, intents.SetMode) and intent.mode != "present":
            raise Stale  # the teams could not vote
        if not (board := self._board):
            return None
        return board.handle(intent, then=partial(_present_unless_reviewing, board.app.model))

    @handles(room_intents.CloseVote)
    def close_vote(self) -> None:
        self._closing = True

    def bids(self) -> Iterator[CastBid]:
        return self._box.bids()

    def _share(self, model: BoardModel) -> None:
        self.close()
        if not self._boards:
            self._box.reopen_kept_votes()
        self._boards += 1
        read = partial(self._read, str(self._boards))
        self._board = SharedBoard(self.room, BoardApp(model, in_room=True), read, self._show)

    def _give_teams(self, students: Iterable[Student]) -> None:
        """Each who has none joins the smallest team. A phone that is asleep counts like any other.

        Those who are here go first, so that they are spread evenly too.
        """
        roster, teams = self.room.roster, self.record.teams
        playing = self._snapshot.teams if self._snapshot else []
        new = [each for each in students if each.token and teams.get(each.number) not in playing]
        if not (playing and new):
            return
        sizes = Counter(teams.get(each.number) for each in roster.students)
        here = Counter(teams.get(each.number) for each in roster.present)
        for student in sorted(new, key=lambda each: not roster.is_here(each)):
            teams[student.number] = team = min(playing, key=lambda t: (sizes[t], here[t]))
            sizes[team] += 1
            here[team] += roster.is_here(student)
        self.save()
        self.room.touch(new)

    def _vote(self, team: str) -> Vote:
        assert self._snapshot is not None
        return self._box.seats[team].votes[self._snapshot.node.position]

    def _open_vote(self, student: Student) -> tuple[BoardSnapshot, Vote]:
        snapshot, team = self._snapshot, self.record.teams.get(student.number, "")
        if not (snapshot and team in snapshot.voting) or self._vote(team).result:
            raise Stale
        if self._counted_vote_of(student):
            raise refusal(Message("Your vote in this round has been counted."))
        for other in set(snapshot.teams) - {team}:
            self._vote(other).withdraw(student.number)
        return snapshot, self._vote(team)

    def _counted_vote_of(self, student: Student) -> Vote | None:
        """Somebody who has been moved may have voted with their old team, and gets only one."""
        votes = map(self._vote, self._snapshot.teams if self._snapshot else ())
        return next((each for each in votes if each.result and student.number in each.faces), None)

    def _team_row(self, snapshot: BoardSnapshot, team: str) -> room_views.Team:
        room, say = self.room, Translator(self.room.say.language, snapshot.names)
        counts = {"votes": len(self._vote(team).faces), "members": len(self._voters(team))}
        votes = (
            say(Message("{votes} of {members} voted", **counts)) if team in snapshot.voting else ""
        )
        members = [
            room_views.TeamMember(each.number, room.projected_name(each), room.roster.is_here(each))
            for each in room.in_projected_order(self._members(team))
        ]
        return room_views.Team(team, say(Player(team)), members, votes)

    def _members(self, team: str) -> list[Student]:
        return [s for s in self.room.roster.students if self.record.teams.get(s.number) == team]

    def _voters(self, team: str) -> set[int]:
        """Those who have voted in a team, and its members who are here and still could."""
        assert self._snapshot is not None
        counted = [self._vote(each) for each in self._snapshot.teams if self._vote(each).result]
        here = {each.number for each in self._members(team) if self.room.roster.is_here(each)}
        return here.difference(*(each.faces for each in counted)) | self._vote(team).faces.keys()

    def _close_votes(self, snapshot: BoardSnapshot) -> list[Vote]:
        """Close each vote that everyone has had, or that the teacher has ended.

        Returns those that are closed, and that the board has yet to take.
        """
        for team in snapshot.voting:
            vote, roster = self._vote(team), self.room.roster
            undecided = (roster.everyone[k] for k in self._voters(team) - vote.decided)
            is_complete = vote.decided and not any(map(roster.is_here, undecided))
            if vote.faces and not vote.result and (self._closing or is_complete):
                vote.close(self.room.rng(self.folder, snapshot.node.id, team))
        return [vote for vote in map(self._vote, snapshot.voting) if vote.result]

    def _show(self, snapshot: BoardSnapshot) -> None:
        last, self._snapshot, record = self._snapshot, snapshot, self.record
        changed = self._box.keep_revealed()
        if last and last.key == snapshot.key and last.rematch != snapshot.rematch:
            self._box.turn_to_game(last.rematch, snapshot.rematch)
            changed = True
        kept = snapshot.moves, snapshot.names, snapshot.bots
        if changed or kept != (record.moves, record.names, record.bots):
            record.moves, record.names, record.bots = kept
            self.save()
        students = self.room.roster.students
        self._give_teams(students)
        for student in students:
            self.notice(student)
        self.room.touch(students)

    # The rest runs in a job.

    def _ask_teams(self, model: BoardModel) -> None:
        model.game.ask({team: self._box.seats[team] for team in _voting(model)})

    def _read(self, key: str, app: BoardApp) -> BoardSnapshot:
        model, game, own = app.model, app.model.game, self.room.say.language
        seats = {team: seat for team, seat in self._box.seats.items() if team not in game.bots}
        moves, last = moves_to(game.node), self._snapshot
        if self.is_using(model):
            game.seat(seats)
        if last and last.key == key and last.rematch != game.rematch:
            model.change(partial(_present_unless_reviewing, model))
        if model.presentation.stage in ("bids", "clashes"):
            moves.append(action_data(model.presentation.bids))
            for seat in seats.values():
                seat.keep(game.position, seat.votes[game.position])
        return BoardSnapshot(
            key=key,
            rematch=game.rematch,
            node=game.node,
            moves=moves,
            stamps=model.stamps,
            projected=app.view(OWNER._replace(language=own)),
            by_language={
                language: TeamViews(model, language)
                for language in {own, *self.room.shared.languages.copy().values()}
            },
            voting=_voting(model),
            names=model.presentation.names,
            bots={player: built_in_name(bot) for player, bot in game.bots.items()},
        )


def _voting(model: BoardModel) -> list[str]:
    """The teams that have yet to bid."""
    presenting = model.mode == "present" and not model.presentation.stage
    return model.game.waiting_for if presenting and model.game.position.phase == "bid" else []


def _present_unless_reviewing(model: BoardModel) -> None:
    if model.mode != "present" and not model.editor.reviewing:
        model.set_mode("present")


def _reopen(votes: list[Vote]) -> None:
    for vote in votes:
        vote.reopen()
