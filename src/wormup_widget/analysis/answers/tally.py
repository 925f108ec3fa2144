"""The count of a class's answers, and what one cell says."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from numbers import Real

from ...engine.values import Face, X, read_whole

_COUNT_HEADING = re.compile(r"counts?|votes?|frequency|freq|tally|responses|hands|n|size")


@dataclass
class Tally:
    """The count for each face.

    `unread` are answers that name no face. `skipped` says what was no answer, such as a heading.
    """

    counts: dict[Face, int]
    unread: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)

    def is_bid(self, cell: object) -> bool:
        return face_in(cell) in self.counts

    def mostly_bids(self, cells: Iterable[object]) -> bool:
        filled = [cell for cell in cells if not is_blank(cell)]
        return 2 * sum(map(self.is_bid, filled)) > len(filled)

    def add_answers(self, answers: Iterable[object]) -> None:
        given = list(answers)
        filled = [answer for answer in given if not is_blank(answer)]
        strays = [each for each in filled if is_whole(each) and not self.is_bid(each)]
        if len(strays) > max(1, sum(map(self.is_bid, filled))):
            raise ValueError(
                f"Most of these numbers, such as {clean_text(strays[0])}, are not on the die. "
                "If they are counts, give a dict such as {4: 3, 'X': 2}. "
                "For another die, give rules=."
            )
        for answer in filled:
            self._add(answer, 1)
        if blanks := len(given) - len(filled):
            self.skipped.append(f"{blanks} left blank")

    def add_counts(self, pairs: Iterable[tuple[object, object]]) -> None:
        for answer, count in pairs:
            if is_blank(count):
                self.skipped.append(f"the blank count for {answer}")
                continue
            number = face_in(count) if is_whole(count) else count
            if (hands := read_whole(number, f"The count for {answer}", ValueError)) < 0:
                raise ValueError(f"The count for {answer} cannot be {count}.")
            self._add(answer, hands)

    def _add(self, answer: object, count: int) -> None:
        if (face := face_in(answer)) is not None and face in self.counts:
            self.counts[face] += count
        elif count:
            self.unread.append(str(answer).strip() + (f" ({count} times)" if count > 1 else ""))


def clean_text(cell: object) -> str:
    """A cell's text, without the quotes and invisible characters that pasting brings."""
    text = unicodedata.normalize("NFKC", str(cell))
    return "".join(c for c in text if unicodedata.category(c) != "Cf").strip().strip("\"'“”‘’")  # noqa: RUF001


def is_blank(cell: object) -> bool:
    missing = not isinstance(cell, str) and str(cell) in ("None", "nan", "<NA>", "NaT")
    return missing or not clean_text(cell)


def face_in(cell: object) -> Face | None:
    """The whole number or X that a cell holds, whether or not the die has it."""
    if isinstance(cell, Real) and not isinstance(cell, bool):
        return int(float(cell)) if cell % 1 == 0 and abs(float(cell)) < 1e9 else None
    text = clean_text(cell).removesuffix(".")
    if text.upper() in (X, "×"):  # noqa: RUF001
        return X
    found = re.fullmatch(r"([0-9]{1,9})([.,]0{1,2}|\.0+)?", text)
    return int(found[1]) if found else None


def is_whole(cell: object) -> bool:
    return isinstance(face_in(cell), int)


def is_amount(cell: object) -> bool:
    """Whether a cell could say how many, or what share, gave an answer."""
    return bool(re.fullmatch(r"[0-9]+([.,][0-9]+)? ?(%|[a-z]+)?", clean_text(cell)))


def last_word(label: object) -> str:
    """A poll may call its answers "Bid 4" and "Bid X"."""
    return clean_text(label).rpartition(" ")[2]


def is_bids_heading(heading: object) -> bool:
    return bool(re.search(r"(?<![a-z])bids?(?![a-z])", clean_text(heading).lower()))


def is_answers_heading(heading: object) -> bool:
    return is_bids_heading(heading) or clean_text(heading).lower() in (
        "answer",
        "response",
        "choice",
    )


def is_counts_heading(heading: object) -> bool:
    return bool(_COUNT_HEADING.fullmatch(clean_text(heading).lower()))


def ambiguous_counts_error(pairs: Iterable[tuple[object, object]], if_answers: str) -> ValueError:
    """The refusal of what could be either. It spells the counts out, ready to be pasted."""
    counts = {face_in(last_word(label)) or clean_text(label): face_in(n) for label, n in pairs}
    spelt = counts if None not in counts.values() else "a dict such as {4: 3, 'X': 2}"
    return ValueError(
        "This looks like a count for each face, but it could also be answers. "
        f"If it is counts, pass {spelt}. If it is answers, {if_answers}."
    )
