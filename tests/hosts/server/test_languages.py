"""Each student is shown the room in a language of their own."""

import wormup_widget as wu
from tests import pseudo
from tests.hosts.server.phones import Screen, by_colour
from tests.text.test_languages import said_in


def join(room, name, *languages):
    phone = Screen(room.url, languages=languages)
    phone.ask("join", code=phone.code, name=name)
    return phone.until(lambda: phone.view.get("desk"))


def test_two_students_at_one_table_differ_and_can_change(open_room):
    room = open_room(language="de")
    phones = [
        join(room, "Otter", "fr", "es-MX"),
        join(room, "Wren", "en-GB"),
        join(room, "Newt", "fr"),
    ]
    room.play(seats=4)
    assert len(by_colour(phones)) == 3
    assert [each.view["desk"]["words"] for each in phones] == ["Mesa 1", "Table 1", "Tisch 1"]
    names = [{seat["name"] for seat in each.board["state"]["seats"]} for each in phones]
    assert len(set.union(*names)) == 6  # three students, and a bot that each calls something else
    phones[1].ask("language", language="de")
    assert phones[1].view["words"]["language"] == "de"
    assert phones[1].prompt["hint"] == phones[2].prompt["hint"]


def test_every_activity_follows_a_students_language(open_room, tmp_path):
    with pseudo.speaking_it(tmp_path):
        room, tasks = open_room(language="en"), wu.tutorial().tasks
        phone = join(room, "Ф", "en")
        for begin in (
            room.play,
            lambda: room.present(wu.Board(2)),
            lambda: room.ask(wu.Position.start(2), "blue"),
            lambda: room.ask(tasks[5]),
            lambda: room.ask(tasks[6]),
            room.teach,
        ):
            phone.ask("language", language="en")
            before = phone.view["screen"]
            begin()
            phone.until(lambda: phone.view["screen"] not in ("", before))  # noqa: B023
            assert pseudo.english_in(said_in(phone.board["state"]))
            phone.ask("language", language=pseudo.CODE)
            phone.until(
                lambda: (
                    phone.view["screen"] and not pseudo.english_in(said_in(phone.board["state"]))
                )
            )
            assert pseudo.english_in(phone.view["desk"]["words"]) == []
