"""Whole games, compiled by Numba from a second copy of the rules.

The engine hands in its measures and what each set of bids comes to, and tests replay these games
through it. The players are `players/steady.py`, which borrows this steering. It is all in one file,
because Numba's cache does not notice a change in another.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

F = TypeVar("F", bound=Callable[..., Any])
Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Line = tuple[float, float, float, float]

# What a log holds, as rows of (kind, first, second). A route holds headings, and the next two.
REVERSE, PASS, BID, TAKE, STEP, PIVOT = -1, -2, -3, -4, -5, -6
NOBODY = -1
LAST_IN_ORDER = 10  # where an X with no number goes in the order
LOOKAHEAD = 8  # segments past the end of a move, when choosing a way round
BEAM_WIDTH = 40  # worms kept at each depth, in a search for a win
FAR = 1e6


class Measures(NamedTuple):
    """The distances, table edges and rule options that the engine hands to the compiled code."""

    clear: float
    apart: float
    inside: float
    touch: float
    line_clear: float
    shadow: float
    left: float
    bottom: float
    right: float
    top: float
    reverses_freely: bool
    swing_wins: bool
    swing_step: int
    rounds: int


class Die(NamedTuple):
    """The die's faces, and what each set of bids comes to, as arrays.

    `numbers`, `rests` and `mix` are indexed by face, with X last. `turns` and `free` are indexed by
    the bids, as digits of one number.
    """

    numbers: Ints
    rests: Ints
    mix: Floats
    turns: Ints
    free: Ints


class GameState(NamedTuple):
    """A position as arrays, from which a game is played on.

    `posts` is A, B and the start posts. `order` has the number of each turn to come.
    """

    worms: Floats
    posts: Floats
    resting: Ints
    given: Ints  # the faces fixed for the first bids, or NOBODY
    order: Ints
    x_seat: int
    free: int  # the numbers that X has yet to choose from
    steps_left: int  # of the turn under way, or NOBODY
    just_reversed: bool


def compiled(function: F) -> F:
    try:
        return cast(F, numba.njit(nogil=True, cache=True, error_model="numpy")(function))
    except RuntimeError:  # there is nowhere to write the cache
        return cast(F, numba.njit(nogil=True, error_model="numpy")(function))


@compiled
def _next_random(state: NDArray[np.uint64]) -> float:
    """SplitMix64, so that each game has a stream of its own."""
    state[0] += np.uint64(0x9E3779B97F4A7C15)
    z = state[0]
    z = (z ^ z >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ z >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return float((z ^ z >> np.uint64(31)) >> np.uint64(11)) / 2.0**53


@compiled
def _vector_to_line(line: Line, x: float, y: float) -> tuple[float, float]:
    """From a point to the nearest point of a line."""
    ax, ay, bx, by = line
    dx, dy = bx - ax, by - ay
    share = min(1.0, max(0.0, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy + 1e-300)))
    return ax + dx * share - x, ay + dy * share - y


@compiled
def _distance(line: Line, x: float, y: float) -> float:
    dx, dy = _vector_to_line(line, x, y)
    return math.sqrt(dx * dx + dy * dy)


@compiled
def _shorten_line(line: Line, by: float) -> Line:
    ax, ay, bx, by_ = line
    share = by / math.sqrt((bx - ax) ** 2 + (by_ - ay) ** 2)
    dx, dy = (bx - ax) * share, (by_ - ay) * share
    return ax + dx, ay + dy, bx - dx, by_ - dy


@compiled
def _on_table(m: Measures, x: float, y: float) -> bool:
    return min(x - m.left, m.right - x, y - m.bottom, m.top - y) >= m.inside


@compiled
def _find_blocker(m: Measures, worm: Floats, discs: Floats, first: int, x: float, y: float) -> int:
    """NOBODY if a new segment fits here. Otherwise the disc to try `first` next time."""
    if (x - discs[first, 0]) ** 2 + (y - discs[first, 1]) ** 2 < discs[first, 2] ** 2:
        return first
    for s in range(1, len(worm) - 1):
        if (x - worm[s, 0]) ** 2 + (y - worm[s, 1]) ** 2 < m.clear**2:
            return first
    for d in range(len(discs)):
        if (x - discs[d, 0]) ** 2 + (y - discs[d, 1]) ** 2 < discs[d, 2] ** 2:
            return d
    return NOBODY if _on_table(m, x, y) else first


@compiled
def _nearest_open_heading(
    m: Measures, worm: Floats, discs: Floats, directions: Floats, aim: int, side: int
) -> int:
    """The legal heading nearest to `aim`, or PASS if the worm is blocked."""
    last = 0  # what barred one heading nearly always bars the next
    for k in range(360):
        heading = (aim + side * ((k + 1) // 2 if k % 2 else -k // 2)) % 360
        x, y = worm[0, 0] + directions[heading, 0], worm[0, 1] + directions[heading, 1]
        barrier = _find_blocker(m, worm, discs, last, x, y)
        if barrier == NOBODY:
            return heading
        last = barrier
    return PASS


@compiled
def _steer_past_discs(
    discs: Floats, x: float, y: float, dx: float, dy: float, side: int
) -> tuple[int, bool]:
    """The heading along (dx, dy), turned to one side until it clears all that is in the way."""
    reach = math.sqrt(dx * dx + dy * dy) + 1e-12
    dx, dy, turned = dx / reach, dy / reach, False
    for _ in range(6):
        clear = True
        for d in range(len(discs)):
            rx, ry, gap = discs[d, 0] - x, discs[d, 1] - y, discs[d, 2]
            across = abs(rx * dy - ry * dx)
            if across < gap - 0.1 and 0 < rx * dx + ry * dy < reach - 0.3:
                away = math.sqrt(rx * rx + ry * ry)
                sin = side * min(1.0, (gap - 0.05) / away)
                cos = math.sqrt(1 - sin * sin)
                dx, dy = (rx * cos - ry * sin) / away, (rx * sin + ry * cos) / away
                clear, turned = False, True
        if clear:
            break
    return round(math.degrees(math.atan2(dy, dx))) % 360, turned


@compiled
def _lay_segment(worm: Floats, directions: Floats, heading: int) -> None:
    if heading == REVERSE:
        for s in range(len(worm) // 2):
            for axis in range(2):
                worm[s, axis], worm[-1 - s, axis] = worm[-1 - s, axis], worm[s, axis]
        return
    for s in range(len(worm) - 1, 0, -1):
        worm[s, 0], worm[s, 1] = worm[s - 1, 0], worm[s - 1, 1]
    worm[0, 0] += directions[heading, 0]
    worm[0, 1] += directions[heading, 1]


@compiled
def _trace_route(
    m: Measures,
    worm: Floats,
    discs: Floats,
    directions: Floats,
    line: Line,
    side: int,
    steps: int,
    turn_first: bool,
    just_reversed: bool,
    route: Ints,
) -> tuple[float, bool]:
    """Fill `route`, keeping to one side. Returns the segments to the line, and if it was direct."""
    aim, laid, n, direct = _shorten_line(line, 1.0), 0, 0, True
    while laid < steps + (0 if direct else LOOKAHEAD):
        dx, dy = _vector_to_line(aim, worm[0, 0], worm[0, 1])
        wanted, turned = _steer_past_discs(discs, worm[0, 0], worm[0, 1], dx, dy, side)
        heading = (
            PASS if turn_first else _nearest_open_heading(m, worm, discs, directions, wanted, side)
        )
        direct = direct and heading == wanted and not turned
        if heading == PASS:
            _lay_segment(worm, directions, REVERSE)
            if (
                just_reversed
                or _nearest_open_heading(m, worm, discs, directions, wanted, side) == PASS
            ):
                route[n] = PASS
                return 2 * FAR if turn_first else FAR - laid, False
            route[n], n, just_reversed, turn_first = REVERSE, n + 1, True, False
            continue
        _lay_segment(worm, directions, heading)
        route[n], n, laid, just_reversed = heading, n + 1, laid + 1, False
        if _distance(line, worm[0, 0], worm[0, 1]) <= m.touch:
            return float(laid), direct
    return laid + _distance(aim, worm[0, 0], worm[0, 1]) - 0.49, direct


class Scratch(NamedTuple):
    """Scratch arrays for planning a move, reused so that no game allocates them again."""

    worm: Floats
    discs: Floats
    routes: Ints  # the best so far, and the one being tried


@compiled
def allocate_scratch(worms: Floats, posts: Floats) -> Scratch:
    seats, length = worms.shape[0], worms.shape[1]
    discs = np.zeros((len(posts) + (seats - 1) * length, 3))
    return Scratch(
        np.zeros((length, 2)), discs, np.zeros((2, 2 * (LAST_IN_ORDER + LOOKAHEAD)), np.int64)
    )


@compiled
def _choose_route(
    m: Measures,
    worms: Floats,
    posts: Floats,
    directions: Floats,
    scratch: Scratch,
    seat: int,
    steps: int,
    just_reversed: bool,
) -> float:
    """Put the better way round in `scratch.routes[0]`, and return its segments to the line."""
    worm, discs, routes = scratch
    for d in range(len(posts)):
        discs[d, 0], discs[d, 1], discs[d, 2] = posts[d, 0], posts[d, 1], m.clear
    d = len(posts)
    for other in range(len(worms)):
        for s in range(len(worm) if other != seat else 0):
            discs[d, 0], discs[d, 1], discs[d, 2] = worms[other, s, 0], worms[other, s, 1], m.apart
            d += 1
    line, least = (posts[0, 0], posts[0, 1], posts[1, 0], posts[1, 1]), 3 * FAR
    for end in range(2 if m.reverses_freely and not just_reversed else 1):
        for side in (1, -1):
            for s in range(len(worm)):
                worm[s, 0], worm[s, 1] = worms[seat, s, 0], worms[seat, s, 1]
            cost, direct = _trace_route(
                m, worm, discs, directions, line, side, steps, end == 1, just_reversed, routes[1]
            )
            if cost < least:
                least = cost
                for n in range(routes.shape[1]):
                    routes[0, n] = routes[1, n]
            if direct:
                break
    return least


@compiled
def beam_search_for_win(
    m: Measures, worm: Floats, directions: Floats, line: Line, steps: int, scratch: Scratch
) -> int:
    """Search for a win through gaps that steering misses. Returns its segments, or 0 for none."""
    target, discs, size = _shorten_line(line, m.shadow), scratch.discs, len(worm)
    if _distance(target, worm[0, 0], worm[0, 1]) - m.touch > steps:
        return 0
    bodies, distances = (
        np.zeros((steps + 1, BEAM_WIDTH, size, 2)),
        np.full((steps + 1, BEAM_WIDTH), FAR),
    )
    parents = np.zeros((steps + 1, BEAM_WIDTH, 2), np.int64)  # from which worm, along which heading
    _copy(worm, bodies[0, 0])
    distances[0, 0] = 0
    for depth in range(1, steps + 1):
        for old in range(BEAM_WIDTH):
            body = bodies[depth - 1, old]
            for heading in range(0, 360 if distances[depth - 1, old] < FAR else 0, 2):
                x, y = body[0, 0] + directions[heading, 0], body[0, 1] + directions[heading, 1]
                left = _distance(target, x, y) - m.touch
                if left > steps - depth or _find_blocker(m, body, discs, 0, x, y) != NOBODY:
                    continue
                # It competes with a worm in the same place, or else with the worst.
                slot = 0
                for other in range(BEAM_WIDTH):
                    head = bodies[depth, other, 0]
                    if (
                        distances[depth, other] < FAR
                        and (head[0] - x) ** 2 + (head[1] - y) ** 2 < 0.04
                    ):
                        slot = other
                        break
                    slot = other if distances[depth, other] > distances[depth, slot] else slot
                if left < distances[depth, slot]:
                    distances[depth, slot] = left
                    parents[depth, slot, 0], parents[depth, slot, 1] = old, heading
                    _copy(body, bodies[depth, slot])
                    _lay_segment(bodies[depth, slot], directions, heading)
                    if _distance(line, x, y) <= m.touch:
                        for back in range(depth, 0, -1):
                            slot, scratch.routes[0, back - 1] = parents[back, slot]
                        return depth
    return 0


@compiled
def plan_move(
    m: Measures,
    worms: Floats,
    posts: Floats,
    directions: Floats,
    scratch: Scratch,
    seat: int,
    steps: int,
    just_reversed: bool,
) -> int:
    """Put a move in `scratch.routes[0]`. Returns its segments, which are fewer if it wins."""
    cost = _choose_route(m, worms, posts, directions, scratch, seat, steps, just_reversed)
    if cost <= steps:
        return math.ceil(cost)
    line = (posts[0, 0], posts[0, 1], posts[1, 0], posts[1, 1])
    return beam_search_for_win(m, worms[seat], directions, line, steps, scratch) or steps


@compiled
def segments_to_win(
    m: Measures,
    worms: Floats,
    posts: Floats,
    directions: Floats,
    scratch: Scratch,
    seat: int,
    most: int,
) -> float:
    """The segments that a worm needs to win, if that may be `most` or fewer."""
    line = (posts[0, 0], posts[0, 1], posts[1, 0], posts[1, 1])
    head = _distance(line, worms[seat, 0, 0], worms[seat, 0, 1])
    if min(head, _distance(line, worms[seat, -1, 0], worms[seat, -1, 1])) > most + m.touch:
        return FAR
    return _choose_route(m, worms, posts, directions, scratch, seat, most, False)


@compiled
def _line_after_swing(posts: Floats, directions: Floats, hold: int, degrees: int) -> Line:
    """From the post that is held to the one that has swung."""
    hx, hy, cos, sin = (
        posts[hold, 0],
        posts[hold, 1],
        directions[degrees, 0],
        directions[degrees, 1],
    )
    x, y = posts[1 - hold, 0] - hx, posts[1 - hold, 1] - hy
    return hx, hy, hx + x * cos - y * sin, hy + x * sin + y * cos


@compiled
def _check_landing(
    m: Measures, worms: Floats, posts: Floats, seat: int, line: Line
) -> tuple[bool, bool]:
    """Whether the line may land there, and whether that wins."""
    wins = False
    for k in range(2 + worms.shape[0] * worms.shape[1]):
        owner, s = (k - 2) // worms.shape[1], (k - 2) % worms.shape[1]
        x = posts[2 + k, 0] if k < 2 else worms[owner, s, 0]
        y = posts[2 + k, 1] if k < 2 else worms[owner, s, 1]
        away, mine = _distance(line, x, y), m.swing_wins and owner == seat
        on_post = (x - line[2]) ** 2 + (y - line[3]) ** 2 < m.clear**2
        if on_post or (away < m.line_clear and not mine):
            return False, False
        wins = wins or (mine and away <= m.touch)
    return _on_table(m, line[2], line[3]), wins


@compiled
def _lead_over_rivals(m: Measures, worms: Floats, order: Ints, seat: int, line: Line) -> int:
    """Segments ahead of the nearest rival, once those yet to move have done so or won."""
    target, mine, theirs = _shorten_line(line, m.shadow), 0, 10_000
    for each in range(len(worms)):
        to_go = max(1, math.ceil(_distance(target, worms[each, 0, 0], worms[each, 0, 1]) - m.touch))
        if each == seat:
            mine = to_go
        else:
            theirs = min(theirs, to_go - order[each])
    return theirs - mine if theirs > 0 else -100_000


@compiled
def _choose_swing(
    m: Measures, worms: Floats, posts: Floats, directions: Floats, order: Ints, seat: int
) -> tuple[int, int, bool]:
    """The post to hold, the degrees (0 to leave the line), and whether it wins."""
    best, most = (
        (0, 0, False),
        _lead_over_rivals(m, worms, order, seat, _line_after_swing(posts, directions, 0, 0)),
    )
    for hold in range(2):
        for degrees in range(1, 360 if m.swing_wins else 0):
            fits, wins = _check_landing(
                m, worms, posts, seat, _line_after_swing(posts, directions, hold, degrees)
            )
            if fits and wins:
                return hold, degrees, True
        for degrees in range(m.swing_step, 360, m.swing_step):
            line = _line_after_swing(posts, directions, hold, degrees)
            lead = _lead_over_rivals(m, worms, order, seat, line)
            if lead > most and _check_landing(m, worms, posts, seat, line)[0]:
                best, most = (hold, degrees, False), lead
    return best


@compiled
def _choose_bid(die: Die, resting: int, needs: float, roll: float) -> int:
    """Evenly among the faces that would win for the nearest worm, and with none, by the mix."""
    x = len(die.numbers)
    total, chosen = 0.0, 0
    for spend in range(2):
        left = roll * total
        for face in range(x + 1):
            weight = die.mix[face]
            if needs <= die.numbers[-1]:
                weight = 1.0 if face == x or die.numbers[face] >= needs else 0.0
            if face != resting and weight > 0:
                total += 0.0 if spend else weight
                if spend and left >= 0:
                    chosen, left = face, left - weight
    return chosen


@compiled
def _choose_number(
    m: Measures, die: Die, directions: Floats, state: GameState, scratch: Scratch, x: int, free: int
) -> int:
    """The lowest number that wins, or else the highest, of those that go before a rival's win."""
    worms, posts, order, most = state.worms, state.posts, state.order, die.numbers[-1]
    in_time = free
    for seat in range(len(worms)):
        if seat != x and order[seat]:
            needs = segments_to_win(m, worms, posts, directions, scratch, seat, most)
            in_time &= (1 << order[seat]) - 1 if needs <= order[seat] else free
    needs, chosen = segments_to_win(m, worms, posts, directions, scratch, x, most), 0
    for number in die.numbers:
        if (in_time or free) >> number & 1 and chosen < needs:
            chosen = number
    return chosen


@compiled
def _append_to_log(log: Ints, kind: int, first: int, second: int) -> None:
    """Row 0 counts the rows that follow it. An empty log keeps nothing."""
    if len(log):
        log[0, 0] += 1
        row = log[0, 0]
        log[row, 0], log[row, 1], log[row, 2] = kind, first, second


@compiled
def _play_game(
    m: Measures,
    die: Die,
    directions: Floats,
    state: GameState,
    scratch: Scratch,
    rng_state: NDArray[np.uint64],
    log: Ints,
) -> int:
    """Play on from `state`, which is used up. Returns the winner's seat."""
    worms, posts, resting, given, order, x_seat, free, steps_left, just_reversed = state
    seats, x, most = len(worms), len(die.numbers), die.numbers[-1]
    for round in range(m.rounds + 1):
        if round:
            bids, needs = 0, FAR
            for seat in range(seats):
                needs = min(
                    needs, segments_to_win(m, worms, posts, directions, scratch, seat, most)
                )
            for seat in range(seats):
                face = _choose_bid(die, resting[seat], needs, _next_random(rng_state))
                order[seat] = face = given[seat] if round == 1 and given[seat] != NOBODY else face
                bids = bids * (x + 1) + face
                _append_to_log(log, BID, seat, face)
            x_seat, free = NOBODY, 0
            for seat in range(seats):
                face, earns = order[seat], die.turns[bids] >> seat & 1
                resting[seat] = face if earns and die.rests[face] else NOBODY
                order[seat] = 0 if not earns else LAST_IN_ORDER if face == x else die.numbers[face]
                if earns and face == x:
                    x_seat, free = seat, die.free[bids]
        if free:
            order[x_seat] = _choose_number(m, die, directions, state, scratch, x_seat, free)
            _append_to_log(log, TAKE, order[x_seat], 0)
        for number in range(1, LAST_IN_ORDER + 1):
            for seat in range(seats):
                if order[seat] != number:
                    continue
                steps = (
                    steps_left if steps_left != NOBODY else 0 if number == LAST_IN_ORDER else number
                )
                if steps:
                    plan_move(m, worms, posts, directions, scratch, seat, steps, just_reversed)
                order[seat], steps_left, just_reversed = 0, NOBODY, False
                line = (posts[0, 0], posts[0, 1], posts[1, 0], posts[1, 1])
                for heading in scratch.routes[0]:
                    if not steps:
                        break
                    _append_to_log(log, min(heading, 0) or STEP, heading, 0)
                    if heading == PASS:
                        break
                    _lay_segment(worms[seat], directions, heading)
                    if heading != REVERSE:
                        steps -= 1
                        if _distance(line, worms[seat, 0, 0], worms[seat, 0, 1]) <= m.touch:
                            return seat
                if seat == x_seat:
                    hold, degrees, wins = _choose_swing(m, worms, posts, directions, order, seat)
                    _append_to_log(log, PIVOT if degrees else PASS, hold, degrees)
                    if wins:
                        return seat
                    if degrees:
                        swung = _line_after_swing(posts, directions, hold, degrees)
                        posts[1 - hold, 0], posts[1 - hold, 1] = swung[2], swung[3]
    return NOBODY


@compiled
def _copy(source: Any, target: Any) -> None:
    for k in range(source.size):
        target.flat[k] = source.flat[k]


@compiled
def play_games(
    m: Measures,
    die: Die,
    directions: Floats,
    start: GameState,
    seed: int,
    first: int,
    count: int,
    log: Ints,
) -> Ints:
    """Games `first` onward. Returns each seat's wins, and last, the games that nobody won."""
    seats = len(start.worms)
    wins, rng_state = np.zeros(seats + 1, np.int64), np.zeros(1, np.uint64)
    scratch = allocate_scratch(start.worms, start.posts)
    worms, posts = start.worms.copy(), start.posts.copy()
    resting, order = start.resting.copy(), start.order.copy()
    state = GameState(worms, posts, resting, start.given, order, *start[5:])
    for game in range(first, first + count):
        _copy(start.worms, worms)
        _copy(start.posts, posts)
        _copy(start.resting, resting)
        _copy(start.order, order)
        rng_state[0] = np.uint64(seed) + np.uint64(game) * np.uint64(0xD1B54A32D192ED03)
        wins[_play_game(m, die, directions, state, scratch, rng_state, log)] += 1
    return wins
