"""The tutorial's chapters. The learner acts first, and the rule is told after."""

import math
from collections.abc import Callable

from ..engine.actions import Bids, Move, Pivot, Reverse, Round, Step, Take
from ..engine.geometry import Point
from ..engine.position import Position
from ..study.marks import Ring
from .tables import dead_end, race, straight_worm, with_segments_to_lay
from .task import BoardPart, Task

# Each part of the board stays out of sight until a task gives it a meaning.
_BEFORE_ROUNDS: tuple[BoardPart, ...] = ("round", "rule")
_BEFORE_BIDS: tuple[BoardPart, ...] = (*_BEFORE_ROUNDS, "bids", "to_go")


def blue_wins(position: Position) -> bool:
    return position.winner == "blue"


def _in_ring(centre: Point) -> Callable[[Position], bool]:
    """Whether Blue's head is in a ring, or touching it."""
    return lambda position: math.dist(position.worms["blue"][0], centre) <= 1.4


def chapters() -> list[Task]:
    return [
        *_crawling_tasks(),
        *_bidding_tasks(),
        *_x_tasks(),
        *_table_tasks(),
        *_whole_game_tasks(),
    ]


def _crawling_tasks() -> list[Task]:
    alone = Position.custom({"blue": straight_worm((22, -2))})
    across = Position.custom(
        {"blue": straight_worm((20, 0)), "red": straight_worm((22, 0.85), facing=90)}
    )
    return [
        Task(
            "This is your worm. Crawl to the **finish line**.",
            start=with_segments_to_lay(6, race(blue=4)),
            goal=blue_wins,
            hints=["The finish line is the chequered strip between posts A and B."],
            solution=[Move()],
            right="A worm crawls by lifting its **tail** and laying it in front of its **head**, "
            "one segment at a time. The first worm to touch the line wins.",
            wrong="Your head has to touch the chequered line.",
            rule="move",
            chapter="Crawling",
            name="First steps",
            id="first-steps",
            hide=(*_BEFORE_BIDS, "seats"),
        ),
        Task(
            "Your die shows **5**. Finish with your head **in the ring**.",
            start=with_segments_to_lay(5, alone),
            marks=[Ring((25, -2))],
            goal=_in_ring((25, -2)),
            hints=[
                "The ring is only 3 away, and you have 5 segments to use up.",
                "Go the long way: off to one side first, and then into the ring.",
            ],
            solution=[Step(90), Step(0), Step(0), Step(0), Step(270)],
            right="Your die says how many segments you lay, and you have to lay **all** of them.",
            wrong="You may not stop early, so use up the spare segments on the way.",
            rule="move",
            chapter="Crawling",
            name="Every segment",
            id="every-segment",
            hide=_BEFORE_BIDS,
        ),
        Task(
            "Now the ring is behind you. **Turn round**, and put your head in it.",
            start=with_segments_to_lay(6, alone),
            marks=[Ring((18.2, 2.1))],
            goal=_in_ring((18.2, 2.1)),
            hints=["Aim for the ring, and your worm finds its own way round."],
            solution=[Move(towards=(18.2, 2.1))],
            right="Worms **bend** any way they like. They never split, and never lie on "
            "themselves or on a post.",
            wrong="Your head ended outside the ring.",
            rule="clear",
            chapter="Bending",
            name="About turn",
            id="about-turn",
            hide=_BEFORE_BIDS,
        ),
        Task(
            "Red is in the way. Get your head into the ring **behind Red**.",
            start=with_segments_to_lay(7, across),
            marks=[Ring((25.9, 1))],
            goal=_in_ring((25.9, 1)),
            hints=["You cannot go over Red. Which end of it is nearer?"],
            solution=[Move(towards=(25.9, 1))],
            right="Worms may **never touch**, so you had to go round. "
            "That makes a worm's body a wall.",
            wrong="Worms may not touch, and only the way round Red's head is short enough.",
            rule="no-touch",
            chapter="No touching",
            name="The long way",
            id="the-long-way",
            hide=_BEFORE_BIDS,
        ),
    ]


def _bidding_tasks() -> list[Task]:
    return [
        Task(
            "Nobody rolls the die: you **choose** a face. You need 6 segments. Win!",
            start=race(blue=6, red=10),
            rivals=[{"red": 4}],
            goal=blue_wins,
            hints=["Choose one of the five faces. It has to be 6 or more."],
            solution=[Round(blue=6)],
            right="That was a **bid**. Each round, everyone turns their die in secret, under "
            "a hand. Then all show at once.",
            wrong="You crawl only as far as you bid.",
            rule="bid",
            chapter="The secret bid",
            name="Choose a face",
            id="choose-a-face",
            hide=_BEFORE_ROUNDS,
        ),
        Task(
            "So why not always bid 7? Red will bid **7** too. You need 5 segments. Win!",
            start=race(blue=5, red=10),
            rivals=[{"red": 7}],
            goal=blue_wins,
            hints=["Do not bid what Red bids."],
            solution=[Round(blue=6)],
            right="You dodged a **clash**. Equal bids cancel: had you both bid 7, "
            "neither of you would have moved.",
            wrong="You need a bid of at least 5 that is yours alone.",
            rule="clash",
            chapter="Clashes",
            name="Dodge",
            id="dodge",
            hide=_BEFORE_ROUNDS,
        ),
        Task(
            "Here are four bids. Remember that equal bids cancel.",
            start=race(blue=11, red=11, yellow=11, green=11),
            ask="Which worms will move?",
            answer=lambda p: [player for player in p.players if p.to_go(player) < 11],
            hints=["Look for two dice that show the same number."],
            solution=[Round(blue=7, red=5, yellow=7, green=4)],
            right="Even a little 4 beats a 7 that clashes.",
            rule="clash",
            chapter="Clashes",
            name="Who moves?",
            id="who-moves",
            hide=_BEFORE_ROUNDS,
        ),
        Task(
            "All three are 4 from the line, and no bids clash. Take a guess!",
            start=race(blue=4, red=4, yellow=4),
            ask="Who gets there first?",
            answer=lambda p: p.winner,
            hints=["It is not the biggest bid."],
            solution=[Round(blue=7, red=6, yellow=4)],
            right="The **lowest** number moves first, and the highest moves last.",
            wrong="The **lowest** number moves first.",
            rule="order",
            chapter="Who goes first",
            name="Low goes first",
            id="low-goes-first",
            hide=_BEFORE_ROUNDS,
        ),
        Task(
            "You both need 5. Red will bid **6**. Get there first.",
            start=race(blue=5, red=5),
            rivals=[{"red": 6}],
            goal=blue_wins,
            hints=["You need enough to reach the line, and a lower number than Red's."],
            solution=[Round(blue=5)],
            right="High bids go far, and low bids go first. Near the line, first is what counts.",
            rule="order",
            chapter="Who goes first",
            name="Photo finish",
            id="photo-finish",
            hide=_BEFORE_ROUNDS,
        ),
        Task(
            "You need **13** segments, and have **two rounds**. Bid high!",
            start=race(blue=13, red=14),
            rivals=[{"red": 4}, {"red": 5}],
            rounds=2,
            goal=blue_wins,
            hints=["You will not be allowed 7 twice running. But 7 and 6 make 13."],
            solution=[Round(blue=7), Round(blue=6)],
            right="A bid that works **rests**: you may not bid it in the next round. "
            "After that it is back.",
            wrong="Your two bids have to add up to 13.",
            rule="rest",
            chapter="Resting bids",
            name="Not twice running",
            id="not-twice-running",
        ),
        Task(
            "A bid rests only if it **worked**.",
            start=race(blue=10, red=10, yellow=10),
            ask="Who may bid the same again next round?",
            answer=lambda p: [player for player in p.players if player not in p.resting],
            hints=["Whose bids are about to be cancelled?"],
            solution=[Round(blue=6, red=6, yellow=5)],
            right="A cancelled bid never rests. At a real table, watch what your rivals "
            "cannot bid.",
            wrong="Only the worm that moved has a bid to rest.",
            rule="rest",
            chapter="Resting bids",
            name="Try, try again",
            id="try-try-again",
        ),
    ]


def _x_tasks() -> list[Task]:
    return [
        Task(
            "You need 7, but your 7 is resting. There is one face that you have not tried…",
            start=race({"blue": 7}, blue=7, red=10),
            rivals=[{"red": 4}],
            goal=blue_wins,
            hints=["Bid **X**.", "Then take the 7."],
            solution=[Round(blue="X", take=7)],
            right="**X** is a joker. After the reveal it takes any number that **nobody bid**. "
            "But two Xs clash, like any equal bids.",
            wrong="Only X can give you a 7 this round.",
            rule="x-number",
            chapter="X",
            name="The joker",
            id="the-joker",
        ),
        Task(
            "Green has bid X.",
            start=race(blue=11, red=11, yellow=11, green=11),
            ask="Which numbers may Green take?",
            answer=lambda p: [n for n in p.rules.numbers if Take(n) in p.legal_actions()],
            choices=[4, 5, 6, 7],
            hints=["A number that clashed was still bid."],
            solution=[Bids(blue=6, red=6, yellow=4, green="X")],
            right="A number that clashed was still bid, so it is not free.",
            wrong="X may take only what nobody bid, and a number that clashed was still bid.",
            rule="x-number",
            chapter="X",
            name="What is free?",
            id="what-is-free",
        ),
        Task(
            "Five are playing, and Purple has bid X.",
            start=race(blue=12, red=12, yellow=12, green=12, purple=12),
            ask="Does Purple move?",
            answer=lambda p: p.to_go("purple") < 12,
            hints=["Which number is left for it to take?"],
            solution=[Round(blue=4, red=5, yellow=6, green=7, purple="X")],
            right="With **no number free**, X gets no turn at all.",
            rule="x-number",
            chapter="X",
            name="Nothing left",
            id="nothing-left",
        ),
    ]


def _table_tasks() -> list[Task]:
    chased = race(blue=11, red=7).play(Bids(blue="X", red=7), Take(4), Move())
    past = Position.custom({"blue": straight_worm((35, 4.5))})
    return [
        Task(
            "Red has you trapped! Find a way out, and put your head in the ring.",
            start=with_segments_to_lay(5, dead_end((26, 0))),
            marks=[Ring((17, 3.8))],
            goal=_in_ring((17, 3.8)),
            hints=["A worm has two ends.", "Press **Reverse**, and then go to the ring."],
            solution=[Reverse(), Move(towards=(17, 3.8))],
            right="A **blocked** worm may go backwards: its tail becomes its head. "
            "Or it may pass, and lose the rest of its move.",
            wrong="Reverse, and then head for the ring.",
            rule="blocked",
            chapter="Blocked",
            name="Back out",
            id="back-out",
        ),
        Task(
            "Red is about to crawl 7 and win. But you bid X, and X has a second power: "
            "**drag a finish post** to keep the line from Red.",
            start=chased,
            goal=lambda p: p.round == 2,
            hints=[
                "As you drag, watch Red's segments to go. It has to be more than 7.",
                "Drag post B a long way from the worms.",
            ],
            solution=[Pivot("A", 90)],
            right="After its move, X may **swing the line**: one post stays put, and the other "
            "goes round it. It may not land on a worm.",
            wrong="The line has to end up more than 7 from Red.",
            rule="pivot",
            chapter="The pivot",
            name="Move the line",
            id="move-the-line",
        ),
        Task(
            "Oops: you have crawled **past** the line, outside the posts. Can you still win?",
            start=with_segments_to_lay(6, past),
            goal=blue_wins,
            hints=["The line has two sides."],
            solution=[Move()],
            right="Touch the line **between the posts**, from either side, and you win at once. "
            "Nobody else gets a turn.",
            wrong="Your head has to touch the line, between the posts.",
            rule="win",
            chapter="Winning",
            name="From behind",
            id="from-behind",
        ),
    ]


def _whole_game_tasks() -> list[Task]:
    start = Position.start(4, length=14)
    bids = Bids(blue=4, red=6, yellow=7, green="X")
    return [
        Task(
            "Here is the example from the game's own rules. Green's X can only take **5**.",
            start=start,
            ask="Who moves second?",
            answer=lambda p: p.mover,
            hints=["X goes in the place of the number that it takes."],
            solution=[bids, Take(5), Move()],
            right="The order is 4, 5, 6, 7: Blue, Green, Red, Yellow.",
            wrong="X goes in the place of the number that it takes.",
            rule="order",
            chapter="A whole round",
            name="Call the order",
            id="call-the-order",
        ),
        Task(
            "Now play that round as **Green**: bid X, take a number, crawl, and swing the line.",
            start=start,
            you="green",
            rivals=[{"blue": 4, "red": 6, "yellow": 7}],
            goal=lambda p: p.finish != start.finish,
            hints=["After you have crawled, drag post A or B anywhere that it fits."],
            solution=[Round(green="X", take=5, pivot=Pivot("A", 45))],
            right="That is a whole round: **bid, cancel, X chooses, crawl from low to high**. "
            "Rounds go on until a worm touches the line.",
            wrong="Only X may swing the line, and this time you have to.",
            rule="pivot",
            chapter="A whole round",
            name="Play it out",
            id="play-it-out",
        ),
        Task(
            "You know every rule. Play a **real game** against two bots. Good luck!",
            start=Position.start(3),
            rivals={"red": "greedy", "yellow": "random"},
            rounds=None,
            goal=lambda p: p.winner is not None,
            hints=["See what each rival has resting. They cannot clash with you on that."],
            solution="greedy",
            right="You can play Worm Up! At a real table, give everyone a die and seven segments, "
            "and stand the finish posts two feet from the start. Now for some puzzles.",
            rule="setup",
            chapter="A real game",
            name="Your first game",
            id="your-first-game",
        ),
    ]
