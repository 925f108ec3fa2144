"""The picture methods of a position or a node."""

from os import PathLike

from .. import display


class Drawable:
    """A mixin that lets a position or a node draw itself as SVG or PNG."""

    __slots__ = ()

    def to_svg(
        self, path: str | PathLike[str] | None = None, *, language: str | None = None
    ) -> str:
        """The picture as SVG text, which is also written to `path` if one is given."""
        return display.to_svg(self, path, language)

    def to_png(
        self,
        path: str | PathLike[str] | None = None,
        *,
        width: int = 1600,
        language: str | None = None,
    ) -> bytes:
        """The picture as a PNG, which is also written to `path` if one is given."""
        return display.to_png(self, path, width, language)

    def _repr_png_(self) -> bytes:
        # PNG, because an untrusted notebook will not show SVG.
        return self.to_png(width=800)
