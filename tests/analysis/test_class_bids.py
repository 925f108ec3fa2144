import pandas as pd
import pytest

import wormup_widget as wu

COUNTS = {4: 1, 5: 0, 6: 0, 7: 2, "X": 1}


@pytest.mark.parametrize(
    "answers",
    [
        {4: 1, 7: 2, "X": 1},
        {"4": 1, 7.0: 1, "7": 1, "x": 1.0, 5: 0},
        [4, "x", 7.0, " 7 ", None, ""],
        pd.Series([4, "X", 7, 7, None]),
        pd.Series(["4", "x", "7", "7", pd.NA], dtype="string"),
        pd.Series([4, "X", 7, 7]).value_counts(),
        pd.DataFrame({"bid": [4, "X", 7, 7]}),
        "4, x, 7.0, 7",
        "4 x 7 7",
        "Bids for round 5\r\n\r\n4\r\nx\r\n\r\n7.0\r\n7.\r\n",
        '\ufeff"bid"\n"4"\n"\uff38"\n"7,0"\n"7"',
        "4, x\n7, 7",
        "seat,bid\n1,7\n2,7\n3,x\n4,4",
        "Table 5;7,0\nTable 6;7,0\nTable 7;x\nTable 8;4,0",
        "team\tbid\na\t4\nb\tX\nc\t7\nd\t7",
        "What is your bid (4, 5, 6, 7 or X)?\n7\n7\nx\n4",
        "Seat,Year,Bid\na,7,4\nb,7,x\nc,7,7\nd,7,7",
        "10:02 Table 1: 7\nTable 2: 7\nTable 3: x\nTable 4: 4",
        {"a": 7, "b": 7, "c": "x", "d": 4},
    ],
    ids=range(19),
)
def test_the_same_class_however_it_is_written(answers):
    hands = wu.class_bids(answers)
    assert (hands.counts, hands.unread) == (COUNTS, [])


def test_what_cannot_be_read_is_listed():
    hands = wu.class_bids("Our bids\n7\nseven\n3\n6.5\nmaybe 5\n<b>")
    assert hands.unread == ["seven", "3", "6.5", "maybe 5", "<b>"]
    assert "“seven”, “3”" in repr(hands)
    assert "the heading “Our bids”" in repr(hands)
    assert wu.class_bids({7: 1, "pass": 3}).unread == ["pass (3 times)"]
    assert wu.class_bids([7, True, float("inf")]).unread == ["True", "inf"]


def test_the_best_reply_is_named_and_plotted():
    hands = wu.class_bids({7: 9, 6: 1}, players=2)
    assert hands.best == "X"
    assert hands.worth["X"].segments == pytest.approx(0.9 * 6 + 0.1 * 7)
    assert repr(hands).startswith("The best reply to this class is X: 6.10 segments")
    assert "application/vnd.jupyter.widget-view+json" in hands._repr_mimebundle_()[0]


@pytest.mark.parametrize(
    ("answers", "why"),
    [
        ("", "There are no bids"),
        ("four five", "Could not read “four five”"),
        ("4,3\n5,6\n6,8\n7,11\nX,2", "looks like a count for each face"),
        ({7: -1}, "cannot be -1"),
        ({7: 0.5}, "must be a whole number"),
        (pd.DataFrame({"a": [4], "b": [5]}), "Give one column"),
        ("7 x 11, 6 x 8, 5 x 3", "or counts such as"),
        ("4: 3, 5: 6", "or counts such as"),
        ("a,7,4\nb,7,x\nc,7,7", "More than one column"),
        (7, "Give counts as a dict"),
    ],
    ids=range(10),
)
def test_what_cannot_be_counted_is_refused(answers, why):
    with pytest.raises(ValueError, match=why):
        wu.class_bids(answers)
