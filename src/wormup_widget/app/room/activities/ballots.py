"""The teams' seats at one board, and the votes that a class has seen revealed."""

from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import groupby

from ....analysis.answers.class_results import BiddingRound
from ....bots.seats import TeamSeat, Vote
from ....engine.position import Position
from ....engine.values import COLOURS, Face
from ..classroom import Classroom
from ..records import Ballot, TogetherRecord
from .activity import CastBid


class BallotBox:
    """A vote is kept once it has been revealed, and not before. A game has one ballot a round.

    `seats` may be used by any thread. The rest is for the room's own.
    """

    def __init__(self, room: Classroom, record: TogetherRecord) -> None:
        self._room, self._record = room, record
        self._revealed: deque[tuple[Position, str, dict[int, Face]]] = deque()
        self._games: dict[int, tuple[int | None, bool]] = {}
        self.seats = {team: TeamSeat(partial(self._on_reveal, team)) for team in COLOURS}

    def reopen_kept_votes(self) -> None:
        """After a restart, going back to a round finds the votes that were made in it."""
        for ballot in self._of_this_game():
            position = Position.from_dict(ballot.position)
            for student, (team, face) in ballot.votes.items():
                self.seats[team].votes[position].faces[student] = face

    def turn_to_game(self, left: int, rematch: int) -> None:
        """The board has begun another game, or has gone back to one. It has its own numbers."""
        record = self._record
        self._games[left] = record.game, record.needs_number
        # A game with no ballot yet has not used its number.
        is_used = record.needs_number or bool(self._of_this_game())
        record.game, record.needs_number = self._games.get(rematch, (record.game, is_used))
        for seat in self.seats.values():
            seat.votes.clear()
        self.reopen_kept_votes()

    def withdraw(self, student: int, position: Position) -> None:
        for seat in self.seats.values():
            seat.votes[position].withdraw(student)

    def keep_revealed(self) -> bool:
        """Put what has been revealed into the record. Says whether that changed it."""
        revealed = [self._revealed.popleft() for _ in range(len(self._revealed))]
        before = list(self._record.ballots)
        for position, teams in groupby(revealed, key=lambda each: each[0]):
            if votes := {k: (team, f) for _, team, faces in teams for k, f in faces.items()}:
                self._keep(position, votes)
        return self._record.ballots != before

    def bids(self) -> Iterator[CastBid]:
        for ballot in self._record.ballots:
            round = BiddingRound.of(Position.from_dict(ballot.position))
            for student, (team, face) in ballot.votes.items():
                yield CastBid(round, team, face, student, game=ballot.game, date=ballot.date)

    def _of_this_game(self) -> list[Ballot]:
        record = self._record
        return [] if record.needs_number else [b for b in record.ballots if b.game == record.game]

    def _keep(self, position: Position, votes: dict[int, tuple[str, Face]]) -> None:
        """The latest round may be voted on again. Going back any further makes another game."""
        record, table, game = self._record, position.to_dict(), self._of_this_game()
        rounds = [(Position.from_dict(each.position), each) for each in game]
        if any(at == position and each.votes == votes for at, each in rounds):
            return
        if record.needs_number or any(at.round > position.round for at, _ in rounds):
            record.game, record.needs_number = self._room.next_number(), False
        else:
            undone = [each for at, each in rounds if at.round == position.round]
            record.ballots = [each for each in record.ballots if each not in undone]
        record.ballots = [
            *record.ballots,
            Ballot(table, votes, record.game, self._room.host.now().date()),
        ]

    def _on_reveal(self, team: str, position: Position, vote: Vote) -> None:
        self._revealed.append((position, team, dict(vote.faces)))
