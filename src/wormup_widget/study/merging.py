"""Joining two studies with one start, and telling whether one holds work that another lacks."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from .node import Node
from .notes import BLANK, words_lost

if TYPE_CHECKING:
    from .tree import Study


def merge_earlier(study: Study, earlier: Study) -> None:
    """Add an earlier study to this one, as if this one had been made on top of it."""
    with study.changing():
        promoted = list(study.promotions)
        deleted = [node for node, _ in study.bin if not _played_again(node)]
        twins = graft(earlier.root, study.root)
        study.bin[:0] = earlier.bin
        bookmarks = {name: each.among(twins) for name, each in earlier.bookmarks.items()}
        study.bookmarks = bookmarks | study.bookmarks
        study.promotions |= {twins[n]: was for n, was in earlier.promotions.items() if n in twins}
        study.ignored_promotions.clear()
        # The earlier tree's order and branches have come back, over what Python did to them.
        for node in promoted:
            if not (node.deleted or study.promotions[node]):
                node.promote()
        for twin in map(_played_again, deleted):
            if twin and not any(node.notes.by_hand for node in twin.walk()):
                twin.delete()
        old_set_ups = [twins[node] for node in earlier.set_ups if node in twins]
        study.set_ups = list(dict.fromkeys([*old_set_ups, *study.set_ups]))
        games = (game.among(twins) for game in earlier.class_games if not game.deleted)
        study.class_games = list(dict.fromkeys([*games, *study.class_games]))
        if earlier.resume_point:
            study.resume_point = earlier.resume_point.among(twins)
        heading = earlier.heading.then(study.heading)
        if study.title and not study.heading.was_given(study.title):  # edited in its own file
            heading = heading.edit(study.title)
        study.root.set_notes(study.root.notes.keeping(words_lost(earlier.heading, heading)))
        study.heading = heading
        study.seed = study.seed if study.seed_chosen else earlier.seed
        study.played_on_board |= earlier.played_on_board
        study.copies_seen |= earlier.copies_seen


def add_copy(study: Study, copy: Study) -> None:
    """Add whatever another copy has. The study's own lines stay first, and its words stay."""
    with study.changing():
        pairs = [(copy.root, study.root)]
        while pairs:
            theirs, ours = pairs.pop()
            if theirs.notes is not BLANK:
                ours.set_notes(ours.notes.with_all_of(theirs.notes))
            pairs += [(child, _twin(child, ours)) for child in theirs.children]
        study.heading = study.heading if study.title else copy.heading
        study.played_on_board |= copy.played_on_board


def holds_more(other: Study, study: Study) -> bool:
    """Whether the other study has words, marks or moves played on a board that this one lacks."""
    if other.title not in ("", study.title, *study.heading.given):
        return True
    for theirs, ours in _counterparts(other, study):
        if ours is None and other.played_on_board and theirs.parent:
            return True
        notes = ours.notes if ours else BLANK
        if theirs.notes is not BLANK and notes.with_all_of(theirs.notes) != notes:
            return True
    return False


def graft(earlier: Node, onto: Node) -> dict[Node, Node]:
    """Copy one tree into another. The earlier one's lines come first, and no note is lost.

    Returns the twin of each earlier node.
    """
    pairs, twins = [(earlier, onto)], {}
    while pairs:
        old, new = pairs.pop()
        twins[old] = new
        new.set_notes(old.notes.then(new.notes))
        goes_on = [new.next] if new.next and not (old.next or old.child(new.next.action)) else []
        first = [(child, _twin(child, new)) for child in old.children]
        for child, twin in first:
            twin.aside = child.aside
        new.children = (*goes_on, *(twin for _, twin in first), *new.children)
        pairs += first
    return twins


def _twin(node: Node, parent: Node) -> Node:
    return parent.child(node.action) or parent.sprout(node.action, node.position, node.aside)


def _counterparts(other: Study, study: Study) -> Iterator[tuple[Node, Node | None]]:
    pairs = [(other.root, study.root if study.root.position == other.root.position else None)]
    while pairs:
        yield (pair := pairs.pop())
        theirs, ours = pair
        pairs += [(child, ours and ours.child(child.action)) for child in theirs.children]


def _played_again(deleted: Node) -> Node | None:
    """The node that has taken a deleted one's place in its study."""
    twin: Node | None = deleted.study.root
    for node in deleted.line()[1:]:
        twin = twin and twin.child(node.action)
    return twin
