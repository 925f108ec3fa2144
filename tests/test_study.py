import pytest

import wormup_widget as wu
from tests.tables import blocked
from wormup_widget import Bids, Move, Pass, Pivot, Position, Round, Step, Study, Take


def test_the_same_actions_reach_the_same_node_and_others_branch():
    study = Study(Position.start(2))
    first = study.root.play(Round(blue=4, red=6))
    assert study.root.play(Round(blue=4, red=6)) is first
    other = study.root.play(Bids(blue=5, red=6))
    assert study.root.children == (first.line()[1], other)
    assert study.main_line() == first.line()


def test_a_refused_action_leaves_the_study_as_it_was():
    study = Study(Position.start(2))
    with pytest.raises(wu.IllegalAction):
        study.root.play(Bids(blue=4, red=6), Step(0), Step(180))
    assert study.root.children == ()


FOUR = Position.start(4)
X_ROUND = [Bids(blue="X", red=7, yellow=7, green=7), Take(4)]


@pytest.mark.parametrize(
    ("start", "actions", "sentence"),
    [
        (
            FOUR,
            [Bids(blue=4, red=7, yellow=7, green="X")],
            "Red and Yellow both bid 7, so neither moves. Green's X may take 5 or 6.",
        ),
        (
            FOUR,
            [Bids(blue=7, red=4, yellow=5, green=6)],
            "No bids cancel. Red has the lowest number, and moves first.",
        ),
        (
            Position.start(5),
            [Bids(blue=7, red=4, yellow=5, green=6, purple="X")],
            "Purple's X finds no free number, so it gets no turn.",
        ),
        (FOUR, X_ROUND, "Blue's X takes 4."),
        (FOUR, [*X_ROUND, Move(), Pivot("B", -30)], "Blue holds B and swings A by -30°."),
        (FOUR, [*X_ROUND, Move(), Pass()], "Blue leaves the finish line where it is."),
        (blocked(), [Move()], "Blue reverses and crawls 4 segments."),
        (blocked(), [Pass()], "Blue is blocked and gives up 4 segments."),
        (
            Position.custom(to_go={"red": 1}),
            [Round(red=4)],
            "Red crawls 1 segment and touches the line to win.",
        ),
    ],
)
def test_each_moment_explains_itself(start, actions, sentence):
    assert Study(start).root.play(*actions).explanation == sentence
