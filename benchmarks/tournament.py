"""Thirty submissions, against the same functions given directly: python -m benchmarks.tournament"""

import statistics
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil

import wormup_widget as wu

from .targets import verdict

STUDENTS, GAMES = 30, 1000
PLAIN = """
def bot(position, me, rng):
    faces = position.legal_bids(me)
    return rng.choices(faces, [1 + (k * {student}) % 7 for k in range(len(faces))])[0]
"""
REMEMBERING = """
import wormup_widget as wu

def bot(position, me, rng, rounds):
    theirs = [row["bid"] for row in rounds if row["player"] != me]
    return min(position.legal_bids(me), key=lambda f: theirs.count(f) + {student} * rng.random())
"""
WITH_NUMPY = """
import numpy as np

def bot(position, me, rng):
    faces = position.legal_bids(me)
    return faces[np.argmax([rng.random() + k / {student} for k in range(len(faces))])]
"""
CLASSES = {
    "a third with NumPy": [PLAIN, REMEMBERING, WITH_NUMPY],
    "all with NumPy": [WITH_NUMPY],
}


def memory():
    """The resident bytes of this process and all below it. Shared pages count each time."""
    total = 0
    for process in (psutil.Process(), *psutil.Process().children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total


def measure(bots):
    """Games a second, with every process's start included, the peak GB, and the games."""
    samples, done = [], threading.Event()

    def sample():
        while not done.wait(2):  # looking at sixty processes takes a while
            samples.append(memory())

    threading.Thread(target=sample, daemon=True).start()
    start = time.perf_counter()
    standings = wu.tournament(bots, games=GAMES, seed=1, progress=False)
    seconds = time.perf_counter() - start
    done.set()
    assert (standings.errors, len(standings.games)) == ({}, GAMES)
    return GAMES / seconds, max(samples) / 1e9, standings.games


def compare(title, kinds):
    direct = {}
    with tempfile.TemporaryDirectory() as folder:
        for student in range(1, STUDENTS + 1):
            source = kinds[student % len(kinds)].format(student=student)
            Path(folder, f"{student:02}.py").write_text(source, "utf-8")
            exec(source, cell := {"__name__": "__main__"})
            direct[f"{student:02}"] = cell["bot"]
        start = time.perf_counter()
        loaded = wu.load_bots(folder)
        print(f"{title}: loading took {time.perf_counter() - start:.1f} s")
    # The cores' speed drifts, so the submissions' run stands between two of the others.
    before, (speed, peak, games), after = measure(direct), measure(loaded), measure(direct)
    assert games == before[2], "They played different games."
    print(f"  directly: {before[0]:.1f} and {after[0]:.1f} games a second, in {after[1]:.2f} GB")
    print(f"  as submissions: {speed:.1f} games a second, in {peak:.2f} GB")
    ratio = speed / statistics.mean([before[0], after[0]])
    print(f"  ratio {ratio:.2f}, target at least 0.5: {verdict(ratio >= 0.5)}")
    print(f"  memory, target under 2 GB: {verdict(peak < 2)}", flush=True)


if __name__ == "__main__":
    for title, kinds in CLASSES.items():
        compare(title, kinds)
