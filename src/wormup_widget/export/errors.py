"""Why a page cannot be made."""

HIDE_IT = 'To leave its output out, give the cell the tag "remove-output".'


class ExportError(Exception):
    """A reason that the teacher can act on. Nothing has been written."""


class Unshippable(Exception):
    """Something that a page cannot have. Whoever knows its cell makes an `ExportError` of this."""
