"""Plots of what a class has done."""

from itertools import accumulate, groupby
from textwrap import fill
from typing import Any

from bokeh import models
from bokeh.plotting import figure

from ...analysis.answers.class_bids import ClassBids
from ...analysis.answers.class_results import AnswerCounts, BidsByClass, BidsByRound, ClassResult
from ...analysis.answers.position_bids import PositionBids
from ...analysis.reports import per_cent
from ...text import Message, Translator
from ..table.palette import LOOKS
from .canvas import (
    add_legend,
    add_tooltips,
    create_figure,
    use_named_ticks,
    use_percent_axis,
    use_whole_ticks,
)
from .moment_charts import SHARE_OF_BIDS, class_figure

_GREY, _X = "#8b95a5", "#e8833a"
_LIGHTEST, _DARKEST = (0xA9, 0xDC, 0xD9), (0x1D, 0x4E, 0xA8)


def result_figure(result: ClassResult, height: int | None, say: Translator) -> figure:
    if isinstance(result, ClassBids):
        return class_figure(result.counts, result.equilibrium.mix, "the equilibrium", height, say)
    if isinstance(result, PositionBids):
        return class_figure(result.counts, result.solved, "the solved mix", height, say)
    if isinstance(result, AnswerCounts):
        return _tally_figure(result, height, say)
    if isinstance(result, BidsByClass):
        return _stacks_figure(
            result, "class", Message("Class, with its number of bids"), height, say
        )
    assert isinstance(result, BidsByRound)
    return _stacks_figure(result, "round", Message("Round, with its number of bids"), height, say)


def _tally_figure(tally: AnswerCounts, height: int | None, say: Translator) -> figure:
    plot = create_figure(say, "", Message("Students"), height)
    labels, counts, right = map(list, zip(*tally.answers, strict=True))
    plot.x_range = models.Range1d(start=-0.6, end=len(labels) - 0.4)
    plot.y_range = models.Range1d(start=0, end=1.2 * max(1, *counts))
    use_named_ticks(plot.xaxis[0], [fill(label, 60 // len(labels) + 4) for label in labels])
    use_whole_ticks(plot.yaxis[0])
    data = {
        "x": list(range(len(labels))),
        "count": counts,
        "fill": [LOOKS["green"].fill if each else _GREY for each in right],
        "figure": [f"{count} ✓" if each else str(count) for _, count, each in tally.answers],
    }
    source = models.ColumnDataSource(data)
    plot.vbar("x", 0.6, "count", source=source, color="fill", line_color=None)
    figures = plot.text("x", "count", "figure", source=source, text_color="#7d8694")
    figures.glyph.update(text_align="center", text_font_size="12px", y_offset=-5)
    return plot


def _stacks_figure(
    result: BidsByRound | BidsByClass,
    by: str,
    x_label: Message,
    height: int | None,
    say: Translator,
) -> figure:
    """Each round or class has two stacks of faces side by side: the students', and theory's."""
    plot = create_figure(say, x_label, SHARE_OF_BIDS, height)
    groups = [list(rows) for _, rows in groupby(result.rows, lambda row: row[by])]
    plot.x_range = models.Range1d(start=-0.6, end=max(len(groups), 4 if by == "round" else 2) - 0.4)
    plot.y_range = models.Range1d(start=0, end=1.02)
    use_percent_axis(plot)
    ticks = [f"{rows[0][by]} ({sum(row['count'] for row in rows)})" for rows in groups]
    use_named_ticks(plot.xaxis[0], ticks)
    plot.xaxis.major_label_policy = models.NoOverlap(min_distance=8)
    key = {}
    for k, face in enumerate(result.faces):
        colour = _X if face == "X" else _shade(k / max(1, len(result.faces) - 2))
        for column, shift, width in (("theory", 0.27, 0.2), ("share", -0.12, 0.5)):
            tops = [list(accumulate(row[column] for row in rows))[k] for rows in groups]
            data = {
                "x": [n + shift for n in range(len(groups))],
                "top": tops,
                "bottom": [top - rows[k][column] for top, rows in zip(tops, groups, strict=True)],
                "said": [say(_compared(rows[k])) for rows in groups],
            }
            bars = plot.vbar("x", width, "top", "bottom", source=models.ColumnDataSource(data))
            bars.glyph.update(fill_color=colour, line_color="white", line_width=0.7)
            key[label := say(Message("Bid {face}", face=face))] = bars
            add_tooltips(plot, [bars], [(label, "@said")])
    if key:
        add_legend(plot, key)
    else:
        plot.scatter([], [])  # Bokeh complains of a figure with nothing to draw
    return plot


def _compared(row: dict[str, Any]) -> Message:
    share, theory = per_cent(row["share"]), per_cent(row["theory"])
    return Message("{share}; theory {theory}", share=share, theory=theory)


def _shade(share: float) -> str:
    mixed = (round(a + min(1, share) * (b - a)) for a, b in zip(_LIGHTEST, _DARKEST, strict=True))
    return "#{:02x}{:02x}{:02x}".format(*mixed)
