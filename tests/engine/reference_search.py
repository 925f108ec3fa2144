"""A slow, plain search to hold the router against. It shares no search code with it.

It lays every segment of a 5° fan from every place reached, one layer at a time, and keeps the
foremost worm for each eighth-of-a-segment cell and quarter of the compass.

Its answers on 200 tables are stored. To renew them: python -m tests.engine.reference_search
"""

import json
from pathlib import Path

import numpy as np

from tests.tables import crowded
from wormup_widget.engine.routing import route

STORED = Path(__file__).with_name("fewest-segments.json")
EPS = 1e-9
CELL = 0.125
EVERY = np.exp(1j * np.radians(np.arange(360)))


def as_complex(points):
    return np.array([complex(*point) for point in points])


def from_line(points, a, b):
    share = np.clip(((points - a) / (b - a)).real, 0, 1)
    return abs(points - a - share * (b - a))


def fewest_segments(position, player, limit):
    """The fewest segments to the line, or None if it takes more than `limit`."""
    a, b = as_complex(position.finish)
    rivals = as_complex(s for p, worm in position.worms.items() if p != player for s in worm)
    posts = [a, b, 5j, -5j]

    def onward(worms, directions):
        new = worms[:, :1] + directions
        ok = (abs(new.real - 20) <= 31.5 + EPS) & (abs(new.imag) <= 17.5 + EPS)
        for rival in rivals:
            near = abs(worms[:, 0] - rival) < 2.2
            ok[near] &= abs(new[near] - rival) >= 1.1 - EPS
        for post in posts:
            ok &= abs(new - post) >= 1 - EPS
        for k in range(1, 6):
            ok &= abs(new - worms[:, k : k + 1]) >= 1 - EPS
        return new, ok

    worms, seen = as_complex(position.worms[player])[None], np.array([], int)
    for count in range(1, limit + 1):
        turning = worms
        if position.rules.reverse == "blocked":
            turning = turning[~onward(turning, EVERY[::5])[1].any(axis=1)]
            turning = turning[~onward(turning, EVERY)[1].any(axis=1)]
        worms = np.concatenate([worms, turning[:, ::-1]])
        new, ok = onward(worms, EVERY[::5])
        left = from_line(new, a, b) - 0.5 - EPS
        if (left[ok] <= 0).any():
            return count
        rows, columns = np.nonzero(ok & (count + left <= limit))
        nearest_first = np.argsort(left[rows, columns])
        rows, columns = rows[nearest_first], columns[nearest_first]
        heads = new[rows, columns]
        x, y = np.round(heads.real / CELL).astype(int), np.round(heads.imag / CELL).astype(int)
        cells, first = np.unique((x * 1000 + y) * 4 + columns // 18, return_index=True)
        first = first[~np.isin(cells, seen)]
        seen = np.union1d(seen, cells)
        worms = np.column_stack([heads[first], worms[rows[first], :-1]])
    return None


def on_a_crowded_table(seed):
    """The router's own length is the limit, since only a route as short as that matters."""
    position = crowded(seed)
    found = route(position, "blue")
    return fewest_segments(position, "blue", found.segments if found.arrives else 40)


if __name__ == "__main__":
    STORED.write_text(json.dumps([*map(on_a_crowded_table, range(200))]) + "\n", "utf-8")
