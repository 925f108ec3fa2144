"""What a page can lend to an app: its files, its bots, and work between one click and the next."""

from collections.abc import Callable
from importlib.util import find_spec

from ....analysis.solver.method import Method, network_applies
from ....app.analysis_jobs import AnalysisJob, Answer
from ....app.interface import not_here
from ....app.protocol.intents import Format
from ....engine.position import Position
from ....lessons.progress.progress import Progress
from ....study.node import Node
from ....study.tree import Study
from ....text import Message, Translator
from ....views.documents.downloads import build_download


def has_numpy() -> bool:
    return find_spec("numpy") is not None


def playable_bots(position: Position) -> list[str]:
    """The steady bot needs Numba, and so does the expert wherever its network does not apply."""
    stronger = ["equilibrium", "sharp", *["expert"] * network_applies(position)]
    return ["greedy", "random", *(stronger if has_numpy() else ())]


class PageStorage:
    """Files that last as long as the worker. The page copies them into the browser's storage."""

    formats: tuple[Format, ...] = "py", "svg", "wormup.json"
    keeps_every_study = True

    def start_autosave(self, study: Study) -> None:
        raise not_here()

    def save_progress(self, progress: Progress) -> None:
        progress.save()

    def download(self, suffix: str, node: Node, say: Translator) -> tuple[str, bytes]:
        return build_download(suffix, node, (), say)


class IdleWorker:
    """A board's background work, which is done a job at a time while nothing else is asked."""

    is_compiling = False

    def __init__(self) -> None:
        self._answers: dict[AnalysisJob, Answer] = {}
        self._wanted: list[AnalysisJob] = []
        self._on_answer: Callable[[], None] = lambda: None

    @property
    def answer_count(self) -> int:
        return len(self._answers)

    @property
    def next_job(self) -> AnalysisJob | None:
        return next((job for job in self._wanted if job not in self._answers), None)

    def can_solve(self, position: Position) -> bool:
        return network_applies(position)

    def want(self, jobs: list[AnalysisJob], on_answer: Callable[[], None]) -> None:
        self._wanted, self._on_answer = jobs, on_answer

    def answer(self, job: AnalysisJob) -> Answer | None:
        return self._answers.get(job)

    def work(self) -> None:
        if job := self.next_job:
            try:
                if not self.can_solve(job.position):
                    raise ValueError(Message("This page solves only the standard game."))
                self._answers[job] = job.run(Method())
            except Exception as error:
                self._answers[job] = error
            self._on_answer()
