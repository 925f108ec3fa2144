"""Putting a board where a class left its team game."""

from ...board.model import BoardModel
from ..records import Moves, TogetherRecord, moves_to, replay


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


def rename_teams(model: BoardModel, record: TogetherRecord) -> None:
    """Give the teams the names that they had, except where the board's cell now has another."""
    given, players = model.presentation.first_names, model.study.root.position.players
    names = {
        p: (record.names if given.get(p) == record.given_names.get(p) else given).get(p, "")
        for p in players
    }
    model.presentation.name_teams(names)


def play_again(model: BoardModel, record: TogetherRecord) -> None:
    """Begin another game where the class began its first."""
    model.restarted(model.game.play_again(replay(model.study.root, record.began)))
    model.set_mode("present")
