"""Write js/src/protocol.ts from the Python protocol: python -m scripts.protocol_types"""

import json
from pathlib import Path
from typing import get_args

from msgspec import inspect

from wormup_widget.app.protocol import (
    intents,
    page_messages,
    prompts,
    replies,
    room_intents,
    room_views,
    views,
)
from wormup_widget.engine import geometry
from wormup_widget.engine.values import COLOURS
from wormup_widget.views.table import shapes

FILE = Path(__file__).resolve().parents[1] / "js" / "src" / "protocol.ts"

OPENING = "// Written by scripts/protocol_types.py from app/protocol/. Do not edit it by hand."

# The types that have a name of their own in Python, and are not classes.
ALIASES = {
    "Point": geometry.Point,
    "Line": geometry.Line,
    "Box": shapes.Box,
    "Post": shapes.Post,
    "Sign": shapes.Sign,
    "Beat": shapes.Beat,
    "Face": intents.Face,
    "Way": intents.Way,
    "Tool": intents.Tool,
    "PieceKind": intents.PieceKind,
    "Part": intents.Part,
    "Format": intents.Format,
    "DraftChange": intents.DraftChange,
    "Intent": intents.AnyIntent,
    "Arc": prompts.Arc,
    "Swings": prompts.Swings,
    "Prompt": prompts.Prompt,
    "Speed": views.Speed,
    "Sources": views.PlotData,
    "RoomIntent": room_intents.RoomIntent,
    "Overview": room_views.Overview,
    "PageRequest": page_messages.PageRequest,
}
SIMPLE = {
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
    inspect.BytesType: "string",  # in base64
    inspect.BoolType: "boolean",
    inspect.NoneType: "null",
    inspect.CustomType: "unknown",
    inspect.AnyType: "unknown",
}


class Writer:
    """Spells types in TypeScript, and collects an interface for each class that they use."""

    def __init__(self) -> None:
        self.interfaces: dict[str, str] = {}

    def spell(self, kind: inspect.Type) -> str:
        match kind:
            case inspect.LiteralType() if set(kind.values) == set(COLOURS):
                return "string"  # a page knows only the colours that it has been sent
            case inspect.LiteralType():
                return " | ".join(map(json.dumps, kind.values))
            case inspect.UnionType():
                return " | ".join(map(self.spell, kind.types))
            case inspect.TupleType():
                return f"[{', '.join(map(self.spell, kind.item_types))}]"
            case inspect.CollectionType():
                item = self.spell(kind.item_type)
                return f"({item})[]" if " | " in item else f"{item}[]"
            case inspect.DictType():
                return f"Record<{self.spell(kind.key_type)}, {self.spell(kind.value_type)}>"
            case inspect.StructType() | inspect.TypedDictType():
                return self._interface(kind)
        return SIMPLE[type(kind)]

    def _interface(self, kind: inspect.StructType | inspect.TypedDictType) -> str:
        cls = kind.cls
        is_intent = intents.Intent in cls.__mro__
        name = cls.__name__ + "Intent" * is_intent
        if name not in self.interfaces:
            # Python sends every field of a view, but a page may leave an intent's defaults out.
            sparse = is_intent or cls is replies.Reply
            lines = [
                f"  {field.encode_name}{'?' * (sparse and not field.required)}: "
                f"{self.spell(field.type)};"
                for field in kind.fields
            ]
            if tag := getattr(kind, "tag", None):
                lines.insert(0, f'  {kind.tag_field}: "{tag}";')
            about = f"/** {cls.__doc__.splitlines()[0]} */"
            base = " extends Partial<HostParts>" * (cls in (views.View, room_views.RoomView))
            opening = f"export interface {name}{base} {{"
            self.interfaces[name] = "\n".join([about, opening, *lines, "}"])
        return name


def typescript() -> str:
    writer = Writer()
    aliases = (
        f"export type {name} = {writer.spell(inspect.type_info(kind))};"
        for name, kind in ALIASES.items()
    )
    parts = [OPENING, "\n".join(aliases)]
    sent = views.HostParts, views.View, replies.Reply, room_views.RoomView, page_messages.PageFrame
    for root in sent:
        writer.spell(inspect.type_info(root))
    aims = {
        each.__struct_config__.tag: each.aimed_at
        for each in get_args(intents.AnyIntent)
        if each.aimed_at != intents.Intent.aimed_at
    }
    constants = [
        "/** The stamp that an intent gives back, where that is not the moment's. */\n"
        'export const AIMED_AT: { [type in Intent["type"]]?: keyof Stamps | null } = '
        f"{json.dumps(aims, indent=2)};",
        f"export const VIEW_PARTS = {json.dumps(views.PARTS)} as const;",
    ]
    return "\n\n".join([*parts, *constants, *writer.interfaces.values()]) + "\n"


if __name__ == "__main__":
    FILE.write_text(typescript(), "utf-8", newline="\n")
