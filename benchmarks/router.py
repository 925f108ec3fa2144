"""The router against the slow reference search, on crowded tables: python -m benchmarks.router"""

import statistics
import time
from collections import Counter

from tests.engine.reference_search import fewest_segments
from tests.tables import crowded
from wormup_widget.engine.routing import route

longer_by, ours, theirs = Counter(), [], []
for seed in range(1000):
    position = crowded(seed)
    start = time.perf_counter()
    found = route(position, "blue")
    ours.append(time.perf_counter() - start)
    reference = fewest_segments(position, "blue", found.segments if found.arrives else 40)
    theirs.append(time.perf_counter() - start - ours[-1])
    if reference and not found.arrives:
        longer_by["no route"] += 1
    else:
        longer_by[found.segments - (reference or found.segments)] += 1

print("segments more than the reference:", dict(longer_by.most_common()))
for name, times in (("router", ours), ("reference", theirs)):
    median, worst = 1000 * statistics.median(times), 1000 * max(times)
    print(f"{name:10} median {median:.0f} ms, worst {worst:.0f} ms")
