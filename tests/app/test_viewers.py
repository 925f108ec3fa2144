"""Several viewers at one app: what each may do, and what each may know."""

import gettext
from itertools import permutations
from typing import get_args

import msgspec
import pytest

import wormup_widget as wu
from wormup_widget.app.board.app import BoardApp
from wormup_widget.app.board.model import BoardModel
from wormup_widget.app.lesson.app import LessonApp
from wormup_widget.app.protocol import intents
from wormup_widget.app.protocol.replies import Reply
from wormup_widget.app.services import Services
from wormup_widget.app.viewers import OWNER, Viewer
from wormup_widget.text import translator
from wormup_widget.views.charts.plot_feed import bokeh_feed

BLUE, RED, YELLOW = PLAYERS = [
    Viewer(colour, "player", frozenset([colour])) for colour in ("blue", "red", "yellow")
]
WATCHER = Viewer("a visitor", "watcher")


def table(start=None, services=None, **options):
    study = start if isinstance(start, wu.Study) else wu.Study(wu.Position.start(3), seed=1)
    return BoardApp(BoardModel(study.root, services, **options)), study


def send(app, viewer, kind, *fields, **more):
    stamps = app.view(viewer).state.stamps
    return app.handle(viewer, kind(*fields, at=getattr(stamps, kind.aimed_at or "moment"), **more))


def seen(app, viewer):
    return msgspec.json.encode(app.view(viewer))


@pytest.mark.parametrize("order", [*permutations(range(3))], ids=str)
def test_bids_arrive_in_any_order_and_none_makes_another_stale(order):
    app, study = table()
    at = app.view(BLUE).state.stamps.round
    for k in order:
        assert app.handle(PLAYERS[k], intents.Bid(PLAYERS[k].id, 4 + k, at=at)) == Reply()
    assert study.root.next.action == wu.Bids(blue=4, red=5, yellow=6)
    assert app.handle(BLUE, intents.Bid("blue", 7, at=at)).stale


def test_a_second_bid_is_dropped_whatever_its_face_until_the_first_is_taken_back():
    app, _ = table()
    for viewer, face in ((BLUE, 4), (RED, 5)):
        send(app, viewer, intents.Bid, viewer.id, face)
    assert [send(app, OWNER, intents.Bid, "blue", face).stale for face in (4, 7)] == [True, True]
    send(app, BLUE, intents.Undo)
    assert [seat.die for seat in app.view(OWNER).state.seats] == ["blank", "sealed", "blank"]


@pytest.mark.parametrize("mode", ["play", "present"])
def test_a_sealed_bid_is_in_its_bidders_view_and_in_nobody_elses(mode):
    def views(face):
        app, _ = table(mode=mode, bots={"yellow": wu.Bot(lambda p, me, rng: face)})
        send(app, BLUE, intents.Bid, "blue", face)
        if mode == "present":
            send(app, RED, intents.Bid, "red", 5)
        assert app.view(BLUE).state.seats[0].face == face
        return [seen(app, viewer) for viewer in (OWNER, RED, WATCHER)]

    assert views(4) == views("X")


def test_only_the_owner_sees_what_is_to_come_the_branches_and_the_drafts():
    def views(future):
        study = wu.Study(wu.Position.start(3), seed=1)
        study.root.play(wu.Round(blue=future, red=5, yellow=6)).annotate(f"Blue bids {future}")
        app, _ = table(study, Services(plotter=bokeh_feed(["bids"])))
        send(app, OWNER, intents.SetMode, "setup")
        send(app, OWNER, intents.SlideWorm, "blue", (future, 0))
        whole = (app.view(viewer) for viewer in (RED, WATCHER, OWNER))
        return [msgspec.structs.replace(view, plots=[]) for view in whole]  # figures have ids

    (*others, owner), (*others_again, owner_again) = views(4), views(7)
    assert others == others_again
    assert owner != owner_again
    assert [view.state.editor for view in others] == [None, None]


def test_a_player_acts_only_for_their_own_seat_and_in_their_own_turn():
    app, study = table()
    assert send(app, RED, intents.Bid, "blue", 4).refusal.text == "You cannot bid for Blue."
    for viewer, face in zip(PLAYERS, (4, 5, 6), strict=True):
        send(app, viewer, intents.Bid, viewer.id, face)
    assert send(app, RED, intents.LayRoute).refusal.text == "It is not your turn."
    assert app.view(RED).state.prompt.text == "Waiting for Blue."
    assert send(app, BLUE, intents.LayRoute) == Reply()
    assert study.main_line()[-1].position.mover == "red"


def test_the_role_that_an_intent_declares_is_enforced():
    app, study = table()
    assert "runs this board" in send(app, BLUE, intents.WriteNote, 1, "Hello").refusal.text
    assert "watching" in send(app, WATCHER, intents.Bid, "blue", 4).refusal.text
    assert send(app, WATCHER, intents.AskCard, "clash").card.title == "Equal bids"
    assert (study.revision, app.view(OWNER).state.seats[0].die) == (0, "blank")
    watchers = {each for each in get_args(intents.AnyIntent) if each.role == "watcher"}
    assert watchers <= {*get_args(intents.Query)}


@pytest.mark.parametrize(
    ("intent", "field"),
    [
        ({"type": "step", "heading": "up"}, "heading"),
        ({"type": "bid", "face": 4}, "player"),
        ({"type": "crawl", "path": [[0, None]]}, "path[0][1]"),
        ({"type": "move", "speed": 2}, "speed"),
        ({"type": "dance"}, "type"),
        (intents.LaySegment(None), "heading"),
    ],
    ids=str,
)
def test_a_malformed_intent_is_refused_with_the_name_of_the_field(intent, field):
    assert field in table()[0].handle(OWNER, intent).refusal.text


def test_subscribers_hear_of_intents_and_of_cells_until_they_stop():
    (app, study), heard = table(), []
    stop = app.subscribe(lambda: heard.append(app.view(WATCHER).note.html))
    send(app, OWNER, intents.WriteNote, study.root.id, "One")
    study.root.annotate("Two")
    stop()
    study.root.annotate("Three")
    assert (heard, study.listeners) == (["<p>One</p>\n", "<p>Two</p>\n"], [])


def test_controls_that_need_a_service_are_left_out_where_the_host_has_none():
    app, study = table()
    study.root.annotate("Worth saving")
    view = app.view(OWNER)
    assert (view.settings.can_advise, view.settings.formats) == (False, ())
    assert (view.advice, view.plots, view.state.editor.saving.status) == (None, [], "none")
    assert send(app, OWNER, intents.Save).refusal


def test_each_learner_has_a_try_and_a_progress_of_their_own():
    app = LessonApp(lesson := wu.tutorial())
    ann, bo = (Viewer(name.lower(), "player", name=name) for name in ("Ann", "Bo"))
    send(app, ann, intents.Crawl, [(32, 0)])
    send(app, bo, intents.OpenTask, 3)
    assert app.view(ann).state.prompt.tone == "right"
    assert [app.view(each).state.lesson.number for each in (ann, bo, OWNER)] == [0, 3, 0]
    progress = {each.learner: each for each in (app._learner(who).progress for who in (ann, bo))}
    assert [progress[name].scores[0].solved for name in ("Ann", "Bo")] == [True, False]
    assert not lesson.results[0]["solved"]


def test_two_viewers_read_one_moment_in_their_own_languages(monkeypatch):
    class Backwards(gettext.NullTranslations):
        def gettext(self, message):
            return " ".join(reversed(message.split()))

    english = translator.catalogue
    monkeypatch.setattr(
        translator, "catalogue", lambda to: Backwards() if to == "xx" else english(to)
    )
    app, _ = table(names={"blue": "The {Frogs}"})
    other = RED._replace(language="xx")
    assert (
        send(app, other, intents.Bid, "blue", 4).refusal.text == "The {Frogs}. for bid cannot You"
    )
    assert app.view(other).state.prompt.text == "bid. secret your choose Red,"
    assert app.view(RED).state.prompt.text == "Red, choose your secret bid."
    assert app.view(other).rulebook["clash"].title == "bids Equal"
