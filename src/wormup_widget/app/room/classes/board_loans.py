"""The teacher's own boards, as one class after another plays on them."""

from functools import partial
from typing import NamedTuple

from ....engine.position import Position
from ....study.node import Node
from ...board.model import BoardModel
from ..activities.team_board import go_to, rename_teams, take_up
from ..activities.together import Together
from ..agenda import Agenda, position_key


class Loan(NamedTuple):
    """The class that last had a board, by its seed, with the moment that it was given.

    Any node with an id above `newest` was made since.
    """

    borrower: int
    model: BoardModel
    began: Node
    newest: int


class BoardLoans:
    """A loan goes by the study's root, since a cell that runs again makes a new board of it."""

    def __init__(self) -> None:
        self._loans: dict[Node, Loan] = {}

    def prepare(self, model: BoardModel, agenda: Agenda) -> None:
        """Put a board where this class left its game, or where the last class began.

        Call it inside a change of the board.
        """
        root, borrower = model.study.root, agenda.room.record.seed
        last, game = self._loans.get(root), agenda.latest(Together, position_key(root.position))
        if (
            last
            and last.borrower == borrower
            and last.model is model
            and (not game or game.is_using(model))
        ):
            return
        began = last.began if last and not last.began.deleted else model.game.node
        if last and last.borrower != borrower:
            model.game.play_again(began)
            model.presentation.names = model.presentation.first_names
            if game:
                go_to(model, game.record.moves)
        is_theirs = last and last.borrower == borrower
        newest = last.newest if last and is_theirs else model.study.last_id
        self._loans[root] = Loan(borrower, model, began, newest)
        take_up(model, game.record.moves if game else [])
        if game:
            rename_teams(model, game.record)

    def wipe(self, rehearsal: Agenda) -> None:
        """Take a rehearsal's games off the boards that it had. A line with a note in it stays."""
        games = [each for each in rehearsal.activities.values() if isinstance(each, Together)]
        voted = {Position.from_dict(b.position) for game in games for b in game.record.ballots}
        for root, loan in list(self._loans.items()):
            if loan.borrower == rehearsal.room.record.seed:
                loan.model.change(partial(_wipe, loan, voted))
                self._loans[root] = loan._replace(borrower=-1)


def _wipe(loan: Loan, voted: set[Position]) -> None:
    model, study = loan.model, loan.model.study
    model.game.go(study.root if loan.began.deleted else loan.began)
    model.presentation.names = model.presentation.first_names
    for node in list(study.root.walk()):
        is_theirs = node.id > loan.newest and node.parent and node.parent.position in voted
        if is_theirs and not node.deleted and study.noted.isdisjoint(node.walk()):
            node.delete()
