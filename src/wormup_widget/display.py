"""The only way up: how the lower folders' objects get shown, exported and advised.

Each function loads what it calls on first use, so that the game itself needs no Jupyter or Bokeh.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

if TYPE_CHECKING:
    from .analysis.answers.class_results import ClassResult
    from .analysis.solver.solution import Solution
    from .engine.actions import Pass, Pivot
    from .engine.position import Position
    from .lessons.gradebook.hand_ins import HandInResults
    from .lessons.lesson import Lesson
    from .reviews.review import Review
    from .study.tree import Study
    from .text import Text, Translator

File = str | PathLike[str]


def to_svg(subject: object, path: File | None, language: str | None) -> str:
    from .views.table import picture

    return picture.to_svg(subject, path, language)


def to_png(subject: object, path: File | None, width: int, language: str | None) -> bytes:
    from .views.table import picture

    return picture.to_png(subject, path, width, language)


def to_notebook(study: Study, path: File) -> None:
    from .views.documents.notebook import write_notebook

    write_notebook(study, path)


def to_html(study: Study, path: File, plots: Iterable[object], language: str | None) -> None:
    from .views.documents.handout import write_handout

    write_handout(study, path, plots, language)


def study_to_page(study: Study, path: File, language: str | None) -> None:
    from .lessons.lesson import Lesson

    lesson_to_page(Lesson.from_study(study, language=language), path)


def lesson_to_page(lesson: Lesson, path: File) -> None:
    from .hosts.page.export.page import export_lesson

    export_lesson(lesson, Path(path))


def lesson_page(lesson: Lesson, say: Translator, reached: Callable[[float, Text], None]) -> bytes:
    from .hosts.page.export import page

    return page.lesson_page(lesson, say, reached)


def best_pivot(position: Position) -> Pivot | Pass:
    from .analysis.solver.advice import advice

    return cast("Pivot | Pass", advice(position).best)


def result_widget(result: ClassResult) -> Any:
    from .hosts.jupyter.widgets.plot import ClassResultPlot

    return ClassResultPlot(result)


def solution_widget(solution: Solution) -> Any:
    from .hosts.jupyter.widgets.plot import SolutionPlot

    return SolutionPlot(solution)


def lesson_widget(lesson: Lesson) -> Any:
    from .hosts.jupyter.widgets.lesson import LessonWidget

    return LessonWidget(lesson)


def hand_ins_widget(results: HandInResults) -> Any:
    from .hosts.jupyter.widgets.hand_ins import HandInsWidget

    return HandInsWidget(results)


def review_widget(review: Review) -> Any:
    from .hosts.jupyter.widgets.review import review_board

    return review_board(review)
