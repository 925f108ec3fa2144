"""Worked positions, each with its right answer."""

import json
from pathlib import Path

import pytest

import wormup_widget as wu

CASES = json.loads(Path(__file__).with_name("rule-cases.json").read_text("utf-8"))["cases"]
KINDS = {"bids": wu.Bids, "take": wu.Take, "step": wu.Step, "pivot": wu.Pivot}
KINDS |= {"reverse": wu.Reverse, "pass": wu.Pass}


def action(words):
    return KINDS[words[0]](*words[1:])


def reached(case):
    start = case["start"]
    worms = start.get("worms") or wu.Position.start(start["players"]).worms
    rules = wu.Rules(**start.get("rules", {}))
    position = wu.Position.custom(worms, resting=start.get("resting"), rules=rules)
    return position.play(*map(action, case["actions"]))


def runs(degrees):
    found = []
    for degree in sorted(degrees):
        if found and found[-1][1] == degree - 1:
            found[-1][1] = degree
        else:
            found.append([degree, degree])
    return found


def facts(p):
    legal = p.legal_actions()
    pivots = [a for a in legal if isinstance(a, wu.Pivot)]
    return {
        **{key: getattr(p, key) for key in ("phase", "round", "mover", "steps_left", "winner")},
        "heads": {player: pytest.approx(worm[0], abs=1e-6) for player, worm in p.worms.items()},
        "finish": [pytest.approx(post, abs=1e-6) for post in p.finish],
        "legal_bids": {player: list(p.legal_bids(player)) for player in p.players},
        "takes": [a.number for a in legal if isinstance(a, wu.Take)],
        "headings": runs(a.heading for a in legal if isinstance(a, wu.Step)),
        "pivots": {hold: runs(a.degrees for a in pivots if a.hold == hold) for hold in "AB"},
        "may_reverse": wu.Reverse() in legal,
        "may_pass": wu.Pass() in legal,
    }


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    position = reached(case)
    found = facts(position)
    assert {key: found[key] for key in case["then"]} == case["then"]
    if "refused" in case:
        with pytest.raises(wu.IllegalAction) as refusal:
            position.play(action(case["refused"]["action"]))
        assert refusal.value.rule == case["refused"]["rule"]
