"""An intent reaches the part that declares it, and none is declared by no part."""

import ast
from pathlib import Path
from typing import get_args

import pytest

import wormup_widget as wu
from wormup_widget.app.handlers import dispatch, handles, is_handled
from wormup_widget.app.protocol import intents, room_intents
from wormup_widget.app.viewers import OWNER


class Part:
    @handles(intents.Walk)
    def walk(self, sender, fine, way):
        return sender, way, fine

    @handles(intents.Query)
    def ask(self, intent):
        return intent


def test_a_handler_is_given_what_it_names():
    assert dispatch(intents.Walk("back"), OWNER, object(), Part()) == (OWNER, "back", False)
    assert dispatch(intents.AskCard("bid"), OWNER, Part()) == intents.AskCard("bid")


def test_an_intent_that_no_part_handles_is_refused():
    assert not is_handled(intents.Undo(), Part())
    with pytest.raises(wu.IllegalAction, match="cannot be done here"):
        dispatch(intents.Undo(), OWNER, Part())


def test_a_parameter_that_the_intent_lacks_is_found_as_the_class_is_made():
    with pytest.raises(TypeError, match=r"Walk has no \{'direction'\}"):
        handles(intents.Walk)(lambda self, direction: None)


def test_every_intent_is_listed_and_has_a_handler():
    modules = {"intents": intents, "room_intents": room_intents}
    declared = set()
    for path in (Path(wu.__file__).parent / "app").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func) == "handles":
                kind = eval(ast.unparse(node.args[0]), modules)
                declared |= {*(get_args(kind) or [kind])}
    listed = get_args(intents.AnyIntent | room_intents.RoomIntent)
    assert declared == {*listed}
