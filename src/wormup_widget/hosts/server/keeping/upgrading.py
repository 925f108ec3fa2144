"""A room's file of version 1 or 2 held one class. In version 3 it is the room's first."""

import json
from datetime import datetime

from ....app.room.record_store import class_folder
from .record_table import VERSION, RecordTable

_THE_CLASSS_OWN = "code", "seed", "locked", "current"


def upgrade(table: RecordTable, changed: datetime) -> None:
    """Those versions kept no dates, so the time that the file was `changed` stands for them all."""
    folder, day = class_folder(1), changed.date().isoformat()
    table.database.execute(f"PRAGMA user_version = {VERSION}")
    table.database.execute(
        "UPDATE records SET folder = ? || folder WHERE folder != 'room'", [folder]
    )
    if not (saved := table.read("room", "room")):
        return
    room = dict(json.loads(saved["room", 1]))
    activities = table.read(f"{folder}activities", f"{folder}activities")
    first = {key: room.pop(key) for key in _THE_CLASSS_OWN if key in room}
    first |= {"date": day, "last_active": changed.isoformat(), "last_number": len(activities)}
    first["has_students"] = bool(table.read(f"{folder}students", f"{folder}students"))
    records = {key: dict(json.loads(text), date=day) for key, text in activities.items()}
    records |= {("room", 1): room | {"present": 1}, ("classes", 1): first}
    table.write({key: json.dumps(record) for key, record in records.items()})
