"""What a host with threads and processes lends to a board."""

import threading

from ..app.jobs import Job
from ..app.services import Plotter, Services, Storage
from .analysis_process import analysis_process


def threaded_services(plotter: Plotter, storage: Storage | None = None) -> Services:
    return Services(
        start_job=_start_on_a_thread,
        solver=analysis_process,
        storage=storage,
        plotter=plotter,
        bot_lock=threading.RLock(),
    )


def _start_on_a_thread(job: Job) -> None:
    threading.Thread(target=job.run, name="wormup job", daemon=True).start()
