"""The changes that an author makes to a study's tasks."""

from typing import Any

from msgspec import UNSET, structs

from ....engine.rulebook import read_rule
from ....engine.values import read_text
from ....lessons.authoring.reading import MOST_TASKS, PlacedCard, cards_of, played_between
from ....study.file.document import action_data
from ....study.rounds import Played
from ....study.task_cards import CardChoice, TaskCard, new_id
from ....text import Message
from ...game.game import Game
from ...handlers import handles
from ...interface import refusal
from ...protocol import intents

MOST_CHOICES = 9  # each has a key


class Author:
    """The Lesson tab, which `is_open` or not, and the id of the task that it is `editing`."""

    def __init__(self, game: Game) -> None:
        self._game, self._study = game, game.study
        self.is_open = False
        self.editing: str | None = None
        self._deleted: list[PlacedCard] = []
        self._cards: tuple[int, list[PlacedCard]] = -1, []

    @property
    def cards(self) -> list[PlacedCard]:
        if self._cards[0] != self._study.revision:
            self._cards = self._study.revision, cards_of(self._study)
        return self._cards[1]

    @property
    def can_undelete(self) -> bool:
        return bool(self._deleted) and not self._deleted[-1].node.deleted

    def moves_from(self, placed: PlacedCard) -> Played:
        """Those that lead from a task's moment to the one on show, if any do."""
        return played_between(placed.node, self._game.node)

    @handles(intents.MakeTask)
    def make(self) -> None:
        node, cards = self._game.node, self.cards
        if node.position.run:
            raise refusal(Message("A task is set in the bidding game, and not in the arcade."))
        lesson, last = (cards[0].card.lesson, cards[-1].card.order) if cards else (new_id(), 0)
        choices = CardChoice(id=new_id(), right=True), CardChoice(id=new_id())
        card = TaskCard(id=new_id(), lesson=lesson, order=last + 1, choices=choices)
        self._add(PlacedCard(node, card))

    @handles(intents.OpenLessonTab)
    def open(self) -> None:
        self.is_open = True

    @handles(intents.EditTask)
    def edit(self, id: str | None) -> None:
        self.is_open, self.editing = True, id
        if id is not None:
            self._game.go(self._find(id).node)

    @handles(intents.ChangeTask)
    def change(self, intent: intents.ChangeTask) -> None:
        given = structs.asdict(intent).items()
        changes: dict[str, Any] = {
            k: v for k, v in given if k not in ("at", "id") and v is not UNSET
        }
        placed = self._find(intent.id)
        if "text" in changes and placed.card.kind == "question" and placed.card.ask:
            changes["ask"] = changes.pop("text")
        if "hints" in changes:
            changes["hints"] = tuple(filter(str.strip, changes["hints"].splitlines()))
        if "you" in changes:
            if changes["you"] not in placed.node.position.players:
                raise refusal(Message("That colour is not in this game."))
            changes |= {"you": (changes["you"],), "rivals": None}
        if changes.get("rule"):
            try:
                changes["rule"] = read_rule(changes["rule"])
            except ValueError:
                raise refusal(Message("There is no such rule.")) from None
        self._write(placed, **changes)

    @handles(intents.ChangeChoice)
    def change_choice(self, intent: intents.ChangeChoice) -> None:
        placed, given = self._find(intent.id), structs.asdict(intent)
        changes = {
            key: given[key] for key in ("label", "feedback", "right") if given[key] is not UNSET
        }
        choices = tuple(
            structs.replace(each, **changes) if each.id == intent.choice else each
            for each in placed.card.choices
        )
        self._write(placed, choices=choices)

    @handles(intents.AddChoice)
    def add_choice(self, id: str) -> None:
        placed = self._find(id)
        if len(placed.card.choices) >= MOST_CHOICES:
            raise refusal(Message("A question has at most {count} choices.", count=MOST_CHOICES))
        self._write(placed, choices=(*placed.card.choices, CardChoice(id=new_id())))

    @handles(intents.RemoveChoice)
    def remove_choice(self, id: str, choice: str) -> None:
        placed = self._find(id)
        self._write(placed, choices=tuple(c for c in placed.card.choices if c.id != choice))

    @handles(intents.UseMoves)
    def use_moves(self, id: str) -> None:
        placed = self._find(id)
        played, start = self.moves_from(placed), placed.node.position
        changes: dict[str, Any] = {"solution": [action_data(action) for action, _ in played]}
        if played and placed.card.kind == "play":
            end = played[-1][1]
            rounds = end.round - start.round + (end.phase != "bid")
            changes |= {"rivals": None, "rounds": rounds if rounds <= 100 else None}
        self._write(placed, **changes)

    @handles(intents.MoveTask)
    def move(self, id: str, by: int) -> None:
        """Only the moved task changes, so that two copies of the file still join."""
        placed = self._find(id)
        place = self.cards.index(placed) + by
        others = [each.card.order for each in self.cards if each is not placed]
        if others and 0 <= place <= len(others):
            orders = [others[0] - 2, *others, others[-1] + 2]
            self._write(placed, order=(orders[place] + orders[place + 1]) / 2)

    @handles(intents.CopyTask)
    def copy(self, id: str) -> None:
        node, card = self._find(id)
        later = (each.card.order for each in self.cards if each.card.order > card.order)
        order = (card.order + next(later, card.order + 2)) / 2
        copied = structs.replace(card, id=new_id(), order=order, from_python=False, earlier=())
        self._add(PlacedCard(node, copied))

    @handles(intents.DeleteTask)
    def delete(self, id: str) -> None:
        node, card = self._find(id)
        self._deleted.append(PlacedCard(node, card.edited(deleted=True)))
        node.write_task(self._deleted[-1].card)
        self.editing = None

    @handles(intents.UndeleteTask)
    def undelete(self) -> None:
        if self.can_undelete:
            self._write(self._deleted.pop(), deleted=False)

    @handles(intents.NameLesson)
    def name(self, text: str) -> None:
        title = " ".join(read_text(text, "A title", ValueError).split())
        if title != self._study.title:
            with self._study.changing():
                self._study.heading = self._study.heading.edit(title)

    def _add(self, placed: PlacedCard) -> None:
        if len(self.cards) >= MOST_TASKS:
            raise refusal(Message("A lesson has at most {count} tasks.", count=MOST_TASKS))
        placed.node.write_task(placed.card)
        self.is_open, self.editing = True, placed.card.id

    def _find(self, id: str) -> PlacedCard:
        if found := next((each for each in self.cards if each.card.id == id), None):
            return found
        raise refusal(Message("That task has been deleted."))

    def _write(self, placed: PlacedCard, **changes: Any) -> None:
        placed.node.write_task(placed.card.edited(**changes))
