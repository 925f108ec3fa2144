"""Kills, restarts, full disks, busy kernels and slow phones."""

import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest

import wormup_widget as wu
from tests.hosts.server.phones import Screen, by_colour, join, join_class
from tests.hosts.server.test_activities import DASH, to_win, try_to_win, who_moves

SAMPLE = Path(__file__).with_name("version-1.sql")


@contextmanager
def command(*arguments):
    """`wormup room`, and the two addresses that it prints."""
    # A shell has its background jobs ignore Ctrl+C, and the checks may be one.
    code = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
    code += "from wormup_widget.cli import main; main()"
    words = [sys.executable, "-c", code, "room", "--no-browser", "--port=0", *arguments]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as process:
        try:
            process.teacher_url, process.url = (process.stdout.readline().split()[-1] for _ in "ab")
            yield process
        finally:
            process.kill()


def test_a_killed_room_comes_back_whole(path, open_room):
    with command(path) as first:
        teacher, phones = Screen(first.teacher_url), join_class(first, 2)
        with pytest.raises(RuntimeError, match="open in another kernel"):
            open_room()
        teacher.ask("start-tutorial")
        phones[0].at("move").act("move")
        teacher.ask("start-tables", seats=2, bot="greedy", seconds=None)
        blue, red = (by_colour(phones)[colour] for colour in ("blue", "red"))
        blue.bid(4), red.bid(6)
        blue.at("move").act("move"), red.at("move").act("move")
        blue.bid(7)
    room = open_room(port=None)
    room.play(seats=2)
    assert (room.url, room.teacher_url) == (first.url, first.teacher_url)
    assert room.students == ["Otter", "Wren"]
    assert [row["moved"] for row in room.tables[0].rounds] == [4, 6]
    assert [(r["student"], r["task"]) for r in room.results if r["solved"]] == [("Otter", 1)]
    assert (blue.connect(room.url).prompt["kind"], blue.board["state"]["round"]) == ("bid", 2)
    assert Screen(room.teacher_url).view["news"] == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl+C to one process")
def test_ctrl_c_ends_the_command_quietly(path):
    with command(path) as process:
        join(process, "Otter")
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 0


def test_the_teachers_own_code_waits_for_its_cell(open_room):
    def seven(position, me, rng):
        return 7

    room, lesson = open_room(), wu.Lesson("Dashes", [to_win(), who_moves()])
    otter = join(room, "Otter")
    room.play(seats=2, bots=seven)
    room.teach(lesson)
    otter.until(lambda: otter.view["screen"] and otter.board["state"]["lesson"])
    try_to_win(otter, 5)
    otter.act("next")
    results = room.results
    room.close()
    room = open_room()
    teacher = Screen(room.teacher_url)
    assert "Run its cell again" in teacher.activity["status"]
    assert [row | {"seconds": 0} for row in room.results] == [r | {"seconds": 0} for r in results]
    otter.connect(room.url)
    room.teach(lesson)
    otter.at("ask")
    teacher.ask("return-to", activity=1)
    assert "your own bot" in teacher.activity["status"]
    room.play(seats=2, bots=seven)
    otter.sync().bid(7)
    otter.until(lambda: otter.board["state"]["round"] == 2)


def test_closing_frees_the_port_and_a_taken_one_is_announced(open_room):
    room = open_room()
    otter, url, port = join(room, "Otter"), room.url, urlsplit(room.url).port
    room.close()
    assert (room.students, repr(room)) == (["Otter"], "<Room, closed: 1 student>")
    assert not [thread for thread in threading.enumerate() if thread is room._thread._thread]
    with socket.create_server(("127.0.0.1", port)):
        room = open_room()
    (news,) = Screen(room.teacher_url).view["news"]
    assert f"Port {port} is taken" in news
    assert "new QR code" in news
    assert room.url != url
    assert otter.connect(room.url).view["desk"]["name"] == "Otter"


def test_a_new_address_is_announced_and_a_bad_one_harms_nothing(open_room):
    room = open_room()
    url = room.url
    for bad in ({"port": 70000}, {"public_url": "school"}, {"host": "a..b"}):
        with pytest.raises(ValueError, match=r"port must|public_url must|cannot listen"):
            open_room(**bad)
    teacher = Screen(room.teacher_url)
    assert (room.url, teacher.view["news"]) == (url, [])
    open_room(public_url="http://school.test")
    assert "address has changed" in teacher.sync().view["news"][0]


def test_a_full_disk_is_shown_and_nothing_unsaved_is_acknowledged(room, teacher):
    def limit(pages):
        database = room._server.hub.store.file.table.database
        room._thread.call(lambda: database.execute(f"PRAGMA {pages}").fetchall())

    phones = join_class(room, 2)
    room.play(seats=2)
    limit("max_page_count = 1")
    round = 0
    while (round := round + 1) < 100:
        phones[0].sync().bid(7)
        if (reply := phones[1].sync().bid(7)) != {}:
            break
    assert reply == {"stale": True}
    assert "disk is full" in teacher.sync().view["alert"]
    assert "cannot save" in phones[0].sync().view["alert"]
    assert [phone.board["state"]["round"] for phone in phones] == [round] * 2
    limit("max_page_count = 100000")
    phones[0].until(lambda: phones[0].board["state"]["round"] == round + 1)
    assert phones[0].view["alert"] == ""


def test_a_phone_that_reads_nothing_holds_nobody_up(room, teacher):
    slow, quick = join_class(room, 2)
    (line,) = [each for each in room._server._web.sockets if each.peer.viewer.id == slow.token]
    line.stream.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1)
    slow.socket.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
    for _ in range(40):
        room.ask(DASH, "blue"), quick.sync()
        room.ask(DASH, "red"), quick.sync()
    assert line.peer.writing
    assert len(line.stream._write_buffer) < 20_000
    assert quick.bid(4) == {}


def test_phones_play_while_python_is_busy(room):
    phones, played = join_class(room, 2), threading.Event()
    room.play(seats=2)
    threading.Thread(target=lambda: ([p.bid(7) for p in phones], played.set())).start()
    for _ in range(10**9):
        if played.is_set():
            break
    assert len(room.bids) == 2


@pytest.mark.parametrize("kind", ["text", "other", "newer", "damaged"])
def test_a_file_that_is_no_room_is_left_alone(path, open_room, kind):
    if kind in ("newer", "damaged"):
        open_room().close()
    if kind == "text":
        path.write_text("name,bid\n" * 100)
    else:
        change = {"other": "CREATE TABLE marks (name)", "newer": "PRAGMA user_version = 4"}
        with closing(sqlite3.connect(path)) as database:
            database.executescript(change.get(kind, "UPDATE records SET json = '[]'"))
    before = path.read_bytes()
    with pytest.raises(ValueError, match="left as it is"):
        open_room()
    assert path.read_bytes() == before


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(ValueError, match=r"cannot be kept in .*nowhere"):
        wu.Room(tmp_path / "nowhere" / "monday.wormup-room")


def test_a_room_of_version_1_opens_whole(path, open_room):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(SAMPLE.read_text("utf-8"))
    room = open_room(shutil.copy(path, path.with_stem("copy")))
    assert room.students == ["Otter", "Wren"]
    assert [(row["activity"], row["student"], row["bid"]) for row in room.bids] == [
        *[("tables", "Otter", 4), ("tables", "Wren", 6)],
        *[("together", "Otter", 5), ("together", "Wren", 7)],
        ("ask", "Otter", "X"),
    ]
    assert [(row["activity"], row["solved"]) for row in room.results if row["tries"]] == [
        ("ask", False),
        ("lesson", True),
    ]


def test_a_room_of_version_1_is_marked_as_newer_once_it_is_written(path, open_room):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(SAMPLE.read_text("utf-8"))
    with open_room() as room:
        results = room.results
    with closing(sqlite3.connect(path)) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (3,)
    assert open_room().results == results
