"""When an autosaver saves."""

import time

from tests.waiting import eventually
from wormup_widget.storage import autosave
from wormup_widget.storage.autosave import Autosaver


class CountingAutosaver(Autosaver):
    def __init__(self, failures=0, **options):
        super().__init__(**options)
        self.saves, self.failures = 0, failures

    def save(self):
        self.saves += 1
        return self.saves > self.failures


def test_a_burst_of_changes_does_not_put_off_its_one_save():
    saver = CountingAutosaver()
    saver.save_soon(60)
    due_at = saver.due_at
    saver.save_soon(60)
    assert (saver.saves, saver.due_at) == (0, due_at)
    saver.flush()
    assert (saver.saves, saver.due_at) == (1, None)


def test_a_save_is_tried_until_it_works(monkeypatch):
    monkeypatch.setattr(autosave, "RETRY", 0)
    saver = CountingAutosaver(failures=2)
    saver.save_soon(0)
    eventually(lambda: (saver.saves, saver.due_at), (3, None))


def test_with_no_timer_a_save_is_due_and_no_thread_starts(monkeypatch):
    monkeypatch.setattr("threading.Thread.start", None)
    monkeypatch.setattr(autosave, "_all", type(autosave._all)())  # another test may have left one
    saver = CountingAutosaver(has_timer=False)
    saver.save_soon(0)
    assert (saver.saves, saver.due_at <= time.monotonic()) == (0, True)
    autosave.flush_all()
    assert (saver.saves, saver.due_at) == (1, None)
