"""Who gets in, and what they can reach."""

import csv
import io
import socket
import time
import urllib.error
import urllib.request
from base64 import b64decode
from types import SimpleNamespace
from urllib.parse import urlsplit

import psutil
import pytest
import segno
import websocket

import wormup_widget as wu
from tests.browser.servers import fetch
from tests.hosts.server.phones import Screen, join, join_class, open_socket
from wormup_widget.app.protocol import room_intents
from wormup_widget.app.room import address
from wormup_widget.app.room.people import roster
from wormup_widget.hosts.server import addresses, joining_pace, web
from wormup_widget.lessons.gradebook.spreadsheet import to_csv


def base(room):
    return room.url.rpartition("/")[0]


def test_the_qr_code_is_the_rooms_address(room, teacher):
    qr, dark = teacher.view["door"]["qr"], set()
    for stroke in qr["path"].split("M")[1:]:
        x, y, length = map(int, stroke.replace(".5h", " ").split())
        dark |= {(x + k - 4, y - 4) for k in range(length)}
    matrix = segno.make_qr(room.url, error="m").matrix
    assert dark == {(x, y) for y, row in enumerate(matrix) for x, on in enumerate(row) if on}
    assert qr["size"] == len(matrix) + 8


@pytest.mark.parametrize("typed", ["Zoë", " zoe\u0308 ", "ＺＯË", "Z\u200boë", "\u202eZOË\n"])
def test_a_taken_name_never_takes_its_seat(room, typed):
    first, second = join(room, "Zoë"), Screen(room.url)
    second.ask("join", code=second.code.lower(), name=typed)
    assert (second.view["entry"]["taken"], second.view["desk"]) == ("Zoë", None)
    assert (room.students, first.sync().view["desk"]["name"]) == (["Zoë"], "Zoë")


def test_names_are_tidied_or_refused(room):
    phone = Screen(room.url)
    assert phone.refusal("join", code=phone.code, name=" \u200b\t") == "Type your name first."
    assert "at most 24" in phone.refusal("join", code=phone.code, name="x" * 25)
    for _ in range(2):  # a double tap
        assert phone.ask("join", code=phone.code, name="  <b>Wren\r\n2</b> \ud83d") == {}
    assert room.students == ["<b>Wren 2</b> \ufffd"]


def test_the_teacher_gives_a_seat_to_a_new_device(room, teacher):
    old, new, rival = join(room, "Otter"), Screen(room.url), Screen(room.url)
    room.play(seats=2)
    for phone in (new, rival):
        phone.ask("join", code=phone.code, name="otter")
        phone.ask("claim", asking=True)
    checks = [phone.view["entry"]["check"] for phone in (new, rival)]
    claims = teacher.sync().view["claims"]
    assert [(claim["check"], claim["sure"]) for claim in claims] == [(k, False) for k in checks]
    teacher.ask("settle-claims", checks=checks[1:], accept=False)
    teacher.ask("settle-claims", checks=checks[:1], accept=True)
    assert new.at("bid").view["desk"]["name"] == "Otter"
    assert "did not give" in rival.sync().view["entry"]["words"]
    assert "another device" in old.sync().view["entry"]["words"]
    assert (old.view["screen"], room.students) == ("", ["Otter"])


def test_locking_changing_the_code_renaming_and_removing(room, teacher):
    (otter, wren), late, old_url = join_class(room, 2), Screen(room.url), room.url
    teacher.ask("lock", locked=True)
    assert "locked" in late.refusal("join", code=late.code, name="Newt")
    teacher.ask("lock", locked=False)
    teacher.ask("new-code")
    assert "code has changed" in late.refusal("join", code=late.code, name="Newt")
    assert Screen(old_url).refused["kind"] == "wrong"
    assert otter.connect(old_url).view["desk"]["name"] == "Otter"

    assert "already" in teacher.refusal("rename-student", student=1, name="WREN")
    teacher.ask("rename-student", student=1, name="Stoat")
    teacher.ask("remove-student", student=2)
    assert (room.students, otter.sync().view["desk"]["name"]) == (["Stoat"], "Stoat")
    assert "taken you out" in wren.sync().view["entry"]["words"]
    assert wren.connect(old_url).refused["kind"] == "wrong"
    assert join(room, "Wren").view["desk"]["name"] == "Wren"


def test_a_wrong_guess_waits_and_is_the_sockets_only_one(room, monkeypatch):
    monkeypatch.setattr(web, "WRONG_GUESS_WAIT", 0.5)
    guesser, began = open_socket(room.url), time.monotonic()
    for code in ("BBBBBB", room.url[-6:]):
        guesser.send(f'{{"code": "{code}", "token": "{"a" * 32}"}}')
    assert join(room, "Otter")
    assert '"kind":"wrong"' in guesser.recv()
    assert time.monotonic() - began >= 0.5
    assert guesser.recv() == ""


def test_idle_sockets_are_capped_and_shut_nobody_out(room, monkeypatch):
    monkeypatch.setattr(web, "MOST_UNJOINED", 5)
    otter, where = join(room, "Otter"), ("127.0.0.1", urlsplit(room.url).port)
    idle = [socket.create_connection(where, 5) for _ in range(12)]
    nameless = [Screen(room.url) for _ in range(8)]
    assert join(room, "Wren")
    assert [each.recv(1) for each in idle[:7]] == [b""] * 7
    assert otter.sync().view["desk"]["name"] == "Otter"
    with pytest.raises((websocket.WebSocketException, ConnectionError)):
        nameless[0].sync()


def test_a_full_room_says_so(room, monkeypatch):
    monkeypatch.setattr(roster, "MOST_STUDENTS", 2)
    join_class(room, 2)
    late = Screen(room.url)
    assert late.refusal("join", code=late.code, name="Newt") == "This room is full. It holds 2."


def test_too_much_is_refused_and_the_others_play_on(room, monkeypatch):
    monkeypatch.setattr(web, "RATE", 1)
    big, fast, calm = join_class(room, 3)
    room.play(seats=3)
    big.socket.send("x" * (web.LONGEST_MESSAGE + 1))
    while (frame := big.socket.recv_data())[0] != websocket.ABNF.OPCODE_CLOSE:
        pass
    assert b"too big" in frame[1]
    last = [fast.send({"type": "claim", "asking": True}) for _ in range(web.BURST + 5)][-1]
    assert "too many at once" in fast.reply_to(last)["refusal"]["text"]
    assert calm.bid(4) == {}


@pytest.mark.parametrize("text", ["", "[1]", "{", "[" * 5000, b"\xff"])
def test_a_message_that_cannot_be_read_is_answered(room, text):
    phone = join(room, "Otter")
    phone.socket.send(text, 2 if isinstance(text, bytes) else 1)
    assert phone.until(lambda: phone.refused).refused["kind"] == "unreadable"


def test_a_student_has_none_of_the_teachers_controls(room, teacher):
    (otter, wren), fields = join_class(room, 2), {"locked": True, "student": 2, "name": "Oops"}
    room.play(seats=2)
    fields |= {"address": "127.0.0.1", "checks": [], "accept": True, "count": 1, "seats": 2}
    fields |= {"bot": "greedy", "seconds": None, "teams": 2, "question": "dash", "activity": 1}
    fields |= {"paused": True, "table": 1, "player": "red", "turn": "", "task": 0}
    fields |= {"what": "bids", "text": "", "open": True, "file": "", "number": 1, "hidden": True}
    fields |= {"tasks": 1, "team": "red", "lesson": 1, "intent": {"type": "grades"}}
    fields |= {"size": 1, "offset": 0, "data": "YQ=="}
    hers = [kind for kind in room_intents.RoomIntent.__args__ if kind.role == "owner"]
    assert len(hers) == len(room_intents.RoomIntent.__args__) - 4
    for kind in hers:
        own = {name: fields[name] for name in kind.__struct_fields__ if name in fields}
        assert "Only the person" in otter.refusal(kind.__struct_config__.tag, **own)
    for intent in ({"type": "share", "what": "py"}, {"type": "save"}, {"type": "again"}):
        assert "Only the person" in otter.act(**intent)["refusal"]["text"]
    theirs = wren.sync().prompt["colour"]
    assert "cannot bid for" in otter.act("bid", player=theirs, face=4)["refusal"]["text"]
    assert teacher.sync().view["students"][1]["name"] == "Wren"


def test_loopback_proves_nothing(room):
    for secret in ("wrong", room.url[-6:], room.teacher_url[-20:]):
        assert Screen(f"{base(room)}/teacher#{secret}").refused["kind"] == "wrong"
    assert Screen(f"{base(room)}/{room.url[-6:]}", token="owner").refused["kind"] == "wrong"
    assert len(urlsplit(room.teacher_url).fragment) >= 43


def test_the_teachers_view_never_holds_her_secret(room, teacher):
    assert urlsplit(room.teacher_url).fragment not in "".join(teacher.sync().frames)
    assert teacher.ask("link")["link"] == room.teacher_url


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "http://other.test"},
        {"origin": "null"},
        {"origin": "http://127.0.0.1:1"},
        {"host": "other.test", "origin": "http://other.test"},
    ],
)
def test_another_sites_page_is_refused(room, headers):
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        open_socket(room.url, **headers)


def test_only_fixed_files_are_served(room, path):
    assert fetch(room.url) == fetch(f"{base(room)}/WRONG") == fetch(f"{base(room)}/teacher")
    for name in (path.name, "../room.py", "%2e%2e/room.py", "loader.js", "static/board.js"):
        with pytest.raises(urllib.error.HTTPError, match="404"):
            fetch(f"{base(room)}/{name}")
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with pytest.raises(urllib.error.HTTPError, match="403"):
        direct.open(urllib.request.Request(room.url, headers={"Host": "other.test"}))


def test_a_public_url_is_shown_and_let_in(open_room):
    room = open_room(public_url="https://School.test/worms/")
    assert room.url[:-6] == "https://School.test/worms/"
    local = f"http://127.0.0.1:{room._server.app.shared.record.port}"
    assert open_socket(local, origin="https://school.test").connected
    assert open_socket(local, origin="https://school.test", host="school.test").connected


def test_no_name_is_a_formula_and_no_address_is_kept(room, teacher, path):
    names = ["=1+1", "+1", "-2", "@A1", 'a,"b"', "Zoë"]
    phones = [join(room, name) for name in names]
    room.ask(wu.Position.start(2), "red")
    for phone in phones:
        phone.bid("X")
    data = b64decode(teacher.ask("export", what="bids")["download"]["data"])
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    assert [row["student"] for row in rows] == ["'=1+1", "'+1", "'-2", "'@A1", 'a,"b"', "Zoë"]
    assert [list(row) for row in rows] == [list(row) for row in room.bids]
    assert [row["student"] for row in room.bids] == names
    room.close()
    assert path.read_bytes().count(b'"address":"127.0.0.1"') * 2 == path.read_bytes().count(b"127.")
    assert path.stat().st_mode & 0o077 == 0 or psutil.WINDOWS


def test_it_listens_on_the_one_address_that_it_shows(room):
    port = urlsplit(room.url).port
    ours = [c.laddr for c in psutil.Process().net_connections() if c.status == "LISTEN"]
    assert [tuple(each) for each in ours if each.port == port] == [("127.0.0.1", port)]


def test_with_no_default_route_the_classrooms_network_is_preferred(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "utun3": "10.8.0.2", "eth1": "169.254.1.1"}
    found |= {"eth0": "10.0.0.5", "wlan0": "192.168.1.7", "wlan1": "192.168.9.9"}
    inet = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in found.items()}
    up = {name: SimpleNamespace(isup=name != "wlan1") for name in found}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: inet)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: up)
    monkeypatch.setattr(addresses, "default_routes", list)
    order = [name for _, name in addresses.interfaces()]
    assert order == ["wlan0", "eth0", "docker0", "utun3", "eth1", "lo"]
    remembered = "", "10.0.0.5", "10.9.9.9", "127.0.0.1"
    chosen = list(map(addresses.default_host, remembered))
    assert chosen == ["192.168.1.7", "10.0.0.5", "192.168.1.7", "192.168.1.7"]


def test_it_says_who_can_reach_it_and_what_to_try(room, teacher, monkeypatch):
    assert "no phone" in teacher.view["door"]["reach"]
    assert teacher.view["door"]["help"] == ""
    monkeypatch.setattr(address, "HELP_AFTER", 0)
    room._server.app.shared.record.address = "192.168.1.7"  # only the words go by this
    teacher.until(lambda: "hotspot" in teacher.view["door"]["help"])
    assert "Anyone on this network" in teacher.sync().view["door"]["reach"]
    assert "nothing is encrypted" in teacher.view["door"]["reach"]


@pytest.mark.parametrize("typed", ["\u3164", "\u2800\u2800", "\ufe0f", "\u0301", "\uffa0 \u115f"])
def test_a_name_that_cannot_be_seen_is_refused_and_hides_in_no_other(room, typed):
    join(room, "Otter")
    phone = Screen(room.url)
    assert phone.refusal("join", code=phone.code, name=typed) == "Type your name first."
    if typed != "\u0301":
        phone.ask("join", code=phone.code, name=f"Otter{typed}")
        assert phone.view["entry"]["taken"] == "Otter"


@pytest.mark.parametrize("separator", ",;\t")
def test_no_cell_is_a_formula_whatever_a_spreadsheet_splits_on(separator):
    names = ["x;=1+1;", 'x;"=1+1";', "x; +1", "x\t@A1", "x\n-1", "a-b=c"]
    text = to_csv(["game", "student"], [{"game": 1, "student": name} for name in names]).decode()
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
    assert [cell for cell in cells if cell.lstrip(' "').startswith(tuple("=+-@"))] == []
    assert "a-b=c" in text


def test_a_flood_of_joins_is_slowed_and_a_whole_class_is_not():
    pace = joining_pace.JoiningPace()
    waits = [pace.wait_for("192.0.2.1", 0) for _ in range(600)]
    assert (max(waits[:120]), waits[-1]) == (0, 480)
    assert (pace.wait_for("192.0.2.2", 0), pace.wait_for("192.0.2.1", 600)) == (0, 0)


def test_a_join_that_has_to_wait_gets_in_and_a_connection_has_one_seat(room, monkeypatch):
    monkeypatch.setattr(joining_pace, "AT_ONCE", 0)
    monkeypatch.setattr(joining_pace, "SECONDS_EACH", 0.2)
    began, phone = time.monotonic(), join(room, "Otter")
    assert time.monotonic() - began >= 0.2
    phone.ask("join", code=phone.code, name="Wren")
    assert room.students == ["Otter"]


def test_a_flood_is_cleared_in_one_step(room, teacher):
    otter, url = join(room, "Otter"), room.url
    room.teach(wu.tutorial(short=True))
    flood = [join(room, f"Spam {k}") for k in range(5)]
    join(room, "Wren").at("move").act("move")
    join(room, "Spam 5")
    teacher.ask("clear-flood", student=2)
    assert room.students == ["Otter", "Wren"]
    assert {row["student"] for row in room.results} == {"Otter", "Wren"}
    assert "code has changed" in flood[0].refusal("join", code=url[-6:], name="Spam")
    assert otter.connect(url).view["desk"]["name"] == "Otter"


def test_a_new_link_shuts_out_whoever_has_the_old_one(room, teacher, open_room):
    old, thief = room.teacher_url, Screen(room.teacher_url)
    link = teacher.ask("new-link")["link"]
    assert thief.until(lambda: thief.refused).refused["kind"] == "wrong"
    assert (Screen(old).refused["kind"], teacher.ask("lock", locked=True)) == ("wrong", {})
    room.close()
    assert open_room().teacher_url == link != old


@pytest.mark.skipif(psutil.WINDOWS, reason="Windows has no such modes")
def test_a_copy_that_all_can_read_is_made_private(open_room, path):
    open_room().close()
    path.chmod(0o644)
    open_room()
    assert path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("base_path", ["", "/worms"])
def test_the_address_works_with_a_slash_at_its_end(open_room, base_path):
    port = urlsplit(open_room().url).port
    room = open_room(public_url=f"http://127.0.0.1:{port}{base_path}")
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(f"{room.url}/") as page:
        assert page.url == room.url


def test_a_phone_is_told_that_the_class_is_over(room):
    otter = join(room, "Otter")
    room.close()
    assert otter.until(lambda: otter.refused).refused == {
        "kind": "closed",
        "text": "The class is over.",
    }
