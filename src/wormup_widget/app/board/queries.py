"""The intents that only ask a board something. They are answered with its study unlocked."""

from ...study.node import Node
from ...text import Translator
from ..game.turns import answer_query
from ..handlers import handles
from ..interface import check_aim, not_here
from ..protocol import intents
from ..protocol.replies import Download, Reply
from ..viewers import Viewer
from .authoring.sharing import PageMaker
from .model import BoardModel
from .setup.tape import read_tape


class BoardQueries:
    """The answers, which change nothing."""

    def __init__(self, model: BoardModel) -> None:
        self._model, self._page_maker = model, PageMaker(model.study, model.services)

    @handles(intents.Query)
    def ask(self, sender: Viewer, intent: intents.Query) -> Reply:
        return answer_query(self._node(intent).position, intent, self._model.say_to(sender))

    @handles(intents.Measure)
    def measure(self, sender: Viewer, ends: tuple[intents.Point, intents.Point]) -> Reply:
        with self._model.study.lock:
            table = self._model.setter.draft.table
        return Reply(tape=read_tape(table, ends, self._model.say_to(sender)))

    @handles(intents.Share)
    def share(self, sender: Viewer, intent: intents.Share) -> Reply:
        node, storage = self._node(intent), self._model.services.storage
        self._model.check_table_is_kept()
        if not (storage and intent.what in storage.formats):
            raise not_here()
        if intent.what == "page":
            return self._page_maker.ask(storage, Translator(sender.language))
        name, data = storage.download(intent.what, node, Translator(sender.language))
        return Reply(download=Download(name, data))

    def _node(self, intent: intents.Intent) -> Node:
        with self._model.study.lock:
            check_aim(intent, self._model.stamps)
            return self._model.game.node
