"""Fuzz the study reader: pip install atheris; python -m scripts.fuzz_studies [seconds]

Memory is capped at 1 GB, and one file at 10 seconds. A file that fails is left in this folder.
"""

import json
import random
import shutil
import sys
import tempfile

import atheris

with atheris.instrument_imports(include=["wormup_widget.engine", "wormup_widget.study"]):
    from tests.study.file.damage import SAMPLES, changed, opens_whole_or_is_refused


def mutated(data: bytes, most: int, seed: int) -> bytes:
    """Nearly every change to the bytes spoils the JSON, so half are made to its values."""
    rng = random.Random(seed)
    try:
        if rng.random() < 0.5:
            return json.dumps(changed(json.loads(data), rng)).encode()[:most]
    except (ValueError, TypeError, IndexError, RecursionError):
        pass
    return atheris.Mutate(data, most)


with tempfile.TemporaryDirectory() as corpus:
    for sample in SAMPLES:
        shutil.copy(sample, corpus)
    seconds = sys.argv[1] if sys.argv[1:] else 600
    limits = [f"-max_total_time={seconds}", "-rss_limit_mb=1024", "-timeout=10", "-max_len=16384"]
    atheris.Setup([sys.argv[0], corpus, *limits], opens_whole_or_is_refused, custom_mutator=mutated)
    atheris.Fuzz()
