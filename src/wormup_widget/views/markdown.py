"""A note's Markdown and maths as HTML that can run nothing and fetch nothing."""

import re
from functools import cache, lru_cache
from html import escape
from typing import Any

import nh3
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from .maths import mathml

_TEXT = "a blockquote br code div em h1 h2 h3 h4 h5 h6 hr li ol p pre s span strong ul"
_TABLES = "table tbody td th thead tr"
_MATHS = (
    "math mfrac mi mmultiscripts mn mo mover mpadded mphantom mroot mrow mspace msqrt "
    "mstyle msub msubsup msup mtable mtd mtext mtr munder munderover"
)
_MATHS_LAYOUT = (
    "accent columnalign columnlines columnspacing display displaystyle fence form linethickness "
    "mathbackground mathcolor mathsize mathvariant maxsize minsize notation rowlines stretchy width"
)
# A space inside both dollars is maths, unless they are prices: "from $ 5 to $ 6".
_SPACED_MATHS = re.compile(r"\$ +(?!\d[^$]*\$ *\d)([^$]*[^$\s]) +\$(?!\d)")


@lru_cache(maxsize=64)
def note_html(note: str, *, typeset: bool = True) -> str:
    """Without `typeset`, maths is shown as it was typed.

    >>> note_html("**5** costs $5 <b>")
    '<p><strong>5</strong> costs $5 &lt;b&gt;</p>\\n'
    """
    # latex2mathml lets tags through inside \text{}, so what it makes is cleaned as well.
    return nh3.clean(
        _parser(typeset).render(note),
        tags={*f"{_TEXT} {_TABLES} {_MATHS}".split()},
        attributes={
            "a": {"href"},
            "ol": {"start"},
            **{tag: {*_MATHS_LAYOUT.split()} for tag in _MATHS.split()},
        },
        url_schemes={"http", "https", "mailto"},
        set_tag_attribute_values={"a": {"target": "_blank"}},
    )


@cache
def _parser(typeset: bool) -> MarkdownIt:
    # An image would be fetched from elsewhere. These options keep "$5 and $6" as money.
    parser = MarkdownIt("js-default").disable("image")
    options = {"allow_digits": False, "allow_space": False, "allow_labels": False}
    maths = _maths if typeset else _as_typed
    parser.use(dollarmath_plugin, renderer=maths, double_inline=True, **options)
    parser.use(amsmath_plugin, renderer=lambda source: maths(source, {"display_mode": True}))
    parser.inline.ruler.after("math_inline", "spaced_maths", _spaced_maths)
    return parser


def _spaced_maths(state: StateInline, silent: bool) -> bool:
    if not (found := _SPACED_MATHS.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("math_inline", "math", 0).content = found[1]
    state.pos = found.end()
    return True


def _maths(source: str, options: dict[str, Any]) -> str:
    return mathml(source, display=options["display_mode"]) or _as_typed(source, options)


def _as_typed(source: str, options: dict[str, Any]) -> str:
    return f"<code>{escape(source)}</code>"
