"""A study file that has been changed in any way opens whole, or raises `StudyFileError`."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.study.file.damage import SAMPLES, changed, opens_whole_or_is_refused

samples = st.sampled_from([path.read_bytes() for path in SAMPLES])
anywhere = st.integers(0, 100_000)


def test_the_samples_open():
    assert [opens_whole_or_is_refused(path.read_bytes()) for path in SAMPLES] == [True] * 3


@given(samples, st.randoms(use_true_random=True), st.integers(1, 3))
@settings(max_examples=1200)
def test_values_replaced_dropped_repeated_or_moved(data, rng, changes):
    document = json.loads(data)
    for _ in range(changes):
        changed(document, rng)
    opens_whole_or_is_refused(json.dumps(document).encode())


@given(samples, anywhere, st.integers(0, 40), st.binary(max_size=4) | st.just(b"9"))
@settings(max_examples=500)
def test_bytes_cut_or_put_in(data, place, length, put):
    at = place % len(data)
    opens_whole_or_is_refused(data[:at] + put + data[at + length :])


@given(samples, st.randoms(use_true_random=True))
@settings(max_examples=300)
def test_lines_swapped_lost_or_doubled(data, rng):
    lines = data.splitlines(keepends=True)
    one, other = rng.choices(range(len(lines)), k=2)
    lines[one], lines[other] = rng.choice([b"", lines[one] * 2, lines[other]]), lines[one]
    opens_whole_or_is_refused(b"".join(lines))
