"""Every word reaches a catalogue, every catalogue is whole, and each reader gets their own."""

import ast
import html
import json
import re
from pathlib import Path

import pytest

import wormup_widget as wu
from scripts import catalogues
from tests import pseudo
from tests.tables import laid
from wormup_widget import cli
from wormup_widget.app.lesson.app import LessonApp
from wormup_widget.app.protocol.encoding import to_json
from wormup_widget.app.viewers import OWNER
from wormup_widget.text import Listing, Message, Player, Plural, Translator, languages, translating

STALE = "Run `python -m scripts.catalogues`, and translate what is new."
shipped = pytest.mark.parametrize("language", ["es", "de"])


@pytest.fixture
def disguised(tmp_path):
    with pseudo.speaking_it(tmp_path):
        yield


def test_the_template_is_fresh():
    assert languages.TEMPLATE.read_bytes() == translating.written(catalogues.template()), STALE


@shipped
def test_a_catalogue_has_every_message_with_its_arguments_and_no_other(language):
    ours = translating.read_catalogue(languages.SHIPPED / f"{language}.po")
    english = {each.id for each in translating.read_catalogue(languages.TEMPLATE)}
    assert ({each.id for each in ours} ^ english, list(ours.obsolete)) == (set(), []), STALE
    messages = [each for each in ours if each.id]
    assert [each.id for each in messages if each.fuzzy] == []
    assert translating.count_untranslated(ours) == 0, STALE
    assert [fault for m in messages if (fault := languages.fault_in(m.id, m.string))] == []
    assert [m.id for m in messages if str(m.id).count("**") != str(m.string).count("**")] == []


def test_every_message_is_written_out_where_it_is_made():
    """Or Babel could not find it."""
    made_from_names = [
        f"{path.name}:{node.lineno}"
        for path in Path(wu.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and ast.unparse(node.func) in ("Message", "Plural")
        if not isinstance(node.args[0], ast.Constant) and path.name != "messages.py"
    ]
    assert made_from_names == []


@pytest.mark.parametrize(
    "translation", ["{jugador} gana", "gana", "{player.__class__}", "{player} {", "{player:9999}"]
)
def test_a_translation_with_other_arguments_is_found(translation):
    assert "must have the arguments" in languages.fault_in("{player} wins", translation)


def test_a_teacher_adds_a_language_with_its_own_plurals(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("WORMUP_LANGUAGES", str(tmp_path / "mine"))
    cli.main(["translate", "pl"])
    catalogue = translating.read_catalogue(file := tmp_path / "mine" / "pl.po")
    catalogue["{count} segment"].string = "{count} segment", "{count} segmenty", "{count} segmentów"
    catalogue["Round {number}"].string = "Runda {numer}"
    file.write_bytes(translating.written(catalogue).replace(b"\n", b"\r\n"))
    cli.main(["translate", "pl"])
    before, after = map(int, re.findall(r"has (\d+) messages", capsys.readouterr().out))
    assert after == before - 2
    with pytest.warns(UserWarning, match="Runda {numer}"):
        say = Translator(languages.read_language("PL-pl"))
    counts = [say(Plural("{count} segment", "{count} segments", count=n)) for n in (1, 22, 5)]
    assert counts == ["1 segment", "22 segmenty", "5 segmentów"]
    assert say(Message("Round {number}", number=2)) == "Round 2"


@pytest.mark.parametrize(
    ("code", "browsers"), [("zh_TW", "zh-HK"), ("ja", "ja-JP"), ("fr", "fr-CA")]
)
def test_a_new_language_is_found_by_its_code_and_has_english_plurals(
    code, browsers, tmp_path, monkeypatch
):
    monkeypatch.setenv("WORMUP_LANGUAGES", str(tmp_path))
    cli.main(["translate", code])
    (file,) = tmp_path.glob("*.po")
    assert languages.read_language(code) == languages.read_language(browsers) == file.stem
    say = Translator(file.stem)
    counts = [say(Plural("{count} segment", "{count} segments", count=n)) for n in (0, 1, 2)]
    assert counts == ["0 segments", "1 segment", "2 segments"]


@pytest.mark.parametrize(
    ("wanted", "given"),
    [
        (["zh-CN", "en-GB"], "en"),
        (["zh-Hant"], "zh_Hant_TW"),
        (["pt"], "pt_BR"),
        (["pt-pt"], "pt_PT"),
        (["es-419"], "es"),
        (["es-mx"], "es_MX"),
        (["", "*", "../es", "x" * 99], None),
    ],
)
def test_a_browser_gets_the_nearest_language_in_its_own_script(wanted, given):
    known = ["en", "es_MX", "es", "pt_BR", "pt_PT", "zh_Hant_TW"]
    assert languages.first_known(wanted, known) == given


def test_an_unknown_language_is_refused_everywhere(tmp_path):
    for make in (wu.Board, wu.Arcade, wu.tutorial, wu.Room, wu.explain, wu.plots.equilibrium):
        with pytest.raises(ValueError, match=r"no language 'Spanish'. Use 'en', 'de', 'es'"):
            make(language="Spanish")


def test_python_stays_in_english_while_the_screen_does_not(monkeypatch):
    monkeypatch.setattr(languages, "_default", "en")
    english = wu.Board(2)
    wu.set_language("de")
    board = wu.Board(2)
    board.play(wu.Round(blue=4, red=6))
    with pytest.raises(wu.IllegalAction, match="Blue's 4 is resting"):
        board.play(wu.Bids(blue=4, red=5))
    assert board.node.explanation.startswith("Red crawls")
    bid = {"type": "bid", "player": "blue", "face": 4, "at": board._state.stamps.round}
    assert "Blau" in board._app.handle(board._viewer, bid).refusal.text
    assert [each._state.seats[0].name for each in (english, board)] == ["Blue", "Blau"]
    assert (board._words.language, english._words.phrases) == ("de", {})


def test_a_refused_table_is_measured_with_the_readers_decimal_sign():
    worms = {"blue": laid((10, 0), 180), "red": laid((10, 0.75), 180)}
    with pytest.raises(wu.InvalidPosition, match=r"0\.75 apart, .* at least 1\.1") as refusal:
        wu.Position.custom(worms)
    assert re.findall(r"\d[.,]\d+", Translator("de")(refusal.value.message)) == ["0,75", "1,1"]


def test_progress_survives_a_change_of_language_and_of_length(tmp_path):
    lesson = wu.tutorial(path := tmp_path / "p.json", short=True, language="es")
    assert (len(lesson.tasks), lesson.check()[:9]) == (9, "No faults")
    assert "gusano" in lesson.widget._state.lesson.html
    lesson.progress.play(3, [], right=True)
    lesson.progress.save()
    results = wu.tutorial(path, language="de").results
    assert [row["title"] for row in results if row["solved"]] == ["Dodge"]
    assert "Dodge" in path.read_text("utf-8")


def test_the_tutorial_tells_of_the_faces_of_x_resting_and_of_the_real_table():
    for short in (True, False):
        said = " ".join(task.text + task.right for task in wu.tutorial(short=short).tasks)
        assert all(words in said for words in ("4, 5, 6, 7 and X", "X that rests", "start posts"))


def text_of(markup):
    return html.unescape(re.sub(r"(?s)<(style|script)\b.*?</\1>|<[^>]*>", " ", markup))


SAID = {"text", "hint", "html", "help", "note", "name", "title", "label", "heading", "said"}
SAID |= {"published", "house", "correction", "question", "pointer", "touch", "keys", "button"}


def said_in(view):
    """The values of a view that are words for a person."""
    found = []

    def look(pairs):
        found.extend(value for key, value in pairs if key in SAID and isinstance(value, str))

    json.loads(to_json(view), object_pairs_hook=look)
    return text_of(" ".join(found))


def test_no_word_of_the_tutorial_or_a_card_escapes_the_catalogue(disguised):
    app, viewer, said = LessonApp(wu.tutorial()), OWNER._replace(language=pseudo.CODE), []

    def send(kind, **fields):
        app.handle(viewer, {"type": kind, "at": app.view(viewer).state.stamps.moment, **fields})
        said.append(said_in(view := app.view(viewer)))
        return view.state

    for number, task in enumerate(wu.tutorial().tasks):
        said.append(Translator(pseudo.CODE)(task.wrong))
        state = send("task", number=number)
        while state.prompt.__struct_config__.tag != "verdict":
            state = send("bot" if state.prompt.__struct_config__.tag == "bot" else "hint")
    said += [said_in(wu.explain(rule)._card) for rule in wu.explain()]
    assert len(said) > 200
    assert pseudo.english_in(" ".join(said)) == []


def test_no_word_of_a_handout_or_the_rules_sheet_escapes_the_catalogue(disguised, tmp_path):
    study = wu.play_game(["greedy", "random", "random"], seed=1)
    study.title = ""
    study.to_html(tmp_path / "h.html", ["race", "bid_worth"])
    wu.rules_sheet(tmp_path / "r.html", wu.Rules(swing_wins=True, reverse="any", resting=[]))
    for markup in [
        *(file.read_text("utf-8") for file in tmp_path.glob("*.html")),
        study.root.to_svg(),
    ]:
        assert len(text_of(markup)) > 100
        assert pseudo.english_in(text_of(markup)) == []


@pytest.mark.parametrize(
    ("items", "joiner", "said"),
    [
        (["Ana", "Inés"], "and", "Ana e Inés"),
        (["Ana", "Hilda"], "and", "Ana e Hilda"),
        (["Ana", "Hielo"], "and", "Ana y Hielo"),
        ([7, 8], "or", "7 u 8"),
        (["Ana", "Óscar"], "or", "Ana u Óscar"),
        (["y Iris", "Eva"], "and", "y Iris y Eva"),
    ],
)
def test_spanish_joins_by_the_next_sound(items, joiner, said):
    assert Translator("es")(Listing(items, joiner)) == said


def test_a_name_that_ends_in_a_full_stop_gets_no_second():
    waiting = Message("Waiting for {who}.", who=Player("red"))
    assert Translator(names={"red": "Worms Inc."})(waiting) == "Waiting for Worms Inc."
