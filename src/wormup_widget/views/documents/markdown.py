"""A note's Markdown and maths as HTML that can run nothing and fetch nothing."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from html import escape
from importlib.util import find_spec
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from .maths import tex_to_mathml

_TEXT_TAGS = "a blockquote br code div em h1 h2 h3 h4 h5 h6 hr li ol p pre s span strong ul"
_DOCUMENT_TAGS = "b caption del details i img kbd mark small sub summary sup u"
_SCHEMES = {"http", "https", "mailto"}
_TABLE_TAGS = "table tbody td th thead tr"
_MATHS_TAGS = (
    "math mfrac mi mmultiscripts mn mo mover mpadded mphantom mroot mrow mspace msqrt "
    "mstyle msub msubsup msup mtable mtd mtext mtr munder munderover"
)
_MATHS_ATTRIBUTES = (
    "accent columnalign columnlines columnspacing display displaystyle fence form linethickness "
    "mathbackground mathcolor mathsize mathvariant maxsize minsize notation rowlines stretchy width"
)
# A space inside both dollars is maths, unless they are prices: "from $ 5 to $ 6".
_SPACED_MATHS = re.compile(r"\$ +(?!\d[^$]*\$ *\d)([^$]*[^$\s]) +\$(?!\d)")


@lru_cache(maxsize=64)
def note_html(note: str, *, typeset: bool = True) -> str:
    """Without `typeset`, maths is shown as it was typed.

    Where the cleaner, nh3, is not installed, maths and links are both shown as they were typed.

    >>> note_html("**5** costs $5 <b>")
    '<p><strong>5</strong> costs $5 &lt;b&gt;</p>\\n'
    """
    if not find_spec("nh3"):
        return str(_parser(typeset=False, links=False).render(note))
    return _cleaned(_parser(typeset).render(note))


def document_html(text: str, picture: Callable[[str], str | None], *, markdown: bool = True) -> str:
    """A notebook's Markdown or HTML, which may also have tags and pictures.

    `picture` turns a picture's address into one that needs no fetching.
    """

    def address(tag: str, attribute: str, value: str) -> str | None:
        if attribute == "href" and not value.startswith(("http:", "https:", "mailto:")):
            return None  # the files beside the notebook are not beside the page
        return picture(value) if attribute == "src" else value

    html = _parser(typeset=True, document=True).render(text) if markdown else text
    schemes = {*_SCHEMES, "attachment", "data", "file"}
    return _cleaned(html, _DOCUMENT_TAGS, attribute_filter=address, url_schemes=schemes)


def _cleaned(html: str, more_tags: str = "", **options: Any) -> str:
    """latex2mathml lets tags through inside its text, so what it makes is cleaned as well."""
    import nh3

    return nh3.clean(
        html,
        tags={*f"{_TEXT_TAGS} {_TABLE_TAGS} {_MATHS_TAGS} {more_tags}".split()},
        attributes={
            "a": {"href"},
            "img": {"src", "alt", "width", "height"},
            **{tag: {"colspan", "rowspan"} for tag in ("td", "th")},
            "ol": {"start"},
            **{tag: {*_MATHS_ATTRIBUTES.split()} for tag in _MATHS_TAGS.split()},
        },
        set_tag_attribute_values={"a": {"target": "_blank"}},
        **{"url_schemes": _SCHEMES, **options},
    )


@cache
def _parser(typeset: bool, links: bool = True, document: bool = False) -> MarkdownIt:
    parser = MarkdownIt("js-default", {"html": document})
    # An image in a note would be fetched from elsewhere.
    parser.disable(["image"] * (not document) + ["link", "autolink"] * (not links))
    # These keep "$5 and $6" as money.
    options = {"allow_digits": False, "allow_space": False, "allow_labels": False}
    maths = _render_maths if typeset else _render_as_code
    parser.use(dollarmath_plugin, renderer=maths, double_inline=True, **options)
    parser.use(amsmath_plugin, renderer=lambda source: maths(source, {"display_mode": True}))
    parser.inline.ruler.after("math_inline", "spaced_maths", _parse_spaced_maths)
    return parser


def _parse_spaced_maths(state: StateInline, silent: bool) -> bool:
    if not (found := _SPACED_MATHS.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("math_inline", "math", 0).content = found[1]
    state.pos = found.end()
    return True


def _render_maths(source: str, options: dict[str, Any]) -> str:
    typeset = tex_to_mathml(source, display=options["display_mode"])
    return typeset or _render_as_code(source, options)


def _render_as_code(source: str, options: dict[str, Any]) -> str:
    return f"<code>{escape(source)}</code>"
