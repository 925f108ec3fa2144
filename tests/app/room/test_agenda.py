from wormup_widget.app.room import records
from wormup_widget.app.room.agenda import KINDS


def test_every_activitys_record_can_be_read_back():
    kinds = {
        each
        for each in vars(records).values()
        if isinstance(each, type) and issubclass(each, records.BaseActivityRecord)
    }
    assert kinds - {records.BaseActivityRecord} == KINDS.keys()
