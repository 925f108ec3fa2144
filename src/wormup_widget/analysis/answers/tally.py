"""The count of a class's answers, with the sentences that say how they were read."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from ...engine.values import Face, X
from ...text import Listing, Message, Text
from .cells import NOBODY, WHEN, WHO, count_in, face_in, faces_in, says

Pairs = Sequence[tuple[str, str]]


@dataclass
class BidCounts:
    """The count for each face, the answers that name no face, and how it was all read."""

    counts: dict[Face, int]
    unread: list[str] = field(default_factory=list)
    how: Text = ""
    notes: list[Text] = field(default_factory=list)

    def is_bid(self, cell: str) -> bool:
        return face_in(cell) in self.counts

    def pass_over(self, parts: Sequence[str]) -> None:
        if parts:
            self.notes.append(Message("Passed over: {parts}.", parts=quoted(parts)))

    def add_answers(self, said: Pairs) -> None:
        """Count each name's last bid. A bid with no name counts by itself."""
        bids = [("" if says(who, NOBODY) else who, bid) for who, bid in said if self.is_bid(bid)]
        last = {who or k: face_in(answer) for k, (who, answer) in enumerate(bids)}
        self.counts = {face: [*last.values()].count(face) for face in self.counts}
        self.unread += [answer for _, answer in said if answer and not self.is_bid(answer)]
        if again := repeated(who for who, _ in bids):
            note = Message("Only the last answer from {names} was counted.", names=quoted(again))
            self.notes.append(note)
        if blanks := sum(not answer for _, answer in said):
            self.notes.append(Message("Left blank: {count}.", count=blanks))

    def add_counts(self, pairs: Pairs) -> None:
        for label, cell in pairs:
            if (count := count_in(cell or "0")) is None:
                raise ValueError(
                    f"The count for {label} must be a whole number, 0 or more, not {cell!r}."
                )
            if (face := self.face_named(label)) is not None:
                self.counts[face] += count
            elif count and not says(label, "total|gesamt|summe"):
                self.unread.append(f"{label}: {cell}")

    def face_named(self, label: str) -> Face | None:
        """The face that a count is for. A poll may call it `Bid 4`, but `Table 4` is a table."""
        found = [] if says(label, WHO, WHEN) else faces_in(label)
        return found[0] if len(found) == 1 and found[0] in self.counts else None

    def could_be_counts(self, pairs: Pairs) -> bool:
        """Whether most of the labels are faces, once each, with a number beside them."""
        faces = [self.face_named(label) for label, _ in pairs]
        beside = [cell for face, (_, cell) in zip(faces, pairs, strict=True) if face is not None]
        off_the_die = {face_in(label) for label, _ in pairs} - {None, *self.counts}
        numbered = len(off_the_die) > 1 and X not in faces  # as rows 1 to 7 are
        listed = len(set(faces) - {None}) == len(beside) >= max(1, faces.count(None))
        numbers = any(cell[:1].isdigit() for cell in beside) and X not in map(face_in, beside)
        return listed and numbers and not numbered

    def ambiguity_error(self, pairs: Pairs, if_answers: str) -> ValueError:
        """The refusal of what could be counts or answers. The counts are ready to be pasted."""
        counts = {face: count_in(n) for label, n in pairs if (face := self.face_named(label))}
        whole = self.could_be_counts(pairs) and None not in counts.values()
        return ValueError(
            "This looks like a count for each face, but it could also be answers. If it is counts, "
            f"pass {counts if whole else 'a dict of them'}. If it is answers, {if_answers}."
        )


def repeated(texts: Iterable[str]) -> list[str]:
    return [text for text, times in Counter(texts).items() if text and times > 1]


def quoted(texts: Iterable[str]) -> Listing:
    return Listing(f"“{text}”" for text in texts)
