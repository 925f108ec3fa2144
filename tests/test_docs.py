import doctest
import re
from pathlib import Path

import pytest

import wormup_widget as wu
from scripts import rules_page
from wormup_widget import env

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
PUBLIC = {name: getattr(wu, name) for name in wu.__all__}
PUBLIC |= {f"plots.{name}": getattr(wu.plots, name) for name in wu.plots.__all__}
PUBLIC |= {name: getattr(env, name) for name in env.__all__}


def test_the_rules_page_is_what_the_rulebook_says():
    assert rules_page.PAGE.read_text("utf-8") == rules_page.page()


@pytest.mark.parametrize("name", PUBLIC)
def test_a_public_name_has_an_example_and_is_in_the_manual(name):
    """pytest runs the examples themselves, as doctests."""
    assert doctest.DocTestParser().get_examples(PUBLIC[name].__doc__)
    assert f"`{name}`" in (ROOT / "docs" / "python.md").read_text("utf-8")


def test_every_picture_exists_and_is_used_and_described():
    shown = [
        (alt, (page.parent / file).resolve())
        for page in PAGES
        for alt, file in re.findall(r"!\[([^\]]*)\]\(([^)]*)\)", page.read_text("utf-8"))
    ]
    pictures = {*(ROOT / "docs" / "pictures").glob("*.png"), ROOT / "docs" / "board.gif"}
    assert {file for _, file in shown} == {each.resolve() for each in pictures}
    assert all(alt for alt, _ in shown)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, heading in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        if file.startswith("https://"):
            continue
        target = page.parent / file if file else page
        assert target.exists(), file
        if heading:
            titles = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", t.lower()).replace(" ", "-") for t in titles]
