"""What every part of a room shares: its people, its records, and the way to say what changed."""

import secrets
from collections.abc import Iterable
from random import Random

from ...text import Text, Translator
from ...text.languages import languages
from ..handlers import handles
from ..interface import Subscribers
from ..protocol import room_intents
from ..viewers import OWNER
from .records import Records, RoomRecord, Student
from .roster import Roster, new_code
from .services import RoomHost

MOST_NEWS = 4


class Classroom:
    """`changed` has the id of each viewer whose view may differ, until the host takes it."""

    def __init__(self, records: Records, host: RoomHost, language: str) -> None:
        self.records, self.host, self.say = records, host, Translator(language)
        self.roster = Roster(records, host.clock)
        fresh = RoomRecord(new_code(), secrets.token_urlsafe(32), secrets.randbits(32))
        self.record: RoomRecord = records.read("room", RoomRecord).get(1, fresh)
        self.offered_languages = languages()
        self.languages: dict[str, str] = {}  # by a device's token
        self.news: list[str] = []
        self.changed: set[str] = set()
        self.subscribers = Subscribers()
        self.save()

    def say_to(self, token: str | None) -> Translator:
        """`say` is for the teacher, and for any device that has no language of its own."""
        return Translator(language) if (language := self.languages.get(token or "")) else self.say

    def save(self) -> None:
        self.records.put("room", 1, self.record)
        self.touch()

    def touch(self, students: Iterable[Student] = (), *tokens: str) -> None:
        """These people's views have changed, and so has the teacher's."""
        self.changed.update([OWNER.id, *tokens, *(s.token for s in students if s.token)])
        self.subscribers.notify()

    def tell(self, news: Text) -> None:
        """Tell the teacher, once, however many students meet the same fault."""
        if (text := self.say(news)) not in self.news:
            self.news = [*self.news[1 - MOST_NEWS :], text]
            self.touch()

    @handles(room_intents.DismissNews)
    def dismiss_news(self, text: str) -> None:
        self.news = [each for each in self.news if each != text]

    def rng(self, *purpose: object) -> Random:
        return Random(repr((self.record.seed, *purpose)))
