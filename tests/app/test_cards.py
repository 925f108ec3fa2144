import pytest
from bokeh.plotting import figure
from hypothesis import given
from hypothesis import strategies as st

import wormup_widget as wu
from tests.page import Page, shown
from wormup_widget import Round, Rules


@st.composite
def options(draw):
    numbers = draw(st.lists(st.integers(1, 9), min_size=2, max_size=6, unique=True))
    resting = draw(st.lists(st.sampled_from([*numbers, "X"]), unique=True))
    reverse = draw(st.sampled_from(["blocked", "any"]))
    return Rules(numbers, resting, reverse, draw(st.booleans()), draw(st.booleans()))


@given(options(), st.sampled_from(list(wu.explain())))
def test_every_rule_has_an_example_under_any_options(rules, rule):
    card = shown(wu.explain(rule, rules=rules), "card")
    assert len(card["frames"]) >= 2
    assert all(frame["note"] or frame["said"] for frame in card["frames"])
    assert card["published"] or card["house"]


def test_the_words_and_the_example_follow_the_options():
    card = shown(wu.explain("rest", rules=Rules.wurmeln()), "card")
    assert card["published"].startswith("A successful 7 or X rests")
    assert "Blue may bid 3, 4, 5, 6 or X" in card["frames"][-1]["note"]
    start = wu.Position.start(2, Rules(numbers=(1, 2)))
    assert "1, 2 or X" in repr(wu.explain("bid", example=start))
    with pytest.raises(ValueError, match="other rules"):
        wu.explain("bid", example=start, rules=Rules())


def test_a_second_table_in_an_example_is_not_said_to_be_set_up_by_hand():
    *_, second, last = shown(wu.explain("x-number"), "card")["frames"]
    assert (second["said"], "In another game" in second["note"]) == ("", True)
    assert "No number is free for X" in last["said"]


def test_a_board_opens_the_same_card():
    page = Page(2, rules=Rules.wurmeln())
    assert page.send("card", rule="order")["card"] == shown(
        wu.explain("order", rules=Rules.wurmeln()), "card"
    )


def test_a_teachers_own_card_opens_at_the_round_of_its_node():
    study = wu.Study(wu.Position.start(2))
    node = study.root.play(Round(blue=4, red=5), Round(blue=7, red=7)).annotate("*Here*")
    made = wu.explain("Clash", note="**Ours** <i>", example=node, plot=figure())
    frames, opens = shown(made, "card")["frames"], shown(made, "card")["opens"]
    assert shown(made, "card")["note"] == "<p><strong>Ours</strong> &lt;i&gt;</p>\n"
    assert (len(frames), opens, frames[-1]["note"]) == (5, 3, "<p><em>Here</em></p>\n")
    assert len(made._plots) == 1
    assert "image/png" in made._repr_mimebundle_()[0]


@pytest.mark.parametrize(
    ("asked", "meant"),
    [("clahs", "clash"), ("x", "x-number"), ("resting", "rest"), ("no touch", "no-touch")],
)
def test_a_near_miss_suggests_the_id(asked, meant):
    with pytest.raises(ValueError, match=f"Did you mean '{meant}'"):
        wu.explain(asked)
