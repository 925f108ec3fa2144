"""Making a language's `.po` file, or bringing it up to date with the template."""

import io
from datetime import UTC, datetime
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, pofile

from .languages import SHIPPED, TEMPLATE

_UNDATED = datetime(2026, 1, 1, tzinfo=UTC)


def read_catalogue(file: Path) -> Catalog:
    return pofile.read_po(io.StringIO(file.read_text("utf-8-sig")), abort_invalid=True)


def written(catalogue: Catalog) -> bytes:
    pofile.write_po(made := io.BytesIO(), catalogue, width=0, include_lineno=False)
    return made.getvalue()


def read_code(language: str) -> str:
    try:
        return str(Locale.parse(language.replace("-", "_")))
    except (ValueError, UnknownLocaleError):
        raise ValueError(f"{language!r} is not a language's code, such as fr or pt_BR.") from None


def updated(file: Path) -> Catalog:
    """The file's translations, with every message that is new. Ours are the start for a copy."""
    template = read_catalogue(TEMPLATE)
    found = [each for each in (file, SHIPPED / file.name) if each.is_file()]
    catalogue = read_catalogue(found[0]) if found else blank_catalogue(file.stem)
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    return catalogue


def count_untranslated(catalogue: Catalog) -> int:
    forms = (
        [each.string] if not each.pluralizable else each.string for each in catalogue if each.id
    )
    return sum(not (each and all(each)) for each in forms)


def blank_catalogue(language: str | None) -> Catalog:
    """Its dates are fixed and it has no names, so that writing it again changes nothing."""
    return Catalog(
        language,
        header_comment="# The words of wormup-widget.",
        project="wormup-widget",
        version="1",
        msgid_bugs_address=" ",
        last_translator=" ",
        language_team=" ",
        creation_date=_UNDATED,
        revision_date=_UNDATED,
        fuzzy=False,
    )
