"""An exported page's Python: it answers each request from `js/src/page/` with some frames."""

import pickle
import time
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec

from ....app.cards import PREPARED_NOTES
from ....app.protocol import page_messages as messages
from ....app.protocol.encoding import to_json
from ....app.protocol.page_messages import PageFrame
from ....app.protocol.replies import Download, Reply
from ....app.viewers import OWNER
from ....bots.bot import describe_error
from ....lessons.lesson import Lesson
from ....lessons.puzzles.record import PuzzleRecord
from ....text import Message, Text, Translator
from ....views.table.shapes import EmbeddedPlot
from .autosave import PageAutosaver
from .chosen_files import why_unreadable
from .screens import BoardScreen, LessonScreen, PuzzlesScreen, Screen
from .student_progress import StudentProgress, for_pasting, read_hand_in, write_hand_in

SETTLE = 0.15  # seconds; a run of clicks is not held up by background work

_UNREADABLE = Message("What was saved here could not be read, so this starts afresh.")


class ShownPart:
    """A screen, and what the page has yet to be told of it. `key` is where a board is stored."""

    def __init__(self, number: int, key: str, screen: Screen) -> None:
        self.number, self.key, self.screen = number, key, screen
        self._sent: dict[str, object] = {}
        screen.app.subscribe(lambda: None)  # a board does no background work for nobody

    def changed_view(self, language: str) -> dict[str, Any]:
        view = msgspec.structs.asdict(self.screen.app.view(OWNER._replace(language=language)))
        sent, self._sent = self._sent, view
        return {name: part for name, part in view.items() if name not in sent or sent[name] != part}


class Page:
    """The boards and lessons that the export left in `folder`, for one student at a time."""

    def __init__(self, folder: str) -> None:
        self._folder, self._language = Path(folder), "en"
        self._progress = StudentProgress("", self._folder / "progress.json")
        self._progress_fault: Text = ""
        self._part_languages: dict[int, str] = {}
        self._open: dict[int, ShownPart] = {}
        self._autosaver = PageAutosaver()
        self._may_work_at, self._in_use = 0.0, 0
        self._decoder = msgspec.json.Decoder(messages.PageRequest)
        PREPARED_NOTES.update(self._load("notes"))

    def answer(self, request: str) -> str:
        """JSON in, and JSON out."""
        return to_json(list(self._answer(self._decoder.decode(request))))

    def next_pause(self) -> float | None:
        """The seconds until there is something to do unasked, if there will be anything."""
        times = [] if self._autosaver.due_at is None else [self._autosaver.due_at]
        times += [self._may_work_at for _ in self._busy_parts()]
        return max(0, min(times) - time.monotonic()) if times else None

    def _answer(self, request: messages.PageRequest) -> Iterator[PageFrame]:
        match request:
            case messages.OpenProgress():
                yield from self._open_progress(request)
            case messages.OpenPart():
                yield from self._open_part(request)
            case messages.SendIntent():
                yield from self._handle(request)
            case messages.SetLanguage():
                self._language = request.language
                self._part_languages = dict(enumerate(request.parts))
                yield from map(self._show, self._open.values())
            case messages.StoredElsewhere():
                yield from self._take_in({self._progress.key: request.text})
                for part, lesson in self._lessons():
                    lesson.progress.merge_with_file()
                    yield self._show(part)
                self._progress.mark_stored()
            case messages.MakeHandIn():
                yield self._hand_in(request)
            case messages.ReadHandIn():
                yield self._read_hand_in(request)
            case messages.Idle():
                yield from self._idle(request.leaving)

    def _load(self, name: object) -> Any:
        return pickle.loads((self._folder / f"{name}.pickle").read_bytes())

    @cached_property
    def _figures(self) -> dict[str, EmbeddedPlot]:
        return dict(self._load("figures"))

    def _language_of(self, part: ShownPart) -> str:
        return self._part_languages.get(part.number, self._language)

    def _show(self, part: ShownPart, **more: Any) -> PageFrame:
        return PageFrame(part.number, view=part.changed_view(self._language_of(part)), **more)

    def _lessons(self) -> list[tuple[ShownPart, Lesson]]:
        parts = (part for _, part in sorted(self._open.items()))
        return [(p, p.screen.lesson) for p in parts if isinstance(p.screen, LessonScreen)]

    def _open_progress(self, request: messages.OpenProgress) -> Iterator[PageFrame]:
        yield from self._save()  # what the last student did a moment ago
        self._open.clear()
        self._progress_fault = ""
        if request.key != self._progress.key:
            self._progress = StudentProgress(request.key, self._progress.file)
        yield from self._take_in(request.saved)

    def _take_in(self, saved: dict[str, str]) -> Iterator[PageFrame]:
        """Only the student's own key is ever written over, so only its text needs setting aside."""
        if (key := self._progress.key) in self._progress.take_in(saved):
            self._progress_fault = _UNREADABLE
            yield PageFrame(None, store=(f"{key} damaged", saved[key]))

    def _save_progress(self) -> Iterator[PageFrame]:
        if text := self._progress.to_store():
            yield PageFrame(None, store=(self._progress.key, text))

    def _save(self) -> Iterator[PageFrame]:
        yield from self._save_progress()
        yield from self._autosaver.take_frames()

    def _screen(self, number: int, saved: bytes | None, name: str) -> Screen:
        if isinstance(part := self._load(number), Lesson):
            return LessonScreen(part, self._progress.file, self._figures)
        if isinstance(part, PuzzleRecord):
            return PuzzlesScreen(part, saved, self._folder / "puzzles.json")
        return BoardScreen(part, saved, Path(name), self._figures)

    def _open_part(self, request: messages.OpenPart) -> Iterator[PageFrame]:
        number, say = request.part, Translator(self._language)
        fault: Text = ""
        if number in self._open:
            yield from self._autosaver.take_frames()
        try:
            screen = self._screen(number, request.saved, request.file or "saved")
        except ValueError:
            if request.file:
                fault = why_unreadable(request.saved or b"", "wormup-study")
                yield PageFrame(number, fault=say(fault))
                return
            kept = (request.saved or b"").decode()
            yield PageFrame(number, store=(f"{request.key} damaged", kept))
            fault = _UNREADABLE
            screen = self._screen(number, None, "")
        if isinstance(screen, LessonScreen):
            fault = self._progress_fault
        elif request.paused and isinstance(screen, BoardScreen):
            screen.model.game.playing = False
        self._in_use = number
        self._open[number] = part = ShownPart(number, request.key, screen)
        if request.file and isinstance(screen, BoardScreen):
            self._autosaver.changed(screen, number, request.key)
        yield self._show(part, opened=True, fault=say(fault))

    def _handle(self, request: messages.SendIntent) -> Iterator[PageFrame]:
        if not (part := self._open.get(request.part)):
            return  # it was meant for the last student's
        if request.intent.get("type") == "share" and isinstance(part.screen, BoardScreen):
            part.screen.saved()  # so that the file says where the game had got to
        try:
            viewer = OWNER._replace(language=self._language_of(part))
            reply = part.screen.app.handle(viewer, request.intent)
        except Exception as error:
            reply = Reply(error=describe_error(error))
        self._may_work_at, self._in_use = time.monotonic() + SETTLE, part.number
        if reply.route or reply.swings or reply.card or reply.tape:  # a question changes nothing
            yield PageFrame(part.number, reply=(request.id, reply))
            return
        yield self._show(part, reply=(request.id, reply))
        if isinstance(part.screen, LessonScreen):  # before the next click, which may never end
            yield from self._save_progress()
        else:
            self._autosaver.changed(part.screen, part.number, part.key)

    def _idle(self, leaving: bool) -> Iterator[PageFrame]:
        began, due_at = time.monotonic(), self._autosaver.due_at
        if leaving or (due_at is not None and began >= due_at):
            yield from self._save()
        if began >= self._may_work_at and (part := next(self._busy_parts(), None)):
            part.screen.jobs.popleft().run()
            yield self._show(part)
            if isinstance(part.screen, PuzzlesScreen):
                self._autosaver.changed(part.screen, part.number, part.key)

    def _busy_parts(self) -> Iterator[ShownPart]:
        """Puzzles are looked for only while they are in use, or the arcade would stutter."""
        for part in self._open.values():
            is_set_aside = isinstance(part.screen, PuzzlesScreen) and part.number != self._in_use
            if part.screen.jobs and not is_set_aside:
                yield part

    def _hand_in(self, request: messages.MakeHandIn) -> PageFrame:
        lessons = [lesson for _, lesson in self._lessons()]
        who = request.learner, request.learner_id, request.other_ids
        data = write_hand_in(lessons, *who)
        title = Translator(self._language)(lessons[0].title)
        reply = Reply(download=Download(f"{request.learner} - {title[:60]}.json", data))
        text = messages.HandInText(*who, for_pasting(data))
        return PageFrame(None, reply=(request.id, reply), hand_in=text)

    def _read_hand_in(self, request: messages.ReadHandIn) -> PageFrame:
        found, reply = read_hand_in(request.data), (request.id, Reply())
        if isinstance(found, Message):
            return PageFrame(None, reply=reply, fault=Translator(self._language)(found))
        return PageFrame(None, reply=reply, hand_in=found)
