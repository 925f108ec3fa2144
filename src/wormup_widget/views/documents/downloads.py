"""The Share menu: each way to take a moment or a study elsewhere, as a file's name and bytes."""

import re
from collections.abc import Sequence
from copy import deepcopy

from ...study.file import files
from ...study.node import Node
from ...study.task_cards import new_id
from ...study.tree import Study
from ...text import ENGLISH, Translator
from .as_python import moment_as_python


def file_stem(study: Study) -> str:
    stem = re.sub(r"\W+", "-", study.title.lower())[:50].strip("-") or "study"
    # Windows keeps these names for devices.
    return f"{stem}-study" if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem) else stem


def _as_a_new_lesson(study: Study) -> Study:
    """A copy for which no work that has been done so far counts."""
    copy, lesson = deepcopy(study), new_id()
    for node in list(copy.root.walk()):
        for card in node.notes.tasks:
            node.write_task(card.edited(lesson=lesson))
    return copy


def build_download(
    suffix: str, node: Node, plots: Sequence[object], say: Translator = ENGLISH
) -> tuple[str, bytes]:
    study = node.study
    # The last two load Markdown and notebook libraries that playing never needs.
    match suffix:
        case "py":
            data = moment_as_python(node).encode()
        case "png":
            data = node.to_png(language=say.language)
        case "svg":
            data = node.to_svg(language=say.language).encode()
        case "wormup.json":
            data = files.encode(study)
        case "new-lesson":
            return f"{file_stem(study)}-copy.wormup.json", files.encode(_as_a_new_lesson(study))
        case "ipynb":
            from .notebook import build_notebook

            data = build_notebook(study, node).encode()
        case _:
            from .handout import build_handout

            data = build_handout(study, plots, say, node).encode()
    return f"{file_stem(study)}.{suffix}", data
