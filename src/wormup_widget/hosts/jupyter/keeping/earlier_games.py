"""The keeping of a board's study in the data folder, from the first thing that is made by hand."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec

from ....app.board.model import BoardModel
from ....app.protocol import intents
from ....storage import data_folder
from ....storage.autosave import flush_all
from ....study.file import files
from ....study.file.autosave import StudyAutosaver
from ....study.tree import Study
from ....text import Listing, Message, Plural, Text
from ...earlier_work import Summary
from ..study_files import open_with_autosave
from .app import Keeper

LONGEST_QUOTE = 80  # characters


class _NodeOutline(msgspec.Struct):
    """As much of a saved node as a summary needs."""

    play: list[object] = []
    note: str = ""
    tasks: list[dict[str, Any]] = []


class _StudyOutline(msgspec.Struct):
    """As much of a study file as a summary needs, since replaying every file would be slow."""

    nodes: list[_NodeOutline]
    title: str = ""


class EarlierGames(Keeper):
    """One board's share of the data folder. `show` has it carry on with a study.

    `origin` is the same each time that the board's cell is run, or empty if cells have no ids.
    """

    kind = "games"

    def __init__(self, model: BoardModel, origin: str, show: Callable[[Study], BoardModel]) -> None:
        self._model, self._origin, self._show = model, origin, show
        found = []
        if origin and not self._saver:
            flush_all()  # the cell's last board may have been clicked a moment ago
            found = data_folder.kept_files(self.kind, origin)
        super().__init__(found[0] if found else None)

    @property
    def _saver(self) -> StudyAutosaver | None:
        saver = self._model.study.autosaver
        return None if saver is None or saver.retired else saver

    @property
    def in_use(self) -> Path | None:
        return saver.path if (saver := self._saver) and not saver.is_chosen else None

    @property
    def has_chosen_file(self) -> bool:
        return bool((saver := self._saver) and saver.is_chosen)

    def snapshot(self) -> object:
        return self._model.study.revision, self._model.presentation.names

    def is_by_hand(self, intent: intents.AnyIntent) -> bool:
        return not isinstance(intent, intents.LetBotAct | intents.Resume)

    def keep(self) -> None:
        model = self._model
        if not self._saver:
            path = data_folder.new_file(self.kind, self._origin)
            StudyAutosaver(model.study, path, is_chosen=False)
        if not self.has_chosen_file:
            model.run(model.resumer.start)  # as part of the click's own change, which is animated

    def flush(self) -> None:
        flush_all()

    def summarise(self, path: Path) -> Summary:
        study = msgspec.convert(files.parse(files.read(path)), _StudyOutline)
        rounds = sum(node.play[:1] == ["bids"] for node in study.nodes)
        notes = [node.note for node in study.nodes if node.note]
        facts: list[Text] = []
        if rounds:
            facts.append(Plural("{count} round", "{count} rounds", count=rounds))
        if tasks := sum(not task.get("deleted") for node in study.nodes for task in node.tasks):
            facts.append(Plural("{count} task", "{count} tasks", count=tasks))
        if notes:
            facts.append(Plural("{count} note", "{count} notes", count=len(notes)))
            quote = " ".join(notes[-1].split())
            quote = quote[:LONGEST_QUOTE] + "…" * (len(quote) > LONGEST_QUOTE)
            facts.append(Message("“{words}”", words=quote))
        is_run = any(node.play[:1] == ["tick"] for node in study.nodes)
        untitled = Message("An arcade run") if is_run else Message("A game")
        return Summary(study.title or untitled, Listing(facts, "comma"))

    def open(self, path: Path) -> None:
        study, joins = self._model.study, self._joins(path)
        opened = open_with_autosave(
            path,
            study if joins else Study(study.root.position),
            adopt=joins,
            any_start=True,
            is_chosen=False,
        )
        self._model = self._show(opened)

    def _joins(self, path: Path) -> bool:
        """Whether the file is added to the study that the cells have made, or takes its place.

        A cell that acted where a person had clicked to has acted in the wrong place this time.
        """
        if self._model.study.autosaver or not (self._origin and self._origin in path.name):
            return False
        return not any(place.clicked for place in files.load(path).bookmarks.values())
