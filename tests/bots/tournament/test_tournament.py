import os
import re
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest

import wormup_widget as wu
from wormup_widget.analysis.reports import Chance
from wormup_widget.bots.tournament.match import GameResult
from wormup_widget.bots.tournament.standings import Standings

SHORT = wu.Position.start(2, length=10)


def run(bots, games=6, start=SHORT, **options):
    return wu.tournament(bots, games=games, seed=1, start=start, progress=False, **options)


def in_a_notebook(source):
    """A function that no module has, as one from a cell."""
    cell = {"__name__": "__main__", "wu": wu, "os": os, "re": re, "time": time}
    exec(source, cell)
    return cell["bot"]


def bidding(body):
    return in_a_notebook(f"def bot(position, me, rng):\n    {body}")


REMEMBERS = """
calls = []
def bot(position, me, rng):
    calls.append(1)
    return position.legal_bids(me)[(len(calls) + rng.randrange(2)) % 4]
"""


@pytest.fixture(scope="module")
def entries():
    return {"mine": in_a_notebook(REMEMBERS), "eq": "equilibrium", "loops": bidding("while 1: 1")}


@pytest.fixture(scope="module")
def ours(entries):
    return run(entries, seconds=0.4)


def test_the_result_is_the_same_on_our_workers_and_on_threads(entries, ours):
    with ThreadPoolExecutor(1) as threads:
        assert run(entries, seconds=0.4, executor=threads).games == ours.games
    assert len(ours.errors["loops"]) == 4


@pytest.mark.needs_all
def test_the_result_is_the_same_on_dask(entries, ours):
    from distributed import Client, LocalCluster  # slow to import, and only this needs it

    local = {"host": "127.0.0.1", "dashboard_address": None}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster,
        Client(cluster) as dask,
    ):
        assert run(entries, seconds=0.4, executor=dask.get_executor()).games == ours.games
        course = {
            f"student {k}": bidding(f"return position.legal_bids(me)[{k % 4}]") for k in range(200)
        }
        table = run(course, 200, wu.Position.start(2, length=3), executor=dask.get_executor()).table
    assert {row["seats"] for row in table} == {2}


@pytest.mark.parametrize(("entries", "games"), [(2, 8), (4, 8), (6, 12)])
def test_every_entry_sits_in_every_seat_as_often(entries, games):
    with ThreadPoolExecutor(1) as threads:
        result = run(["random"] * entries, games, wu.Position.start(4, length=5), executor=threads)
    seats = Counter(seat for game in result.games for seat in game.seats.items())
    assert (len(seats), set(seats.values())) == (4 * entries, {games // entries})
    table = pd.DataFrame(result.table)
    assert table["wins"].sum() == games
    assert (table["low"] <= table["chance"]).all()
    assert result.study(3).main_line()[-1].position.winner == result.games[3].winning_colour


def test_every_pair_meets_before_any_meets_again():
    with ThreadPoolExecutor(1) as threads:
        result = run(["random"] * 5, 20, wu.Position.start(2, length=3), executor=threads)
    assert len({tuple(game.seats.values()) for game in result.games}) == 20


CHEAT = "return wu.SetUp(position)"


@pytest.mark.parametrize(
    ("bot", "error"),
    [
        (bidding("return 1 / 0"), r"ZeroDivisionError: division by zero \(in bot, line 2\)"),
        (bidding("return 3"), "There is no 3 on the die"),
        (bidding("pass"), "Does it end with a return"),
        (bidding("raise SystemExit"), "SystemExit"),
        (wu.Bot(bidding("return 7"), move=bidding(CHEAT)), "not a Move"),
        (
            wu.Bot(bidding("return 7"), move=lambda p, me, rng: wu.Move(towards=p.worms[me][0])),
            "lays none",
        ),
        (bidding("while True:\n        try: 1\n        except Exception: pass"), "more than 0.3 s"),
    ],
    ids=range(7),
)
def test_a_bot_that_fails_forfeits_and_the_rest_play_on(bot, error):
    with ThreadPoolExecutor(1) as threads:
        entries = {"bad": bot, "a": "greedy", "b": "random"}
        result = run(entries, 3, wu.Position.start(3, length=20), seconds=0.3, executor=threads)
    assert result["bad"].chance == 0
    assert all(game.winner in ("a", "b") for game in result.games)
    assert re.search(f"bad forfeited 3. In game 0: .*{error}", repr(result))
    assert any(re.search(error, node.note) for node in result.study(0).main_line())


def test_our_workers_outlast_a_bot_that_hangs_outside_python_or_kills_its_process():
    entries = {"hangs": bidding("re.match('(a*)*b', 'a' * 99)"), "exits": bidding("os._exit(1)")}
    result = run({**entries, "good": "greedy"}, 2, wu.Position.start(3, length=5), seconds=0.2)
    assert [game.winner for game in result.games] == ["good"] * 2
    assert "more than 0.2 s" in result.errors["hangs"][0][1]
    assert "brought its process down" in result.errors["exits"][0][1]


def test_an_interrupt_keeps_the_games_so_far(monkeypatch):
    from tqdm.auto import tqdm

    def interrupt(bar, done=[]):  # noqa: B006
        done.append(1)
        if len(done) == 5:
            raise KeyboardInterrupt

    monkeypatch.setattr(tqdm, "update", interrupt)
    result = run(["greedy", "random"], 100_000)
    assert len(result.games) == 5
    assert "Interrupted" in repr(result)


def test_an_entrys_name_stays_text():
    with ThreadPoolExecutor(1) as threads:
        result = run({"<script>": bidding("raise ValueError('<img>')")}, 1, executor=threads)
    assert "<script>" not in result._repr_html_()
    assert "&lt;img&gt;" in result._repr_html_()


def test_a_bot_that_cannot_be_sent_is_named_at_once():
    lock = threading.Lock()
    with pytest.raises(ValueError, match="locked uses something that cannot be sent"):
        run({"locked": lambda position, me, rng: lock and 4})


def test_a_bot_that_chooses_from_a_set_plays_the_same_on_any_number_of_cores():
    def from_a_set(position, me, rng):
        return rng.choice(list(set(position.legal_bids(me))))

    def played(cores):
        result = wu.tournament([from_a_set], 2, 4, seed=1, progress=False, cores=cores)
        return [game.study for game in result.games]

    assert played(1) == played(2) == played(1)
    with pytest.raises(ValueError, match="cores must be at least 1"):
        played(0)


def test_standoffs_are_counted_apart_from_losses_and_forfeits():
    def keen(position, me, rng):
        return max(set(position.legal_bids(me)) - {"X"})

    def broken(position, me, rng):
        return 3

    columns = "wins", "standoffs", "losses", "forfeits"
    with ThreadPoolExecutor(1) as here:
        bots = {"a": keen, "b": keen, "c": broken}
        result = wu.tournament(bots, 2, 6, 1, executor=here, progress=False)
    assert {row["bot"]: [row[key] for key in columns] for row in result.table} == {
        "a": [2, 2, 0, 0],
        "b": [2, 2, 0, 0],
        "c": [0, 0, 0, 4],
    }
    assert "2 ended in a standoff" in repr(result)


def test_entries_that_cannot_be_told_apart_are_grouped():
    def standings(**wins):
        games = [
            GameResult(0, {"blue": entry}, "blue" if k < won else "red", {}, "")
            for entry, won in wins.items()
            for k in range(100)
        ]
        return Standings(wins, games, 4, 1, "")

    result = standings(best=60, a=30, b=27, c=22, worst=2)
    assert result.groups == [["best"], ["a", "b", "c"], ["worst"]]
    assert [(row["best_place"], row["worst_place"]) for row in result.table[:3]] == [
        (1, 1),
        (2, 4),
        (2, 4),
    ]
    assert "a, b and c cannot be told apart" in repr(result)

    needed = result.games_to_separate("b", "c")
    assert f"about {needed:,} games would separate b from c" in repr(result)
    for scale, parted in ((1.1, True), (0.8, False)):
        seats = round(scale * needed / 5)
        b, c = (Chance.of(round(rate * seats), seats) for rate in (0.27, 0.22))
        assert (c.high < b.low) == parted
