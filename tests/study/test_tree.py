import copy
import pickle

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
            "Red and Yellow both bid 7, so neither moves. Green may take 5 or 6 with X.",
        ),
        (
            FOUR,
            [Bids(blue=7, red=4, yellow=5, green=6)],
            "No bids cancel. Red will move first, with the lowest number.",
        ),
        (
            Position.start(5),
            [Bids(blue=7, red=4, yellow=5, green=6, purple="X")],
            "No number is free for X, so Purple will get no turn.",
        ),
        (FOUR, X_ROUND, "X takes 4 for Blue."),
        (FOUR, [*X_ROUND, Move(), Pivot("B", -30)], "Blue holds B and swings A by 30° clockwise."),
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


def forked():
    study = Study(Position.start(2))
    return study, study.root.play(Round(blue=4, red=6)), study.root.play(Round(blue=5, red=6))


def test_promoting_makes_a_line_the_main_one():
    study, first, second = forked()
    second.promote()
    assert study.main_line()[-1] is second
    assert study.root.children[1] is first.line()[1]


def test_deleting_can_be_undone_with_its_place_and_notes():
    study, first, _ = forked()
    first.annotate("Kept").rename("Slow")
    before = copy.deepcopy(study)
    first.line()[1].delete()
    assert (len(study.root.children), study.noted) == (1, set())
    with pytest.raises(ValueError, match="has been deleted"):
        first.annotate("Lost")
    study.undelete()
    assert study == before
    assert study.main_line()[-1] is first


def test_undeleting_what_has_been_played_again_joins_the_two():
    study, first, _ = forked()
    first.annotate("Old")
    first.line()[1].delete()
    again = study.root.play(Round(blue=4, red=6), Bids(blue=7, red=7))
    study.undelete()
    assert (len(study.root.children), again.parent.note) == (2, "Old")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda s: s.root.delete(), "start of a study cannot"),
        (lambda s: s.undelete(), "Nothing has been deleted"),
        (lambda s: s.root.annotate(5), "must be text"),
        (lambda s: s.root.annotate("New", [wu.Ring("green")]), "Green is not in this game"),
        (lambda s: s.root.annotate("New", ["A"]), "'A' is not a mark"),
        (lambda s: wu.Arrow("C", (1, 2)), "'C' is not a worm's colour"),
        (lambda s: wu.Label((float("nan"), 2), "x"), "finite"),
        (lambda s: wu.SetUp("here"), "takes a Position"),
    ],
)
def test_a_bad_argument_names_its_cause_and_changes_nothing(call, cause):
    study = Study(Position.start(2))
    with pytest.raises(ValueError, match=cause):
        call(study)
    assert study == Study(Position.start(2))


def test_a_line_thousands_of_moves_deep(tmp_path):
    study = Study(Position.start(1, wu.Rules(resting=())))
    loop = [Bids(blue=4), *[Step(0)] * 4, Bids(blue=4), *[Step(90)] * 4]
    loop += [Bids(blue=4), *[Step(180)] * 4, Bids(blue=4), *[Step(270)] * 4]
    end = study.root.play(*loop * 300).annotate("The end")
    study.save(tmp_path / "deep.wormup.json")
    assert repr(study) == "<Study '': 6001 nodes, 1 annotated>"
    assert Study.load(tmp_path / "deep.wormup.json") == copy.copy(study) == study
    twin = pickle.loads(pickle.dumps(end))
    assert (twin.position, twin.note, twin.study) == (end.position, "The end", study)
    twin.annotate("Another")
    assert twin.study != study
