"""Playing at tables."""

import threading
import time

import pandas
import pytest

import wormup_widget as wu
from tests.hosts.server.phones import Screen, by_colour, join, join_class, play_out
from tests.waiting import until
from wormup_widget.app.room.activities import table
from wormup_widget.hosts.server import pretend

SHORT = wu.Position.custom(to_go={"blue": 9, "red": 9, "yellow": 9})


def seated(teacher):
    tables = teacher.sync().activity["tables"]
    return [[seat["name"] for seat in each["seats"] if seat["student"]] for each in tables]


def test_a_class_is_dealt_evenly_and_plays_to_a_win(room, teacher):
    phones = join_class(room, 4)
    room.play(start=SHORT)
    assert list(map(len, seated(teacher))) == [2, 2]
    play_out(phones)
    assert [each["state"] for each in teacher.sync().activity["tables"]] == ["over"] * 2
    bids = pandas.DataFrame(room.bids)
    for number, study in enumerate(room.tables, 1):
        ours = bids[bids.table == number]
        theirs = [[row["round"], row["player"], row["bid"]] for row in study.rounds]
        assert ours[["round", "player", "bid"]].to_numpy().tolist() == theirs
        assert set(ours[ours.won.astype(bool)].player) == {study.winner}
    assert set(bids[bids.by == "student"].student) == set(room.students)
    assert set(bids[bids.by == "bot"].player) == {"yellow"}


def test_a_tables_study_is_a_copy(room):
    otter, _ = join_class(room, 2)
    room.play(seats=2)
    room.tables[0].root.play(wu.Round(blue=4, red=5))
    assert (len(room.tables[0].nodes), otter.sync().prompt["kind"]) == (1, "bid")


def test_a_double_tap_and_a_reload_play_nothing_twice(room):
    phones = join_class(room, 2)
    room.play(seats=2)
    blue, red = (by_colour(phones)[colour] for colour in ("blue", "red"))
    first = blue.aimed({"type": "bid", "player": "blue", "face": 7})
    assert [blue.ask(**first), blue.ask(**first)] == [{}, {"stale": True}]
    blue.close()
    assert blue.connect(room.url).seats["blue"]["face"] == 7
    red.bid(7)
    assert blue.ask(**first) == {"stale": True}
    assert [(row["round"], row["bid"]) for row in room.bids] == [(1, 7), (1, 7)]


def test_latecomers_take_a_bots_seat_and_then_a_new_table(room, teacher):
    room.play(seats=2)
    otter = join(room, "Otter")
    otter.until(lambda: otter.board and otter.seats["red"]["die"] == "sealed")
    wren = join(room, "Wren")
    assert (wren.at("bid").seats["red"]["face"], seated(teacher)) == (None, [["Otter", "Wren"]])
    join(room, "Newt")
    assert seated(teacher) == [["Otter", "Wren"], ["Newt"]]


def test_one_who_leaves_strands_nobody_and_can_come_back(room, monkeypatch):
    monkeypatch.setattr(table, "GRACE", 0.1)
    otter, wren = join_class(room, 2)
    room.play(seats=2)
    wren.close()
    otter.bid(4)
    otter.until(lambda: otter.board["state"]["reveal"])
    assert {row["student"]: row["by"] for row in room.bids[:2]} == {
        "Otter": "student",
        "Wren": "clock",
    }
    assert "made for you" in wren.connect(room.url).view["desk"]["notice"]


def test_nothing_is_played_while_the_whole_table_is_away(room, monkeypatch, let_pass):
    def nobody_is_here():
        return not room._thread.call(lambda: room._server.app.room.roster.connected)

    monkeypatch.setattr(table, "GRACE", 0)
    otter = join(room, "Otter")
    otter.close()
    until(nobody_is_here)
    room.play(seats=2, seconds=30)
    otter.connect(room.url).close()
    until(nobody_is_here)
    let_pass(room, 80)
    assert (len(room.tables), room.bids) == (1, [])


def test_the_clock_chooses_unless_the_teacher_has_paused(room, teacher, let_pass):
    otter = join(room, "Otter")
    room.play(start=SHORT, seconds=30)
    assert 0 < otter.at("bid").view["desk"]["clock"]["left"] <= 30
    bid = otter.aimed({"type": "bid", "player": "blue", "face": 4})
    teacher.ask("pause-activity", paused=True)
    room.play(start=SHORT, seconds=0.02)
    assert otter.refusal(**bid) == "Your teacher has paused this."
    let_pass(room, 1)
    assert room.bids == []
    teacher.ask("pause-activity", paused=False)
    otter.at("over")
    assert {row["by"] for row in room.bids} == {"clock", "bot"}
    assert room.plot().rows == []


def test_the_teacher_sees_who_is_slow_and_chooses_for_them(room, teacher, monkeypatch, let_pass):
    monkeypatch.setattr(table, "SLOW", 0.05)
    otter, _ = join_class(room, 2)
    room.play(seats=2)
    otter.bid(5)
    teacher.sync().until(lambda: teacher.activity["tables"][0]["status"] == "Waiting for Wren")
    teacher.ask("choose-for", table=1, turn=teacher.activity["tables"][0]["turn"])
    otter.until(lambda: otter.board["state"]["reveal"])
    let_pass(room, 1)
    assert sorted(row["by"] for row in room.bids) == ["clock", "student"]


def test_a_moved_student_leaves_no_sealed_bid_behind(room, teacher):
    phones = join_class(room, 4)
    room.play(seats=2)
    (first, _), (third, _) = before = seated(teacher)
    mover, other = (phones[room.students.index(name)] for name in (first, third))
    mover.bid(6)
    aimed_at_the_old_table = other.sync().aimed({"type": "bid", "player": "blue", "face": 4})
    teacher.ask("move-student", student=room.students.index(first) + 1, table=2, player="blue")
    assert seated(teacher) == [[third, before[0][1]], [first, before[1][1]]]
    assert other.ask(**aimed_at_the_old_table) == {"stale": True}
    assert (other.prompt["kind"], other.seats["blue"]["face"]) == ("bid", None)


def test_repeating_play_resumes_and_dealing_is_explicit(room, teacher, open_room):
    phones = join_class(room, 2)
    room.play(seats=2)
    for phone in phones:
        phone.bid(7)
    phones[0].sync().bid(4)
    threads, url = threading.active_count(), room.url
    assert open_room() is room
    room.ask(SHORT, "red")
    room.play(seats=2)
    assert (room.url, phones[0].sync().prompt["kind"]) == (url, "wait")
    assert threading.active_count() <= threads
    assert [teacher.ask("start-afresh", activity=1) for _ in "ab"] == [{}, {"stale": True}]
    assert [len(game.rounds) for game in room.games] == [2, 0]
    room.deal()
    assert (len(room.games), len(room.tables)) == (3, 1)


def raises(position, me, rng):
    return 1 // 0


def loops(position, me, rng):
    while True:
        pass


def blocks(position, me, rng):
    time.sleep(3)


def exits(position, me, rng):
    raise SystemExit


@pytest.mark.parametrize(
    ("bot", "reason"),
    [(raises, "ZeroDivisionError"), (loops, "took more"), (blocks, "took more"), (exits, "Exit")],
)
def test_a_bad_bot_stops_only_its_own_table(room, teacher, monkeypatch, bot, reason):
    monkeypatch.setattr(table, "FOR_USERS_CODE", 0.5)
    phones = join_class(room, 3)
    room.play(seats=2, bots=bot)
    pair = [phones[room.students.index(name)] for name in seated(teacher)[0]]
    (alone,) = set(phones) - set(pair)
    for phone in pair:
        phone.bid(7)
    assert len(room.bids) == 2
    teacher.until(lambda: teacher.view["news"])
    assert "table 2" in teacher.view["news"][0]
    assert reason in teacher.view["news"][0]
    assert "has stopped" in alone.sync().view["desk"]["notice"]
    assert reason not in "".join(alone.frames)
    room.play(seats=2, bots="random")
    alone.bid(4)
    alone.until(lambda: alone.board["state"]["reveal"])


def test_a_table_is_projected_and_its_copy_reviewed(room, teacher):
    phones = join_class(room, 3)
    room.play(start=SHORT)
    phones[0].bid(7)
    teacher.ask("project", table=1)
    assert sorted((s["die"], s["face"]) for s in teacher.seats.values())[-1] == ("sealed", None)
    play_out(phones)
    before = room.tables
    teacher.ask("project", table=1, review=True)
    teacher.until(lambda: (teacher.board.get("advice") or {}).get("review", {}).get("players"))
    assert teacher.act("again") == {}
    assert teacher.prompt["kind"] == "bid"
    assert (room.tables, phones[0].sync().prompt["kind"]) == (before, "over")


def test_theory_allows_for_each_players_resting_bid(room):
    phones = join_class(room, 2)
    room.play(seats=2)
    blue, red = (by_colour(phones)[colour] for colour in ("blue", "red"))
    blue.bid(7), red.bid(4)
    red.at("move").act("move"), blue.at("move").act("move")
    second = room.tables[0].main_line()[-1].position
    blue.bid(5), red.bid(5)
    mixes, rows = wu.equilibrium(second).mixes, room.plot().rows
    assert mixes["blue"][7] == mixes["red"][4] == 0
    assert [row["resting"] for row in room.bids] == [None, None, 7, 4]
    assert [row["theory"] for row in rows if row["round"] == 2] == pytest.approx(
        [(mixes["blue"][face] + mixes["red"][face]) / 2 for face in (4, 5, 6, 7, "X")]
    )
    assert [row["share"] for row in rows] == [0.5, 0, 0, 0.5, 0, 0, 1, 0, 0, 0]


def test_pretend_students_play_and_leave_nothing_behind(room, monkeypatch):
    monkeypatch.setattr(pretend, "THINKING", (0.01, 0.02))
    room.pretend(3), room.pretend(3)
    room.play(start=SHORT)
    teacher = Screen(room.teacher_url)
    teacher.until(lambda: teacher.activity["tables"][0]["state"] == "over")
    assert len(room.students) == 3 <= len(room.bids)
    room.pretend(0)
    assert (room.students, room.bids) == ([], [])


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda room: room.play(seats=6), "5"),
        (lambda room: room.play(seconds=0), "more than 0"),
        (lambda room: room.play(bots="clever"), "no bot called"),
        (lambda room: room.play(start=SHORT, bots={"green": "random"}), "not in this game"),
        (lambda room: room.play(start=wu.play_game(["greedy"] * 2, 1).main_line()[-1]), "is over"),
        (lambda room: room.deal(), "Nothing has been dealt"),
        (lambda room: room.show_answers(), "Nothing has been asked"),
        (lambda room: room.ask(SHORT, "green"), "not in this game"),
        (lambda room: room.ask("What do you bid?"), "takes a Task, or a Position"),
        (lambda room: room.teach("tutorial"), "takes a Lesson"),
        (lambda room: room.present(4), "takes a Board"),
        (lambda room: (room.close(), room.play()), "has been closed"),
    ],
)
def test_a_mistake_is_named(room, call, words):
    with pytest.raises((ValueError, TypeError), match=words):
        call(room)
