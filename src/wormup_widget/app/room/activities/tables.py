"""Playing at tables: the deal, latecomers, and the table that is on the projector."""

from collections.abc import Iterator
from functools import cached_property, partial
from math import ceil

from msgspec.structs import replace

from ....bots.bot import Bot
from ....bots.roster import BOTS, built_in_name
from ....engine.position import Position
from ....text import Message, Text
from ...board.app import BoardApp
from ...board.model import BoardModel
from ...handlers import handles
from ...interface import Stale
from ...jobs import Outcome
from ...protocol import intents, room_intents, room_views, views
from ...viewers import OWNER
from ..classroom import Classroom
from ..records import Student, TableRecord, TablesRecord
from ..shared_board import SharedBoard
from .activity import Activity, CastBid, Screen
from .table import TableGame
from .table_records import table_bids

SeenReview = tuple[views.View, int]


class TableGames(Activity[TablesRecord]):
    """One deal of the class into tables."""

    kind = "tables"

    def __init__(self, room: Classroom, number: int, record: TablesRecord) -> None:
        super().__init__(room, number, record)
        self._bots = {player: BOTS[name] for player, name in record.bots.items() if name}
        self._projected: TableGame | None = None
        self._review: SharedBoard[SeenReview] | None = None
        self._namings = self._namings_done = 0  # changes of the review's names: asked for, and made
        self._reviewed = Screen()
        self._reviews = 0

    @cached_property
    def tables(self) -> dict[int, TableGame]:
        saved = self.room.records.read(self.folder, TableRecord)
        tables = {k: TableGame(self.room, self.record, self.folder, k, saved[k]) for k in saved}
        for table in tables.values():
            table.use(self._bots)
        return tables

    @cached_property
    def _places(self) -> dict[int, tuple[TableGame, str]]:
        """Each student's table and seat."""
        return {
            student.number: (table, player)
            for table in self.tables.values()
            for player, student in table.students.items()
        }

    @cached_property
    def _players(self) -> tuple[str, ...]:
        return Position.from_dict(self.record.start).players

    @property
    def title(self) -> Text:
        return Message("Tables of {count}", count=len(self.record.start["worms"]))

    @property
    def is_over(self) -> bool:
        return bool(self.tables) and all(t.game.position.winner for t in self.tables.values())

    def use(self, bots: dict[str, Bot], seconds: float | None) -> None:
        if seconds != self.record.seconds:
            self._restart_clocks()
        self._bots, self.record.seconds = bots, seconds
        self.record.bots = {player: built_in_name(bot) for player, bot in bots.items()}
        for table in self.tables.values():
            table.use(bots)
        self.save()

    def afresh(self) -> "TableGames":
        record = replace(self.record, paused=False, date=None)
        again = TableGames(self.room, self.room.next_number(), record)
        again._bots = self._bots
        return again

    def begin(self) -> None:
        if not self.tables:
            self._deal()
        self._restart_clocks()
        # Some may have been removed while the class did something else.
        for student in self.room.roster.everyone.values():
            self.notice(student)

    def notice(self, student: Student) -> None:
        place = self._places.get(student.number)
        if place and not student.token:
            del self._places[student.number]
            place[0].seat(place[1], None)
        elif place:
            self.room.touch(place[0].students.values())
        elif self.room.roster.is_here(student):
            free = [table for table in self.tables.values() if table.free_seats]
            table = min(free, key=lambda t: t.game.position.round) if free else self._new_table()
            self._seat(student, table, table.free_seats[0])

    def names_changed(self) -> None:
        if (review := self._review) and self._projected:
            self._reviewed, names = Screen(), self._projected_names(self._projected)
            self._namings += 1
            review.change(partial(self._name_review, review.app, names, self._namings))

    def _name_review(self, app: BoardApp, names: dict[str, str], naming: int) -> None:
        app.model.presentation.name_teams(names)
        self._namings_done = max(self._namings_done, naming)

    def close(self) -> None:
        self._project(None, review=False)

    def tick(self) -> None:
        for table in self.tables.values():
            table.tick()
        if self._review:
            self._review.tick()

    def screen(self, student: Student) -> Screen:
        place = self._places.get(student.number)
        return place[0].screen(place[1]) if place else Screen()

    def screen_key(self, student: Student) -> str:
        place = self._places.get(student.number)
        return f"{place[0].number} {place[1]}" if place else ""

    def handle(self, student: Student, intent: intents.AnyIntent) -> Outcome:
        if not (place := self._places.get(student.number)):
            raise Stale
        return place[0].handle(place[1], intent)

    def overview(self) -> room_views.TablesOverview:
        cards = [table.card() for table in self.tables.values()]
        over = sum(card.state == "over" for card in cards)
        status: Text = Message("Games finished: {over} of {count}.", count=len(cards), over=over)
        if not cards:
            status = Message("Students are given seats as they join.")
        elif len(self._bots) < len(self._players):
            status = Message("Run room.play(...) again, so that your own bot can play on.")
        return room_views.TablesOverview(
            tables=cards,
            projected=self._projected.number if self._projected else None,
            reviewing=self._review is not None,
            **self._heading(status),
        )

    def projected(self) -> Screen:
        if self._review or not (table := self._projected):
            return self._reviewed
        return Screen(board=table.view(None), key=str(table.number))

    def handle_projected(self, intent: intents.AnyIntent) -> Outcome:
        if self._review:
            return self._review.handle(intent)
        return self._projected.handle(None, intent) if self._projected else None

    @handles(room_intents.Project)
    def project(self, table: int | None, review: bool) -> None:
        self._project(None if table is None else self._table(table), review=review)

    @handles(room_intents.MoveStudent)
    def move(self, student: int, table: int, player: str) -> None:
        moved, to = self.room.roster.find(student), self._table(table)
        place, other = self._places.get(student), to.students.get(player)
        if not place or other is moved or player not in self._players:
            raise Stale
        self._seat(other, *place)
        self._seat(moved, to, player)

    @handles(room_intents.ChooseFor)
    def choose_for(self, table: int, turn: str) -> None:
        self._table(table).hurry(turn)

    def bids(self) -> Iterator[CastBid]:
        start = Position.from_dict(self.record.start)
        for number, record in self.room.records.read(self.folder, TableRecord).items():
            yield from table_bids(start, number, record)

    def _table(self, number: int) -> TableGame:
        if number not in self.tables:
            raise Stale
        return self.tables[number]

    def _restart_clocks(self) -> None:
        for table in self.tables.values():
            table.restart_clock()

    def _deal(self) -> None:
        """As evenly as can be, so that nobody is left alone with the bots."""
        students = self.room.roster.present
        self.room.rng(self.folder).shuffle(students)
        tables = [self._new_table() for _ in range(ceil(len(students) / len(self._players)))]
        for k, student in enumerate(students):
            self._seat(student, tables[k % len(tables)], self._players[k // len(tables)])

    def _new_table(self) -> TableGame:
        number, empty = len(self.tables) + 1, TableRecord(dict.fromkeys(self._players))
        self.tables[number] = TableGame(self.room, self.record, self.folder, number, empty)
        self.tables[number].use(self._bots)
        return self.tables[number]

    def _seat(self, student: Student | None, table: TableGame, player: str) -> None:
        if student:
            self._places[student.number] = table, player
        table.seat(player, student)

    def _project(self, table: TableGame | None, *, review: bool) -> None:
        if self._review:
            self._review.close()
        self._projected, self._review, self._reviewed = table, None, Screen()
        if table and review:
            model = BoardModel(table.copy().main_line()[-1], self.room.host.board_services())
            model.presentation.names = self._projected_names(table)
            model.editor.panel_open = True
            model.editor.open_review()
            self._reviews, self._namings_done = self._reviews + 1, self._namings
            seen = partial(self._show_review, f"review {self._reviews}")
            self._review = SharedBoard(self.room, BoardApp(model), self._read_review, seen)
        self.room.touch()

    def _projected_names(self, table: TableGame) -> dict[str, str]:
        return {player: self.room.projected_name(each) for player, each in table.students.items()}

    def _read_review(self, app: BoardApp) -> SeenReview:
        view = app.view(OWNER._replace(language=self.room.say.language))
        return view, self._namings_done

    def _show_review(self, key: str, seen: SeenReview) -> None:
        view, namings = seen
        # A view that was being made as the names were hidden still has them.
        if namings == self._namings:
            self._reviewed = Screen(board=view, key=key)
        self.room.touch()
