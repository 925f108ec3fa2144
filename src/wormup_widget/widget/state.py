"""Everything that a view paints, derived from the controller. `js/src/state.ts` is its twin."""

from functools import lru_cache
from typing import Any

from ..engine.rulebook import rulebook
from ..engine.rules import Rules
from ..study.lines import counterpart, difference
from ..study.narration import explain
from ..study.node import Node
from ..study.tree import Study
from ..views.scene import around, course_points, scene, trail
from ..views.scope import plotted_at
from .desk import Desk
from .offers import offer
from .outline import outline
from .running import dashboard
from .seats import reveal, seats


def painted(game: Desk, shown: Node, reply: dict[str, Any]) -> dict[str, Any]:
    """The traits. `shown` is the node that the views were last given, which they animate from."""
    return {
        "_rulebook": rule_words(game.position.rules),
        "_outline": outline(game) if game.panel_open and game.mode == "play" else None,
        "_note": {**_note(game.node.note), "replaced": game.node.notes.replaced[:200]},
        "_state": state(game, shown, reply),
    }


@lru_cache(maxsize=8)
def rule_words(rules: Rules) -> dict[str, Any]:
    return {rule_id: rule._asdict() for rule_id, rule in rulebook(rules).items()}


def state(game: Desk, shown: Node, reply: dict[str, Any]) -> dict[str, Any]:
    # The reply to an intent rides with the state: a message of its own slows each click.
    return {**_play(game, shown), **_study(game), "reply": reply}


def _play(game: Desk, shown: Node) -> dict[str, Any]:
    node, position = game.node, game.position
    beat = 0 if position.run else position.round  # a run is one long turn
    return {
        "at": game.stamp,
        "node": node.id,
        "turn": f"{beat} {position.phase} {position.mover} {game.mode}",
        "round": position.round,
        "scene": _scene(game),
        "trail": trail(shown, node),
        "seats": seats(game),
        "reveal": reveal(position),
        "said": explain(node)._asdict(),
        "offer": offer(game),
        "run": dashboard(game) if position.run else None,
        "undo": game.at_play and not position.run and bool(game.sealed or game.undo_to()),
    }


def _scene(game: Desk) -> dict[str, Any]:
    node = game.node
    if game.mode == "setup":
        table = game.draft.table
        pieces = (
            table.finish,
            table.table.start_posts,
            *table.worms.values(),
            course_points(table),
        )
        room = around((point for piece in pieces for point in piece), 2.5)
        return scene(table) | {"everything": room, "action": room}
    ghosts = None
    if other := game.other_line:
        ghosts = counterpart(node, game.cursor.line, other).position
    # Zooming in and out at each turn would make a replay hard to follow.
    live = game.at_play and game.person is not None and not game.marks
    close_up = live and (game.playing or not (game.cursor.next or ghosts))
    return scene(node.position, game.marks, ghosts, close_up=close_up)


def _study(game: Desk) -> dict[str, Any]:
    node, study, notice, line = game.node, game.study, game.notice, game.cursor.line
    return {
        "mode": game.mode,
        "panel": game.panel_open,
        "title": study.title[:200],
        "annotated": bool(study.noted),
        "behind": node.parent is not None,
        "ahead": game.cursor.next is not None,
        "listed": game.cursor.moment(node.index).id if node not in study.noted else node.id,
        "plotted": plotted_at(line, node),
        "differs": difference(line, game.compared.line) if game.compared else None,
        "dashed": game.other_line is not None,
        "undelete": bool(study.bin),
        "saving": _saving(study),
        "notice": None
        if notice is None or notice.node is not node
        else {
            "text": notice.text,
            "compare": notice.compare_with and notice.compare_with.id,
            "undelete": notice.undelete,
        },
    }


def _saving(study: Study) -> dict[str, Any]:
    keeper, behind = study.keeper, study.revision != study.saved_revision
    told = {"news": keeper.news if keeper else "", "copy": "", "file": ""}
    if keeper is None or keeper.retired:
        return told | {"status": "unsaved" if behind and study.noted else "none"}
    if keeper.fault:
        told["news"] = (
            f"Cannot save {keeper.path}. {keeper.fault} "
            "Your work is still here, and Study ▸ Share can download it."
        )
    if keeper.copy:
        told["copy"] = f"{keeper.copy.path.name} holds work that is not in {keeper.path.name}."
    return told | {"status": "failed" if keeper.fault else "kept", "file": keeper.path.name}


def _note(note: str) -> dict[str, str]:
    if not note:
        return {"source": "", "html": ""}
    from ..views.markdown import note_html  # slow to import, and most games have no note

    return {"source": note, "html": note_html(note)}
