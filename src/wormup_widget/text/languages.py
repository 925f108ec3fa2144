"""Which languages there are, and each one's gettext catalogue.

A catalogue is a `.po` file that is named for its language, here or in the user's own folder.
It is compiled as it is first used, so no compiled copy can go stale.
"""

import gettext
import io
import os
import warnings
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from string import Formatter

SHIPPED = Path(__file__).with_name("locale")
TEMPLATE = SHIPPED / "wormup.pot"

_default = "en"


def users_folder() -> Path:
    return Path(os.path.expanduser(os.environ.get("WORMUP_LANGUAGES") or "~/wormup-languages"))  # noqa: PTH111


def languages() -> list[str]:
    """The codes of all that can be shown, English first."""
    return list(dict.fromkeys(["en", *sorted(_files())]))


def set_language(language: str) -> None:
    """Choose the language for whatever is made from now on without a `language=` of its own.

    >>> set_language("en")
    """
    global _default
    _default = read_language(language)


def read_language(language: object) -> str:
    """A language's code, however it was spelt. None stands for the default."""
    if language is None:
        return _default
    if found := first_known([str(language)], known := languages()):
        return found
    raise ValueError(
        f"There is no language {language!r}. Use {', '.join(map(repr, known))}, or add your own "
        "with `wormup translate`."
    )


def first_known(wanted: Iterable[str], known: Iterable[str]) -> str | None:
    """The first that there is of a browser's languages, in the same script if not the same region.

    >>> first_known(["fr-CA", "ES-mx", "en"], ["en", "es"])
    'es'
    >>> first_known(["zh-TW"], ["zh", "zh_Hant_TW"])
    'zh_Hant_TW'
    """
    known = list(known)
    for code in wanted:
        if code in known:  # all that an exported page asks, and it has no Babel
            return code
        if likely := _in_full(code):
            alike = [each for each in known if _in_full(each)[:2] == likely[:2]]
            if alike:
                return max(alike, key=lambda each: (_in_full(each) == likely, "_" not in each))
    return None


def _in_full(code: str) -> tuple[str | None, ...]:
    """The language, script and region that Babel takes a code to mean. Empty if it is no code."""
    from babel.core import get_global, parse_locale

    try:
        language, region, script, *_ = parse_locale(code.strip().replace("-", "_"))
    except ValueError:
        return ()
    language = get_global("language_aliases").get(language, language).partition("_")[0]
    likely = get_global("likely_subtags")
    usual = likely.get(f"{language}_{script or region}") or likely.get(language, language)
    _, usual_region, usual_script, *_ = parse_locale(usual)
    return language, script or usual_script, region or usual_region


@cache
def catalogue(language: str) -> gettext.NullTranslations:
    """Where there is none, or it lacks a message, that stays in English."""
    data = compiled(language)
    return gettext.GNUTranslations(io.BytesIO(data)) if data else gettext.NullTranslations()


@cache
def compiled(language: str) -> bytes:
    """A catalogue as a `.mo` file, which is how an exported page has it."""
    if not (file := _files().get(language)):
        return b""
    if file.suffix == ".mo":
        return file.read_bytes()
    from babel.messages import mofile, pofile

    try:
        read = pofile.read_po(io.StringIO(file.read_text("utf-8-sig")), abort_invalid=True)
    except (ValueError, pofile.PoFileError) as error:
        raise ValueError(f"{file} is not a catalogue in UTF-8 that can be read. {error}") from None
    for message in list(read):
        if message.id and (fault := fault_in(message.id, message.string)):
            warnings.warn(f"{file.name}: {fault} The English is shown instead.", stacklevel=1)
            read.delete(message.id)
        elif message.pluralizable and not all(message.string or [""]):
            read.delete(
                message.id
            )  # or Babel fills the gaps by this language's rule, not English's
    mofile.write_mo(made := io.BytesIO(), read)
    return made.getvalue()


def fault_in(english: str | Iterable[str], translation: str | Iterable[str] | None) -> str:
    """What is wrong with a translation's `{arguments}`. A plural form may leave out its count."""
    sources = [english] if isinstance(english, str) else list(english)
    wanted, optional = _arguments(sources[-1]), {"{count}"} if len(sources) > 1 else set()
    for text in filter(None, [translation] if isinstance(translation, str) else translation or ()):
        if not wanted - optional <= _arguments(text) <= wanted:
            return f"“{text}” must have the arguments of “{sources[-1]}”, and no others."
    return ""


def _arguments(text: str) -> set[str]:
    try:
        fields = list(Formatter().parse(text))
    except ValueError:  # a stray brace
        return {text}
    return {f"{{{name}{spec}{way or ''}}}" for _, name, spec, way in fields if name is not None}


def _files() -> dict[str, Path]:
    """An editor may leave a `.mo` beside each `.po`. The user's own files come before ours."""
    folders, kinds = (SHIPPED, users_folder()), ("mo", "po")
    return {f.stem: f for folder in folders for kind in kinds for f in folder.glob(f"*.{kind}")}
