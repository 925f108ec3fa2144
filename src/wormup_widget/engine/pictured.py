"""Lets a position, or a node of a study, draw itself. The painter is only loaded when asked."""

from os import PathLike


class Pictured:
    __slots__ = ()

    def to_svg(self, path: str | PathLike[str] | None = None) -> str:
        """The picture as SVG text, which is also written to `path` if one is given."""
        from ..views.picture import to_svg

        return to_svg(self, path)

    def to_png(self, path: str | PathLike[str] | None = None, *, width: int = 1600) -> bytes:
        """The picture as a PNG, which is also written to `path` if one is given."""
        from ..views.picture import to_png

        return to_png(self, path, width)

    def _repr_png_(self) -> bytes:
        # PNG, because an untrusted notebook will not show SVG.
        return self.to_png(width=800)
