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
