"""Puzzles for after the tutorial. Each turns on one idea, which is named once it is solved."""

from functools import partial

from ...engine.actions import Bids, Pivot, Round, Step
from ...engine.position import Position
from ...text import Phrase
from ..tasks.task import Task
from .layouts import race, straight_worm

_puzzle = partial(Task, chapter=Phrase("Puzzles"))


def classic_puzzles() -> list[Task]:
    crossing = Position.custom(
        {"blue": straight_worm((26.5, 2.6)), "red": straight_worm((24.7, 0))}
    )
    return [
        _puzzle(
            Phrase("Red will bid **5**, Yellow **6** and Green **7**. Win."),
            start=race(blue=4, red=3, yellow=2, green=1),
            rivals=[{"red": 5, "yellow": 6, "green": 7}],
            goal="win",
            hints=[Phrase("You are last in the race. Who is first to move?")],
            solution=[Round(blue=4)],
            right=Phrase(
                "**Win with a low bid.** All three were nearer, and none of them got a turn."
            ),
            name=Phrase("From last place"),
            id="from-last-place",
        ),
        _puzzle(
            Phrase(
                "Red will bid **6**, and you are far behind. Keep the game alive for another round."
            ),
            start=race({"blue": "X"}, blue=14, red=6),
            rivals=[{"red": 6}],
            goal="survive",
            hints=[Phrase("You do not have to move. Red must not.")],
            solution=[Round(blue=6)],
            right=Phrase("**Clash on purpose.** It cost you a move, and it cost Red the game."),
            name=Phrase("Spoilsport"),
            id="spoilsport",
        ),
        _puzzle(
            Phrase(
                "You both need 7, and Red will bid for a win this round. Look at Red's "
                "seat, and win."
            ),
            start=race({"red": 7}, blue=7, red=7),
            rivals=[{"red": "X"}],
            goal="win",
            hints=[
                Phrase("Red's 7 is resting. How else can Red get a 7?"),
                Phrase("Red has to bid X. What stops an X from taking the 7?"),
            ],
            solution=[Round(blue=7)],
            right=Phrase(
                "**Read the resting die.** Red could not clash with your 7, and its X could "
                "not take a number that you had bid. Its last hope was to swing the line."
            ),
            name=Phrase("An open secret"),
            id="an-open-secret",
        ),
        _puzzle(
            Phrase("You cannot reach the line this turn, and Red has **7** to lay next. Stop Red."),
            start=crossing.play(Bids(blue=4, red=7)),
            goal="survive",
            hints=[
                Phrase("Red has no segment to spare."),
                Phrase("Lay your body across Red's nose."),
            ],
            solution=[Step(270), Step(270), Step(270), Step(270)],
            right=Phrase("**Block a rival.** Going round you cost Red more than it had."),
            name=Phrase("Roadblock"),
            id="roadblock",
        ),
        _puzzle(
            Phrase(
                "Red will bid **7**, and your own 7 is resting. Keep the game alive for "
                "another round."
            ),
            start=race({"blue": 7}, blue=16, red=7),
            rivals=[{"red": 7}],
            goal="survive",
            hints=[Phrase("You cannot stop Red, or get near it. What else can move?")],
            solution=[Round(blue="X", pivot=Pivot("A", 90))],
            right=Phrase(
                "**Swing the line away.** X went before the 7, so the line was gone in time."
            ),
            name=Phrase("Out of reach"),
            id="out-of-reach",
        ),
        _puzzle(
            Phrase("Red will bid **5**. You need just 4, but your 4 is resting. Win."),
            start=race({"blue": 4}, blue=4, red=5),
            rivals=[{"red": 5}],
            goal="win",
            hints=[Phrase("You may not *bid* 4. Nothing says that you may not *take* it.")],
            solution=[Round(blue="X", take=4)],
            right=Phrase(
                "**X takes your own resting number.** It only has to be one that nobody bid."
            ),
            name=Phrase("Borrowed"),
            id="borrowed",
        ),
        _puzzle(
            Phrase("Red will bid **4**, Yellow **5**, Green **7** and Purple **X**. Stop Purple."),
            start=race({"blue": "X"}, blue=12, red=13, yellow=12, green=13, purple=2),
            rivals=[{"red": 4, "yellow": 5, "green": 7, "purple": "X"}],
            goal="survive",
            hints=[Phrase("Your X is resting, so you cannot clash. What will Purple take?")],
            solution=[Round(blue=6)],
            right=Phrase("**Starve the X.** You bid the last free number, so Purple got no turn."),
            name=Phrase("The last biscuit"),
            id="the-last-biscuit",
        ),
        _puzzle(
            Phrase("Red will bid **4**, and then **7**. Your X is resting. Win in two rounds."),
            start=race({"blue": "X"}, blue=13, red=11),
            rivals=[{"red": 4}, {"red": 7}],
            rounds=2,
            goal="win",
            hints=[Phrase("You need a 7 and a 6. Does it matter which comes first?")],
            solution=[Round(blue=7), Round(blue=6)],
            right=Phrase(
                "**Plan the order.** You spent your 7 while it was safe, and kept the 6 to go "
                "before Red's 7."
            ),
            name=Phrase("First things first"),
            id="first-things-first",
        ),
        _puzzle(
            Phrase(
                "You need 16, and no two bids make that. Red will bid **4**, then **5**. "
                "Win in two rounds."
            ),
            start=race(blue=16, red=20),
            rivals=[{"red": 4}, {"red": 5}],
            rounds=2,
            goal="win",
            hints=[
                Phrase("If you cannot get to the line…"),
                Phrase("Bid X, and swing the line towards you."),
            ],
            solution=[Round(blue="X", take=7, pivot=Pivot("A", -60)), Round(blue=7)],
            right=Phrase(
                "**Swing the line towards you.** And since it was X that rested, your 7 was still "
                "there for the second round."
            ),
            name=Phrase("Meet halfway"),
            id="meet-halfway",
        ),
    ]
