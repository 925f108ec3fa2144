"""A class: the teacher in JupyterLab, and students on phones that are not in a secure context."""

import csv
import socket

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.board_view import BoardView
from tests.browser.lab import KERNEL, MADE_UP, NOTEBOOK
from tests.waiting import eventually

NAMES = ["Otter", "Wren", "<b>Heron</b>", "=1+1", "Newt"]
LESSON = """
dash = wu.Position.custom(to_go={"blue": 5, "red": 6})
won = lambda p: p.winner == "blue"
lesson = wu.Lesson("Dashes", [
    wu.Task("Red will bid 7. Win.", dash, rivals=[{"red": 7}], goal=won),
    wu.Task("Blue bids 6, and Red 4.", dash, ask="Who is first?", answer=lambda p: p.mover,
            solution=[wu.Bids(blue=6, red=4)]),
])
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def opening(path, port):
    return (
        f"import wormup_widget as wu\n"
        f"room = wu.Room({path and str(path)!r}, '127.0.0.1', {port}, 'http://{MADE_UP}:{port}')"
    )


class Student(BoardView):
    def __init__(self, open_tab, url, name):
        page = open_tab(width=390, height=750, has_touch=True, is_mobile=True)
        super().__init__(page, page.locator(".wormup"))
        page.goto(url)
        assert not page.evaluate("isSecureContext")
        page.get_by_role("textbox").fill(name)
        self.tap("Join")
        expect(page.get_by_role("heading").or_(page.locator(".wu-strip"))).to_contain_text(name)

    @property
    def colour(self):
        return self.root.locator(".wu-seat:has(.wu-you)").get_attribute("data-colour")


def teachers_view(page):
    return BoardView(page, page.locator(".wu-room"))


def test_five_phones_play_answer_and_learn(lab, still_page, open_tab, tmp_path):
    notebook = lab.open(still_page, opening(tmp_path / "monday.wormup-room", free_port()), LESSON)
    teacher = teachers_view(still_page)
    expect(teacher.root.get_by_role("img", name="The QR code to join by")).to_be_visible()
    url = notebook.python("room.url")
    students = [Student(open_tab, url, name) for name in NAMES]
    expect(teacher.root.get_by_role("listitem")).to_have_text(NAMES)

    colours = "blue", "red", "yellow", "green", "purple"
    notebook.python(run=f"room.play(start=wu.Position.custom(to_go=dict.fromkeys({colours}, 6)))")
    blue, red, yellow, green, purple = map({s.colour: s for s in students}.get, colours)
    blue.tap("Bid 7")
    red.tap("Bid 4")
    expect(teacher.root.locator("[data-waited=true]")).to_have_count(3)
    blue.page.reload()
    expect(blue.seat("blue").locator(".wu-die")).to_contain_text("7")
    expect(yellow.seat("blue").locator(".wu-die")).not_to_contain_text("7")
    red.page.context.set_offline(True)
    expect(red.page.get_by_role("alert")).to_contain_text("cannot be reached")
    for student, face in ((yellow, 5), (green, 5), (purple, 5)):
        student.tap(f"Bid {face}")
    expect(blue.prompt).to_contain_text("Waiting for")
    red.page.context.set_offline(False)
    red.tap("Move for me")
    blue.tap("Move for me")
    expect(teacher.root.locator(".wu-tile")).to_contain_text("won")
    expect(purple.prompt).to_contain_text("won")
    assert notebook.python("room.tables[0].winner") == "blue"
    assert notebook.python("[row['bid'] for row in room.bids]") == [7, 4, 5, 5, 5]

    notebook.python(run="room.ask(dash, 'blue')")
    for student, face in zip(students, (5, 5, 6, "X", 4), strict=True):
        student.tap(f"Bid {face}")
    expect(teacher.root).to_contain_text("5 of 5 have answered.")
    expect(teacher.root.locator(".wu-plot")).to_have_count(0)
    teacher.button("Show the answers").click()
    expect(teacher.root.locator(".wu-plot canvas").first).to_be_attached()

    notebook.python(run="room.teach(lesson)")
    for student in students:
        expect(student.root).to_contain_text("Red will bid 7.")
    students[0].tap("Bid 7")
    students[0].tap("Try again")
    for student in students:
        student.tap("Bid 5")
        student.tap("Move for me")
        student.tap("Next")
        student.tap("Red")
    expect(teacher.root.locator("[data-done=solved]")).to_have_count(10)
    teacher.button("Otter, task 1: Solved").click()
    expect(teacher.root.locator(".wu-tile")).to_contain_text("7")

    code, secret = url.split("/")[-1], notebook.python("room.teacher_url").split("#")[1]
    state = "json.dumps(ipywidgets.Widget.get_manager_state(), default=str)"
    saved = notebook.python(state, run="import ipywidgets, json")
    saved += still_page.evaluate(f"JSON.stringify({NOTEBOOK}.model.toJSON())")
    assert "_is_room" in saved
    assert [word for word in ("Otter", "Heron", code, secret) if word in saved] == []
    notebook.python(run="room.close()")  # the kernel stays for the next test


@pytest.mark.parametrize("ending", ["interrupt", "restart", "restart with no path"])
def test_phones_outlast_a_busy_cell_and_its_end(lab, still_page, open_tab, tmp_path, ending):
    ending, _, no_path = ending.partition(" ")
    path = None if no_path else tmp_path / "monday.wormup-room"
    notebook = lab.open(still_page, opening(path, free_port()), "room.play(seats=2)")
    url = notebook.python("room.url")
    blue, red = (Student(open_tab, url, name) for name in NAMES[:2])
    notebook.start("while True: pass")
    eventually(lambda: still_page.evaluate(f"{KERNEL}.status"), "busy")
    blue.tap("Bid 4")
    red.tap("Bid 4")
    expect(blue.root).to_contain_text("After round 1")

    still_page.evaluate(f"{KERNEL}.{ending}()")
    if ending == "restart":
        expect(blue.page.get_by_role("alert")).to_contain_text("cannot be reached")
    notebook.wait_until_code_runs()
    notebook.command("notebook:run-all-cells")
    if no_path:
        expect(blue.page.get_by_role("status")).to_contain_text("Wait for your teacher")
        expect(teachers_view(still_page).root).to_contain_text("Nobody has joined yet.")
        teachers_view(still_page).button("Carry on").click()
    for phone in (blue, red):
        expect(phone.page.get_by_role("alert")).to_have_count(0)
    blue.tap("Bid 5")
    red.tap("Bid 5")
    expect(teachers_view(still_page).root.locator(".wu-tile")).to_contain_text("Round 3")
    assert notebook.python("[room.url, room.students, len(room.games)]") == [url, NAMES[:2], 1]
    notebook.python(run="room.close()")


def test_a_rehearsal_and_two_classes_with_a_killed_kernel_between(
    lab, still_page, open_tab, tmp_path
):
    activities = [
        "room.play(seats=4)",
        "room.ask(wu.Position.custom(to_go={'blue': 5, 'red': 6}), 'blue')",
        "room.present(wu.Board(2))",
    ]
    notebook = lab.open(still_page, opening(tmp_path / "monday.wormup-room", free_port()))
    teacher = teachers_view(still_page)

    def hold_class(name, faces):
        """One phone is asleep as each activity starts. Returns every tap."""
        teacher.root.get_by_role("button", name="Classes").click()
        teacher.root.get_by_role("textbox", name="The new class's name").fill(name)
        teacher.button("New class").click()
        expect(teacher.root).to_contain_text("Nobody has joined yet.")
        phones = {who: Student(open_tab, notebook.python("room.url"), who) for who in faces}
        for sleeper, activity in zip(phones.values(), activities, strict=True):
            sleeper.page.context.set_offline(True)
            eventually(lambda: notebook.python("len(room._server.app.shared.connected)"), 2)
            notebook.python(run=activity)
            sleeper.page.context.set_offline(False)
            eventually(lambda: notebook.python("len(room._server.app.shared.connected)"), 3)
            title = {"play": "Table 1", "ask": "A question", "present": "Team"}
            for who, phone in phones.items():
                expect(phone.page.locator(".wu-strip")).to_contain_text(
                    title[activity[5:].split("(")[0]]
                )
                phone.tap(f"Bid {faces[who]}")
            if "ask" in activity:
                teacher.button("Show the answers").click()
            elif "play" in activity:
                eventually(
                    lambda: notebook.python(f"sum(r['class'] == {name!r} for r in room.bids)"), 4
                )
        teacher.button("Reveal the bids").click()
        expect(teacher.root).to_contain_text("Here are the bids.")
        kinds = "tables", "ask", "together"
        return sorted((name, kind, who, face) for kind in kinds for who, face in faces.items())

    def downloaded(name):
        teacher.root.get_by_role("combobox", name="Class").select_option(label=name)
        with still_page.expect_download() as download:
            teacher.button("Download bids").click()
        assert download.value.suggested_filename == f"{name}-bids.csv"
        with download.value.path().open(encoding="utf-8-sig") as file:
            rows = [row for row in csv.DictReader(file) if row["by"] != "bot"]
        return sorted((row["class"], row["activity"], row["student"], row["bid"]) for row in rows)

    teacher.button("Try it with pretend students").click()
    expect(teacher.root).to_contain_text("This is a rehearsal")
    notebook.python(run="\n".join([*activities[::-1], activities[1]]))
    expect(teacher.root).to_contain_text("8 of 8 have answered.")
    teacher.button("Show the answers").click()
    teacher.button("End the rehearsal").click()

    # Equal bids cancel, so no table goes on to another round by itself.
    first = hold_class("7a", dict.fromkeys(["Otter", "Wren", "Newt"], "5"))
    psutil.Process(notebook.python("__import__('os').getpid()")).kill()
    still_page.get_by_role("dialog").get_by_role("button").click()  # which says that it has died
    notebook.wait_until_code_runs()
    notebook.command("notebook:run-all-cells")
    second = hold_class("7b", dict.fromkeys(["Otter", "Vole", "Moth"], "6"))

    teacher.button("Results").click()
    assert (downloaded("7a"), downloaded("7b")) == (first, second)
    assert notebook.python("room.classes") == ["7a", "7b"]
    notebook.python(run="room.close()")
