"""The time to import `Board`, against anywidget: python -m benchmarks.imports"""

import compileall
import statistics
import subprocess
import sys
from importlib.util import find_spec

from benchmarks.targets import verdict

TIMED = "import time; start = time.perf_counter(); import {}; print(time.perf_counter() - start)"


def seconds(module):
    return float(subprocess.check_output([sys.executable, "-c", TIMED.format(module)]))


def main():
    # As installing does, and as anywidget has been.
    compileall.compile_dir(find_spec("wormup_widget").submodule_search_locations[0], quiet=1)
    laps = [
        (seconds("anywidget"), seconds("wormup_widget; wormup_widget.Board")) for _ in range(31)
    ]
    floor, ours = (1000 * statistics.median(times) for times in zip(*laps, strict=True))
    print(
        f"anywidget {floor:.0f} ms, wormup_widget {ours:.0f} ms, ratio {ours / floor:.2f}", end=""
    )
    print(f"; of 1.5: {verdict(ours <= 1.5 * floor)}")


if __name__ == "__main__":
    main()
