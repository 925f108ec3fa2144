"""One class after another in one room, and a rehearsal before them."""

import csv
import io
import os
import sqlite3
import time
from base64 import b64decode
from contextlib import closing
from datetime import date, timedelta

import pytest

import wormup_widget as wu
from tests.hosts.server.phones import Screen, join, join_class
from tests.hosts.server.test_activities import DASH, teams, to_win, try_to_win
from tests.hosts.server.test_surviving import SAMPLE
from tests.waiting import until
from wormup_widget.app.room import records
from wormup_widget.hosts.server import pretend

MINUTES, DAYS = 60, 24 * 60 * 60


def answers(room):
    return [(row["class"], row["student"], row["bid"]) for row in room.bids]


def classes(teacher):
    return teacher.sync().view["classes"]


def number_of(teacher, name):
    return next(row["number"] for row in classes(teacher)["rows"] if row["name"] == name)


def downloaded(teacher, what, *numbers):
    file = teacher.ask("export", what=what, classes=numbers)["download"]
    return file["name"], list(
        csv.DictReader(io.StringIO(b64decode(file["data"]).decode("utf-8-sig")))
    )


def leave(room, *phones):
    for phone in phones:
        phone.close()
    until(lambda: not room._call(lambda app: app.shared.connected))


def a_closed_question(room, name="Otter"):
    phone = join(room, name)
    room.ask(DASH, "blue")
    phone.bid(5)
    room.show_answers()
    return phone


def test_each_class_has_its_own_code_students_activities_and_rows(room, teacher):
    room.new_class("7a")
    otter, first_url = a_closed_question(room), room.url
    room.play(seats=2)
    room.new_class("7b")
    assert (room.classes, room.students, room.tables) == (["7a", "7b"], [], [])
    assert (room.url != first_url, teacher.sync().activity) == (True, {})
    assert otter.until(lambda: otter.refused).refused["kind"] == "waiting"
    room.ask(DASH, "blue")
    join(room, "Otter").bid(6)
    assert answers(room) == [("7a", "Otter", 5), ("7b", "Otter", 6)]
    assert {row["date"] for row in room.bids} == {date.today().isoformat()}
    assert room.show_answers().counts[5] == 0
    name, rows = downloaded(teacher, "bids")
    assert (name, [(row["class"], row["bid"]) for row in rows]) == ("7b-bids.csv", [("7b", "6")])
    name, rows = downloaded(teacher, "bids", 1, 2)
    assert (name, len(rows)) == ("7a-7b-bids.csv", 2)


def test_its_cell_can_run_again_even_after_a_renaming(room, teacher):
    room.new_class("7b")
    otter = join(room, "Otter")
    room.play(seats=2, bots=lambda position, me, rng: time.sleep(0.01) or 7)
    wren = join(room, "Wren")
    otter.bid(4)
    teacher.ask("rename-class", number=1, name="7B maths")
    for name in ("7b", " 7B ", "7b maths"):
        room.new_class(name)
    assert (room.classes, room.students) == (["7B maths"], ["Otter", "Wren"])
    wren.bid(5)
    assert answers(room) == [("7B maths", "Otter", 4), ("7B maths", "Wren", 5)]


def test_naming_a_fresh_room_keeps_the_code_on_the_projector_and_drops_its_trial(room):
    url = room.url
    room.ask(DASH, "blue"), room.show_answers()
    room.new_class("7a")
    room.ask(DASH, "blue")
    assert (room.url, room.classes, join(room, "Otter").bid(5)) == (url, ["7a"], {})


@pytest.mark.parametrize("name", ["", " \u3164", "x" * 41, None, 7])
def test_a_bad_name_is_refused_and_nothing_changes(room, name):
    join(room, "Otter")
    with pytest.raises(ValueError, match="name"):
        room.new_class(name)
    assert (room.classes, room.students) == (["Class 1"], ["Otter"])


def test_no_two_classes_share_a_name(room, teacher):
    room.new_class("Class 2")
    assert "already" in teacher.refusal("start-class", name="class 2")
    teacher.ask("start-class")
    join(room, "Otter")
    assert "already" in teacher.refusal("rename-class", number=3, name="CLASS 2")
    assert room.classes == ["Class 2", "Class 3"]


def test_next_week_its_phones_are_known_and_its_rows_have_that_day(open_room, let_pass):
    with open_room() as room:
        room.new_class("7a")
        otter, url = a_closed_question(room), room.url
        room.new_class("7b")
        join(room, "Wren")
    let_pass(None, 7 * DAYS)
    room = open_room()
    assert otter.connect(url).refused["kind"] == "waiting"
    teacher = Screen(room.teacher_url)
    teacher.ask("open-class", number=number_of(teacher, "7a"))
    assert (room.url, room.classes, classes(teacher)["asking"]) == (url, ["7a", "7b"], None)
    assert otter.connect(url).view["desk"]["name"] == "Otter"
    room.ask(DASH, "red")
    otter.sync().bid(6)
    days = [date.fromisoformat(row["date"]) for row in room.bids]
    assert days[1] - days[0] == timedelta(days=7)


def test_going_back_finds_the_lesson_that_its_cell_gave(room):
    room.new_class("7a")
    otter = join(room, "Otter")
    room.teach(wu.Lesson("Dash", [to_win()]))
    room.new_class("7b"), room.new_class("7a")
    try_to_win(otter.connect(room.url), 5)
    assert [(row["class"], row["solved"]) for row in room.results] == [("7a", True)]


USES = {
    "a stranger scans the old code": lambda room, url: Screen(url),
    "its cell runs again": lambda room, url: wu.Room(room._path, port=0),
    "the old question is asked": lambda room, url: room.ask(DASH, "blue"),
}


@pytest.mark.parametrize("use", USES)
def test_a_room_asks_before_it_shows_the_next_class_an_old_answer(room, teacher, let_pass, use):
    otter, url = a_closed_question(room), room.url
    leave(room, otter)
    let_pass(room, 5 * MINUTES)
    assert teacher.sync().activity["shown"]  # she may still be talking about it
    USES[use](room, url)
    assert classes(teacher)["asking"] == 1
    assert not teacher.activity.get("shown")
    wren = Screen(url)
    wren.ask("join", code=wren.code, name="Otter")
    room.ask(DASH, "blue")
    wren.bid(6)
    assert "closed" not in "".join(wren.frames)
    assert answers(room) == [("Class 1", "Otter", 5), ("Class 2", "Otter", 6)]
    teacher.ask("start-class")
    assert (classes(teacher)["asking"], room.classes) == (None, ["Class 1", "Class 2"])


def test_phones_that_slept_through_a_talk_are_not_asked_about(room, teacher, let_pass):
    otter = a_closed_question(room)
    leave(room, otter)
    let_pass(room, 15 * MINUTES)
    room.ask(DASH, "red")
    assert otter.connect(otter.url).bid(6) == {}
    assert (classes(teacher)["asking"], room.classes) == (None, ["Class 1"])


def test_what_was_started_in_the_break_is_for_the_next_class(room, let_pass):
    leave(room, a_closed_question(room))
    let_pass(room, 5 * MINUTES)
    room.ask(DASH, "red")
    join(room, "Wren").bid(6)
    assert answers(room) == [("Class 1", "Otter", 5), ("Class 2", "Wren", 6)]


@pytest.mark.parametrize("use", ["taps", "reconnects", "the teacher's tab opens"])
def test_a_laptop_that_was_left_open_does_not_keep_its_class_in(room, teacher, let_pass, use):
    otter = join(room, "Otter")
    room.ask(DASH, "blue")
    otter.at("bid")
    let_pass(room, 40 * MINUTES)
    if use == "taps":
        otter.send(otter.aimed({"type": "bid", "player": "blue", "face": 5}))
    else:
        Screen(room.url, otter.token) if use == "reconnects" else Screen(room.teacher_url)
    assert otter.until(lambda: otter.refused).refused["kind"] == "waiting"
    assert (classes(teacher)["asking"], room.bids) == (1, [])


def test_a_reopened_file_asks_and_can_be_read_meanwhile(open_room, let_pass):
    with open_room() as room:
        otter, url = join(room, "Otter"), room.url
        room.play(seats=2)
    let_pass(None, 5 * MINUTES)
    for _ in range(2):  # the question outlasts a restart
        room.close()
        room = open_room()
        teacher = Screen(room.teacher_url)
        assert (classes(teacher)["asking"], teacher.view["students"], teacher.activity) == (
            1,
            [],
            {},
        )
        assert (room.classes, room.students, len(room.tables)) == (["Class 1"], ["Otter"], 1)
    teacher.ask("same-class", number=1)
    assert (room.url, room.classes) == (url, ["Class 1"])
    assert otter.connect(url).bid(7) == {}


@pytest.mark.parametrize("answer", ["same-class", "open-class"])
def test_a_class_that_scans_before_it_is_opened_is_recognised(open_room, let_pass, answer):
    with open_room() as room:
        room.new_class("7a")
        otter = join(room, "Otter")
        room.new_class("9c")
        a_closed_question(room, "Wren")
    let_pass(None, DAYS)
    room = open_room()
    teacher, _ = Screen(room.teacher_url), join(room, "Newt")
    otter.connect(room.url).ask("join", code=otter.code, name="Otter again")
    assert (classes(teacher)["asking"], classes(teacher)["recognised"]) == (2, 1)
    teacher.ask(answer, number=2 if answer == "same-class" else 1)
    assert room.students == ["Wren" if answer == "same-class" else "Otter", "Newt"]
    assert room.classes == ["7a", "9c"]


def test_a_deleted_class_is_in_no_file(room, teacher, path):
    room.new_class("Seventh")
    a_closed_question(room, "Kingfisher")
    room.teach()
    room.new_class("7b")
    wren = a_closed_question(room, "Wren")
    teacher.ask("delete-class", number=1)
    assert (room.classes, answers(room)) == (["7b"], [("7b", "Wren", 5)])
    kept = b"".join(each.read_bytes() for each in path.parent.glob(f"{path.name}*"))
    assert [word in kept for word in (b"Kingfisher", b"Seventh", b"Wren")] == [False, False, True]
    teacher.ask("delete-class", number=2)
    assert (room.classes, room.students, room.bids) == ([], [], [])
    assert wren.until(lambda: wren.refused).refused["kind"] == "wrong"
    join(room, "Newt")
    assert room.students == ["Newt"]


def test_classes_are_compared_in_one_plot(room, teacher):
    for name, faces in (("7a", (4, 5)), ("7b", (7, 7))):
        room.new_class(name)
        phones = join_class(room, 2)
        room.play(seats=2)
        for phone, face in zip(phones, faces, strict=True):
            phone.bid(face)
    rows = room.plot("7a", "7b").rows
    assert [(row["class"], row["bid"], row["share"]) for row in rows if row["count"]] == [
        *[("7a", 4, 0.5), ("7a", 5, 0.5)],
        ("7b", 7, 1),
    ]
    assert [row["bid"] for row in room.plot().rows if row["count"]] == [7]
    teacher.ask("plot-bids", classes=[1, 2])
    plot = teacher.until(lambda: teacher.view["results"]["plot"]).view["results"]["plot"]
    assert all(label in str(plot) for label in ("7a (2)", "7b (2)"))
    with pytest.raises(ValueError, match=r"no class called '7c'\. This room has '7a', '7b'"):
        room.plot("7c")


def test_the_next_class_does_not_join_a_half_played_board(room):
    board = wu.Board(2)
    board.play(wu.Bids(blue=4, red=4))
    began = board.node
    for name in ("7a", "7b"):
        room.new_class(name)
        phones = join_class(room, 2)
        room.present(board)
        assert (board.node, board.names) == (began, {})
        teams(phones)
        board.play(wu.Bids(blue=7, red=7) if name == "7a" else wu.Bids(blue=6, red=6))
        board.names = {"blue": f"Frogs of {name}"}
        phones[0].until(lambda phones=phones: "Frogs" in str(phones[0].board))
    room.new_class("7a")
    assert (board.position.bids["blue"], board.names) == (7, {"blue": "Frogs of 7a"})


@pytest.fixture
def hasty(monkeypatch):
    monkeypatch.setattr(pretend, "THINKING", (0.01, 0.02))


@pytest.mark.parametrize("ending", ["pretend(0)", "a real student", "a new class", "closing"])
def test_a_rehearsal_leaves_nothing_behind(open_room, path, hasty, ending):
    room, board = open_room(), wu.Board(2)
    teacher, url = Screen(room.teacher_url), room.url
    room.pretend(4)
    room.play(seats=2), room.present(board)
    teacher.at("stage")
    for _ in range(3):
        teacher.act("stage")
    room.ask(DASH, "blue")
    until(lambda: sum(row["activity"] == "ask" for row in room.bids) == 4)
    room.show_answers()
    assert ({row["class"] for row in room.bids}, room.classes) == ({"Rehearsal"}, [])
    assert board.study.root.children
    if ending == "pretend(0)":
        room.pretend(0)
    elif ending == "a new class":
        room.new_class("7a")
    elif ending == "closing":
        room.close()
        room = open_room()
    otter = join(room, "Otter")
    assert (room.url, room.students, room.tables, room.bids) == (url, ["Otter"], [], [])
    assert (board.study.root.children, board.node) == ((), board.study.root)
    room.ask(DASH, "blue")
    assert (otter.bid(5), sum(room.show_answers().counts.values())) == ({}, 1)
    assert b"Pretend" not in path.read_bytes()


def test_a_rehearsal_neither_disturbs_a_class_nor_joins_it(room, teacher, hasty):
    otter = a_closed_question(room)
    room.pretend(8)
    assert (room.students, "Real students" in teacher.sync().view["news"][0]) == (["Otter"], True)
    leave(room, otter)
    room.pretend(2)
    room.ask(DASH, "blue")
    until(lambda: len(room.bids) == 2)
    assert otter.connect(otter.url).prompt["text"] == "You bid 5."
    assert answers(room) == [("Class 1", "Otter", 5)]


def test_a_terms_games_are_not_played_again_to_open_or_to_list_them(open_room, monkeypatch):
    with open_room() as room:
        phones = join_class(room, 2)
        room.play(seats=2)
        for _ in range(5):
            phones[0].sync().bid(7), phones[1].sync().bid(7)
            room.deal()
        rows = room.bids
    read, replayed = records.read_action, []
    monkeypatch.setattr(records, "read_action", lambda data: replayed.append(data) or read(data))
    room = open_room()
    assert (Screen(room.teacher_url).activity["kind"], room.bids, replayed) == ("tables", rows, [])
    assert (len(room.games), len(replayed)) == (6, 5)


def test_rows_name_the_rounds_of_a_game_that_starts_in_the_middle_of_one(room):
    otter = join(room, "Otter")
    room.play(start=wu.Position.start(2).play(wu.Bids(blue=4, red=4), wu.Bids(blue=5, red=6)))
    otter.at("move").act("move")
    otter.bid(7)
    until(lambda: room.bids)
    played = [row for row in room.tables[0].rounds if row["player"] == "blue"][-1]
    assert [(r["round"], r["resting"]) for r in room.bids if r["student"]] == [(played["round"], 5)]


def old_file(path, *changes):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(SAMPLE.read_text("utf-8") + ";".join(changes))
    os.utime(path, (0, time.time() - 30 * DAYS))


def test_a_file_of_version_1_is_one_class_whose_phones_are_known(open_room, path):
    old_file(path)
    room = open_room()
    teacher, day = Screen(room.teacher_url), date.fromtimestamp(time.time() - 30 * DAYS)
    assert (room.classes, room.students, len(room.tables)) == (["Class 1"], ["Otter", "Wren"], 1)
    assert {(r["class"], r["date"]) for r in room.bids + room.results} == {("Class 1", str(day))}
    assert (teacher.activity, room.teacher_url.endswith("#a-sample-secret")) == ({}, True)
    teacher.ask("same-class", number=classes(teacher)["asking"])
    assert (room.url[-6:], len(teacher.view["menu"]["earlier"])) == ("5XRX5C", 4)
    assert Screen(room.url, "1" * 32).view["desk"]["name"] == "Otter"
    room.ask(DASH, "red")
    assert teacher.sync().activity["number"] == 6


def test_an_old_files_pretend_students_stay_until_they_are_sent_away(open_room, path):
    old_file(path, 'UPDATE records SET json = replace(json, \'"Wren"\', \'"Wren","pretend":true\')')
    room = open_room()
    room.new_class("Class 1")
    assert room.students == ["Otter", "Wren"]
    room.pretend(0)
    assert (room.students, {row["student"] for row in room.bids}) == (["Otter"], {"Otter"})
