"""Why a page cannot be made."""

HIDE_IT = 'Take it out or, in a notebook, hide it by giving its cell the tag "remove-output".'


class ExportError(Exception):
    """A reason that the teacher can act on. Nothing has been written."""


class Unshippable(Exception):
    """Something that a page cannot have. Whoever knows its cell makes an `ExportError` of this."""
