"""The tutorial's chapters. The learner acts first, and the rule is told after."""

from ...engine.actions import Bids, Move, Pivot, Reverse, Round, Step, Take
from ...engine.position import Position
from ...study.marks import Ring
from ...text import Phrase
from ..tasks.task import BoardPart, Task
from .layouts import dead_end, race, straight_worm, with_segments_to_lay

# Each part of the board stays out of sight until a task gives it a meaning.
_BEFORE_ROUNDS: tuple[BoardPart, ...] = ("round", "rule")
_BEFORE_BIDS: tuple[BoardPart, ...] = (*_BEFORE_ROUNDS, "bids", "to_go")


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
            Phrase("This is your worm. Each disc is a **segment**. Crawl to the **finish line**."),
            start=with_segments_to_lay(6, race(blue=4)),
            goal="win",
            hints=[Phrase("The finish line is the chequered strip between posts A and B.")],
            solution=[Move()],
            right=Phrase(
                "A worm crawls by lifting its **tail** and laying it in front of its **head**, "
                "one segment at a time. The first worm to touch the line wins."
            ),
            wrong=Phrase("Your head has to touch the chequered line."),
            rule="move",
            chapter=Phrase("Crawling"),
            name=Phrase("First steps"),
            id="first-steps",
            hide=(*_BEFORE_BIDS, "seats"),
        ),
        Task(
            Phrase("Your die shows **5**. Finish with your head **in the ring**."),
            start=with_segments_to_lay(5, alone),
            goal=Ring((25, -2)),
            hints=[
                Phrase("The ring is only 3 away, and you have 5 segments to use up."),
                Phrase("Go the long way: off to one side first, and then into the ring."),
            ],
            solution=[Step(90), Step(0), Step(0), Step(0), Step(270)],
            right=Phrase(
                "Your die says how many segments you lay. You have to lay **all** of them, "
                "unless you win first or run out of room."
            ),
            wrong=Phrase("You may not stop early, so use up the spare segments on the way."),
            rule="move",
            chapter=Phrase("Crawling"),
            name=Phrase("Every segment"),
            id="every-segment",
            hide=_BEFORE_BIDS,
        ),
        Task(
            Phrase("Now the ring is behind you. **Turn round**, and put your head in it."),
            start=with_segments_to_lay(6, alone),
            goal=Ring((18.2, 2.1)),
            hints=[Phrase("Aim for the ring, and your worm finds its own way round.")],
            solution=[Move(towards=(18.2, 2.1))],
            right=Phrase(
                "Worms **bend** any way they like. They never split, and never lie on "
                "themselves or on a post."
            ),
            wrong=Phrase("Your head ended outside the ring."),
            rule="clear",
            chapter=Phrase("Bending"),
            name=Phrase("About turn"),
            id="about-turn",
            hide=_BEFORE_BIDS,
        ),
        Task(
            Phrase("Red is in the way. Get your head into the ring **behind Red**."),
            start=with_segments_to_lay(7, across),
            goal=Ring((25.9, 1)),
            hints=[Phrase("You cannot go over Red. Which end of it is nearer?")],
            solution=[Move(towards=(25.9, 1))],
            right=Phrase(
                "Worms may **never touch**, so you had to go round. "
                "That makes a worm's body a wall."
            ),
            wrong=Phrase("Worms may not touch, and only the way round Red's head is short enough."),
            rule="no-touch",
            chapter=Phrase("No touching"),
            name=Phrase("The long way"),
            id="the-long-way",
            hide=_BEFORE_BIDS,
        ),
    ]


def _bidding_tasks() -> list[Task]:
    return [
        Task(
            Phrase(
                "Your die has five faces: **4, 5, 6, 7 and X**. Nobody rolls it: you **choose**. "
                "You need 6 segments. Win!"
            ),
            start=race(blue=6, red=10),
            rivals=[{"red": 4}],
            goal="win",
            hints=[Phrase("Choose one of the five faces. It has to be 6 or more.")],
            solution=[Round(blue=6)],
            right=Phrase(
                "That was a **bid**. Each round, everyone turns their die in secret, under "
                "a hand. Then all show at once, in the **reveal**."
            ),
            wrong=Phrase("To win, you have to crawl 6 segments or more."),
            rule="bid",
            chapter=Phrase("The secret bid"),
            name=Phrase("Choose a face"),
            id="choose-a-face",
            hide=_BEFORE_ROUNDS,
        ),
        Task(
            Phrase("So why not always bid 7? Red will bid **7** too. You need 5 segments. Win!"),
            start=race(blue=5, red=10),
            rivals=[{"red": 7}],
            goal="win",
            hints=[Phrase("Do not bid what Red bids.")],
            solution=[Round(blue=6)],
            right=Phrase(
                "You dodged a **clash**. Equal bids cancel: had you both bid 7, "
                "neither of you would have moved."
            ),
            wrong=Phrase("You need a bid of at least 5 that is yours alone."),
            rule="clash",
            chapter=Phrase("Clashes"),
            name=Phrase("Dodge"),
            id="dodge",
            hide=_BEFORE_ROUNDS,
        ),
        Task(
            Phrase("Here are four bids. Remember that equal bids cancel."),
            start=race(blue=11, red=11, yellow=11, green=11),
            ask=Phrase("Which worms will move?"),
            answer=lambda p: [player for player in p.players if p.to_go(player) < 11],
            hints=[Phrase("Look for two dice that show the same number.")],
            solution=[Round(blue=7, red=5, yellow=7, green=4)],
            right=Phrase("Even a little 4 beats a 7 that clashes."),
            rule="clash",
            chapter=Phrase("Clashes"),
            name=Phrase("Who moves?"),
            id="who-moves",
            hide=_BEFORE_ROUNDS,
        ),
        Task(
            Phrase("All three are 4 from the line, and no bids clash. Take a guess!"),
            start=race(blue=4, red=4, yellow=4),
            ask=Phrase("Who gets there first?"),
            answer=lambda p: p.winner,
            hints=[Phrase("It is not the biggest bid.")],
            solution=[Round(blue=7, red=6, yellow=4)],
            right=Phrase("The **lowest** number moves first, and the highest moves last."),
            wrong=Phrase("The **lowest** number moves first."),
            rule="order",
            chapter=Phrase("Who goes first"),
            name=Phrase("Low goes first"),
            id="low-goes-first",
            hide=_BEFORE_ROUNDS,
        ),
        Task(
            Phrase("You both need 5. Red will bid **6**. Get there first."),
            start=race(blue=5, red=5),
            rivals=[{"red": 6}],
            goal="win",
            hints=[Phrase("You need enough to reach the line, and a lower number than Red's.")],
            solution=[Round(blue=5)],
            right=Phrase(
                "High bids go far, and low bids go first. Near the line, first is what counts."
            ),
            rule="order",
            chapter=Phrase("Who goes first"),
            name=Phrase("Photo finish"),
            id="photo-finish",
            hide=_BEFORE_ROUNDS,
        ),
        Task(
            Phrase("You need **13** segments, and have **two rounds**. Bid high!"),
            start=race(blue=13, red=14),
            rivals=[{"red": 4}, {"red": 5}],
            rounds=2,
            goal="win",
            hints=[Phrase("You will not be allowed 7 twice running. But 7 and 6 make 13.")],
            solution=[Round(blue=7), Round(blue=6)],
            right=Phrase(
                "A bid that works **rests**: you may not bid it in the next round. "
                "After that it is back."
            ),
            wrong=Phrase("Your two bids have to add up to 13."),
            rule="rest",
            chapter=Phrase("Resting bids"),
            name=Phrase("Not twice running"),
            id="not-twice-running",
        ),
        Task(
            Phrase("A bid rests only if it **worked**."),
            start=race(blue=10, red=10, yellow=10),
            ask=Phrase("Who may bid the same again next round?"),
            answer=lambda p: [player for player in p.players if player not in p.resting],
            hints=[Phrase("Whose bids are about to be cancelled?")],
            solution=[Round(blue=6, red=6, yellow=5)],
            right=Phrase(
                "A cancelled bid never rests. At a real table, watch what your rivals cannot bid."
            ),
            wrong=Phrase("Only the worm that moved has a bid to rest."),
            rule="rest",
            chapter=Phrase("Resting bids"),
            name=Phrase("Try, try again"),
            id="try-try-again",
        ),
    ]


def _x_tasks() -> list[Task]:
    return [
        Task(
            Phrase("You need 7, but your 7 is resting. There is one face that you have not tried…"),
            start=race({"blue": 7}, blue=7, red=10),
            rivals=[{"red": 4}],
            goal="win",
            hints=[Phrase("Bid **X**."), Phrase("Then take the 7.")],
            solution=[Round(blue="X", take=7)],
            right=Phrase(
                "**X** is a joker. After the reveal it takes any number that **nobody bid**. "
                "Next round it is **the X that rests**, and not the number. "
                "Two Xs clash, like any equal bids."
            ),
            wrong=Phrase("Only X can give you a 7 this round."),
            rule="x-number",
            chapter=Phrase("X"),
            name=Phrase("The joker"),
            id="the-joker",
        ),
        Task(
            Phrase("Green has bid X."),
            start=race(blue=11, red=11, yellow=11, green=11),
            ask=Phrase("Which numbers may Green take?"),
            answer=lambda p: [n for n in p.rules.numbers if Take(n) in p.legal_actions()],
            choices=[4, 5, 6, 7],
            hints=[Phrase("A number that clashed was still bid.")],
            solution=[Bids(blue=6, red=6, yellow=4, green="X")],
            right=Phrase("A number that clashed was still bid, so it is not free."),
            wrong=Phrase(
                "X may take only what nobody bid, and a number that clashed was still bid."
            ),
            rule="x-number",
            chapter=Phrase("X"),
            name=Phrase("What is free?"),
            id="what-is-free",
        ),
        Task(
            Phrase("Five are playing, and Purple has bid X."),
            start=race(blue=12, red=12, yellow=12, green=12, purple=12),
            ask=Phrase("Does Purple move?"),
            answer=lambda p: p.to_go("purple") < 12,
            hints=[Phrase("Which number is left for it to take?")],
            solution=[Round(blue=4, red=5, yellow=6, green=7, purple="X")],
            right=Phrase("With **no number free**, X gets no turn at all."),
            rule="x-number",
            chapter=Phrase("X"),
            name=Phrase("Nothing left"),
            id="nothing-left",
        ),
    ]


def _table_tasks() -> list[Task]:
    chased = race(blue=11, red=7).play(Bids(blue="X", red=7), Take(4), Move())
    past = Position.custom({"blue": straight_worm((35, 4.5))})
    return [
        Task(
            Phrase(
                "You are **blocked**: there is no room for your next segment. "
                "Find a way out, and put your head in the ring."
            ),
            start=with_segments_to_lay(5, dead_end((26, 0))),
            goal=Ring((17, 3.8)),
            hints=[
                Phrase("A worm has two ends."),
                Phrase("Press **Reverse**, and then go to the ring."),
            ],
            solution=[Reverse(), Move(towards=(17, 3.8))],
            right=Phrase(
                "A **blocked** worm may go backwards: its tail becomes its head. "
                "Or it may pass, and lose the rest of its move."
            ),
            wrong=Phrase("Reverse, and then head for the ring."),
            rule="blocked",
            chapter=Phrase("Blocked"),
            name=Phrase("Back out"),
            id="back-out",
        ),
        Task(
            Phrase(
                "Red is about to crawl 7 and win. But you bid X, and X has a second power: "
                "**swing the finish line** away from Red."
            ),
            start=chased,
            goal="survive",
            hints=[
                Phrase("As you swing, watch Red's segments to go. It has to be more than 7."),
                Phrase("Swing post B a long way from the worms."),
            ],
            solution=[Pivot("A", 90)],
            right=Phrase(
                "After its move, X may **swing the line**: one post stays put, and the other "
                "goes round it. It may not land on a worm."
            ),
            wrong=Phrase("The line has to end up more than 7 from Red."),
            rule="pivot",
            chapter=Phrase("The swing"),
            name=Phrase("Move the line"),
            id="move-the-line",
        ),
        Task(
            Phrase(
                "Oops: you have crawled **past** the line, outside the posts. Can you still win?"
            ),
            start=with_segments_to_lay(6, past),
            goal="win",
            hints=[Phrase("The line has two sides.")],
            solution=[Move()],
            right=Phrase(
                "Touch the line **between the posts**, from either side, and you win at once. "
                "Nobody else gets a turn."
            ),
            wrong=Phrase("Your head has to touch the line, between the posts."),
            rule="win",
            chapter=Phrase("Winning"),
            name=Phrase("From behind"),
            id="from-behind",
        ),
    ]


def _whole_game_tasks() -> list[Task]:
    start = Position.start(4, length=14)
    bids = Bids(blue=4, red=6, yellow=7, green="X")
    return [
        Task(
            Phrase("Here is the example from the game's own rules. Green's X can only take **5**."),
            start=start,
            ask=Phrase("Who moves second?"),
            answer=lambda p: p.mover,
            hints=[Phrase("X goes in the place of the number that it takes.")],
            solution=[bids, Take(5), Move()],
            right=Phrase("The order is 4, 5, 6, 7: Blue, Green, Red, Yellow."),
            wrong=Phrase("X goes in the place of the number that it takes."),
            rule="order",
            chapter=Phrase("A whole round"),
            name=Phrase("Call the order"),
            id="call-the-order",
        ),
        Task(
            Phrase(
                "Now play that round as **Green**: bid X, take a number, crawl, and swing the line."
            ),
            start=start,
            you="green",
            rivals=[{"blue": 4, "red": 6, "yellow": 7}],
            goal=lambda p: p.finish != start.finish,
            hints=[Phrase("After you have crawled, swing post A or B anywhere that it fits.")],
            solution=[Round(green="X", take=5, pivot=Pivot("A", 45))],
            right=Phrase(
                "That is a whole round: **bid, cancel, X chooses, crawl from low to high**. "
                "Rounds go on until a worm touches the line."
            ),
            wrong=Phrase("Only X may swing the line, and this time you have to."),
            rule="pivot",
            chapter=Phrase("A whole round"),
            name=Phrase("Play it out"),
            id="play-it-out",
        ),
        Task(
            Phrase(
                "Now play a **real game** against two bots. The worms start side by side, "
                "behind the start line. Good luck!"
            ),
            start=Position.start(3),
            rivals={"red": "sleepy", "yellow": "hasty"},
            rounds=None,
            goal=lambda p: p.winner is not None,
            hints=[Phrase("See what each rival has resting. They cannot clash with you on that.")],
            solution="greedy",
            right=Phrase(
                "You can play Worm Up! To **set up a real table**, give everyone a die and seven "
                "segments. Line the worms up behind two start posts, and stand the two finish "
                "posts 60 cm (two feet) away."
            ),
            rule="setup",
            chapter=Phrase("A real game"),
            name=Phrase("Your first game"),
            id="your-first-game",
        ),
    ]
