import json
from pathlib import Path

import pytest

import wormup_widget as wu
from tests.studies import HOSTILE, sample, with_a_course
from wormup_widget.study.file import files

VERSION_1 = Path(__file__).with_name("version-1.wormup.json")
TEXT = VERSION_1.read_text("utf-8")


def opened(tmp_path, data):
    (tmp_path / "s.wormup.json").write_bytes(data)
    return wu.Study.load(tmp_path / "s.wormup.json")


def test_a_file_of_version_1_opens_whole():
    study = wu.Study.load(VERSION_1)
    assert study == sample()
    assert study.seed == 7
    assert wu.Study.load(VERSION_1.with_name("version-1-course.wormup.json")) == with_a_course()


@pytest.mark.parametrize("text", [HOSTILE, "a\r\nb\u2028\x00", "half \ud83d a pair"])
def test_any_text_comes_back(tmp_path, text):
    sample(text).save(tmp_path / "s.json")
    assert wu.Study.load(tmp_path / "s.json") == sample(text)


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-be"),
        TEXT.replace("\n", "\r\n").encode(),
        json.dumps(json.loads(TEXT), indent="\t", sort_keys=True).encode(),
    ],
    ids=["bom", "utf-16", "utf-16-be", "crlf", "re-indented"],
)
def test_a_file_that_an_editor_has_saved_opens_the_same(tmp_path, data):
    assert opened(tmp_path, data) == sample()


def edited(old, new):
    assert old in TEXT
    return TEXT.replace(old, new, 1).encode()


BAD = [
    (TEXT.encode()[:300], r"cut short at line \d+, column \d+"),
    (b"{,}", "not JSON .* line 1, column 2"),
    (b'{"cells": []}', "not a study"),
    (b"[" * 100_000, "nest too deeply"),
    (TEXT.replace("虫", "").encode("cp1252"), "At line 4 .* not UTF-8"),
    (edited('"version": 1', '"version": 4'), "is 4, .* Upgrade"),
    (edited('["take", 5]', '["take", 4]'), r"nodes\[2\]: Take\(4\) is illegal in round 1. Blue"),
    (edited('["step", 0]', '["hop", 0]'), r"nodes\[3\]: \['hop', 0\] is not an action"),
    (edited('["step", 0]', '["step", NaN]'), r"nodes\[3\]: A heading must be a whole"),
    (edited('"after": 1', '"after": 9'), "No earlier node has the id 9"),
    (edited('["pass"]', '["pivot", "A", 45]'), "played twice"),
    (edited('"note":', '"nose":'), r"unknown field `nose` - at `\$.nodes\[0\]`"),
    (edited('"note":', '"note": "one", "note":'), "key is given twice"),
    (edited('["ring", "A"]', '["ring", "purple"]'), "Purple is not in this game"),
    (edited("[-1.75, 2.5]", "[-1.5, 2.5]"), "At start: Blue's worm has an overlap"),
]


@pytest.mark.parametrize(("data", "place"), BAD, ids=[place[:25] for _, place in BAD])
def test_a_bad_file_names_the_place_and_is_never_overwritten(tmp_path, data, place):
    path = tmp_path / "s.wormup.json"
    path.write_bytes(data)
    for call in (wu.Study.load, sample().save, lambda path: wu.Board(path=path)):
        with pytest.raises(wu.StudyFileError, match=rf"s\.wormup\.json.*{place}"):
            call(path)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [data]


def test_files_past_the_limits_are_refused_before_any_replay(tmp_path):
    many = json.loads(TEXT) | {"nodes": [{}] * 100_001}
    with pytest.raises(wu.StudyFileError, match="at most 100,000 nodes"):
        opened(tmp_path, json.dumps(many).encode())
    with pytest.raises(wu.StudyFileError, match="at most 20,000,000 bytes"):
        opened(tmp_path, TEXT.encode() + b" " * 20_000_000)


def test_what_could_not_be_opened_is_not_saved(tmp_path, monkeypatch):
    study = sample()
    study.root.annotate("x" * 20_000_000)
    with pytest.raises(wu.StudyFileError, match="bytes"):
        study.save(tmp_path / "s.json")
    monkeypatch.setattr(files, "MOST_NODES", 5)
    with pytest.raises(wu.StudyFileError, match="at most 5 nodes"):
        sample().save(tmp_path / "s.json")
    assert list(tmp_path.iterdir()) == []


def test_a_promoted_line_is_still_the_main_one_when_the_file_is_opened(tmp_path):
    study = sample()
    *_, side = study.root.walk()
    side.promote()
    study.save(tmp_path / "s.json")
    assert wu.Study.load(tmp_path / "s.json").main_line()[-1].position == side.position


def test_a_file_of_version_2_opens_whole_and_its_cells_find_their_places(tmp_path):
    kept = VERSION_1.with_name("version-2.wormup.json")
    (path := tmp_path / "s.wormup.json").write_bytes(kept.read_bytes())
    board = wu.Board(path=path)
    board.annotate("From Python", [wu.Ring("A")])
    board.annotate("Blue wins")
    study, end = board.study, board.node
    assert (study.title, study.root.note, study.winner) == ("A close finish", "Typed", "blue")
    assert (study.main_line()[-1], end.name, len(end.children)) == (end, "As played", 1)
    assert json.loads(files.encode(study)) == json.loads(kept.read_bytes()) | {"version": 3}


def test_words_edited_in_a_file_of_version_1_are_offered_back(tmp_path):
    (path := tmp_path / "s.wormup.json").write_bytes(edited("was free", "was mine"))
    study = wu.Board(sample(), path=path).study
    assert [node.notes.replaced for node in study.root.walk() if node.notes.replaced] == [
        "**5** was mine"
    ]
