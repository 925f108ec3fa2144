"""A lesson's file in a room with no notebook, and its hand-ins."""

import base64

import wormup_widget as wu
from tests.app.test_authoring import hand_in, three_tasks
from tests.hosts.server.phones import Screen, join, join_class
from wormup_widget.study.file import files


def pieces(name, data, size=42_000):
    for offset in range(0, len(data), size):
        part = base64.b64encode(data[offset : offset + size]).decode()
        yield {"type": "file", "name": name, "size": len(data), "offset": offset, "data": part}


def open_lesson(teacher, study):
    replies = [teacher.ask(**piece) for piece in pieces("a.wormup.json", files.encode(study))]
    teacher.sync()
    return replies[-1]


def test_a_lessons_file_is_taught_and_is_back_after_a_restart(open_room):
    author, room = three_tasks(), open_room()
    author.board.annotate("Padding. " * 20_000)
    teacher, (otter,) = Screen(room.teacher_url), join_class(room, 1)
    assert open_lesson(teacher, author.board.study) == {}
    teacher.ask("start-lesson", lesson=1)
    otter.at("page").act("next")
    otter.bid(6)
    while otter.sync().prompt["kind"] != "verdict":
        otter.act("bot" if otter.prompt["kind"] == "bot" else "move")
    author.send("name-lesson", text="The last dash")
    open_lesson(teacher, author.board.study)
    assert teacher.view["menu"]["lessons"] == [[1, "The last dash"]]
    room.close()

    room = open_room()
    teacher = Screen(room.teacher_url)
    otter.connect(room.url).at("bid").act("task", number=2)
    otter.at("ask").act("pick", choice=0)
    assert otter.at("verdict").prompt["tone"] == "right"
    assert [(row["lesson"], row["solved"]) for row in room.results] == [("The last dash", True)] * 3
    teacher.ask("remove-lesson", lesson=1)
    room.close()
    assert Screen(open_room().teacher_url).sync().view["menu"]["lessons"] == []


def test_a_files_question_is_asked_and_outlasts_a_restart(open_room):
    task = wu.Task("", wu.Position.start(2), ask="How often?", answer=0.27, within=0.02)
    study, room = wu.Lesson("Odds", [wu.Task("Read.", task.start), task]).to_study(), open_room()
    teacher, (otter, wren) = Screen(room.teacher_url), join_class(room, 2)
    open_lesson(teacher, study)
    (offer,) = (each for each in teacher.view["menu"]["questions"] if each["group"] == "Odds")
    teacher.ask("start-asking", question=offer["id"], player=None)
    otter.at("number").act("answer", text="28%")
    room.close()

    room = open_room()
    wren.connect(room.url).at("number").act("answer", text="0,5")
    assert "1 of 2 got it right." in repr(room.show_answers().widget)


def test_what_is_no_lesson_is_refused_and_a_student_can_send_no_file(room, teacher):
    (piece,) = pieces("essay.txt", b"Worms are long.")
    assert "Cannot open essay.txt. It is not JSON" in teacher.ask(**piece)["refusal"]["text"]
    empty = open_lesson(teacher, wu.Study(wu.Position.start(2)))
    assert empty["refusal"]["text"] == "This study has no tasks and no notes yet."
    assert "Only the person" in join(room, "Wren").ask(**piece)["refusal"]["text"]


def test_hand_ins_are_marked_in_the_rooms_own_view(room, teacher, tmp_path):
    author, phone = three_tasks(), join(room, "Otter")
    work = hand_in(author.lesson, tmp_path, "Wren", 5, "The blu one")
    author.choice(0, label="The blue one")
    open_lesson(teacher, author.board.study)
    for piece in pieces("wren.json", work):
        teacher.ask("hand-ins", intent=piece)
    grid = teacher.sync().view["handIns"]
    assert grid["lessons"][0]["learners"][0]["marks"] == ["solved"] * 3
    assert grid["tallies"][0][0]["bars"] == [{"label": "The blue one", "times": 1, "isRight": True}]
    assert teacher.ask("hand-ins", intent={"type": "grades"})["download"]["name"].endswith(".csv")
    assert not phone.sync().view.get("handIns")
    teacher.ask("hide-names", hidden=True)
    assert teacher.sync().view["handIns"] is None


def test_a_lesson_that_is_opened_before_any_class_is_kept(open_room):
    room = open_room(None)
    open_lesson(Screen(room.teacher_url), three_tasks().board.study)
    room.close()
    assert Screen(open_room(None).teacher_url).sync().view["menu"]["lessons"] == [
        [1, "The lst dash"]
    ]


def test_a_faulty_lesson_does_not_take_the_place_of_a_good_one(teacher):
    author = three_tasks()
    open_lesson(teacher, author.board.study)
    author.send("name-lesson", text="Worse")
    author.make(kind="play", text="Go.", goal="lead")
    said = open_lesson(teacher, author.board.study)["refusal"]["text"]
    assert said == "Task 4 is not ready. This task is solved before it starts."
    assert teacher.view["menu"]["lessons"] == [[1, "The lst dash"]]
