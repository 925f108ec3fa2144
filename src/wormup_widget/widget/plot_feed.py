"""A board's plots, made again only when they have to be."""

from collections.abc import Iterable
from typing import Any

from ..study.node import Node
from ..views.plots import embedded, read_plots
from ..views.race import Race, race_data, race_figure
from .desk import Desk


class PlotFeed:
    def __init__(self, plots: Iterable[object]) -> None:
        self.plots = read_plots(plots)
        self._theirs = [None if plot == "race" else embedded(plot) for plot in self.plots]
        self._ends: tuple[Node | None, ...] = ()
        self._columns: object = None
        self._race: dict[str, Race | None] = {}
        self._embedded: list[dict[str, Any]] = []

    def traits(self, game: Desk) -> dict[str, Any]:
        """The data changes with the line, and the figure only with the players."""
        line, other = game.cursor.line, game.compared and game.compared.line
        if game.mode == "present":  # a class must not see what is to come
            line = line[: game.node.depth + 1]
        ends = line[-1], other[-1] if other else None
        if ends != self._ends:
            self._ends = ends
            ours, theirs = race_data(line), race_data(other) if other else None
            self._race = {"race": ours, "other": theirs}
            if (columns := (list(ours), list(theirs or ()))) != self._columns:
                self._columns = columns
                self._embedded = [
                    made or {**embedded(race_figure(ours, theirs)), "ours": True}
                    for made in self._theirs
                ]
        return {"_race": self._race, "_plots": self._embedded}
