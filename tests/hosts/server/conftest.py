import time
from datetime import timedelta

import pytest

import wormup_widget as wu
from tests.hosts.server.phones import Screen
from tests.waiting import until
from wormup_widget.app.room.activities import table
from wormup_widget.hosts.server import hub, server, web


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    """Nobody is watching, and these students tap faster than any child."""
    for module, name, value in [
        (table, "AFTER_REVEAL", 0),
        (table, "AFTER_MOVE", 0),
        (hub, "TICK", 0.01),
        (hub, "TEACHER_EVERY", 0.01),
        (web, "RATE", 100_000),
        (web, "WRONG_GUESS_WAIT", 0.05),
    ]:
        monkeypatch.setattr(module, name, value)


@pytest.fixture(autouse=True)
def let_pass(monkeypatch):
    """Puts the clocks forward, and returns once any room given has done all that fell due."""
    skipped = []
    monkeypatch.setattr(server.Server, "clock", lambda _: time.monotonic() + sum(skipped))
    now = server.Server.now
    monkeypatch.setattr(server.Server, "now", lambda it: now(it) + timedelta(seconds=sum(skipped)))

    def passing(room, seconds):
        def has_nothing_to_do():
            room._server.app.tick()
            return len(room._server.hub._tasks) == 2  # which tick, and beat, for ever

        skipped.append(seconds)
        until(lambda: not room or room._thread.call(has_nothing_to_do))

    return passing


@pytest.fixture
def path(tmp_path):
    return tmp_path / "monday.wormup-room"


@pytest.fixture
def open_room(path):
    """No room of a test may have met a fault of our own."""
    rooms = []

    def opened(path=path, **options):
        rooms.append(wu.Room(path, **{"port": 0, **options}))
        return rooms[-1]

    yield opened
    for room in rooms:
        room.close()
        assert not [news for news in room._server.app.shared.news if "went wrong" in news]


@pytest.fixture
def room(open_room):
    return open_room()


@pytest.fixture
def teacher(room):
    return Screen(room.teacher_url)
