"""The Share menu: each way to take a moment or a study elsewhere, as a file's name and bytes."""

import re
from collections.abc import Callable, Sequence

from ..study import files
from ..study.as_python import moment_as_python
from ..study.node import Node
from ..study.tree import Study


def file_stem(study: Study) -> str:
    stem = re.sub(r"\W+", "-", study.title.lower())[:50].strip("-") or "study"
    # Windows keeps these names for devices.
    return f"{stem}-study" if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem) else stem


def shared(what: object, node: Node, plots: Sequence[object]) -> tuple[str, bytes]:
    # These load Markdown and notebook libraries that playing never needs.
    from ..views.handout import handout
    from ..views.notebook import notebook

    study = node.study
    makers: dict[str, Callable[[], bytes]] = {
        "py": lambda: moment_as_python(node).encode(),
        "png": node.to_png,
        "svg": lambda: node.to_svg().encode(),
        "wormup.json": lambda: files.encode(study),
        "ipynb": lambda: notebook(study, node).encode(),
        "html": lambda: handout(study, plots, node).encode(),
    }
    if not isinstance(what, str) or what not in makers:
        raise ValueError(f"There is no way to share as {what!r}.")
    return f"{file_stem(study)}.{what}", makers[what]()
