"""A room under scripted students, on loopback: python -m benchmarks.room [reveals answers ...]

The server is `wormup room` in a process of its own, with a file. The students share this one.
"""

import asyncio
import base64
import json
import secrets
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from asyncio.subprocess import PIPE
from collections import defaultdict
from contextlib import asynccontextmanager, closing
from pathlib import Path
from random import Random
from statistics import median, quantiles
from urllib.parse import urlsplit

import psutil
from tornado import httpserver, netutil, web, websocket

import wormup_widget as wu
from benchmarks.targets import verdict
from tests.browser.lab import chromium
from wormup_widget.app.viewers import OWNER
from wormup_widget.hosts.server.pretend import Phone

THINKING = 1.0, 2.0  # seconds
SEATS = 4
# Every student here has one address, and 600 joins from one would be slowed as a flood.
COMMAND = """
from wormup_widget import cli
from wormup_widget.hosts.server import joining_pace
joining_pace.AT_ONCE = 601
cli.main()
"""
ROOM = ["-c", COMMAND, "room", "--no-browser"]


class Student(Phone):
    """A socket that keeps its view up to date, and calls `on_frame` with the time of each frame."""

    def __init__(self, seed=0):
        super().__init__()
        self.token, self.rng, self.name = secrets.token_hex(16), Random(seed), f"S{seed}"
        self.on_frame, self.changed, self.replies = lambda *_: None, asyncio.Event(), {}

    async def connect(self, url):
        parts, self.view = urlsplit(url), {}
        self.socket = await websocket.websocket_connect(
            f"ws://{parts.netloc}/ws", on_message_callback=self._receive
        )
        self.socket.protocol.set_nodelay(True)
        hello = {"code": parts.path[1:], "token": self.token, "secret": parts.fragment}
        self.socket.write_message(json.dumps(hello))
        await self.until(lambda: self.view)
        if self.view.get("entry"):
            await self.ask({"type": "join", "code": hello["code"], "name": self.name})
        return self

    async def until(self, ready):
        while not ready():
            self.changed.clear()
            await self.changed.wait()

    async def ask(self, intent):
        id = secrets.token_hex(4)
        self.socket.write_message(json.dumps({"id": id, "intent": intent}))
        await self.until(lambda: id in self.replies)
        return self.replies.pop(id)

    async def play(self, thinking=THINKING, on_bid=lambda _: None):
        while True:
            await asyncio.sleep(self.rng.uniform(*thinking))
            if intent := self.choose(self.rng):
                if intent["intent"]["type"] == "bid":
                    on_bid(self)
                await self.ask(intent)

    @property
    def state(self):
        return self.board.get("state", {})

    def _receive(self, text):
        if text:
            now = time.perf_counter()
            self.replies |= dict(self.hear(text).get("replies", ()))
            self.on_frame(self, now, len(text))
            self.changed.set()


@asynccontextmanager
async def serving(*arguments):
    """A server's process, and the last word of each of its first two lines."""
    process = await asyncio.create_subprocess_exec(sys.executable, *arguments, stdout=PIPE)
    try:
        yield [(await process.stdout.readline()).decode().split()[-1] for _ in "ab"]
    finally:
        process.kill()
        await process.wait()


@asynccontextmanager
async def a_class(students, path=None):
    """Yields the teacher. Leaving kills the server."""
    with tempfile.TemporaryDirectory() as folder:
        path = path or f"{folder}/room"
        async with serving(*ROOM, path, "--host=127.0.0.1", "--port=0") as (teacher_url, url):
            for student in students:
                await student.connect(url)
            yield await Student().connect(teacher_url)


async def for_a_while(seconds, jobs):
    _, pending = await asyncio.wait(list(map(asyncio.ensure_future, jobs)), timeout=seconds)
    for job in pending:
        job.cancel()


def dealing():
    return {"type": "start-tables", "seats": SEATS, "bot": "greedy", "seconds": None}


async def reveal_times(count, seconds):
    """For each phone and round, the milliseconds since the last bid left. Also the frames' size."""
    students, last_bid, times, sizes = list(map(Student, range(count))), {}, [], []
    waiting = defaultdict(set)

    def bid(student):
        table = student.view["desk"]["words"]
        last_bid[table] = time.perf_counter()
        waiting[student].add(student.state["node"])

    def heard(student, now, size):
        if waiting[student] and student.state["node"] not in waiting[student]:
            waiting[student].clear()
            times.append(1000 * (now - last_bid[student.view["desk"]["words"]]))
            sizes.append(size)

    async with a_class(students) as teacher:
        await teacher.ask(dealing())
        for student in students:
            student.on_frame = heard
        for _ in range(seconds // 60):  # a game lasts longer than a minute
            await for_a_while(60, (each.play(on_bid=bid) for each in students))
            waiting.clear()
            await teacher.ask(
                {"type": "start-afresh", "activity": teacher.view["activity"]["number"]}
            )
    return times, round(median(sizes))


async def serve_a_bare_broadcast(size):
    tables = defaultdict(list)

    class Seat(websocket.WebSocketHandler):
        def open(self, table):
            self.set_nodelay(True)
            self.table = tables[table]
            self.table.append(self)

        def on_message(self, _):
            for seat in self.table:
                seat.write_message("x" * size)

    (listener,) = netutil.bind_sockets(0, "127.0.0.1")
    httpserver.HTTPServer(web.Application([(r"/(\d+)", Seat)])).add_sockets([listener])
    print(f"bare\n{listener.getsockname()[1]}", flush=True)
    await asyncio.Event().wait()


async def bare_times(count, size):
    times = []

    async def table(number, port):
        url, rng = f"ws://127.0.0.1:{port}/{number}", Random(number)
        seats = [await websocket.websocket_connect(url) for _ in range(SEATS)]
        while True:
            await asyncio.sleep(rng.uniform(*THINKING))
            sent = time.perf_counter()
            seats[0].write_message("bid")
            for seat in seats:
                await seat.read_message()
                times.append(1000 * (time.perf_counter() - sent))

    script = f"import asyncio, benchmarks.room as r; asyncio.run(r.serve_a_bare_broadcast({size}))"
    async with serving("-c", script) as (_, port):
        await for_a_while(15, (table(k, port) for k in range(count // SEATS)))
    return times


async def reveals():
    (few, _), (many, size) = await reveal_times(4, 180), await reveal_times(120, 60)
    bare = await bare_times(120, size)
    slow = [quantiles(times, n=20)[-1] for times in (few, many)]
    for count, times, p95 in zip((4, 120), (few, many), slow, strict=True):
        print(f"{count} students, {len(times)} reveals: {median(times):.1f} ms, 95% in {p95:.1f}")
    print(f"Ratio {slow[1] / slow[0]:.2f}; at most 2: {verdict(slow[1] <= 2 * slow[0])}")
    print(f"A bare broadcast: {median(bare):.2f} ms; ratio {median(many) / median(bare):.1f}")


async def answer_time(count):
    students = list(map(Student, range(count)))
    async with a_class(students) as teacher:
        await teacher.ask({"type": "start-asking", "question": "opening", "player": "blue"})
        for each in students:
            await each.until(lambda each=each: each.state)
        await asyncio.sleep(1)
        began = time.perf_counter()
        await asyncio.gather(*(each.ask(each.choose(each.rng)) for each in students))
        seconds = time.perf_counter() - began
        rows = (await teacher.ask({"type": "export", "what": "bids"}))["download"]["data"]
    return seconds, count - (base64.b64decode(rows).count(b"\n") - 1)


async def answers():
    runs = [[await answer_time(count) for count in (60, 600)] for _ in range(3)]
    few, many = (median(run[k][0] for run in runs) for k in (0, 1))
    lost = sum(missing for run in runs for _, missing in run)
    print(f"60 answers: {1000 * few:.0f} ms. 600: {1000 * many:.0f} ms, and {lost} lost")
    print(f"Ratio {many / few:.1f}; in proportion is 10: {verdict(many <= 11 * few and not lost)}")


async def kills():
    """Whatever any phone was shown has to be in the file."""
    students, rng, rounds, tasks = list(map(Student, range(12))), Random(1), set(), set()

    def heard(student, *_):
        if reveal := student.state.get("reveal"):
            game = int(student.view["screen"].split()[0])
            if not student.state["lesson"]:
                rounds.add((game, student.name, reveal["round"]))
        for chapter in student.board.get("chapters") or ():
            tasks.update((student.name, t["number"] + 1) for t in chapter["tasks"] if t["solved"])

    lost = set()
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder) / "room")
        for student in students:
            student.on_frame = heard
        for k in range(20):
            async with a_class(students, path) as teacher:
                await teacher.ask({"type": "start-tutorial"} if k % 2 else dealing())
                playing = [asyncio.ensure_future(s.play((0.05, 0.15))) for s in students]
                await asyncio.sleep(rng.uniform(1, 3))
            for job in playing:
                job.cancel()
            with wu.Room(path, "127.0.0.1") as room:
                lost |= rounds - {(r["game"], r["student"], r["round"]) for r in room.bids}
                lost |= tasks - {(r["student"], r["task"]) for r in room.results if r["solved"]}
    print(f"20 kills: {len(rounds)} revealed bids and {len(tasks)} finished tasks were shown")
    print(f"Lost: {len(lost)}; none: {verdict(rounds and tasks and not lost)}")


def a_term(path, count):
    """Classes of 30. Each has played at tables, answered a question and begun a lesson."""
    with wu.Room(path, "127.0.0.1", port=0) as room:
        room.new_class("Class 1")
    asyncio.run(a_lesson(path))
    with closing(sqlite3.connect(path)) as database, database:
        for number in range(2, count + 1):
            database.execute(
                "INSERT INTO records SELECT replace(folder, 'class 1/', ?), number, json "
                "FROM records WHERE folder LIKE 'class 1/%'",
                [f"class {number}/"],
            )
            database.execute(
                "INSERT INTO records SELECT folder, ?, replace(json, 'Class 1', ?) "
                "FROM records WHERE folder = 'classes' AND number = 1",
                [number, f"Class {number}"],
            )


async def a_lesson(path):
    students = list(map(Student, range(30)))
    asking = {"type": "start-asking", "question": "opening", "player": "blue"}
    async with a_class(students, path) as teacher:
        for intent, seconds in (({"type": "start-tutorial"}, 15), (asking, 1), (dealing(), 30)):
            await teacher.ask(intent)
            await for_a_while(seconds, (each.play((0.1, 0.3)) for each in students))


def open_and_measure(path):
    """Prints the seconds from the call to the teacher's first view, and the bytes that it took."""
    from wormup_widget.hosts.server.room import Room

    before, began = psutil.Process().memory_info().rss, time.perf_counter()
    with Room(path, "127.0.0.1", port=0) as room:
        room._call(lambda app: app.view(OWNER))
        print(time.perf_counter() - began, psutil.Process().memory_info().rss - before)
        assert len(room.students) == 30


def opening():
    with tempfile.TemporaryDirectory() as folder:
        a_term(many := Path(folder, "100"), 100)
        with closing(sqlite3.connect(shutil.copy(many, one := Path(folder, "1")))) as database:
            database.executescript(
                "DELETE FROM records WHERE folder = 'classes' AND number > 1 "
                "OR folder LIKE 'class %' AND folder NOT LIKE 'class 1/%'; VACUUM"
            )

        def measured(path):
            script = f"import benchmarks.room as r; r.open_and_measure({str(path)!r})"
            return list(map(float, subprocess.check_output([sys.executable, "-c", script]).split()))

        runs = [[measured(path) for path in (one, many)] for _ in range(7)]
        print(f"The files: {one.stat().st_size / 1e6:.1f} and {many.stat().st_size / 1e6:.1f} MB")
    for k, (unit, scale) in enumerate([("ms", 1000), ("MB", 1e-6)]):
        few, lots = (scale * median(run[size][k] for run in runs) for size in (0, 1))
        ratio = f"ratio {lots / few:.2f}; at most 2: {verdict(lots <= 2 * few)}"
        print(f"1 class: {few:.1f} {unit}. 100 classes: {lots:.1f} {unit}; {ratio}")


def download():
    with (
        tempfile.TemporaryDirectory() as folder,
        wu.Room(Path(folder, "class.wormup-room"), "127.0.0.1", port=0) as room,
        chromium() as browser,
    ):
        page, requests, frames = browser.new_page(), [], []
        page.on("requestfinished", lambda request: requests.append(request))
        page.on("websocket", lambda line: line.on("framereceived", lambda f: frames.append(f)))
        room.play()
        page.goto(room.url)
        page.get_by_role("textbox").fill("Otter")
        page.get_by_role("button", name="Join").click()
        page.get_by_role("button", name="Bid 4").wait_for()
        sizes = [each.sizes() for each in requests]
        size = sum(each["responseBodySize"] + each["responseHeadersSize"] for each in sizes)
    size += len("".join(frames).encode())
    print(f"To join and see a table: {size / 1000:.0f} kB; under 150: {verdict(size < 150_000)}")


if __name__ == "__main__":
    for name in sys.argv[1:] or ("reveals", "answers", "kills", "opening", "download"):
        if asyncio.iscoroutine(running := globals()[name]()):
            asyncio.run(running)
