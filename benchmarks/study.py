"""Stepping in small and large studies, and loading large ones: python -m benchmarks.study"""

import itertools
import json
import random
import statistics
import tempfile
import time
import tracemalloc
from functools import partial
from pathlib import Path
from timeit import timeit

import wormup_widget as wu
from benchmarks.targets import verdict
from tests.page import Page


def deep(size):
    """One line: two worms go round in circles."""
    study = wu.Study(wu.Position.custom(to_go={"blue": 20, "red": 20}, rules=wu.Rules(resting=())))
    node = study.root.play(wu.Round(blue=4, red=4))
    turns = {
        "blue": itertools.cycle(range(0, 360, 30)),
        "red": itertools.cycle(range(0, -360, -30)),
    }
    while len(study.nodes) < size:
        mover = node.position.mover
        node = node.play(wu.Step(next(turns[mover])) if mover else wu.Bids(blue=5, red=6))
    return study


def bushy(size):
    """Games that branch off each other at random, with a note on every tenth round."""
    rng, study = random.Random(1), wu.Study(wu.Position.start(4))
    node, forks = study.root, [study.root]
    while len(study.nodes) < size:
        position = node.position
        node = node.play(
            wu.Round({p: rng.choice(position.legal_bids(p)) for p in position.players})
        )
        if rng.random() < 0.1:
            node.annotate("A note, with $x^2$.")
        if node.position.winner:
            node = rng.choice(forks)
        forks.append(node)
    return study


def stepping(study, panel):
    """Yields the seconds and bytes of each step, from the page's message to the JSON sent back."""
    page, last = Page(study), study.main_line()[-1].index
    page.send("panel", open=panel)
    while True:
        page.board.index = max(0, last - 40)
        for _ in range(min(40, last)):
            page.heard.clear()
            start = time.perf_counter()
            page.board._handle_custom_msg({"intent": {"type": "walk", "way": "forward"}}, [])
            size = len(json.dumps(page.heard))
            yield time.perf_counter() - start, size


def steps():
    for shape in (deep, bushy):
        studies = shape(50), shape(5000)
        for panel in (False, True):
            pairs = zip(*(stepping(study, panel) for study in studies), strict=True)
            small, large = zip(*itertools.islice(pairs, 1000), strict=True)
            times = [1000 * statistics.median(t for t, _ in each) for each in (small, large)]
            ratio, most = times[1] / times[0], max(size for _, size in large)
            print(
                f"{shape.__name__:5}, panel {'open  ' if panel else 'closed'}: {times[0]:.2f} ms "
                f"at 50 nodes, {times[1]:.2f} ms at 5,000, ratio {ratio:.2f}, "
                f"at most {most:,} bytes: {verdict(ratio <= 2 and most < 20_000)}"
            )


def loading():
    for size in (5000, 50_000):
        with tempfile.TemporaryDirectory() as folder:
            path, times = Path(folder) / "study.wormup.json", []
            deep(size).save(path)
            for _ in range(5):
                start = time.perf_counter()
                wu.Study.load(path)
                times.append(time.perf_counter() - start)
            tracemalloc.start()
            wu.Study.load(path)
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
        took = statistics.median(times)
        print(
            f"loading {size:6,} nodes: {took:.2f} s ({1e6 * took / size:.0f} µs a node), "
            f"peak {peak / 1e6:.0f} MB ({peak / size:.0f} bytes a node)"
        )


def wide(size):
    """Branches that all leave the start."""
    study = wu.Study(wu.Position.start(5, wu.Rules(numbers=range(1, 7))))
    for faces in itertools.islice(itertools.product(range(1, 7), repeat=5), size):
        study.root.play(wu.Bids(dict(zip(study.root.position.players, faces, strict=True))))
    return study


def growth():
    """Ten times the size should take ten times as long."""

    def marking(size):
        marks = [wu.Ring((k / 100, 0)) for k in range(size)]
        for _ in range(2):
            wu.Board(2, plots=[]).node.annotate(marks=marks).annotate(marks=marks[1:])

    with tempfile.TemporaryDirectory() as folder:
        paths = {size: Path(folder) / f"{size}.wormup.json" for size in (500, 5000)}
        for size, path in paths.items():
            wide(size).save(path)
        jobs = {
            "building branches": wide,
            "loading them": lambda size: wu.Study.load(paths[size]),
            "running their cell again": lambda size: wu.Board(wide(size), path=paths[size]).close(),
            "giving marks": marking,
        }
        for name, job in jobs.items():
            runs = [
                [timeit(partial(job, size), "gc.enable()", number=1) for size in paths]
                for _ in range(7)
            ]
            small, large = map(statistics.median, zip(*runs, strict=True))
            print(
                f"{name}: {1000 * small:.0f} ms at 500, {1000 * large:.0f} ms at 5,000, "
                f"ratio {large / small:.1f}: {verdict(large / small <= 15)}"
            )


if __name__ == "__main__":
    steps()
    loading()
    growth()
