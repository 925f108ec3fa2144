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


def build_download(suffix: str, node: Node, plots: Sequence[object]) -> tuple[str, bytes]:
    # These load Markdown and notebook libraries that playing never needs.
    from .handout import build_handout
    from .notebook import build_notebook

    study = node.study
    makers: dict[str, Callable[[], bytes]] = {
        "py": lambda: moment_as_python(node).encode(),
        "png": node.to_png,
        "svg": lambda: node.to_svg().encode(),
        "wormup.json": lambda: files.encode(study),
        "ipynb": lambda: build_notebook(study, node).encode(),
        "html": lambda: build_handout(study, plots, node).encode(),
    }
    return f"{file_stem(study)}.{suffix}", makers[suffix]()
