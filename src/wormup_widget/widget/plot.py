"""A plot in a cell of its own."""

from typing import Any

from ..views.plots import embedded
from .shown import Shown


class Plot(Shown):
    """One of our plots, which shows itself in a cell. `figure` is the Bokeh figure."""

    def __init__(self, figure: Any, title: str, caption: str = "") -> None:
        self.figure, self._about = figure, {"ours": True, "title": title, "caption": caption}
        # Embedded at once, since a box shows its children without asking them.
        super().__init__(_plots=[embedded(figure) | self._about])

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        # And again, so that what the user has done to the figure shows.
        self._plots = [embedded(self.figure) | self._about]
        return super()._repr_mimebundle_(**kwargs)

    def __repr__(self) -> str:
        return str(self._about["caption"] or f"<Plot: {self._about['title']}>")
