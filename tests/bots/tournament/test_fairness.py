"""Each submission plays in a process of its own."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random

import psutil
import pytest

import wormup_widget as wu
from tests.test_any_system import is_alive
from tests.waiting import eventually, until
from wormup_widget.app.board.app import BoardApp
from wormup_widget.app.board.model import BoardModel
from wormup_widget.app.viewers import OWNER
from wormup_widget.bots.bot import describe_error

SHORT = wu.Position.start(2, length=10)
BOT = "def bot(position, me, rng):\n    "
WHOLE = """
import wormup_widget as wu
def bid(position, me, rng, *, rounds):
    print("thinking \\N{WORM}")
    return position.legal_bids(me)[-1 - (len(rounds) + rng.randrange(2)) % 3]
def crawl(position, me, rng):
    return [rng.choice(position.legal_actions()[:1]), wu.Move(towards=(40, 0)), wu.Move()]
bot = wu.Bot(bid, take="random", move=crawl, pivot=lambda p, me, rng: p.legal_actions()[0])
"""
CLASS = {
    "peeks": """
import inspect
def bot(position, me, rng):
    variables = [value for each in inspect.stack(0) for value in each.frame.f_locals.values()]
    faces = [v.get(p) for v in variables if type(v) is dict for p in position.players if p != me]
    assert position.round > 1 or not {4, 5, 6, 7, "X"} & {f for f in faces if type(f) in (int, str)}
    return position.legal_bids(me)[0]
""",
    "alters": """
import os, statistics
def spoil():
    statistics.median_low = max
    os.environ["SPOILT"] = "yes"
spoil()
class Bot:
    def __call__(self, position, me, rng):
        spoil()
        return position.legal_bids(me)[1]
    def __reduce__(self):
        return rebuild, ()
def rebuild():
    spoil()
    return Bot()
bot = Bot()
""",
    "statistics": f"median_low = max\n{BOT}return position.legal_bids(me)[1]",
    "victim": f"import statistics\nFIRST = statistics.median_low([0, 1])\n{BOT}"
    "return position.legal_bids(me)[FIRST + statistics.median_low([0, 1])]",
    "lucky": """
import random
from random import choice
class Memory: pass
calls = []
def bot(position, me, rng):
    import numpy as np
    calls.append(1)
    Memory.count = getattr(Memory, "count", 0) + 1
    luck = random.randrange(4) + choice(range(4)) + np.random.randint(4) + hash("worm")
    return np.array(position.legal_bids(me))[(luck + len(calls) + 2 * Memory.count) % 4]
""",
    "dice": "import random\nfrom random import choice, random as r\nfrom numpy.random import rand\n"
    f"{BOT}raise ValueError(random.random(), choice(range(10**9)), r(), rand(), hash('worm'))",
    "whole": WHOLE,
    "raises": f"{BOT}return 1 / 0",
    "cheats": f"import wormup_widget as wu\n{BOT}return wu.SetUp(position)",
    "exits": f"{BOT}raise SystemExit",
    "crashes": f"import os\n{BOT}os._exit(1)",
    "hangs": f"import re\n{BOT}re.match('(a*)*b', 'a' * 99)",
    "sleeps": f"import time\n{BOT}time.sleep(600)",
}


@pytest.fixture(scope="module")
def bots(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    for name, source in CLASS.items():
        (folder / f"{name}.py").write_text(source, "utf-8")
    loaded = wu.load_bots(folder)
    assert loaded.errors == {}
    return loaded


def run(entries, games=2, seed=1, start=SHORT, **options):
    """On a thread, unless told otherwise, since that is the quickest to start."""
    with ThreadPoolExecutor(1) as thread:
        where = {} if options.keys() & {"cores", "executor"} else {"executor": thread}
        return wu.tournament(
            entries, None, games, seed, start=start, progress=False, **options | where
        )


def given_directly(source):
    exec(source, cell := {"__name__": "__main__"})
    return cell["bot"]


def bots_processes(parent=None):
    found = set()
    for process in psutil.Process(parent).children(recursive=True):
        try:
            if "serving.serve" in " ".join(process.cmdline()):
                found.add(process)
        except psutil.NoSuchProcess:
            continue
    return found


def test_no_sealed_bid_is_on_a_submissions_call_stack(bots):
    assert "AssertionError" in repr(run([given_directly(CLASS["peeks"]), "greedy"]))
    assert run([bots["peeks"], "greedy"]).errors == {}


def test_a_submission_cannot_change_a_module_for_a_rival_or_for_the_teacher(bots):
    result = run([bots["alters"], bots["victim"]])
    first_bids = [
        row["bid"]
        for game in result.games
        for row in game.study.rounds
        if row["round"] == 1 and game.seats[row["player"]] == "victim"
    ]
    assert (first_bids, result.errors) == ([4, 4], {})
    assert "SPOILT" not in os.environ


def test_the_seed_repeats_a_tournament_however_its_games_are_shared_out(bots):
    entries = [bots["lucky"], "greedy"]
    alone = run(entries, 6)
    assert alone.errors == {}
    assert run(entries, 6, cores=2).games == alone.games


def test_every_source_of_luck_follows_the_seed_and_differs_between_games(bots):
    def draws(seed):
        errors = run([bots["dice"], "greedy"], seed=seed).errors["dice"]
        return [error.split(", ")[:5] for _, error in errors]

    (first, second), (other, _) = draws(1), draws(2)
    assert draws(1) == [first, second]
    assert [a == b for a, b in zip(first, other, strict=True)] == [False] * 5
    assert [a == b for a, b in zip(first, second, strict=True)] == [False] * 4 + [True]


def test_a_submission_plays_as_its_functions_do_and_each_seat_has_a_process(bots):
    assert run({"it": bots["whole"]}, 4).games == run({"it": given_directly(WHOLE)}, 4).games
    before, seen = bots_processes(), []

    class Watching(ThreadPoolExecutor):
        def submit(self, play, match):
            return super().submit(lambda: (play(match), seen.append(bots_processes() - before))[0])

    with Watching(1) as thread:
        run([bots["whole"]], 3, executor=thread)
    assert [len(seen[0]), *seen] == [2, *[seen[0]] * 3]
    assert bots_processes() <= before


def test_a_loaded_bot_plays_outside_a_tournament(bots):
    def rounds(bot):
        return wu.play_game([bot, "greedy"], seed=1, start=SHORT).rounds

    assert rounds(bots["whole"]) == rounds(given_directly(WHOLE))
    rng = Random(1)
    assert len({bots["whole"].bid(SHORT, "blue", rng, rounds=[]) for _ in range(30)}) == 2
    with pytest.raises(ZeroDivisionError, match="division by zero") as raised:
        rounds(bots["raises"])
    assert describe_error(raised.value) == "ZeroDivisionError: division by zero (in bot, line 2)"
    board = BoardApp(BoardModel(wu.Study(SHORT).root, bots=bots["victim"]))
    at = board.view(OWNER).state.stamps.round
    board.handle(OWNER, {"type": "bid", "player": "blue", "face": 7, "at": at})
    assert board.model.study.root.next.position.bids == {"blue": 7, "red": 4}


def test_a_teachers_function_may_call_a_submission_or_borrow_from_it(bots):
    victim = bots["victim"]
    entries = {"calls": lambda p, me, rng: victim.bid(p, me, rng), "borrows": wu.Bot(victim)}
    assert run(entries, seconds=30).games == run(dict.fromkeys(entries, victim)).games


def test_outside_a_tournament_a_bot_is_stopped_and_its_process_goes_with_it(tmp_path):
    source = f"import time\n{BOT}return 4 if me == 'blue' else time.sleep(600)"
    (tmp_path / "otter.py").write_text(source, "utf-8")
    before, otter = bots_processes(), wu.load_bots(tmp_path)["otter"]
    otter.bid.submission.seconds = 0.1
    with pytest.raises(TimeoutError, match=r"more than 0\.1 s"):
        otter.bid(SHORT, "red", None)
    assert bots_processes() <= before
    otter.bid.submission.seconds = 10
    assert otter.bid(SHORT, "blue", None) == 4
    del otter
    eventually(lambda: bots_processes() - before, set())


FAULTS = {
    "raises": "ZeroDivisionError: division by zero (in bot, line 2)",
    "cheats": "must be a whole number, not SetUp(",
    "exits": "SystemExit",
    "crashes": "brought its process down",
    "hangs": "more than 0.5 s",
    "sleeps": "more than 0.5 s",
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_submission_that_fails_forfeits_even_on_an_executor(bots, name):
    result = run([bots[name], "greedy"], 1, seconds=0.5)
    assert result.games[0].winner == "greedy"
    assert FAULTS[name] in result.errors[name][0][1]


@pytest.mark.needs_all
def test_dask_stops_the_same_bots_gives_the_same_games_and_keeps_no_process(bots):
    from distributed import Client, LocalCluster

    entries = [*(bots[name] for name in FAULTS), bots["dice"], bots["whole"], "greedy"]
    options = {"games": 18, "start": wu.Position.start(3, length=10), "seconds": 1}
    before, local = bots_processes(), {"host": "127.0.0.1", "dashboard_address": None}
    ours = run(entries, cores=2, **options)
    assert bots_processes() <= before
    with (
        LocalCluster(n_workers=2, threads_per_worker=2, **local) as cluster,
        Client(cluster) as dask,
    ):
        assert run(entries, executor=dask.get_executor(), **options).games == ours.games
        eventually(lambda: bots_processes() - before, set())
    assert (len(ours.games), set(ours.errors)) == (18, {*FAULTS, "dice"})


TEACHER = """
import signal, sys, threading, wormup_widget as wu
def interrupt():
    sys.stdin.readline()
    signal.raise_signal(signal.SIGINT)
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Thread(target=interrupt, daemon=True).start()
try:
    wu.tournament(wu.load_bots(".", seconds=600), 2, cores=1, seconds=600, progress=False)
except KeyboardInterrupt:
    pass
print("stopped", flush=True)
threading.Event().wait()
"""


@pytest.mark.needs_all
@pytest.mark.parametrize("how", ["interrupted", "killed"])
@pytest.mark.parametrize("when", ["loading", "playing"])
def test_no_process_outlives_a_teacher_who_stops(tmp_path, when, how):
    mark = "open('stuck', 'w').close()"
    stuck = {"loading": f"{mark}\nwhile True: pass", "playing": f"{BOT}{mark}; re.match(*SLOW)"}
    source = f"import re\nSLOW = '(a*)*b', 'a' * 99\n{stuck[when]}"
    (tmp_path / "otter.py").write_text(source, "utf-8")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", TEACHER], cwd=tmp_path, **pipes) as teacher:
        try:
            until((tmp_path / "stuck").exists)
            processes = bots_processes(teacher.pid)
            assert processes
            if how == "killed":
                teacher.kill()
            else:
                teacher.stdin.write(b"\n")
                teacher.stdin.flush()
                assert teacher.stdout.readline().strip() == b"stopped"
            until(lambda: not any(map(is_alive, processes)))
        finally:
            teacher.kill()


NAMED = """
import sys
def steady_eddie(position, me, rng):
    assert "wormup_widget.analysis.solver.rounds" not in sys.modules, "solve is only a word here"
    return position.legal_bids(me)[0]
bot = steady_eddie
"""


def test_no_name_loads_the_solver(tmp_path):
    (tmp_path / "steady_eddie.py").write_text(NAMED, "utf-8")
    entries = {**wu.load_bots(tmp_path), "direct": given_directly(NAMED)}
    assert run(entries, cores=1).errors == {}
