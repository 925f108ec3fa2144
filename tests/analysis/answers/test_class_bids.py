import ast
import io
import itertools
import re
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random

import numpy as np
import pandas as pd
import pytest

import wormup_widget as wu

COUNTS = {4: 1, 5: 0, 6: 0, 7: 2, "X": 1}
EXPORTS = Path(__file__).with_name("exports")  # written to imitate each program's layout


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
        "4, x, 7\n7",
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
    assert wu.class_bids("7\nseven\n<b>").unread == ["seven", "<b>"]
    hands = wu.class_bids("Our bids\n7\nseven\n3\n6.5\nmaybe 5\n<b>", skip_unread=True)
    assert hands.unread == ["seven", "3", "6.5", "maybe 5", "<b>"]
    assert "“seven”, “3”" in repr(hands)
    assert "Read column “Our bids”" in repr(hands)
    assert wu.class_bids({7: 1, 6: 2, "pass": 3}, skip_unread=True).unread == ["pass: 3"]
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
        ({7: -1}, "0 or more, not '-1'"),
        ({7: 0.5}, "must be a whole number"),
        (pd.DataFrame({"a": [4], "b": [5]}), "Give one column"),
        ("7 x 11, 6 x 8, 5 x 3", "or counts such as"),
        ("4: 3, 5: 6", "If it is counts, pass a dict"),
        ("a,7,4\nb,7,x\nc,7,7", "column=2 or 3"),
        (7, "Give counts as a dict"),
    ],
    ids=range(10),
)
def test_what_cannot_be_counted_is_refused(answers, why):
    with pytest.raises(ValueError, match=why):
        wu.class_bids(answers)


POLL = {4: 3, 5: 6, 6: 8, 7: 11, "X": 2}
CLOSE = {4: 5, 5: 6, 6: 4, 7: 7, "X": 5}  # every count could be a bid


def each(counts):
    return pd.DataFrame({"bid": [face for face, n in counts.items() for _ in range(n)], "n2": 1})


def counted(answers, **options):
    return {face: n for face, n in wu.class_bids(answers, **options).counts.items() if n}


@pytest.mark.parametrize(
    ("answers", "counts"),
    [
        ("Answer\tCount\n7\t11\n6\t8\n5\t6\n4\t3\nX\t2", POLL),
        ("Answer,Votes,Percent\n4,3,10%\n5,6,20%\n6,8,27%\n7,11,37%\nX,2,7%", POLL),
        ("Option,Votes\n4,3 (10%)\n5,6 (20%)\n6,8 (27%)\n7,11 (37%)\nX,2 (7%)", POLL),
        ("Option,Votes\nBid 4,10% (3)\nBid 7,27 votes\nTotal,30", {4: 3, 7: 27}),
        ("Votes;Answer\n5;4\n6;5\n4;6\n7;7\n5;X", CLOSE),
        ("Poll results,\n\nBid,Count\n4,5\n5,6\n6,4\n7,7\nX,5", CLOSE),
        (pd.Series(CLOSE), CLOSE),
        (pd.Series({4: 3, 5: 11}), {4: 3, 5: 11}),
        (each(CLOSE).astype(str).groupby("bid").size(), CLOSE),
        (each({4: 5, 5: 6}).groupby("bid").size(), {4: 5, 5: 6}),
        ("Gebot;Anzahl\n4;3\n5;6\n6;8\n7;11\nX;2", POLL),
        (each(CLOSE)["bid"].value_counts().reset_index(), CLOSE),
        (each(CLOSE)[["bid"]].value_counts(), CLOSE),
        (each({4: 4, 7: 4})["bid"][4:8], {7: 4}),
        (pd.Series([4, None, 5, 5, 5, 5, 5, 7]).dropna(), {4: 1, 5: 5, 7: 1}),
        (CLOSE, CLOSE),
        ({"4": "3", "x": "2"}, {4: 3, "X": 2}),
        ({1: 7, 2: 7, 3: 5, 4: 6, 5: 7}, {5: 1, 6: 1, 7: 3}),
        ({4: "X", 5: 7}, {7: 1, "X": 1}),
        ({"Table 4": 7, "Table 5": 7}, {7: 2}),
        ("Ann to Everyone 10:05\n7\nBo to Everyone 10:06\nX", {7: 1, "X": 1}),
        ("10:04:05 From Ann to Everyone:\n\t7\n10:04:06 From Bo to Everyone:\n\tx", {7: 1, "X": 1}),
        ("Ann: 7\nBo:5\nCy: 7", {5: 1, 7: 2}),
        ("1. 7\n2. 5\n3. x\n4. 7\n5. 6\n6. 7\n7. 7", {5: 1, 6: 1, 7: 4, "X": 1}),
        ("Timestamp,Group,Bid\n10:00,4,7", {7: 1}),
        ("Bidder,Your bid?\n4,7\n4,7", {7: 2}),
        ("Name,Bid,Why\nA,7,big; fast\nB,5,ok", {5: 1, 7: 1}),
        ("Name,Bid,Why\nA,7\nB,5,ok", {5: 1, 7: 1}),
        ('Name,Bid\n"Ann\nLee",7\nBo,5\nCy,6', {5: 1, 6: 1, 7: 1}),
        ('Name;Bid\r"Lee; Ann";7\rBo;5', {5: 1, 7: 1}),
        ("Anonymous: 7\nAnonymous: 5", {5: 1, 7: 1}),
        ("Timestamp,How many hands?,Bid\n10:00,2,7\n10:01,2,7", {7: 2}),
        ("Ann,4\nBo,5\nCy,6", {4: 1, 5: 1, 6: 1}),
        ("7, 7, 6\n5, 7, 7\nx, 4", {4: 1, 5: 1, 6: 1, 7: 4, "X": 1}),
        (pd.DataFrame({"group": [4, 4], "bid": [7, 7]}), {7: 2}),
        ({"name": ["Ann", "Bo"], "bid": [7, "x"]}, {7: 1, "X": 1}),
        ([{"group": 4, "bid": 7}, {"group": 4, "bid": 7}], {7: 2}),
        ([("Ann", 7), ("Bo", 7)], {7: 2}),
        (np.array([7, 7, 4]), {4: 1, 7: 2}),
        (io.StringIO("Name,Bid\nAnn,7"), {7: 1}),
    ],
    ids=itertools.count(),
)
def test_each_shape_is_counted_rightly(answers, counts):
    assert counted(answers) == counts


@pytest.mark.parametrize(
    ("answers", "counts"),
    [
        ("4,5,6,7,X\n3,6,8,11,2", POLL),
        ("4 5 6 7 X\n5 6 4 7 5", CLOSE),
        ("Bid\t4\t5\t6\t7\tX\nCount\t3\t6\t8\t11\t2", POLL),
        (pd.DataFrame([CLOSE]), CLOSE),
        ("7 11\n6 8\n5 6\n4 3\nX 2", POLL),
        ("Answer Count\n7 7\n5 6\n4 5\nX 5\n6 4", CLOSE),
        ("Mise;Effectif\n4;3\n5;6\n6;8\n7;11\nX;2", POLL),
        ("Bid,Effectif\n4,5\n7,6", {4: 5, 7: 6}),
        ("Bid,Class A\n4,5\n7,6", {4: 5, 7: 6}),
        ("Option,People\n7,11 (100%)", {7: 11}),
        (each({4: 5, 5: 6}).groupby("bid").count(), {4: 5, 5: 6}),
        ("Bid 4: 5\nBid 5: 6\nBid 6: 4\nBid 7: 7", {4: 5, 5: 6, 6: 4, 7: 7}),
        ("4 segments: 5 votes\n7 segments: 6 votes", {4: 5, 7: 6}),
        ("Bid 4: 5\nBid 5: 6\nBid 6: 4\nBid 7: 7\nBid X: 5", CLOSE),
        ({f"Bid {face}": n for face, n in CLOSE.items()}, CLOSE),
        (list(POLL.items()), POLL),
        (pd.Series({4: 5, 5: 6, 6: 4, 7: 7}), {4: 5, 5: 6, 6: 4, 7: 7}),
        ({3: 7, 4: 7, 5: 5, 6: 6}, {4: 7, 5: 5, 6: 6}),
    ],
    ids=itertools.count(),
)
def test_what_could_be_counts_or_answers_is_refused_with_the_counts_to_pass(answers, counts):
    with pytest.raises(ValueError, match="If it is counts, pass") as refusal:
        wu.class_bids(answers)
    assert ast.literal_eval(re.search(r"\{.*\}", str(refusal.value))[0]) == counts


@pytest.mark.parametrize(
    ("answers", "why"),
    [
        ("Round 1,Round 2\n7,5\n7,x\n6,5", "column='Round 1' or 'Round 2'"),
        ("Name,Bid 1,Bid 2\nAnn,7,5\nBo,7,5", "column='Bid 1' or 'Bid 2'"),
        ("4,7\n5,7\n6,x\n7,7", "column=1 or 2"),
        ("Answer,Share\n4,10%\n7,90%", "looks like a count"),
        ("Bid,Count\n7,3\n7,4", "looks like a count"),
        ("Bid,Count\n7,n/a\n6,4", "The count for 7 must be a whole number, 0 or more, not 'n/a'"),
        ("Bid,Effectif\n7,n/a\n6,4\n5,9", "looks like a count"),
        ("7 x 5, 6 x 4", "or counts such as"),
        ([3, 6, 8, 11, 2], "left unread: “3”, “8”, “11” and “2”"),
        ('Name,Bid\n"Ann,7\nBo,5', "quotation mark"),
        ("Name,Year,Answer\nAnn,7,Bid 5\nBo,7,five", "Could not read “Bid 5” and “five”"),
        ("maybe 5\n7\n6", "“maybe 5” may be a heading or an answer"),
        (pd.read_csv(io.StringIO("Ann,7\nBo,5")), "header=None"),
        ("bids.xlsx", "Save bids.xlsx as CSV"),
        ({7: ["Ann", "Bo"], 5: ["Cy", "Di"]}, "Give counts, as in"),
    ],
    ids=itertools.count(),
)
def test_a_refusal_shows_what_to_pass(answers, why):
    with pytest.raises(ValueError, match=why):
        wu.class_bids(answers)


def test_a_column_is_chosen_by_its_heading_or_its_number():
    table = "Name,Round 1,Round 2\nAnn,7,5\nBo,7,x"
    assert counted(table, column="round 2") == counted(table, column=3) == {5: 1, "X": 1}
    assert counted("4,3\n5,6\n6,8", column=1) == {4: 1, 5: 1, 6: 1}
    assert counted("Answer,Count\n7,11\n6,8", column="Answer") == {6: 8, 7: 11}
    with pytest.raises(ValueError, match=r"column 'Bid'.*='Name', 'Round 1' or 'Round 2'"):
        wu.class_bids(table, column="Bid")
    with pytest.raises(ValueError, match="this is no table"):
        wu.class_bids([7], column=1)


def test_a_chosen_column_of_counts_is_not_read_as_bids():
    with pytest.raises(ValueError, match=r"pass \{4: 3, 5: 6, 6: 7, 7: 7, 'X': 4\}"):
        wu.class_bids("Bid,9A,9B\n4,3,2\n5,6,1\n6,7,9\n7,7,12\nX,4,3", column="9A")


@pytest.mark.parametrize(
    ("answers", "unread", "total"),
    [
        ("7\n3\n5", "3", 2),
        ([7, "maybe 5", "x"], "maybe 5", 2),
        ([7, "x or nothing"], "x or nothing", 1),
        ("Ms Lee: bid 4, 5, 6, 7 or X\nAnn: 7\nBo: 5, no, 6\nCy: x\nDi: 7", "5, no, 6", 3),
        ("Name,Group,Bid\nLee, Ann,4,7\nBo,4,5\nCy,4,5", "Lee, Ann, 4, 7", 2),
        ("Option,Votes\n4,3\nseven,11", "seven: 11", 3),
    ],
    ids=itertools.count(),
)
def test_a_number_that_would_be_left_unread_is_refused_by_name(answers, unread, total):
    with pytest.raises(ValueError, match=f"left unread: “{unread}”.* skip_unread=True"):
        wu.class_bids(answers)
    hands = wu.class_bids(answers, skip_unread=True)
    assert (sum(hands.counts.values()), hands.unread) == (total, [unread])


def test_an_answer_that_pandas_took_for_a_heading_is_refused():
    with pytest.raises(ValueError, match="header=None"):
        wu.class_bids(pd.read_csv(io.StringIO("7\n5\n6")))
    assert counted(pd.read_csv(io.StringIO("7\n5\n6"), header=None)) == {5: 1, 6: 1, 7: 1}


@pytest.mark.parametrize(
    "table",
    [
        "Name;Klasse;Gebot\nAnn;7;\nBo;7;",
        "Nom;Classe;Mise\nAnn;7;\nBo;7;",
        "Name,Year\nAnn,7\nBo,7",
        "Name,Room\nAnn,7\nBo,7",
        "Timestamp,Which year are you in?\n10:00,7\n10:01,7",
        "Timestamp,Which floor?,Your move\n10:00,7,\n10:01,7,",
        "Option,Votes\nA,5\nB,6",
        "Option,Votes\n4,\n5,",
    ],
    ids=itertools.count(),
)
def test_a_column_is_not_the_bids_because_of_how_it_looks(table):
    with pytest.raises(ValueError, match=r"There are no bids here|passing column="):
        wu.class_bids(table)


@pytest.mark.parametrize(
    ("table", "why"),
    [
        ("Name,Bid\nAnn,7\nBo,5\n\nName,Bid\nAnn,x", "more than one table"),
        ("Name,Question,Answer\nA,First?,7\nB,First?,5\nA,Next?,4", "“First\\?” and “Next\\?”"),
    ],
)
def test_two_questions_are_not_added_together(table, why):
    with pytest.raises(ValueError, match=why):
        wu.class_bids(table)


@pytest.mark.parametrize(
    ("answers", "who"),
    [
        ("Ann: 5\nBo: x\nAnn: 7\nAnn: sorry", "Ann"),
        ("Ann 10:05\n5\n7\nBo 10:06\nx", "Ann"),
        ("Timestamp,Email,Bid\n10:00,a@b.test,5\n10:01,,x\n10:02,a@b.test,7", "a@b.test"),
    ],
    ids=itertools.count(),
)
def test_a_students_later_answer_counts_and_the_result_says_so(answers, who):
    assert counted(answers) == {7: 1, "X": 1}
    assert f"Only the last answer from “{who}” was counted." in repr(wu.class_bids(answers))


@pytest.mark.parametrize("file", sorted(EXPORTS.iterdir()), ids=lambda file: file.stem)
def test_an_ordinary_export_is_read(file):
    hands = wu.class_bids(file)
    assert (hands.counts, hands.unread) == (COUNTS, [])


@pytest.mark.parametrize(
    ("answers", "how"),
    [
        ([7], "Read as a list of answers."),
        ({7: 2}, "Read as a count for each face."),
        ("Ann: 7\nBo: 5", "Read as a chat, with one answer from each name."),
        ("Name,Bid\nAnn,7\nBo,", "Read column “Bid”, with one answer in each row. Left blank: 1."),
        ("Name,Bid\nAnn,7\nAnn,5", "Every row for “Ann” was counted."),
        ("Ann,7\nBo,5", "Read column 2, with one answer in each row."),
        (
            "Option,Votes\n5,11 (37%)",
            "Read column “Option” as faces, and column “Votes” as counts.",
        ),
    ],
    ids=itertools.count(),
)
def test_a_result_says_how_it_was_read(answers, how):
    assert how in repr(wu.class_bids(answers))
    assert how in repr(wu.class_bids(answers, wu.Position.custom(to_go={"blue": 5, "red": 6})))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_csv_file_is_read(tmp_path, encoding):
    (path := tmp_path / "bids.csv").write_text("Name,Bid\nJosé,7\nBo,x\n", encoding)
    assert counted(path) == counted(str(path)) == {7: 1, "X": 1}
    with pytest.raises(FileNotFoundError, match=r"other\.csv"):
        wu.class_bids(str(tmp_path / "other.csv"))


def shapes(bids, rng):
    """One class's bids, in the ways that forms, polls, chats and pandas give them."""
    counts = dict(rng.sample(sorted(Counter(bids).items(), key=str), len(set(bids))))
    mark, seats = rng.choice(",;\t"), range(1, len(bids) + 1)

    def text(heading, rows):
        return "\n".join(mark.join(map(str, row)) for row in [*filter(None, [heading]), *rows])

    people = [
        (k, f"Student {k}", rng.randint(1, 8), bid) for k, bid in zip(seats, bids, strict=True)
    ]
    poll = [(face, n, f"{n / len(bids):.0%}") for face, n in counts.items()]
    yield from (
        bids,
        counts,
        pd.Series(bids),
        pd.Series(counts),
        dict(zip(seats, bids, strict=True)),
    )
    yield from (pd.Series(bids).value_counts(), pd.Series(bids).groupby(pd.Series(bids)).size())
    for heading in (None, ["No", "Name", "Group", "Bid"], ["Nr", "Name", "Gruppe", "Gebot"]):
        yield text(heading, people)
    for heading in (None, ["Answer", "Votes", "Share"], ["Gebot", "Anzahl", "Anteil"]):
        yield text(heading, poll)
        yield text(heading and heading[:2], [row[:2] for row in poll])
        yield text(heading and heading[1::-1], [row[1::-1] for row in poll])
    yield text(list(counts), [counts.values()])
    yield text(None, [bids])
    yield "\n".join(f"{name} to Everyone 10:0{k % 10}\n{bid}" for k, name, _, bid in people)


@pytest.mark.parametrize("seed", range(40))
def test_any_class_in_any_shape_is_counted_rightly_or_refused(seed):
    rng = Random(seed)
    bids = [4, 5, 6, 7, "X", *rng.choices([4, 5, 6, 7, 7, "X"], k=rng.randrange(30))]
    del bids[: rng.randrange(2)]
    rng.shuffle(bids)
    read = 0
    for answers in shapes(bids, rng):
        with suppress(ValueError):
            assert counted(answers) == Counter(bids), answers
            read += 1
    assert read >= 10


def test_a_chat_may_have_the_date_after_the_time():
    chat = "[10:01, 30/12/2026] Ann: 7\n[10:02, 30/12/2026] Bo: 5\n[10:03, 30/12/2026] Ann: x"
    assert wu.class_bids(chat).counts == {4: 0, 5: 1, 6: 0, 7: 0, "X": 1}


def test_a_first_answer_with_the_word_bid_is_not_taken_for_a_heading():
    with pytest.raises(ValueError, match="“I bid X” may be a heading or an answer"):
        wu.class_bids("I bid X\n5\n7")
