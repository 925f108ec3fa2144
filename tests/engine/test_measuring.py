"""The tape measure, checked against what the referee lets a worm do."""

from itertools import pairwise
from math import dist

import pytest

from tests.tables import laid
from wormup_widget import Bids, Obstacle, Position, Step
from wormup_widget.engine.geometry import ahead, bearing
from wormup_widget.engine.measuring import measure

FAR_OFF = {"blue": laid((-1, 10), 0)}


def rocks(gap):
    return [Obstacle.rock((16, 1 + gap / 2)), Obstacle.rock((16, -1 - gap / 2))]


def walls(gap):
    return [Obstacle.wall((14, y), (18, y)) for y in (0.5 + gap / 2, -0.5 - gap / 2)]


def across(position, gap):
    return measure(position, ((16, 0.4 + gap / 2), (16.2, -0.4 - gap / 2)))


def test_bare_places_are_measured_as_they_are_and_pieces_from_edge_to_edge():
    start = Position.start(2)
    assert measure(start, ((10, 0), (13, 4))) == (((10, 0), (13, 4)), False, (), False)
    between_posts = measure(start, ((32.2, 3.1), (31.8, -3)))
    assert (dist(*between_posts.tape), between_posts.is_gap) == (5, True)
    to_the_line = measure(start, (start.worms["blue"][3], (32, 0)))
    assert (dist(*to_the_line.tape), to_the_line.is_gap) == (32.25, False)


@pytest.mark.parametrize("pieces", [rocks, walls])
@pytest.mark.parametrize(("gap", "fits"), [(0, False), (0.6, False), (1.25, True), (2.5, True)])
def test_a_worm_fits_through_a_gap_that_is_wide_enough(pieces, gap, fits):
    measured = across(Position.custom(FAR_OFF, obstacles=pieces(gap)), gap)
    assert dist(*measured.tape) == pytest.approx(gap)
    assert (measured.is_gap, bool(measured.way)) == (True, fits)


@pytest.mark.parametrize(("apart", "fits"), [(1.72, False), (1.75, True)])
def test_two_segments_can_straddle_posts_that_have_no_room_for_one(apart, fits):
    posts = (16, apart / 2), (16, -apart / 2)
    measured = measure(Position.custom(FAR_OFF, start_posts=posts), posts)
    assert (bool(measured.way), measured.is_tight) == (fits, fits)


def test_two_worms_with_another_between_them_have_a_distance_and_no_gap():
    start = Position.start(3)
    low, middle, high = sorted((worm[3] for worm in start.worms.values()), key=lambda at: at[1])
    assert measure(start, (low, middle)).is_gap
    assert not measure(start, (low, high)).is_gap


def test_a_gap_is_no_way_through_if_something_stands_behind_it():
    plugged = [*rocks(1.1), Obstacle.rock((17.9, 0), 1.1)]
    assert not across(Position.custom(FAR_OFF, obstacles=plugged), 1.1).way


@pytest.mark.parametrize(("pieces", "gap"), [(rocks, 1.1), (rocks, 1.5), (walls, 1.25)])
def test_the_way_that_is_shown_can_be_crawled(pieces, gap):
    way = across(Position.custom(FAR_OFF, obstacles=pieces(gap)), gap).way
    headings = [round(bearing(a, b)) for a, b in pairwise(way)]
    worm = [way[0]]
    while len(worm) < 7:
        worm.append(ahead(worm[-1], headings[0] + 180))
    lined_up = Position.custom({"blue": worm}, obstacles=pieces(gap)).play(Bids(blue=7))
    through = lined_up.play(*map(Step, headings))
    assert through.worms["blue"][0] == pytest.approx(way[-1], abs=1e-6)
    assert (way[0][0] - 16) * (way[-1][0] - 16) < 0
