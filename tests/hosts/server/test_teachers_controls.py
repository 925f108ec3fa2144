"""Hide names, Pause, Pace, starting afresh, and the teams and their votes."""

import json
from collections import Counter

import pytest

import wormup_widget as wu
from tests.hosts.server.phones import NAMES, Screen, join, join_class
from tests.hosts.server.test_activities import DASH, teams, to_win, try_to_win, who_moves
from tests.waiting import eventually, until

ACTIVITIES = {
    "tables": lambda room: room.play(seats=2),
    "together": lambda room: room.present(wu.Board(2)),
    "a bid": lambda room: room.ask(DASH, "blue"),
    "a task": lambda room: room.ask(to_win()),
    "a lesson": lambda room: room.teach(wu.Lesson("Dashes", [to_win(), who_moves()])),
}


def names_shown(teacher):
    shown = json.dumps([teacher.sync().view, teacher.board])
    return [name for name in ("Kingfisher", "Mudlark") if name in shown]


@pytest.mark.parametrize("activity", ACTIVITIES)
def test_hidden_names_are_nowhere_in_the_teachers_view(room, teacher, activity):
    phone, _, fox = (join(room, name) for name in ("Kingfisher", "Mudlark", "Fox"))
    ACTIVITIES[activity](room)
    phone.bid(7)
    rival = Screen(room.url)
    rival.ask("join", code=rival.code, name="Mudlark"), rival.ask("claim", asking=True)
    if activity == "a lesson":
        teacher.ask("inspect", task=0)
        assert teacher.activity["inspected"]["tries"][0]["who"] == "Kingfisher"
    if activity == "tables":
        teacher.ask("project", table=1, review=True)
        teacher.until(lambda: teacher.board)
    assert names_shown(teacher)
    teacher.ask("hide-names", hidden=True)
    assert names_shown(teacher) == []
    if activity == "tables":
        assert names_shown(teacher.until(lambda: teacher.board)) == []
        teacher.ask("project", table=2)
    animals = [each["name"] for each in teacher.view["students"]]
    assert (names_shown(teacher), animals, "Fox" in animals) == ([], sorted(set(animals)), False)
    assert (fox.sync().view["desk"]["name"], room.students[0]) == ("Fox", "Kingfisher")
    teacher.ask("hide-names", hidden=False)
    assert names_shown(teacher) == ["Kingfisher", "Mudlark"]


def test_names_stay_hidden_through_a_restart_and_no_two_animals_are_one(open_room):
    with open_room() as room:
        for number in range(45):
            join(room, f"S{number}").close()
        teacher = Screen(room.teacher_url)
        teacher.ask("hide-names", hidden=True)
    animals = {each["number"]: each["name"] for each in teacher.view["students"]}
    again = Screen(open_room().teacher_url).view["students"]
    assert ({each["number"]: each["name"] for each in again}, len({*animals.values()})) == (
        animals,
        45,
    )


@pytest.mark.parametrize("activity", ACTIVITIES)
def test_pause_works_in_every_activity(room, teacher, activity):
    otter = join(room, "Otter")
    ACTIVITIES[activity](room)
    bid = otter.at("bid").aimed({"type": "bid", "player": otter.prompt["colour"], "face": 5})
    teacher.ask("pause-activity", paused=True)
    assert otter.refusal(**bid) == otter.view["desk"]["words"] == "Your teacher has paused this."
    late = join(room, "Wren")
    assert (otter.view["screen"], late.view["screen"], teacher.activity["paused"]) == ("", "", True)
    teacher.ask("pause-activity", paused=False)
    assert otter.bid(5) == {}


def test_a_pause_is_not_time_spent_on_a_task(room, teacher, let_pass):
    otter = join(room, "Otter")
    ACTIVITIES["a lesson"](room)
    otter.at("bid"), teacher.sync()
    teacher.ask("pause-activity", paused=True)
    let_pass(room, 600)
    teacher.ask("pause-activity", paused=False)
    assert teacher.activity["learners"][0]["stuck"] == ""
    try_to_win(otter, 5)
    assert room.results[0]["seconds"] < 100


@pytest.mark.parametrize("activity", ACTIVITIES)
def test_any_activity_starts_afresh_and_its_rows_stay(room, teacher, activity):
    def rows():
        return room.bids + [row for row in room.results if row["tries"]]

    phones = join_class(room, 2)
    ACTIVITIES[activity](room)
    for game in (1, 2):
        for phone in phones:
            phone.sync().until(
                lambda phone=phone: (
                    phone.prompt.get("kind") == "bid" and phone.board["state"]["round"] == 1
                )
            )
            phone.bid(7)
        if activity == "together":
            for _ in range(3):
                teacher.sync().at("stage").act("stage")
        eventually(
            lambda: Counter(row["game"] for row in rows()), dict.fromkeys(range(1, game + 1), 2)
        )
        teacher.ask("start-afresh", activity=teacher.sync().activity["number"])


def test_asking_a_closed_question_from_the_menu_asks_it_again(room, teacher):
    otter = join(room, "Otter")
    for face in (5, 6):
        teacher.ask("start-asking", question="dash", player="blue")
        otter.sync().bid(face)
        teacher.ask("show-answers")
    assert [(row["game"], row["bid"]) for row in room.bids] == [(1, 5), (2, 6)]


def task_of(phone):
    return phone.board["state"]["lesson"]["number"]


def test_pace_keeps_a_lesson_to_the_open_tasks(open_room):
    room = open_room()
    teacher, (otter, wren) = Screen(room.teacher_url), join_class(room, 2)
    room.teach(wu.tutorial(short=True))
    wren.at("move").act("task", number=5)
    teacher.ask("pace", tasks=1)
    wren.until(lambda: task_of(wren) == 0)
    otter.at("move").act("move")
    for intent in ({"type": "task", "number": 4}, {"type": "next"}):
        otter.act(**intent)
        assert (task_of(otter), "open the next" in otter.view["desk"]["notice"]) == (0, True)
    teacher.ask("pace", tasks=2)
    otter.until(lambda: task_of(otter) == 1)
    assert (otter.view["desk"]["notice"], task_of(wren.sync())) == ("", 0)
    room.close()
    room = open_room()
    otter.connect(room.url).until(lambda: otter.board).act("task", number=2)
    assert task_of(otter) == 1
    Screen(room.teacher_url).ask("pace", tasks=None)
    otter.until(lambda: task_of(otter) == 2)


def team_sizes(teacher):
    teacher.sync().until(lambda: teacher.activity.get("teams"))
    return [len(team["members"]) for team in teacher.activity["teams"]]


def votes(teacher):
    return [team["votes"] for team in teacher.sync().activity["teams"]]


def cast(room):
    return sorted((row["game"], row["round"], row["student"], row["bid"]) for row in room.bids)


def reveal(teacher, stages=3):
    teacher.sync().at("stage")
    for _ in range(stages):
        teacher.act("stage")


def test_teams_are_even_though_most_phones_are_locked(room, teacher):
    phones = join_class(room, 8)
    for phone in phones[:5]:
        phone.close()
    teacher.until(lambda: sum(each["here"] for each in teacher.view["students"]) == 3)
    teacher.ask("start-together", teams=4)
    assert (team_sizes(teacher), len(teams(phones[5:]))) == ([2] * 4, 3)


def test_a_student_is_moved_and_has_one_vote(room, teacher):
    otter, wren, heron, newt = join_class(room, 4)
    teacher.ask("start-together", teams=2)
    otter.bid(4)
    teacher.ask("move-to-team", student=1, team="red")
    assert (team_sizes(teacher), votes(teacher)) == ([1, 3], ["0 of 1 voted", "0 of 3 voted"])
    heron.bid(6)
    teacher.until(lambda: teacher.seats["blue"]["die"] == "sealed")
    teacher.ask("move-to-team", student=3, team="red")
    assert heron.sync().prompt["text"] == "You voted for 6."
    assert "has been counted" in heron.act("bid", player="red", face=7)["refusal"]["text"]
    for phone in (otter, wren, newt):
        phone.sync().bid(5)
    reveal(teacher)
    assert sorted((row["student"], row["player"]) for row in room.bids) == [
        ("Heron", "blue"),
        *[("Newt", "red"), ("Otter", "red"), ("Wren", "red")],
    ]


@pytest.mark.parametrize("where", ["the room's view", "the notebook's board"])
def test_teams_vote_in_the_game_after_a_review(room, teacher, where):
    (otter, wren), board = join_class(room, 2), wu.Board(DASH)
    room.present(board)
    otter.bid(5), wren.bid(7)
    reveal(teacher, 4)
    board.play(wu.Move())
    teacher.at("over")
    for intent in ({"type": "review", "open": True}, {"type": "again"}):
        if where == "the room's view":
            assert teacher.sync().act(**intent) == {}
        else:
            board._answer("", intent | {"at": board._model.stamps.moment})
    otter.bid(6), wren.bid(6)
    reveal(teacher)
    assert cast(room) == [
        (1, 1, "Otter", 5),
        (1, 1, "Wren", 7),
        (2, 1, "Otter", 6),
        (2, 1, "Wren", 6),
    ]


def test_after_an_undone_reveal_only_the_vote_that_counted_is_a_row(room, teacher):
    otter, wren = join_class(room, 2)
    teacher.ask("start-together", teams=2)
    otter.bid(5), wren.bid(7)
    reveal(teacher)
    teacher.act("undo"), teacher.act("rebid", player="blue")
    assert "You voted for 5" in otter.at("bid").prompt["hint"]
    otter.bid(4)
    reveal(teacher)
    assert cast(room) == [(1, 1, "Otter", 4), (1, 1, "Wren", 7)]


def test_going_back_further_and_voting_again_is_another_game(room, teacher):
    (otter, wren), board = join_class(room, 2), wu.Board(2)
    room.present(board)
    for face in (4, 5, 6):
        if face == 6:
            board.node = board.study.root
            otter.until(lambda: otter.board["state"]["round"] == 1)
            wren.sync()
        otter.bid(face), wren.bid(face)
        reveal(teacher, 4)
    assert [(g, r, bid) for g, r, who, bid in cast(room) if who == "Otter"] == [
        (1, 1, 4),
        (1, 2, 5),
        (2, 1, 6),
    ]


def test_votes_outlast_stepping_back_and_forward(room, teacher):
    phones, board = join_class(room, 4), wu.Board(2)
    board.play(wu.Bids(blue=7, red=7))
    room.present(board)
    phones[0].bid(4)
    for way, round in (("back", 1), ("forward", 2)):
        teacher.sync().act("walk", way=way, fine=False)
        assert teacher.board["state"]["round"] == round
    assert votes(teacher) == ["1 of 2 voted", "0 of 2 voted"]
    phones[2].sync().bid(4)
    teacher.until(lambda: teacher.seats["blue"]["die"] == "sealed")
    teacher.act("walk", way="back", fine=False)  # which takes that bid back
    assert votes(teacher) == ["2 of 2 voted", "0 of 2 voted"]


@pytest.mark.parametrize("has_a_cell", [True, False])
@pytest.mark.parametrize("stages", [0, 1, 2])
def test_a_restart_keeps_the_teams_names_and_whatever_the_class_has_seen(
    open_room, stages, has_a_cell
):
    def begin():
        room = open_room()
        teacher = Screen(room.teacher_url)
        if has_a_cell:
            room.present(wu.Board(2, names={"red": "Owls"}))
        else:
            teacher.ask("start-together", teams=2)
        return room, teacher.until(lambda: teacher.board).sync()

    room, teacher = begin()
    otter, wren = join_class(room, 2)
    assert teacher.act("name", player="blue", text="Frogs") == {}
    otter.bid(4), wren.bid(6)
    reveal(teacher, stages)
    room.close()
    room, teacher = begin()
    until(lambda: teacher.sync().seats["blue"]["name"] == "Frogs")
    assert teacher.seats["red"]["name"] == ("Owls" if has_a_cell else "Red")
    assert cast(room) == ([(1, 1, "Otter", 4), (1, 1, "Wren", 6)] if stages else [])
    assert [seat["face"] for seat in teacher.seats.values()] == ([4, 6] if stages else [None] * 2)


def test_a_tasks_plot_marks_what_the_task_does(room):
    phones = join_class(room, 3)
    room.ask(to_win(lambda p: p.winner == "blue" and p.bids["blue"] != 6))
    try_to_win(phones[0], 7), try_to_win(phones[1], 6), try_to_win(phones[2], "X")
    shown = room.show_answers()
    assert [answer for answer in shown.answers if answer[0] != "Bid X"] == [
        *[("Bid 4", 0, False), ("Bid 5", 0, True)],
        *[("Bid 6", 1, False), ("Bid 7", 1, False)],
    ]


def test_one_try_is_one_try_even_through_a_restart(open_room):
    room = open_room()
    otter = join(room, "Otter")
    room.ask(to_win())
    otter.bid(4)
    assert (otter.prompt["kind"], otter.board["state"]["undo"]) == ("move", False)
    otter.act("undo")
    assert (otter.act("retry"), otter.prompt["kind"]) == ({"stale": True}, "move")
    room.close()
    room = open_room()
    room.ask(to_win())
    otter.connect(room.url).at("move").act("move")
    while otter.prompt["kind"] == "bot":
        otter.act("bot")
    assert [(row["tries"], row["solved"]) for row in room.results] == [(1, False)]


@pytest.mark.parametrize("is_shown", [True, False])
def test_the_plot_and_the_rows_agree_about_a_removed_student(room, teacher, is_shown):
    otter, wren = join_class(room, 2)
    room.ask(DASH, "blue")
    otter.bid(5), wren.bid(6)
    if is_shown:
        room.show_answers()
    teacher.ask("remove-student", student=1)
    plotted = [face for face, count in room.show_answers().counts.items() if count]
    assert plotted == [row["bid"] for row in room.bids] == [5, 6][not is_shown :]
    assert [row["student"] for row in room.bids] == NAMES[not is_shown : 2]
