"""The page's style sheet is shared with the notebook, so it must touch nothing else there."""

import re

from wormup_widget.hosts.jupyter.widgets.front_end import STYLES

CSS = STYLES


def selectors():
    rules = re.sub(
        r"@keyframes [\w-]+\{(?:[^{}]*\{[^{}]*\})*\}|@(?:media|container)[^{]*\{", "", CSS
    )
    for listed in re.findall(r"([^{}]+)\{", rules):
        yield from re.split(r",(?![^()]*\))", listed.strip())


def test_every_rule_needs_one_of_our_classes():
    found = list(selectors())
    assert len(found) > 300
    ours = r":where\(\.wormup\)|\.wormup|\.wu-"
    for selector in found:
        outside_brackets = re.sub(r"(?<!:where)\([^()]*\)", "", selector)
        assert re.search(ours, outside_brackets), selector


def test_every_name_that_the_whole_page_shares_is_ours():
    names = re.findall(r"@keyframes ([\w-]+)", CSS) + re.findall(r"[{;]--([\w-]+):", CSS)
    assert len(names) > 20
    assert [name for name in names if not name.startswith("wu-")] == []
