"""A small example of each rule, played through the engine under the options in force."""

from collections.abc import Callable
from functools import lru_cache

from ...engine.actions import Bids, Move, Pivot, Reverse, Round, SetUp, Step, Take, Tick
from ...engine.pieces import Obstacle, PowerUp
from ...engine.position import Position
from ...engine.rules import Rules
from ...engine.values import COLOURS, X
from ...engine.words import segments
from ...study.marks import Arrow, Label, Ring
from ...study.node import Node
from ...study.tree import Study
from ...text import Listing, Phrase
from .layouts import dead_end, on_course, straight_worm, with_segments_to_lay


@lru_cache(maxsize=32)
def example(rule: str, rules: Rules) -> Study:
    return _EXAMPLES[rule](rules).study


def _start_study(start: Position, note: str, *marks: Arrow | Label | Ring) -> Node:
    return Study(start, seed=0).root.annotate(note, marks)


def _lined_up(players: int, rules: Rules, rounds: int = 1) -> Position:
    """Side by side, too far from the line for anyone to win."""
    far = rounds * max(rules.numbers) + 2
    return Position.custom(to_go=dict.fromkeys(COLOURS[:players], far), rules=rules)


def _setup(rules: Rules) -> Node:
    labels = Label((0, -6.5), Phrase("start")), Label((32, -4.5), Phrase("finish"))
    root = _start_study(
        Position.start(3, rules), Phrase("The worms line up behind the start."), *labels
    )
    return root.play(Round(blue=rules.numbers[0], red=X, yellow=X))


def _bid(rules: Rules) -> Node:
    root = _start_study(
        _lined_up(2, rules), Phrase("Blue and Red each choose a face, and hide it.")
    )
    return root.play(Round(blue=rules.numbers[0], red=rules.numbers[-1]))


def _clash(rules: Rules) -> Node:
    low, *_, high = rules.numbers
    root = _start_study(
        _lined_up(3, rules), Phrase("Blue and Red both want the {face}.", face=high)
    )
    return root.play(Round(blue=high, red=high, yellow=low))


def _x_number(rules: Rules) -> Node:
    low, *_, high = rules.numbers
    root = _start_study(
        _lined_up(2, rules), Phrase("Blue will bid {face}, and Red will bid X.", face=low)
    )
    end = root.play(Round(blue=low, red=X, take=high))
    if len(rules.numbers) >= len(COLOURS):
        return end
    crowded = end.play(SetUp(_lined_up(len(rules.faces), rules)))
    crowded.annotate(Phrase("In another game, every number is about to be bid."))
    return crowded.play(Bids(dict(zip(COLOURS, rules.faces, strict=False))))


def _order(rules: Rules) -> Node:
    low, *middle, high = rules.numbers
    root = _start_study(
        _lined_up(2 + bool(middle), rules), Phrase("Seats do not set the order. Bids do.")
    )
    if not middle:
        return root.play(Round(blue=high, red=low))
    return root.play(Round(blue=high, red=X, yellow=low, take=middle[0]))


def _rest(rules: Rules) -> Node:
    face = max(rules.faces, key=lambda f: (f in rules.resting, 0 if f == X else f))
    other = next(number for number in rules.numbers if number != face)
    root = _start_study(
        _lined_up(3, rules),
        Phrase(
            "Blue will bid {face}. Red and Yellow will both bid {other}.", face=face, other=other
        ),
    )
    end = root.play(Round(blue=face, red=other, yellow=other))
    may = Listing(end.position.legal_bids("blue"), "or")
    return end.annotate(
        Phrase(
            "Next, Blue may bid {may}. Red and Yellow may try {other} again.", may=may, other=other
        )
    )


def _blue_alone(head: tuple[float, float], count: int, rules: Rules) -> Position:
    return with_segments_to_lay(count, Position.custom({"blue": straight_worm(head)}, rules=rules))


def _move(rules: Rules) -> Node:
    count = next((number for number in rules.numbers if number >= 3), rules.numbers[-1])
    node = _start_study(
        _blue_alone((20, -1), count, rules), Phrase("Blue has bid {face}.", face=count)
    )
    for laid in range(1, count + 1):
        node = node.play(Step(min(laid, 3) * 20 - max(0, laid - 3) * 30))
        node.annotate(
            Phrase("The tail becomes the head. That is {segments}.", segments=segments(laid))
        )
    return node


def _no_touch(rules: Rules) -> Node:
    worms = {"blue": straight_worm((20, 1)), "red": straight_worm((22, 2), facing=90)}
    start = with_segments_to_lay(rules.numbers[-1], Position.custom(worms, rules=rules))
    root = _start_study(start, Phrase("Red lies across Blue's way."))
    return root.play(Move()).annotate(Phrase("Blue has to go round, and leave a gap."))


def _clear(rules: Rules) -> Node:
    root = _start_study(
        _blue_alone((27, 3), rules.numbers[-1], rules),
        Phrase("Blue is heading straight for a post."),
    )
    sharp = root.play(Step(240)).annotate(
        Phrase("This is its sharpest turn. Any more would overlap.")
    )
    return sharp.play(Move()).annotate(Phrase("It keeps clear of itself, and of the posts."))


def _blocked(rules: Rules) -> Node:
    start = with_segments_to_lay(rules.numbers[-1], dead_end((24, 0), rules))
    root = _start_study(start, Phrase("Blue has no room for its next segment."), Ring("blue"))
    turned = root.play(Reverse()).annotate(Phrase("So its tail becomes its head."))
    return turned.play(Move())


def _pivot(rules: Rules) -> Node:
    low, *_, high = rules.numbers
    start = Position.custom(to_go={"blue": low + 9, "red": high + 2}, rules=rules)
    root = _start_study(start, Phrase("Red is ahead, so Blue will bid X."))
    moved = root.play(Bids(blue=X, red=high), Take(low), Move())
    return moved.play(Pivot("A", 80), Move())


def _win(rules: Rules) -> Node:
    low, *_, high = rules.numbers
    start = Position.custom(to_go={"blue": low, "red": low}, rules=rules)
    return _start_study(start, Phrase("Both need {segments}.", segments=segments(low))).play(
        Round(blue=low, red=high)
    )


def _crawl_straight_on(start: Position, note: str, count: int) -> Node:
    """Blue goes straight ahead by its highest bids, for as long as the example needs."""
    node, laid = _start_study(start, note), 0
    while not node.position.winner and (laid < count or node.position.mover):
        if node.position.phase == "move":
            node, laid = node.play(Step(0)), laid + 1
        else:
            numbers = [face for face in node.position.legal_bids("blue") if face != X]
            node = node.play(Bids(blue=numbers[-1]))
    return node


def _obstacle(rules: Rules) -> Node:
    start = on_course(
        (22, 0), Obstacle.rock((25, 0), 1.3), Obstacle.wall((28, -4), (28, -1)), rules=rules
    )
    return _start_study(start, Phrase("Blue has to go round.")).play(Round(blue=rules.numbers[-1]))


def _patrol(rules: Rules) -> Node:
    start = on_course((8, 0), Obstacle.rock((28, 2.5), patrol=(28, -1.5), pace=2), rules=rules)
    low, *_, high = rules.numbers
    root = _start_study(start, Phrase("The shadow shows where the rock will go."))
    return root.play(Round(blue=low), Round(blue=high)).annotate(
        Phrase("It stops at the end, and turns.")
    )


def _with_power_up(kind: str, note: str, *obstacles: Obstacle) -> Callable[[Rules], Node]:
    def made(rules: Rules) -> Node:
        start = on_course((16, 0), PowerUp(kind, (18, 0)), *obstacles, rules=rules)
        return _crawl_straight_on(start, note, 4)

    return made


def _arcade(rules: Rules) -> Node:
    start = on_course((21, 0), Obstacle.rock((25, 0)), rules=rules).arcade()
    root = _start_study(start, Phrase("Blue crawls by itself, a segment at each tick."))
    return root.play(Tick(), Tick(), Tick(), Tick(blue=90), Tick(blue=45), Tick(blue=0))


_EXAMPLES: dict[str, Callable[[Rules], Node]] = {
    "setup": _setup,
    "bid": _bid,
    "clash": _clash,
    "x-number": _x_number,
    "order": _order,
    "rest": _rest,
    "move": _move,
    "no-touch": _no_touch,
    "clear": _clear,
    "blocked": _blocked,
    "pivot": _pivot,
    "win": _win,
    "obstacle": _obstacle,
    "patrol": _patrol,
    "power-up": _with_power_up(
        "push", Phrase("A power-up is not solid. Its count shows by the head.")
    ),
    "speed": _with_power_up("speed", Phrase("The lightning is worth two more segments.")),
    "invincible": _with_power_up(
        "invincible", Phrase("A star, and then a wall."), Obstacle.wall((20.5, -2), (20.5, 2))
    ),
    "push": _with_power_up("push", Phrase("The arrow, and then a rock."), Obstacle.rock((20.5, 0))),
    "arcade": _arcade,
}
