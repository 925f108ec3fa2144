"""An open room's file is read, removed or replaced by something else."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress

import psutil
import pytest

import wormup_widget as wu
from tests.hosts.server.phones import Screen, join
from tests.waiting import until
from wormup_widget import cli

pytestmark = pytest.mark.skipif(psutil.WINDOWS, reason="Windows lets nothing remove an open file")


def students_in(path):
    with wu.Room(path, port=0) as room:
        return room.students


def close_and_be_told(room):
    with pytest.warns(UserWarning, match="The whole class|the whole class") as told:
        room.close()
    return str(told.pop(UserWarning).message)


@pytest.fixture
def other(tmp_path):
    with wu.Room(file := tmp_path / "other.wormup-room", port=0) as room:
        join(room, "Toad")
    return file


@pytest.mark.parametrize("removal", [os.unlink, lambda path: path.rename(path.with_stem("moved"))])
def test_a_file_that_is_removed_is_written_again(room, teacher, path, removal):
    join(room, "Otter")
    removal(path)
    teacher.until(lambda: teacher.view["news"])  # with nobody doing anything
    assert teacher.view["news"][0].endswith(f"written again to {path}")
    join(room, "Wren")
    assert str(path) in close_and_be_told(room)
    assert students_in(path) == ["Otter", "Wren"]
    assert path.stat().st_mode & 0o077 == 0


REPLACEMENTS = {
    "by renaming": os.replace,
    "in place": shutil.copyfile,
    "with text": lambda _, path: path.write_text("name,bid\n"),
    "with nothing": lambda _, path: path.write_bytes(b""),
}


@pytest.mark.parametrize("plays_on", [True, False])
@pytest.mark.parametrize("how", REPLACEMENTS)
def test_a_file_that_takes_its_place_is_left_alone(other, room, teacher, path, how, plays_on):
    (taken := path.with_stem("monday-2")).write_text("mine")
    join(room, "Otter")
    REPLACEMENTS[how](other, path)
    theirs, ours = path.read_bytes(), path.with_stem("monday-3")
    if plays_on:
        join(room, "Wren")
        assert teacher.sync().view["news"][0].endswith(f"now kept in {ours}")
        assert wu.Room(path, port=0) is wu.Room(ours, port=0) is room
    assert str(ours) in close_and_be_told(room)
    assert (path.read_bytes(), taken.read_text()) == (theirs, "mine")
    assert students_in(ours) == ["Otter", "Wren"][: 1 + plays_on]


def test_an_older_copy_of_itself_is_another_file(room, path, tmp_path):
    shutil.copy(path, tmp_path / "backup")
    join(room, "Otter")
    # The worst case is a copy with the same time and size, put back once the clock has moved on.
    written, probe = path.stat(), tmp_path / "probe"
    os.utime(tmp_path / "backup", ns=(written.st_atime_ns, written.st_mtime_ns))
    until(lambda: probe.touch() or probe.stat().st_mtime_ns > written.st_ctime_ns)
    shutil.copy2(tmp_path / "backup", path)
    close_and_be_told(room)
    assert (students_in(path), students_in(path.with_stem("monday-2"))) == ([], ["Otter"])


def test_a_new_time_alone_is_no_replacement(room, teacher, path):
    join(room, "Otter")
    os.utime(path, (0, 0))
    join(room, "Wren")
    assert teacher.sync().view["news"] == []
    room.close()
    assert (list(path.parent.iterdir()), students_in(path)) == ([path], ["Otter", "Wren"])


def test_with_its_folder_gone_it_goes_to_the_data_folder(open_room, tmp_path, data_folder):
    (stick := tmp_path / "stick").mkdir()
    room = open_room(stick / "monday.wormup-room")
    join(room, "Otter")
    shutil.rmtree(stick)
    join(room, "Wren")
    told = close_and_be_told(room)
    (kept,) = (data_folder / "classes").iterdir()
    assert (told.endswith(str(kept)), students_in(kept)) == (True, ["Otter", "Wren"])


def test_with_nowhere_to_go_it_waits(open_room, tmp_path, data_folder):
    (stick := tmp_path / "stick").mkdir()
    room = open_room(path := stick / "monday.wormup-room")
    teacher = Screen(room.teacher_url)
    join(room, "Otter")
    data_folder.parent.mkdir(exist_ok=True)
    data_folder.touch()
    shutil.rmtree(stick)
    teacher.until(lambda: "cannot be written" in teacher.view["alert"])
    stick.mkdir()
    teacher.until(lambda: not teacher.view["alert"])
    close_and_be_told(room)
    assert students_in(path) == ["Otter"]


def test_the_command_says_where_the_class_is_as_it_ends(path, monkeypatch, capsys):
    monkeypatch.setattr(wu.Room, "wait", lambda _: path.write_text("theirs"))
    cli.main(["room", str(path), "--no-browser", "--port=0"])
    assert capsys.readouterr().out.endswith(f"now kept in {path.with_stem('monday-2')}\n")


def test_the_lock_survives_a_backup(room, path, tmp_path):
    join(room, "Otter")
    shutil.copytree(tmp_path, backup := tmp_path / "backup")
    with suppress(ValueError):
        wu.class_results(tmp_path)
    os.link(path, alias := tmp_path / "alias")
    code = "import sys, wormup_widget as wu; wu.Room(sys.argv[1], port=0)"
    second = subprocess.run([sys.executable, "-c", code, alias], capture_output=True, check=False)
    assert b"is open in another kernel" in second.stderr
    locked = pytest.raises(sqlite3.OperationalError, match="locked")
    with closing(sqlite3.connect(path, timeout=0)) as database, locked:
        database.execute("DELETE FROM records")
    assert students_in(backup / path.name) == ["Otter"]


def test_the_lock_ends_with_its_process_though_a_forked_child_lives(path):
    code = "import os, sys, wormup_widget as wu\nwu.Room(sys.argv[1], port=0)\n"
    code += "if not os.fork(): print(flush=True)\nsys.stdin.read(); os._exit(0)"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-W", "ignore", "-c", code, path], **pipes) as first:
        first.stdout.readline()
        with pytest.raises(RuntimeError, match="open in another kernel"):
            students_in(path)
        first.kill()
        first.wait()
        assert students_in(path) == []


def test_any_name_will_do(tmp_path):
    with wu.Room(path := tmp_path / "7b? #1 100% ü.wormup-room", port=0) as room:
        join(room, "Otter")
    assert (list(tmp_path.iterdir()), students_in(path)) == ([path], ["Otter"])
