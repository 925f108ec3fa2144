"""Puzzles that are found, and a learner's record of them."""

from functools import cache
from itertools import islice

import msgspec
import pytest

import wormup_widget as wu
from tests.page import LessonPage
from wormup_widget.lessons.puzzles.puzzle_set import find_puzzles
from wormup_widget.lessons.puzzles.record import PuzzleFile, PuzzleRecord
from wormup_widget.lessons.tasks.solving import play_solution


@cache
def found(level):
    return list(islice(find_puzzles(level, seed=1), {1: 4, 2: 2, 3: 1}[level]))


def obvious_try(puzzle, task):
    start, face = task.start, puzzle.obvious.face
    if start.phase == "bid":
        return [wu.Bids({puzzle.you: face})]
    return [{"take": wu.Take(face or 4), "move": wu.Move(), "pivot": wu.Pass()}[start.phase]]


@pytest.mark.parametrize("level", [1, 2, 3])
def test_the_best_choice_passes_and_the_obvious_one_fails_as_the_engine_plays_them(level):
    for puzzle in found(level):
        task = puzzle.task(1)
        best = play_solution(task).position
        obvious = play_solution(task, obvious_try(puzzle, task)).position
        assert (task.judge(best), task.judge(obvious)) == (True, False)
        assert puzzle.best.chance - puzzle.obvious.chance >= 0.149
        assert len(task.start.players) == (3 if level == 2 else 2)
        won = [None if end.winner is None else end.winner == puzzle.you for end in (best, obvious)]
        expected = {"win": ([True, None], [True, False]), "survive": ([None, False],)}
        assert won in expected.get(puzzle.stake, ([None, None],))
        assert (puzzle.stake is None) == (level == 3)


def test_a_puzzles_figures_are_those_of_advice_and_every_bid_as_good_passes():
    bidding = [puzzle for puzzle in found(1) if puzzle.rivals]
    assert bidding
    for puzzle in bidding:
        task = puzzle.task(1)
        listed = wu.advice(task.start, puzzle.you)
        for choice in (puzzle.best, puzzle.obvious):
            assert listed[choice.face].chance == pytest.approx(choice.chance, abs=0.001)
        for face, worth in listed.items():
            if worth.chance > puzzle.best.chance - 0.09:
                assert task.judge(play_solution(task, [wu.Bids({puzzle.you: face})]).position)


def test_puzzles_are_an_ordinary_lesson_that_names_each_theme_afterwards(tmp_path):
    lesson = wu.puzzles(2, 1, seed=1, progress=False)
    assert [task.id for task in lesson.tasks] == [puzzle.id for puzzle in found(1)[:2]]
    assert lesson.check() == "No faults found."
    lesson.to_study().save(tmp_path / "puzzles.wormup.json")
    again = wu.Lesson.from_study(tmp_path / "puzzles.wormup.json")
    assert again.check() == "No faults found."
    assert [task.start for task in again.tasks] == [task.start for task in lesson.tasks]
    page = LessonPage(lesson)
    theme = lesson.tasks[0].right.split("**")[1]
    assert theme not in page.state["lesson"]["html"]
    page.send("hint")
    page.send("hint")
    page.watch_bots()
    assert f"<strong>{theme}</strong>" in page.prompt["html"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [((0,), "count must be from 1"), ((3, 4), "level must be 1, 2 or 3"), ((3, 1, "a"), "seed")],
)
def test_a_bad_argument_names_its_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        wu.puzzles(*arguments)


def stocked(*kinds):
    """A record whose puzzles are one, under these levels and themes."""
    ready = [
        msgspec.structs.replace(found(1)[0], level=level, theme=theme, you=str(k))
        for k, (level, theme) in enumerate(kinds)
    ]
    return PuzzleRecord(ready=ready)


def try_next(record, outcome):
    record.finish(puzzle := record.next_puzzle(), outcome)
    return puzzle.level, puzzle.theme


def test_three_in_a_row_go_up_a_level_and_two_misses_down():
    record = stocked(*((n, t) for n in (3, 2, 1) for t in ("clash", "block", "swing", "resting")))
    outcomes = ["solved", "helped", "solved", "solved", "missed", "skipped", "missed"]
    assert [try_next(record, each)[0] for each in outcomes] == [1, 1, 1, 1, 2, 2, 2]
    assert (record.level, record.met) == (1, 7)


def test_a_missed_theme_comes_back_after_one_other_until_it_is_solved():
    record = stocked(*((1, t) for t in ("block", "clash", "swing", "block", "resting", "block")))
    themes = [try_next(record, each)[1] for each in ("missed", "helped", "solved", "helped")]
    assert (themes, record.missed) == (["block", "clash", "block", "swing"], {})


def test_the_search_is_for_what_the_next_puzzles_may_need():
    record = stocked((1, "clash"), (1, "swing"), (1, "resting"), (2, "swing"))
    assert record.begin_search(None) is None
    record.missed["block"] = 1
    assert record.begin_search(None)[:2] == (1, "block")
    record.missed = {}
    assert record.begin_search(record.ready[-1]).level == 2
    record.level, record.ready = 3, record.ready[-1:]
    assert record.begin_search(None).level == 1


def test_two_boards_share_a_file_and_one_that_cannot_be_read_is_kept(tmp_path):
    one, other = PuzzleFile(path := tmp_path / "puzzles.json"), PuzzleFile(path)
    for file, puzzle in zip((one, other, one), found(1), strict=False):
        other.change(lambda record, p=puzzle: record.add(p))
        file.change(lambda record, p=puzzle: record.finish(p, "solved"))
    assert (one.record.met, one.record.level, one.fault) == (3, 2, "")
    path.write_text(newer := '{"format": "wormup-puzzles", "version": 2}')
    (later := PuzzleFile(path)).change(lambda _: None)
    (backup,) = set(tmp_path.iterdir()) - {path}
    assert (backup.read_text(), backup.name in str(later.fault)) == (newer, True)
