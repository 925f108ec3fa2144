"""Each bot against three "equilibrium" bots, and sharp's time: python -m benchmarks.ladder"""

import statistics
import time
from dataclasses import replace

import wormup_widget as wu
from wormup_widget.bots.roster import BOTS


def thinking(games=100):
    times = []

    def timed(decide):
        def deciding(position, me, rng):
            start = time.perf_counter()
            choice = decide(position, me, rng)
            if isinstance(choice, wu.Move):
                position.play(choice)  # finding its route is part of the decision
            times.append(time.perf_counter() - start)
            return choice

        return deciding

    parts = {part: timed(getattr(BOTS["sharp"], part)) for part in ("bid", "take", "move", "pivot")}
    for seed in range(games):
        wu.play_game([replace(BOTS["sharp"], **parts), *["equilibrium"] * 3], seed)
    late = sum(seconds > 0.5 for seconds in times)
    print(
        f"sharp: {len(times)} decisions, median {1000 * statistics.median(times):.1f} ms,", end=" "
    )
    print(f"slowest {max(times):.2f} s; {late} over the target of 0.5 s", flush=True)


if __name__ == "__main__":
    thinking()
    for bot in ("sharp", "steady", "greedy", "equilibrium", "random"):
        entries = {"it": bot, **dict.fromkeys("abc", "equilibrium")}
        chance = wu.tournament(entries, games=2000, seed=1, progress=False)["it"]
        print(f"{bot:12}", *chance.cells, flush=True)
