"""TeX as MathML, which browsers draw by themselves. `maths.css` adds what Chromium lacks."""

import re
from pathlib import Path

MATHS_STYLE = Path(__file__).with_name("maths.css").read_text("utf-8")

_KNOWN_ENVIRONMENTS = r"align\*?|array|cases|split|[pbBvV]?matrix\*?|smallmatrix"
# The converter joins up the rows of any other environment, so each becomes one that it knows.
_REPLACEMENT_ENVIRONMENTS = {
    r"aligned|flalign\*?": (r"\begin{align*}", r"\end{align*}"),
    r"gathered|gather\*?|multline\*?": (r"\begin{array}{c}", r"\end{array}"),
    r"eqnarray\*?": (r"\begin{array}{rcl}", r"\end{array}"),
    r"equation\*?|displaymath": ("{", "}"),
}


def tex_to_mathml(tex: str, *, display: bool) -> str | None:
    r"""The maths, or None if it could not be shown as it was meant.

    >>> tex_to_mathml(r"\nosuchcommand", display=False) is None
    True
    """
    from latex2mathml.converter import convert  # which an exported page does not have

    for names, (begin, end) in _REPLACEMENT_ENVIRONMENTS.items():
        tex = re.sub(rf"\\begin{{({names})}}", begin.replace("\\", r"\\"), tex)
        tex = re.sub(rf"\\end{{({names})}}", end.replace("\\", r"\\"), tex)
    if re.search(rf"\\begin{{(?!({_KNOWN_ENVIRONMENTS})}})", tex):
        return None
    if r"\\" in tex and not re.search(r"\\begin|\\substack", tex):
        tex = rf"\begin{{array}}{{c}}{tex}\end{{array}}"
    try:
        made = convert(tex, display="block" if display else "inline")
    except Exception:  # its errors share no base class, and include RecursionError
        return None
    if re.search(r"<mi[^>]*>(\\[a-zA-Z]|&<)", made):  # an unknown command, or a stray column
        return None
    # Only some browsers draw <menclose>, so the style sheet draws it for all of them.
    return re.sub(r"(</?)menclose\b", r"\1mrow", made)
