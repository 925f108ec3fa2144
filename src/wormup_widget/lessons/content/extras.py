"""The tutorial's optional chapter: the pieces of an obstacle course."""

from functools import partial

from ...engine.actions import Bids, Move, Step
from ...engine.pieces import Obstacle, PowerUp
from ...text import Phrase
from ..tasks.task import Task
from .layouts import on_course, walled_off

_extra = partial(Task, chapter=Phrase("Extra: obstacle courses"))


def extras() -> list[Task]:
    patrolling = on_course((22, 0), Obstacle.rock((26, 3.5), patrol=(26, -3.5), pace=2))
    return [
        _extra(
            Phrase("These last tasks are not in the boxed game. A **rock** is in your way. Win."),
            start=on_course((26, 0.5), Obstacle.rock((28.5, 0))).play(Bids(blue=7)),
            goal="win",
            hints=[Phrase("Go round it, on the side of post A.")],
            solution=[Move()],
            right=Phrase("Rocks and walls are solid, like other worms."),
            rule="obstacle",
            name=Phrase("A rock"),
            id="a-rock",
        ),
        _extra(
            Phrase("This rock **patrols** its dotted track. Its shadow shows where it goes next."),
            start=patrolling,
            ask=Phrase("You crawl 4, straight ahead. Does the rock then move?"),
            answer=lambda p: p.obstacles != patrolling.obstacles,
            hints=[Phrase("Your head will end on its track, right beside the shadow.")],
            solution=[Bids(blue=4), Move(towards=(26, 0))],
            right=Phrase("A patrol waits while anything is in its way."),
            rule="patrol",
            name=Phrase("A patrol"),
            id="a-patrol",
        ),
        _extra(
            Phrase("You need 8, and have only 7. Crawl over the **lightning**, and win."),
            start=on_course((24, 0), PowerUp("speed", (27, 1.9))).play(Bids(blue=7)),
            goal="win",
            hints=[Phrase("Go to the lightning first, and then to the line.")],
            solution=[Move(towards=(27, 1.9)), Move()],
            right=Phrase("Touch a **power-up** to collect it. **Speed** gives two more segments."),
            wrong=Phrase("You need the two extra segments that the lightning gives."),
            rule="speed",
            name=Phrase("Speed"),
            id="speed",
        ),
        _extra(
            Phrase("The way is walled off. Collect the **star**, and win."),
            start=walled_off(PowerUp("invincible", (27, 1.5))).play(Bids(blue=7)),
            goal="win",
            hints=[Phrase("Go to the star first, and then to the line.")],
            solution=[Move(towards=(27, 1.5)), Move()],
            right=Phrase(
                "For seven segments you are **invincible**, and knock obstacles off the table."
            ),
            rule="invincible",
            name=Phrase("Invincible"),
            id="invincible",
        ),
        _extra(
            Phrase(
                "Collect the **push**, with its arrow, and shove the rock ahead of you "
                "by 2 or more."
            ),
            start=on_course((19, 0), PowerUp("push", (21, 0)), Obstacle.rock((24, 0))).play(
                Bids(blue=7)
            ),
            goal=lambda p: p.obstacles[0].middle[0] >= 26,
            hints=[Phrase("Go straight ahead, through the push and on into the rock.")],
            solution=[Step(0)] * 7,
            right=Phrase("**Push** slides an obstacle along, if it has room. Now try the arcade!"),
            rule="push",
            name=Phrase("Push"),
            id="push",
        ),
    ]
