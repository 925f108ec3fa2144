"""Collect every message, and update each language's file: python -m scripts.catalogues"""

import ast
import json
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog

from wormup_widget.hosts.words import PHRASES
from wormup_widget.text import languages, translating

ROOT = Path(__file__).resolve().parents[1]
MAKERS = {"Message", "Phrase", "Plural", "for_teams"}
NOTE = "# Translators:"


def messages_in(file: Path) -> Iterator[tuple[str | tuple[str, ...], list[str]]]:
    """Each with any note on the line above. Babel's own reader misses one inside another."""
    source = file.read_text("utf-8")
    lines = ["", *source.splitlines()]
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        maker = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
        texts = [each.value for each in call.args if isinstance(each, ast.Constant)]
        if maker in MAKERS and texts:
            notes = lines[call.lineno - 1].split(NOTE)[1:]
            notes += ["The wording for a team's name, which may be plural."] * (
                maker == "for_teams"
            )
            yield tuple(texts) if maker == "Plural" else texts[0], [n.strip() for n in notes]


def template() -> Catalog:
    made = translating.blank_catalogue(None)
    for file in sorted((ROOT / "src").rglob("*.py"), key=Path.as_posix):
        for english, notes in messages_in(file):
            place = file.relative_to(ROOT / "src").as_posix()
            made.add(english, locations=[(place, 0)], auto_comments=notes)
    for english, place in json.loads(PHRASES.read_bytes()).items():
        made.add(english, locations=[(place, 0)])
    for message in made:
        message.flags.discard("python-format")  # "25% of" is no format
    return made


def main() -> None:
    languages.TEMPLATE.write_bytes(translating.written(template()))
    for file in languages.SHIPPED.glob("*.po"):
        catalogue = translating.updated(file)
        catalogue.obsolete.clear()
        file.write_bytes(translating.written(catalogue))
        print(f"{file.name}: {translating.count_untranslated(catalogue)} to translate")


if __name__ == "__main__":
    main()
