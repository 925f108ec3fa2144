"""A study that has one of everything."""

import wormup_widget as wu
from tests.tables import blocked

HOSTILE = (
    '<script>window.ran=1</script><img src=x onerror="window.ran=1"> [a](javascript:window.ran=1) '
    "''' \"\"\" \\ $\\text{<img src=x onerror=window.ran=1>}\\href{javascript:window.ran=1}{b}$"
)


def sample(text="Würmer: 虫"):
    study = wu.Study(wu.Position.start(3), title=text, seed=7)
    study.root.annotate(text, [wu.Label((9, 4), text)])
    first = study.root.play(wu.Bids(blue=4, red="X", yellow=4), wu.Take(5), *[wu.Step(0)] * 5)
    first.play(wu.Pivot("A", 45)).annotate("**5** was free", [wu.Arrow("red", "B"), wu.Ring("A")])
    side = first.play(wu.Pass(), wu.SetUp(blocked()), wu.Reverse(), wu.Step(180))
    side.annotate(marks=[wu.Ring((1, 2))]).rename(text)
    return study


def with_a_course():
    """Every kind of piece, in the bidding game and then in an arcade run."""
    start = wu.Position.start(2).replace(
        obstacles=[wu.Obstacle.rock((3, 4)), wu.Obstacle.wall((9, -3), (9, 0), patrol=(9, 4))],
        power_ups=[wu.PowerUp("push", (1, 1.5)), wu.PowerUp("speed", (20, 0))],
    )
    study = wu.Study(start, title="A course", seed=3)
    node = study.root.play(wu.Bids(blue=4, red=5), *[wu.Step(0)] * 2)
    node.play(wu.SetUp(node.position.replace(resting={})), wu.Step(0))
    node.play(wu.SetUp(start.arcade()), wu.Tick(), wu.Tick(blue=45)).annotate("Turn **here**")
    return study
