"""A review in a cell of its own."""

from ....reviews.review import Review
from .board import Board


def review_board(review: Review) -> Board:
    """A board on the reviewed game, open at its costliest mistake."""
    board = Board(review.decisions[-1].node)
    board._commands.change(lambda: board._model.editor.show_review(review))
    return board
