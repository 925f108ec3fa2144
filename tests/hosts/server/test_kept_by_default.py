"""A room with no `path=`: the data folder, Carry on, and the list of earlier rooms."""

import threading

import psutil
import pytest

import wormup_widget as wu
from tests.hosts.server.phones import Screen, join, join_class
from tests.hosts.server.test_activities import DASH, to_win, try_to_win, who_moves
from tests.hosts.server.test_surviving import command
from wormup_widget.hosts.server import room as room_module


@pytest.fixture
def path():
    return None


def earlier(teacher):
    return teacher.sync().view["earlier"]


def listed(teacher):
    teacher.ask("list-earlier", open=True)
    return {file["detail"]: file for file in earlier(teacher)["files"]}


def asked_about(teacher):
    classes = teacher.sync().view["classes"]
    return next((row for row in classes["rows"] if row["number"] == classes["asking"]), None)


def carry_on(room):
    teacher = Screen(room.teacher_url)
    assert teacher.ask("same-class", number=asked_about(teacher)["number"]) == {}
    assert asked_about(teacher) is None
    return teacher


def a_class_of(open_room, *names):
    with open_room() as room:
        return [join(room, name) for name in names]


def test_nothing_is_written_until_a_real_student_joins(room, teacher, data_folder):
    room.pretend(4)
    room.play(seats=2)
    room.teach()
    Screen(room.url).sync()
    assert (data_folder.exists(), earlier(teacher)) == (False, None)
    join(room, "Otter")
    (file,) = (data_folder / "classes").glob("*.wormup-room")
    modes = {each.stat().st_mode & 0o077 for each in (file.parent, *file.parent.iterdir())}
    assert modes == {0} or psutil.WINDOWS


def test_a_killed_command_offers_its_class_and_the_phones_wait_for_it():
    with command() as first:
        teacher, (otter, wren) = Screen(first.teacher_url), join_class(first, 2)
        teacher.ask("start-tutorial")
        otter.at("move").act("move")
        teacher.ask("start-tables", seats=2, bot="greedy", seconds=None)
        otter.sync().bid(7), wren.sync().bid(7)
    with command() as second:
        teacher = Screen(second.teacher_url)
        assert (teacher.view["students"], teacher.activity) == ([], {})
        assert asked_about(teacher)["name"] == "Class 1"
        assert second.url != first.url
        assert otter.connect(first.url).refused["kind"] == "waiting"
        assert Screen(first.url).view["entry"]  # the next class may have scanned that code
        teacher = carry_on(second)
        assert (teacher.view["door"]["url"], teacher.view["news"]) == (first.url, [])
        assert otter.connect(first.url).view["desk"]["name"] == "Otter"
        assert otter.board["state"]["round"] == 2
        join(first, "Heron")
    with wu.Room(port=0) as third:
        carry_on(third)
        assert third.students == ["Otter", "Wren", "Heron"]
        assert [(r["student"], r["task"]) for r in third.results if r["solved"]] == [("Otter", 1)]
        assert len(listed(Screen(third.teacher_url))) == 1


def test_an_open_room_is_not_emptied_by_its_cell(room, open_room):
    join(room, "Otter")
    assert (open_room() is room, room.students) == (True, ["Otter"])


def test_the_cells_lessons_and_bots_work_for_the_class_that_comes_back(open_room):
    def run_all():
        room = open_room()
        room.play(seats=2, bots=lambda position, me, rng: 7)
        room.teach(wu.Lesson("Dashes", [to_win(), who_moves()]))
        return room

    with run_all() as room:
        otter = join(room, "Otter")
        try_to_win(otter.at("bid"), 5)
        otter.act("next")
        Screen(room.teacher_url).ask("return-to", activity=1)
    room = run_all()
    link = room.teacher_url
    assert (room.students, room.results) == ([], [])
    teacher = carry_on(room)
    assert (room.teacher_url, teacher.activity["kind"]) == (link, "tables")
    otter.connect(room.url).bid(7)
    otter.until(lambda: otter.board["state"]["round"] == 2)
    teacher.ask("return-to", activity=2)
    otter.at("ask")
    assert [row["solved"] for row in room.results] == [True, False]


@pytest.mark.parametrize("chosen", [None, "monday.wormup-room"])
def test_no_goal_judges_a_kept_try_on_the_rooms_thread(open_room, tmp_path, chosen):
    path, threads = chosen and tmp_path / chosen, set()

    def goal(position):
        threads.add(threading.current_thread().name)
        return position.winner == "blue"

    def lesson():
        return wu.Lesson("Dashes", [wu.Task("Win.", DASH, rivals=[{"red": 7}], goal=goal)])

    with open_room(path) as room:
        room.teach(lesson())
        try_to_win(join(room, "Otter").at("bid"), 5)
    threads.clear()
    room = open_room(path)
    room.teach(lesson())
    if not chosen:
        carry_on(room)
    assert ([row["solved"] for row in room.results], threads) == ([True], {"MainThread"})


def test_something_new_from_a_cell_is_what_the_class_does_next(open_room):
    (otter,) = a_class_of(open_room, "Otter")
    room = open_room()
    room.ask(DASH, "blue")
    carry_on(room)
    otter.connect(room.url).bid(5)
    assert [(row["student"], row["bid"]) for row in room.bids] == [("Otter", 5)]


def test_a_team_game_comes_back_on_the_cells_board(open_room):
    with open_room() as room:
        phones = join_class(room, 2)
        room.present(board := wu.Board(2))
        board.play(wu.Bids(blue=7, red=7))
        phones[0].until(lambda: phones[0].board.get("state", {}).get("round") == 2)
    room = open_room()
    room.present(board := wu.Board(2))
    board.play(wu.Bids(blue=4, red=4))
    carry_on(room)
    assert [action for action, _ in board.node.played()] == [wu.Bids(blue=7, red=7)]
    assert phones[0].connect(room.url).bid(5) == {}


def test_those_who_joined_before_carry_on_stay_in_and_their_work_is_kept(open_room):
    otter, _ = a_class_of(open_room, "Otter", "Wren")
    room = open_room()
    room.ask(DASH, "blue")
    otter.connect(room.url).ask("join", code=otter.code, name="Otter again")
    newt, wren = join(room, "Newt"), join(room, "wren")
    newt.bid(6)
    teacher = carry_on(room)
    assert room.students == ["Otter", "Wren", "Newt"]
    assert [phone.sync().view["desk"]["name"] for phone in (otter, newt)] == ["Otter", "Newt"]
    assert "kept as “Class 2”" in teacher.view["news"][0]
    teacher.ask("settle-claims", checks=[wren.sync().view["entry"]["check"]], accept=True)
    assert wren.sync().view["desk"]["name"] == "Wren"
    assert [(row["class"], row["student"], row["bid"]) for row in room.bids] == [
        ("Class 2", "Newt", 6)
    ]


def test_a_rehearsal_leaves_the_question_open(open_room):
    a_class_of(open_room, "Otter")
    room = open_room()
    room.pretend(2)
    assert room.students == ["Pretend 1", "Pretend 2"]
    room.pretend(0)
    carry_on(room)
    assert room.students == ["Otter"]


def test_day_after_day_the_classes_are_in_one_room(open_room, data_folder):
    with open_room() as room:
        room.new_class("7a")
        otter = join(room, "Otter")
    with open_room() as room:
        join(room, "Wren")
        assert room.classes == ["Class 2"]  # until she answers, as a script never does
        Screen(room.teacher_url).ask("start-class")
        assert room.classes == ["7a", "Class 2"]
    room = open_room()
    room.new_class("7a")
    assert otter.connect(room.url).view["desk"]["name"] == "Otter"
    assert len(list((data_folder / "classes").glob("*.wormup-room"))) == 1


def a_room_for(name, open_room, monkeypatch):
    """A room from a cell of its own, whose one class and one student have this name."""
    monkeypatch.setattr(room_module, "_origin", lambda: f"cell-{name}")
    room = open_room()
    room.new_class(name)
    return room, join(room, name)


def test_another_cells_room_is_saved_deleted_or_opened(
    open_room, tmp_path, monkeypatch, data_folder
):
    monkeypatch.chdir(tmp_path)
    for name in ("Otter", "Wren"):
        a_room_for(name, open_room, monkeypatch)[0].close()
    room, newt = a_room_for("Newt", open_room, monkeypatch)
    teacher = Screen(room.teacher_url)
    assert asked_about(teacher) is None
    ids = {detail.split()[-1]: file["id"] for detail, file in listed(teacher).items()}
    assert list(ids) == ["Newt", "Wren", "Otter"]
    for name, id in ids.items():
        teacher.ask("save-earlier", file=id, name=f"7 {name}")
        with wu.Room(f"7 {name}.wormup-room", port=0) as saved:
            assert (saved.students, earlier(Screen(saved.teacher_url))) == ([name], None)
    teacher.ask("delete-earlier", file=ids["Wren"])
    teacher.ask("open-earlier", file=ids["Otter"])
    assert room.students == ["Otter"]
    assert newt.until(lambda: newt.refused)
    teacher.ask("open-earlier", file=ids["Newt"])
    assert newt.connect(newt.url).view["desk"]["name"] == "Newt"
    room.close()
    assert len(list((data_folder / "classes").iterdir())) == 2


def test_each_cell_asks_about_the_last_class_that_it_had(open_room, monkeypatch):
    def offered_to(cell):
        monkeypatch.setattr(room_module, "_origin", lambda: cell)
        with open_room() as room:
            last = asked_about(Screen(room.teacher_url))
        return last and last["name"]

    a_room_for("Otter", open_room, monkeypatch)[0].close()
    assert offered_to("fridays") is None
    with open_room() as room:
        teacher = Screen(room.teacher_url)
        teacher.ask("open-earlier", file=listed(teacher)["1 class: Otter"]["id"])
    assert offered_to("fridays") == offered_to("cell-Otter") == "Otter"


def test_a_class_that_is_open_elsewhere_is_left_alone(open_room):
    with command() as first:
        join(first, "Otter")
        teacher = Screen(open_room().teacher_url)
        assert asked_about(teacher) is None
        (file,) = listed(teacher).values()
        for verb in ("open", "delete"):
            teacher.ask(f"{verb}-earlier", file=file["id"])
            assert "open in another notebook" in earlier(teacher)["told"]
    assert list(listed(teacher)) == ["1 class: Class 1"]


def test_a_damaged_class_is_listed_and_harms_nothing(open_room, data_folder):
    a_class_of(open_room, "Otter")
    (file,) = (data_folder / "classes").iterdir()
    file.write_bytes(file.read_bytes()[:5000])
    room = open_room()
    teacher, _ = Screen(room.teacher_url), join(room, "Wren")
    assert listed(teacher)[file.name]["canOpen"] is False
    teacher.ask("open-earlier", file=file.name)
    assert ("left as it is" in earlier(teacher)["told"], room.students) == (True, ["Wren"])
    teacher.ask("delete-earlier", file=file.name)
    assert not file.exists()


def test_with_no_data_folder_the_class_plays_on_and_the_teacher_is_told(room, teacher, data_folder):
    data_folder.parent.mkdir(exist_ok=True)
    data_folder.touch()
    join_class(room, 2)
    (news,) = teacher.sync().view["news"]
    assert "not being kept" in news
    data_folder.unlink()
    teacher.until(lambda: "now kept in" in teacher.view["news"][-1])
    with pytest.warns(UserWarning, match="now kept in"):
        room.close()
    with wu.Room(port=0) as again:
        carry_on(again)
        assert again.students == ["Otter", "Wren"]
