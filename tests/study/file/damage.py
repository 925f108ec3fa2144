"""Ways to damage a study file, and what must hold after. The fuzzer uses them too."""

import copy
import json
from pathlib import Path

from wormup_widget import StudyFileError
from wormup_widget.study.file import files

SAMPLES = sorted(Path(__file__).parent.glob("*.wormup.json"))
ODD = [None, True, -1, 0, 2, 10**400, 0.5, float("nan"), "", "X", "red", "\ud800", [], [[]], {}]


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def changed(document, rng):
    found = list(places(document))
    (holder, key), (source, other) = rng.choice(found), rng.choice(found)
    how = rng.choice(["odd", "odd", "drop", "repeat", "borrow"])
    if how == "drop":
        del holder[key]
    elif how == "repeat" and isinstance(holder, list):
        holder.insert(key, copy.deepcopy(holder[key]))
    else:
        holder[key] = copy.deepcopy(rng.choice(ODD) if how == "odd" else source[other])
    return document


def opens_whole_or_is_refused(data):
    """Returns whether it opened."""
    try:
        study = files.decode(data, Path("s"))
    except StudyFileError:
        return False
    entries, nodes = json.loads(data)["nodes"] or [{}], list(study.nodes.values())
    assert len(nodes) == len(entries)
    for node, entry in zip(nodes, entries, strict=True):
        for key in ("note", "name", "marks"):
            assert bool(getattr(node, key)) == bool(entry.get(key))
        assert node.explanation
    assert files.decode(files.encode(study), Path("s")) == study
    return True
