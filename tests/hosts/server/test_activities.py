"""One game together, a question for everyone, and a lesson."""

import shutil
from base64 import b64decode
from functools import partial
from io import BytesIO

import pandas
import pytest

import wormup_widget as wu
from tests.hosts.server.phones import Screen, join, join_class
from wormup_widget.app.room.activities import student_lesson
from wormup_widget.lessons.gradebook.spreadsheet import to_csv

DASH = wu.Position.custom(to_go={"blue": 5, "red": 6})


def to_win(goal=lambda p: p.winner == "blue", **more):
    more = {"name": "Win", "hints": ["SECRET-HINT"], "right": "SECRET-WORDS", **more}
    solution = [wu.Round(blue=5)]
    return wu.Task("Win.", DASH, rivals=[{"red": 7}], goal=goal, solution=solution, **more)


def who_moves(answer=lambda p: p.mover):
    bids = wu.Bids(blue=6, red=4)
    return wu.Task("Look.", DASH, ask="Who is first?", answer=answer, solution=[bids], name="First")


def try_to_win(phone, face):
    phone.bid(face)
    while phone.prompt["kind"] in ("take", "move", "pivot", "bot"):
        phone.step()


def teams(phones):
    found = {}
    for phone in phones:
        found.setdefault(phone.at("bid").prompt["colour"], []).append(phone)
    return found


def test_teams_vote_and_the_teacher_reveals_by_stages(room, teacher):
    phones, board = join_class(room, 6), wu.Board(3, bots={"yellow": "random"})
    room.present(board)
    blue, red = teams(phones).values()
    for phone, face in zip(blue, (4, 6, 6), strict=True):
        phone.bid(face)
    red[0].bid(7)
    red[0].act("undo")
    red[0].bid(5)
    votes = lambda: [team["votes"] for team in teacher.activity.get("teams", ())]  # noqa: E731
    teacher.until(lambda: votes() == ["", "1 of 3 voted"])
    teacher.ask("close-vote")
    assert teacher.at("stage").prompt["text"] == "All the bids are in."
    assert ({seat["face"] for seat in red[1].sync().seats.values()}, room.bids) == ({None}, [])
    teacher.act("stage")
    assert [seat["face"] for seat in red[1].sync().seats.values()][:2] == [6, 5]
    teacher.act("stage"), teacher.act("stage")
    assert (board.mode, board.position.bids["blue"], board.position.bids["red"]) == (
        "present",
        6,
        5,
    )
    assert sorted((row["player"], row["bid"]) for row in room.bids) == [
        *[("blue", 4), ("blue", 6), ("blue", 6)],
        ("red", 5),
    ]


def test_a_team_votes_again_when_its_bid_is_taken_back(room, teacher):
    phones = join_class(room, 2)
    teacher.ask("start-together", teams=2)
    (blue,), _ = teams(phones).values()
    blue.bid(4)
    teacher.until(lambda: teacher.board and teacher.seats["blue"]["die"] == "sealed")
    teacher.act("rebid", player="blue")
    blue.sync().bid(5)
    assert join(room, "Newt").sync().view["desk"]["colour"] in ("blue", "red")


def test_a_team_votes_again_when_a_bot_fails_to_bid_beside_it(room, teacher):
    asked, (phone,) = [], join_class(room, 1)
    board = wu.Board(2, bots=lambda position, me, rng: asked.append(me) or 1 / 0)
    room.present(board)
    phone.bid(4)
    teacher.until(lambda: "failed as Red" in "".join(teacher.view["news"]))
    phone.at("bid")
    board.bots = "greedy"
    phone.bid(5)
    assert (teacher.at("stage").prompt["text"], asked) == ("All the bids are in.", ["red"])


def test_a_new_board_takes_up_the_classs_game(room, teacher):
    room.present(first := wu.Board(2))
    first.play(wu.Round(blue=4, red=6))
    teacher.until(lambda: teacher.board and teacher.board["state"]["round"] == 2)
    room.present(second := wu.Board(2))
    assert second.position == first.position


def test_everyone_is_asked_for_a_bid(room, teacher):
    phones = join_class(room, 4)
    position = wu.Position.start(2).play(wu.Round(blue=4, red=6))
    room.ask(position, "red")
    assert phones[0].bid(6)["refusal"]["rule"] == "rest"
    for phone, face in zip(phones, (7, 7, "X"), strict=False):
        phone.bid(face)
    room.ask(position, "RED")
    assert teacher.sync().activity["status"] == "3 of 4 have answered."
    assert (teacher.activity["plot"], teacher.activity["yetToAnswer"]) == (None, ["Newt"])
    shown = room.show_answers()
    assert shown.rows == wu.class_bids("7 7 x", position, player="red").rows
    assert [row["equilibrium"] for row in shown.rows] == [
        *wu.solve(position, slips=0.1).mixes["red"].values()
    ]
    assert teacher.until(lambda: teacher.activity["plot"]).activity["plot"]["caption"] == repr(
        shown
    )
    assert "closed" in phones[3].sync().act("bid", player="red", face=4)["refusal"]["text"]


def test_everyone_predicts_and_nobody_is_told_until_it_is_shown(room):
    otter, wren = phones = join_class(room, 2)
    room.ask(who_moves())
    otter.at("ask").act("pick", choice=1), wren.at("ask").act("pick", choice=0)
    assert wren.act("pick", choice=1) == {"stale": True}
    assert otter.board == wren.board
    assert otter.prompt["text"] == "Your answer is in."
    assert room.show_answers().answers == [
        ("Blue", 1, False),
        ("Red", 1, True),
        ("Nobody", 0, False),
    ]
    assert [phone.sync().prompt["text"] for phone in phones] == ["That's it!", "Not this time."]
    assert [(r["solved"], r["wrong_tries"]) for r in room.results] == [
        (True, []),
        (False, [["blue"]]),
    ]


def test_everyone_has_one_try_at_a_task(room):
    otter, wren = phones = join_class(room, 2)
    room.ask(to_win())
    assert "cannot be done" in otter.at("bid").act("hint")["refusal"]["text"]
    try_to_win(otter, 5), try_to_win(wren, 7)
    assert [phone.prompt["text"] for phone in phones] == ["Your answer is in."] * 2
    assert wren.act("retry") == {"stale": True}
    assert "SECRET" not in "".join(otter.frames + wren.frames)
    shown = room.show_answers()
    assert (shown.counts[5], shown.counts[7]) == (1, 1)
    assert repr(shown).startswith("1 of 2 got it right.")


def test_a_lesson_shows_who_is_stuck_and_their_wrong_tries(room, teacher):
    otter, wren = join_class(room, 2)
    room.teach(wu.Lesson("Dashes", [to_win(), who_moves()]))
    try_to_win(otter, 5)
    otter.act("next")
    for _ in range(2):
        try_to_win(wren, 7)
        wren.act("retry")
    rows = [(r["at"], r["marks"], r["stuck"]) for r in teacher.sync().activity["learners"]]
    assert rows == [(0, ["tried", "new"], "2 wrong tries"), (1, ["solved", "new"], "")]
    teacher.ask("inspect", task=0)
    (wrong,) = teacher.activity["inspected"]["tries"]
    assert (wrong["who"], "7" in wrong["text"], bool(wrong["picture"])) == ("Wren", True, True)
    results = pandas.DataFrame(room.results).set_index(["student", "task"])
    assert results.wrong_tries["Wren", 1] == [[wu.Bids(blue=7, red=7)]] * 2
    assert results.solved.tolist() == [True, False, False, False]
    download = b64decode(teacher.ask("export", what="results")["download"]["data"])
    sheet = pandas.read_csv(BytesIO(download))
    assert (list(sheet), sheet.tries.tolist()) == (list(room.results[0]), [1, 0, 2, 0])
    assert "SECRET" not in "".join(wren.frames)
    wren.act("hint")
    assert "SECRET-HINT" in wren.frames[-1] + wren.frames[-2]
    assert "SECRET-HINT" not in "".join(otter.sync().frames)


def test_teaching_again_keeps_a_try_and_an_edit_keeps_the_scores(room):
    otter = join(room, "Otter")
    room.teach(wu.Lesson("Dashes", [to_win(), who_moves()]))
    otter.bid(5)
    room.teach(wu.Lesson("Dashes", [to_win(), who_moves()]))
    otter.sync().act("move")
    assert otter.prompt["tone"] == "right"
    room.teach(wu.Lesson("Dashes", [who_moves(), to_win(right="Good.")]))
    assert [(row["title"], row["solved"]) for row in room.results] == [("First", 0), ("Win", 1)]
    room.teach(wu.Lesson("Dashes", [who_moves()]))
    assert [(row["task"], row["title"]) for row in room.results] == [(1, "First"), (None, "Win")]


def numbered(room):
    return [(row["lesson"], row["task"], row["title"], row["solved"]) for row in room.results]


def test_two_lessons_with_one_title_are_two_and_a_corrected_title_is_one(room):
    otter = join(room, "Otter")
    room.teach(wu.Lesson("Homwork", [to_win()]))
    try_to_win(otter, 5)
    room.teach(wu.Lesson("Homework", [to_win()]))
    room.teach(wu.Lesson("Homework", [who_moves()]))
    otter.at("ask")
    assert numbered(room) == [("Homework", 1, "Win", True), ("Homework", 1, "First", False)]


def test_next_weeks_lesson_on_some_of_the_same_tables_leaves_this_weeks_rows(room):
    def week(title, ask, rounds):
        asked = wu.Task("Look.", DASH, ask=ask, answer=lambda p: p.mover, solution=bids)
        return wu.Lesson(title, [asked, to_win(name=f"Win {title}"), to_win(rounds=rounds)])

    otter, bids = join(room, "Otter"), [wu.Bids(blue=6, red=4)]
    room.teach(week("Week 1", "Who is first?", 2))
    otter.at("ask").act("pick", choice=1)
    while otter.prompt["kind"] == "bot":
        otter.act("bot")
    room.teach(week("Week 2", "Who may not bid 4 next?", 3))
    otter.sync().at("ask")
    first_tasks = [(row["lesson"], row["solved"]) for row in room.results if row["task"] == 1]
    assert first_tasks == [("Week 1", True), ("Week 2", False)]


def test_a_corrected_goal_judges_the_tries_that_were_made_and_those_under_way(room):
    otter, wren, newt = join_class(room, 3)
    room.teach(wu.Lesson("Dash", [to_win()]))
    newt.bid(5)
    room.teach(wu.Lesson("Dash", [to_win(lambda p: p.bids["blue"] == 6)]))
    newt.sync().act("move")
    assert newt.prompt["tone"] == "wrong"
    room.teach(wu.Lesson("Dash", [to_win()]))
    try_to_win(otter, 5), try_to_win(wren, 6)
    room.teach(wu.Lesson("Dash", [to_win(lambda p: p.bids["blue"] == 6)]))
    rows = [(row["student"], row["task"], row["solved"]) for row in room.results]
    assert rows[:3] == [("Otter", 1, False), ("Otter", None, True), ("Wren", 1, True)]


@pytest.mark.parametrize(
    ("text", "ask", "answer"),
    [
        ("Look again.", "Who is first?", lambda p: "blue" if p.mover == "red" else "red"),
        ("Look.", "Who is first?", lambda p: "blue" if p.mover == "red" else "red"),
        ("Look.", "Who bid lower?", lambda p: min(p.bids, key=p.bids.get)),
    ],
)
def test_a_second_question_about_one_table_is_a_second_question(room, text, ask, answer):
    otter, bids = join(room, "Otter"), [wu.Bids(blue=6, red=4)]
    room.ask(who_moves())
    otter.at("ask").act("pick", choice=1)
    room.ask(wu.Task(text, DASH, ask=ask, answer=answer, solution=bids, name="Second"))
    otter.sync().at("ask").act("pick", choice=2)
    room.ask(who_moves())
    assert numbered(room) == [("First", 1, "First", True), ("Second", 1, "Second", False)]


def test_the_short_tutorial_comes_back_short(room, open_room):
    otter = join(room, "Otter")
    room.teach(wu.tutorial(short=True))
    otter.at("move").act("move")
    rows = room.results
    room.close()
    assert (len(rows), rows[0]["solved"], open_room().results) == (9, True, rows)


def test_wrong_tries_are_words_in_a_csv():
    played = [wu.Bids(blue="X", red=7), wu.Take(4), *[wu.Step(0)] * 4, wu.Pivot("A", -30)]
    written = to_csv(["wrong_tries"], [{"wrong_tries": [played, ["blue"], []]}])
    assert written.decode("utf-8-sig").splitlines()[1:] == [
        '"Blue bids X and Red bids 7, then X takes 4, then 4 segments, then the line swings 30° '
        "clockwise round post A.",
        "Answered Blue.",
        'Answered none of them."',
    ]


def spin(_):
    while True:
        pass


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(student_lesson, "FOR_USERS_CODE", 1)


@pytest.mark.parametrize("fail", [lambda p: p.hidden_mistake, spin])
def test_a_bad_goal_stops_only_its_own_student(room, teacher, impatient, fail):
    otter, wren = join_class(room, 2)
    room.teach(wu.Lesson("Dashes", [to_win(lambda p: p.winner or fail(p)), who_moves()]))
    failing = otter.send(otter.at("bid").aimed({"type": "bid", "player": "blue", "face": 7}))
    try_to_win(wren, 5)
    assert wren.prompt["tone"] == "right"
    otter.reply_to(failing)
    assert "teacher has been told" in "".join(otter.frames)
    assert not any(word in "".join(otter.frames) for word in ("hidden_mistake", "Error", "spin"))
    assert "Task 1 of “Dashes” has a fault." in teacher.sync().view["news"][0]
    otter.act("task", number=1)
    otter.sync().act("task", number=1)
    assert otter.prompt["kind"] == "ask"


def test_a_task_that_cannot_even_be_opened_is_passed_over(room, impatient):
    otter = join(room, "Otter")
    room.teach(wu.Lesson("Dashes", [who_moves(spin), to_win()]))
    assert otter.at("bid").board["state"]["lesson"]["number"] == 1


ACTIVITIES = {
    "tables": lambda room: room.play(seats=4),
    "together": lambda room: room.present(wu.Board(3, seed=1)),
    "ask": lambda room: room.ask(DASH, "blue"),
}


@pytest.mark.parametrize("activity", ACTIVITIES)
def test_no_frame_to_another_student_depends_on_a_sealed_bid(open_room, path, activity, let_pass):
    """Two copies of a room differ only in the bid. Every frame to the others must be the same."""
    first = open_room()
    tokens = [phone.token for phone in join_class(first, 4)]
    secret = first.teacher_url.partition("#")[2]
    first.close()
    seen, kept = [], []
    for face in (4, "X"):
        room = open_room(shutil.copy(path, path.with_stem(f"copy {face}")))
        bidder, *others = phones = [Screen(room.url, token) for token in tokens]
        ACTIVITIES[activity](room)
        for phone in phones:
            phone.at("bid").sync()
        assert bidder.bid(face) == {}
        let_pass(room, 0.3)
        others.append(Screen(room.url, tokens[1]))
        frames = [frame for phone in others for frame in phone.sync().frames if frame != "{}"]
        assert not any(word in "".join(frames) for word in (secret, *tokens, "Traceback"))
        seen.append(
            {frame.partition(',"replies"')[0] for frame in frames if frame[2:9] != "replies"}
        )
        kept.append(
            room._thread.call(partial(room._server.hub.store.file.table.read, "class ", "class ~"))
        )
        room.close()
    assert seen[0] == seen[1]
    assert (kept[0] == kept[1]) == (activity != "ask")  # an answer is kept, and a sealed bid is not
