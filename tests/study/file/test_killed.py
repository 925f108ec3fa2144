import multiprocessing
import time
from random import Random

import wormup_widget as wu

# A fork server imports the package once, where the system has one.
METHOD = "forkserver" if "forkserver" in multiprocessing.get_all_start_methods() else "spawn"
NOTE = 400_000  # characters, so that a write takes long enough to be hit
SAVING = f"""
import itertools
import wormup_widget as wu
study = wu.Study.load(path)
for count in itertools.count(int(study.root.note[0]) + 1):
    study.root.annotate(str(count % 2) * {NOTE})
    study.save(path)
"""


def on_disk(folder):
    return set(folder.iterdir()), (folder / "s.json").stat().st_mtime_ns


def test_a_hundred_kills_in_the_middle_of_saving_each_leave_a_file_that_opens(tmp_path):
    path, rng, caught = tmp_path / "s.json", Random(1), 0
    wu.Study(wu.Position.start(2)).root.annotate("0" * NOTE).study.save(path)
    processes = multiprocessing.get_context(METHOD)
    if METHOD == "forkserver":
        processes.set_forkserver_preload(["wormup_widget.study.file.files", "filelock"])
    for _ in range(2000):
        before = on_disk(tmp_path)
        saver = processes.Process(target=exec, args=[SAVING, {"path": path}])
        saver.start()
        while on_disk(tmp_path) == before:  # until it first touches the disk
            assert saver.is_alive()
        time.sleep(rng.choice([0, 0, 0.0002]))  # so that kills fall at different points
        saver.kill()
        saver.join()
        assert wu.Study.load(path).root.note in ("0" * NOTE, "1" * NOTE)
        # Only a kill that came during the write leaves its draft behind.
        for draft in tmp_path.glob(".*.tmp"):
            caught += 1
            draft.unlink()
        if caught == 100:
            break
    assert caught == 100
