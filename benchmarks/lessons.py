"""Stepping in a short and a long lesson: python -m benchmarks.lessons"""

import itertools
import json
import time
from statistics import median

import wormup_widget as wu
from benchmarks.targets import verdict
from tests.page import LessonPage, Page, aimed


def lesson_study(size):
    """Pages, tasks to play and questions in turn, each on a table of its own."""
    tasks = []
    for k in range(size):
        start = wu.Position.custom(to_go={"blue": 5, "red": 6}).swung("A", k % 5)
        kinds = (
            {"solution": wu.Round(blue=4, red=4)},
            {"goal": "win", "rivals": {"red": 7}, "solution": wu.Round(blue=6)},
            {"ask": "Who is nearer?", "answer": "blue"},
        )
        tasks.append(wu.Task(f"Task {k}.", start, id=str(k), **kinds[k % 3]))
    return wu.Lesson("Mine", tasks).to_study()


def timed(page, kind, **fields):
    """Seconds from the page's message to the JSON that is sent back."""
    message = {"intent": aimed(page.state, kind, **fields)}
    page.heard.clear()
    start = time.perf_counter()
    page.board._handle_custom_msg(message, [])
    json.dumps(page.heard)
    assert page.heard
    return time.perf_counter() - start


def learning(study):
    page = LessonPage(wu.Lesson.from_study(study))
    for k in itertools.cycle((1, 2, 0)):
        yield timed(page, "task", number=k)


def editing(study):
    page = Page(study)
    page.send("edit-task", id="1")
    for way in itertools.cycle(("forward", "back")):
        yield timed(page, "walk", way=way)


def typing(study):
    page = Page(study)
    page.send("edit-task", id="1")
    for k in itertools.count():
        yield timed(page, "change-task", id="1", text=f"Win {k}.")


def main():
    for steps in (learning, editing, typing):
        pairs = zip(*(steps(lesson_study(size)) for size in (5, 200)), strict=True)
        times = zip(*itertools.islice(pairs, 300), strict=True)
        short, long = (1000 * median(each) for each in times)
        print(
            f"{steps.__name__}: {short:.2f} ms with 5 tasks, {long:.2f} ms with 200, "
            f"ratio {long / short:.2f}; of 1.25: {verdict(long <= 1.25 * short)}"
        )


if __name__ == "__main__":
    main()
