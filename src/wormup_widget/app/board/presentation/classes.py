"""One class after another at the same board: which nodes are whose, and what each is called."""

from bisect import bisect_right
from collections.abc import Callable
from itertools import count

from ....study.node import Node
from ....study.places import ClassGame
from ....text import Listing, Message, Translator
from ...game.game import Game


class ClassTracker:
    """The game of the class that is in the room. `current` has no name until it is filed."""

    def __init__(self, game: Game) -> None:
        self.game, self.study = game, game.study
        self.current: ClassGame | None = None
        self._opened_at = game.node
        self._newest_before = game.study.last_id  # any node with a higher id is this class's work
        self._followed: Node | None = None

    @property
    def start(self) -> Node:
        """Where each class begins."""
        return self.study.root if self._opened_at.deleted else self._opened_at

    @property
    def end(self) -> Node | None:
        """As far as this class has played."""
        return self.current.end if self.current else None

    def follow_game(self) -> None:
        game, cursor, earlier = self.game, self.game.cursor, self.current
        end, self._followed, before = game.last_played, game.last_played, self._followed
        if end is None or end is before or not cursor.passes(end):
            return
        line = cursor.line
        first_new = bisect_right(line, self._newest_before, hi=end.depth + 1, key=lambda n: n.id)
        own = line[first_new] if first_new <= end.depth else None
        if earlier and earlier.own and self._on_the_way(earlier.own, end):
            own = earlier.own  # which may be from before a restart
        from_start = end is not self.start and self._on_the_way(self.start, end)
        self.current = ClassGame("", line[self.start.depth + 1 if from_start else 1], own, end)

    def has_unnoted(self, node: Node) -> bool:
        """Whether a node is in this class's game, with no note from there to the game's end."""
        game, line = self.current, self.game.cursor.line
        if game and self._on_the_way(game.opening, node) and self._on_the_way(node, game.end):
            onward = line[node.depth : game.end.depth + 1]
        else:  # what has been set up or tried since the class began is its own too
            onward = line[node.depth :] if node.id > self._newest_before else []
        return bool(onward) and self.study.noted.isdisjoint(onward)

    def file(self, teams: list[str], say: Translator) -> tuple[str | None, Callable[[], None]]:
        """End this class's game, and list it. Returns its name, and the way to undo that."""
        current, newest = self.current, self._newest_before
        self.current, self._newest_before = None, self.study.last_id
        name, unlist = self.list_game(current, teams, say)

        def unfile() -> None:
            self.current, self._newest_before = current, newest
            unlist()

        return name, unfile

    def list_game(
        self, game: ClassGame | None, teams: list[str], say: Translator
    ) -> tuple[str | None, Callable[[], None]]:
        """List a class's game in the study. Returns its name, and the way to undo that."""
        if game is None or game.deleted:
            return None, lambda: None
        study = self.study
        listed, renamed = study.class_games, dict[Node, str]()

        def rename(node: Node, name: str) -> None:
            renamed.setdefault(node, node.name)
            node.rename_by_hand(name)

        def unlist() -> None:
            with study.changing():
                study.class_games = listed
                for node, name in renamed.items():
                    if not node.deleted:
                        node.rename_by_hand(name)

        name = (game.own and game.own.name) or self._unused_name(teams, say)
        with study.changing():
            shared = {*game.last.line()}
            study.class_games = [_parted_from(shared, each, rename) for each in listed]
            study.class_games.append(game._replace(name=name))
            if game.own:
                rename(game.own, name)
        return name, unlist

    def _on_the_way(self, node: Node, to: Node) -> bool:
        """Whether the cursor's line passes one node, at or before another."""
        cursor = self.game.cursor
        return cursor.passes(node) and cursor.passes(to) and node.depth <= to.depth

    def _unused_name(self, teams: list[str], say: Translator) -> str:
        games = [game for game in self.study.class_games if not game.deleted]
        taken = [node.name for node in self.study.nodes.values() if node.name]
        taken += [game.name for game in games]
        titles = (say(Message("Class {number}", number=k)) for k in count(len(games) + 1))
        # Anybody may have named a branch so, and "Class 10" does not use up "Class 1".
        title = next(
            title
            for title in titles
            if not any(n.startswith(title) and not n[len(title) :][:1].isdigit() for n in taken)
        )
        if not teams:
            return title
        return say(Message("{title}: {teams}", title=title, teams=Listing(teams, "comma")))


def _parted_from(
    shared: set[Node], game: ClassGame, rename: Callable[[Node, str], None]
) -> ClassGame:
    """An earlier game, with its name moved off the nodes that a later class has played too."""
    if game.own is None or game.own not in shared:
        return game
    name = game.own.name or game.name
    rename(game.own, "")
    own = next((node for node in game.last.line() if node not in shared and not node.name), None)
    if own:
        rename(own, name)
    return game._replace(name=name, own=own, end=game.last)
