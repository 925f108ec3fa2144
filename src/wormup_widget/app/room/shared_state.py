"""What all of a room's classes share: its screens, their languages, and the teacher's news."""

import secrets

from ...text import Text, Translator
from ...text.languages import languages
from ..handlers import handles
from ..interface import Subscribers
from ..protocol import room_intents
from ..viewers import OWNER
from .record_store import Records
from .records import RoomRecord
from .services import RoomHost
from .shelf import Shelf

MOST_NEWS = 4


def new_secret() -> str:
    return secrets.token_urlsafe(32)


class SharedState:
    """`changed` has the id of each viewer whose view may differ, until the host takes it.

    A device is known by its token, in `connected` and in `languages`.
    """

    def __init__(self, records: Records, host: RoomHost, language: str) -> None:
        self.records, self.host, self.say = records, host, Translator(language)
        self.record: RoomRecord = records.read("room", RoomRecord).get(1, RoomRecord(new_secret()))
        self.offered_languages = languages()
        self.connected: set[str] = set()
        self.languages: dict[str, str] = {}
        self.news: list[str] = []
        self.changed: set[str] = set()
        self.subscribers = Subscribers()
        self.shelf = Shelf(records, lambda: self.say, self.touch)

    def say_to(self, token: str | None) -> Translator:
        """`say` is for the teacher, and for any device that has no language of its own."""
        return Translator(language) if (language := self.languages.get(token or "")) else self.say

    def save(self) -> None:
        self.records.put("room", 1, self.record)
        self.touch()

    def touch(self, *tokens: str) -> None:
        """These devices' views have changed, and so has the teacher's."""
        self.changed.update([OWNER.id, *tokens])
        self.subscribers.notify()

    def tell(self, news: Text) -> None:
        """Tell the teacher, once, however many students meet the same fault."""
        if (text := self.say(news)) not in self.news:
            self.news = [*self.news[1 - MOST_NEWS :], text]
            self.touch()

    @handles(room_intents.DismissNews)
    def dismiss_news(self, text: str) -> None:
        self.news = [each for each in self.news if each != text]
