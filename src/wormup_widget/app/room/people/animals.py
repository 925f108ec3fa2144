"""The animals whose names stand in for the students' on a projector."""

from collections.abc import Iterator
from itertools import count
from random import Random

from ....text import Message, Text

ANIMALS = (
    Message("Alpaca"), Message("Badger"), Message("Beaver"), Message("Bison"), Message("Cheetah"),
    Message("Crane"), Message("Dolphin"), Message("Eagle"), Message("Falcon"), Message("Flamingo"),
    Message("Fox"), Message("Gazelle"), Message("Gecko"), Message("Giraffe"), Message("Hare"),
    Message("Hedgehog"), Message("Hummingbird"), Message("Jaguar"), Message("Kangaroo"),
    Message("Koala"), Message("Ladybird"), Message("Lemur"), Message("Lion"), Message("Lynx"),
    Message("Meerkat"), Message("Octopus"), Message("Owl"), Message("Panda"), Message("Pelican"),
    Message("Penguin"), Message("Puma"), Message("Raccoon"), Message("Reindeer"),
    Message("Seahorse"), Message("Squirrel"), Message("Swan"), Message("Tiger"), Message("Toucan"),
    Message("Wolf"), Message("Zebra"),
)  # fmt: skip


class Animals:
    """An animal for each student, by their number. No two have the same."""

    def __init__(self, rng: Random) -> None:
        self._unused = _names(rng.sample(ANIMALS, len(ANIMALS)))
        self._given: dict[int, Text] = {}

    def name_for(self, student: int) -> Text:
        return self._given.get(student) or self.another_for(student)

    def another_for(self, student: int) -> Text:
        self._given[student] = next(self._unused)
        return self._given[student]


def _names(animals: list[Message]) -> Iterator[Text]:
    yield from animals
    for number in count(2):
        yield from (Message("{animal} {number}", animal=each, number=number) for each in animals)
