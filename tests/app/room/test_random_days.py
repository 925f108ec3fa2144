"""A teacher and her students press things at random, with restarts. Nothing may disagree."""

import csv
import io
import json
from collections import Counter
from datetime import datetime, timedelta
from random import Random

from wormup_widget.app.jobs import Job
from wormup_widget.app.protocol.encoding import to_json
from wormup_widget.app.protocol.room_views import QrCode
from wormup_widget.app.room.app import RoomApp
from wormup_widget.app.room.results import rows
from wormup_widget.app.services import Services
from wormup_widget.app.viewers import OWNER, Viewer
from wormup_widget.hosts.server.keeping.room_store import RoomStore
from wormup_widget.hosts.server.pretend import Phone

SEEDS = range(4)
DEVICES = [f"{k:032}" for k in range(6)]


class School:
    """A room's host, whose jobs run at once. `taps` has each bid that the room has taken."""

    earlier = None

    def __init__(self, path, rng):
        self.path, self.rng, self.seconds, self.jobs = path, rng, 0, []
        self.taps, self.joins, self.drawn, self.kept = set(), 0, None, {}
        self.open()

    def open(self):
        self.store = RoomStore(self.path, "")
        self.app = RoomApp(self.store.records, self)
        self.app.address.move_to("127.0.0.1", 1, "http://127.0.0.1:1")
        self.app.classes.begin(always_ask=False)

    def clock(self):
        return self.seconds

    def now(self):
        return datetime(2030, 3, 4, 9).astimezone() + timedelta(seconds=self.seconds)

    def check_screens(self):
        for token in self.app.shared.connected - self.app.room.roster.by_token.keys():
            self.app.leave(Viewer(token, "watcher"))

    def start_job(self, job):
        self.jobs.append(job)

    def addresses(self):
        return []

    def qr_code(self, text):
        return QrCode(0, "")

    def draw(self, result, say):
        self.drawn = result

    def board_services(self):
        return Services()

    def settle(self):
        for _ in range(3):
            self.app.tick()
            while self.jobs:
                self.jobs.pop(0).run()
        self.store.save()

    def ask(self, viewer, type, **fields):
        reply = self.app.handle(viewer, {"type": type, **fields})
        if isinstance(reply, Job):
            reply = reply.then(reply.work())
        self.settle()
        return reply

    def screen(self, viewer):
        phone = Phone()
        phone.view = json.loads(to_json(self.app.view(viewer)))
        phone.board = phone.view["board"] or {}
        return phone

    def restart(self):
        self.app.close()
        self.store.close()
        self.open()

    def student_acts(self):
        viewer, code = Viewer(self.rng.choice(DEVICES), "watcher"), self.app.room.record.code
        if viewer.id not in self.app.shared.connected:
            if self.app.classes.admits(code, viewer.id):
                self.app.arrive(viewer)
            self.settle()
        elif self.rng.random() < 0.04:
            self.app.leave(viewer)
        elif not (phone := self.screen(viewer)).view["desk"]:
            self.joins += 1
            self.ask(viewer, "join", code=code, name=f"Student {self.joins}")
        elif phone.board and self.rng.random() < 0.1:
            self.ask(viewer, **phone.aimed({"type": "undo"}))
        elif intent := phone.choose(self.rng):
            reply, seed = self.ask(viewer, **intent), self.app.room.record.seed
            if intent["intent"]["type"] == "bid" and not (reply.stale or reply.refusal):
                self.taps.add((seed, phone.view["desk"]["name"], intent["intent"]["face"]))

    def teacher_acts(self):
        rng, teacher = self.rng, self.screen(OWNER)
        view, activity = teacher.view, teacher.view["activity"] or {}
        number = rng.choice(view["classes"]["rows"])["number"]
        student = rng.choice(view["students"] or [{"number": 1}])["number"]
        question = rng.choice(["dash", "lesson tutorial 2", "lesson tutorial 5"])
        choices = [
            (1, "start-class", {}),
            (1, "open-class", {"number": number}),
            (0.3, "delete-class", {"number": number}),
            (0.5, "rename-class", {"number": number, "name": f"7{rng.choice('abc')}"}),
            (
                9 * bool(view["classes"]["asking"]),
                "same-class",
                {"number": view["classes"]["asking"]},
            ),
            (0.7, "remove-student", {"student": student}),
            (1, "start-tables", {"seats": 2, "bot": "greedy", "seconds": None}),
            (2, "start-together", {"teams": 2}),
            (2, "start-asking", {"question": question, "player": "blue"}),
            (1, "start-tutorial", {}),
            (1, "return-to", {"activity": rng.randint(1, 4)}),
            (1, "start-afresh", {"activity": activity.get("number", 0)}),
            (
                9 if activity.get("paused") else 0.5,
                "pause-activity",
                {"paused": not activity.get("paused")},
            ),
            (1, "hide-names", {"hidden": not view["hidesNames"]}),
            (1, "pace", {"tasks": rng.choice([1, 3, None])}),
            (2, "move-to-team", {"student": student, "team": rng.choice(["blue", "red"])}),
            (1, "show-answers", {}),
            (4, "close-vote", {}),
        ]
        if activity.get("kind") == "together" and teacher.board:
            walks = [{"type": "walk", "way": way, "fine": False} for way in ("forward", "back")]
            for weight, intent in zip((60, 12, 4), [*walks, {"type": "undo"}], strict=True):
                aimed = teacher.aimed(intent)
                choices.append((weight, aimed.pop("type"), aimed))
        ((_, type, fields),) = rng.choices(choices, [each[0] for each in choices])
        self.ask(OWNER, type, **fields)

    def check(self):
        """Returns the kinds of row that the active class has."""
        classes, teacher = self.app.classes, self.screen(OWNER)
        assert not (news := [each for each in teacher.view["news"] if "is kept as" not in each]), (
            news
        )
        agenda = classes.copy_of(classes.active.number)()
        bids, results = rows.bid_rows(agenda), rows.result_rows(agenda)
        own = [row for row in bids if row["by"] == "student"]
        assert {(agenda.room.record.seed, r["student"], r["bid"]) for r in own} <= self.taps
        once = Counter((r["game"], r["table"], r["round"], r["player"], r["student"]) for r in bids)
        assert set(once.values()) <= {1}
        self.check_the_download_and_the_plot(own, bids)
        self.check_the_screens(teacher.view["activity"] or {}, bids, results)
        self.kept[agenda.room.record.seed] = bids, results
        return {row["activity"] for row in bids + results}

    def check_the_download_and_the_plot(self, own, bids):
        chosen = [self.app.classes.active.number]
        data = self.ask(OWNER, "export", what="bids", classes=chosen).download.data
        sheet = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
        assert sheet == [{k: "" if v is None else str(v) for k, v in r.items()} for r in bids]
        self.ask(OWNER, "plot-bids", classes=chosen)
        plotted = Counter({(row["round"], row["bid"]): row["count"] for row in self.drawn.rows})
        assert plotted == Counter((r["round"], r["bid"]) for r in own if r["activity"] != "ask")

    def check_the_screens(self, activity, bids, results):
        roster = self.app.room.roster
        bids = [row for row in bids if row["game"] == activity.get("number")]
        results = [row for row in results if row["game"] == activity.get("number")]
        if activity.get("kind") == "poll":
            assert activity["answered"] == len(bids) + sum(row["tries"] for row in results)
            if bids:
                counts = self.app.agenda.current.tally().args[0]
                assert counts == Counter(row["bid"] for row in bids)
            for row in [] if activity["paused"] else bids:
                if student := roster.named(row["student"]):
                    prompt = self.screen(Viewer(student.token, "watcher")).board["state"]["prompt"]
                    assert prompt["text"] == f"You bid {row['bid']}."
        for learner in activity.get("learners", ()):
            name = roster.everyone[learner["student"]].name
            solved = [row["task"] for row in results if row["student"] == name and row["solved"]]
            assert solved == [k for k, mark in enumerate(learner["marks"], 1) if mark == "solved"]

    def check_the_classes_that_are_away(self):
        classes = self.app.classes
        for number in set(classes.list.numbers) - {classes.active.number}:
            agenda = classes.copy_of(number)()
            now = rows.bid_rows(agenda), rows.result_rows(agenda)
            for ours, kept in zip(now, self.kept[agenda.room.record.seed], strict=True):
                assert [r | {"class": ""} for r in ours] == [r | {"class": ""} for r in kept]


def test_the_rows_the_plot_and_the_screens_agree(tmp_path, monkeypatch):
    seen = set()
    for seed in SEEDS:
        monkeypatch.setattr("secrets.randbits", Random(seed).getrandbits)  # each class's seed
        school, rng = School(tmp_path / f"{seed}.wormup-room", Random(seed)), Random(-seed)
        for _ in range(60):
            school.teacher_acts()
            school.check()
            school.seconds += rng.choices([2, 300, 86_400], [30, 1, 1])[0]
            if rng.random() < 0.1:
                before = school.kept[school.app.room.record.seed]
                school.restart()
                school.settle()
                school.check()
                assert (
                    school.app.shared.record.asking
                    or school.kept[school.app.room.record.seed] == before
                )
            for _ in range(10):
                school.student_acts()
            seen |= school.check()
        school.check_the_classes_that_are_away()
        school.store.close()
    assert seen == {"tables", "together", "ask", "lesson"}
