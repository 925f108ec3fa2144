"""A note's Markdown and maths as HTML that can run nothing and fetch nothing."""

from functools import cache, lru_cache
from html import escape
from typing import Any

import nh3
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

_TEXT = "a blockquote br code div em h1 h2 h3 h4 h5 h6 hr li ol p pre s span strong ul"
_TABLES = "table tbody td th thead tr"
_MATHS = (
    "math menclose mfrac mi mmultiscripts mn mo mover mpadded mphantom mroot mrow mspace msqrt "
    "mstyle msub msubsup msup mtable mtd mtext mtr munder munderover"
)
_MATHS_LAYOUT = (
    "accent columnalign display displaystyle fence form linethickness mathvariant stretchy width"
)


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
    return parser.use(dollarmath_plugin, renderer=maths, double_inline=True, **options)


def _maths(source: str, options: dict[str, Any]) -> str:
    try:
        return convert(source, display="block" if options["display_mode"] else "inline")
    except Exception:  # its errors share no base class, and include RecursionError
        return _as_typed(source, options)


def _as_typed(source: str, options: dict[str, Any]) -> str:
    return f"<code>{escape(source)}</code>"
