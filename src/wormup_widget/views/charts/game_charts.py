"""Plots that go round by round: the race and the bids."""

from bokeh import models
from bokeh.plotting import figure

from ...text import Message, Player
from ..table.palette import LOOKS, TABLE
from .canvas import (
    BID,
    ROUND,
    add_legend,
    add_tooltips,
    create_figure,
    draw_ties,
    fix_axis_ranges,
    make_data_source,
    to_go_tips,
    use_named_ticks,
    use_round_axis,
    use_whole_ticks,
)
from .context import PlotContext, Sources
from .round_data import faces_of, players_of


def race_figure(context: PlotContext, sources: Sources, height: int | None) -> figure:
    say, beat = context.say, context.line[0].position.beat
    plot = create_figure(say, "", Message("Segments to go"), height)
    fix_axis_ranges(plot, sources, "race extent")
    use_round_axis(plot, say, beat)
    use_whole_ticks(plot.yaxis[0])
    lines = []
    for label in [label for label in ("other", "race") if label in sources]:
        data = make_data_source(sources, label)
        for player in list(sources[label])[1:]:
            line = plot.line("round", player, source=data, color=LOOKS[player].fill, line_width=2.2)
            if label == "other":
                line.glyph.update(line_dash=[4, 4], line_width=2, line_alpha=0.9)
            lines.append(line)
    players = list(sources["race"])[1:]
    add_legend(plot, draw_ties(plot, sources, "race", players, say, size=7))
    tips = to_go_tips(players, say)
    add_tooltips(
        plot,
        lines[-1:],
        [(say(Message("Tick") if beat == "tick" else ROUND), "@round"), *tips],
        mode="vline",
    )
    return plot


def bids_figure(context: PlotContext, sources: Sources, height: int | None) -> figure:
    say = context.say
    plot = create_figure(say, "", BID, height, Message("Hollow bids in a box clashed"))
    faces = faces_of(context.line)
    fix_axis_ranges(plot, sources, "bids extent")
    plot.y_range = models.Range1d(start=-0.6, end=len(faces) - 0.4)
    use_round_axis(plot, say)
    use_named_ticks(plot.yaxis[0], faces)
    boxes = plot.rect("round", "y", 0.92, 0.86, source=make_data_source(sources, "clashes"))
    boxes.glyph.update(fill_color=TABLE["pencil"], fill_alpha=0.2, line_color=None, border_radius=5)
    dots = {
        say(Player(player)): plot.scatter(
            "x",
            "y",
            source=make_data_source(sources, f"bids {player}"),
            marker=LOOKS[player].symbol,
            color=LOOKS[player].fill,
            fill_alpha="solid",
            line_width=1.6,
            size=11 if height else 9,
        )
        for player in players_of(context.line)
    }
    add_legend(plot, dots)
    add_tooltips(plot, list(dots.values()), [(say(ROUND), "@round: @said")])
    return plot
