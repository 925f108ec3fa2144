"""The parts that every view of a game is built from: a board's, a lesson's and a room's."""

from typing import Any, TypedDict

from ...engine.position import Position
from ...study.narration import explain
from ...study.node import Node
from ...text import Translator
from ...views.table.scene import build_trail
from ...views.table.shapes import Scene, Trail
from ..cards import looks, rule_words
from ..protocol import views
from .game import Game
from .seat_views import reveal


class Moment(TypedDict):
    """The fields of a `State` that show the table, whatever its viewer is being asked to do."""

    node: int
    round: int
    scene: Scene
    trail: Trail
    reveal: views.Reveal | None
    said: views.Sentence


def moment(
    node: Node,
    came_from: Node,
    scene: Scene,
    say: Translator,
    *,
    said: views.Sentence | None = None,
    with_reveal: bool = True,
) -> Moment:
    """The page animates from `came_from`. Unless something else is `said`, the node is told of."""
    if said is None:
        explanation = explain(node)
        said = views.Sentence(say(explanation.text), explanation.rule)
    return Moment(
        node=node.id,
        round=node.position.round,
        scene=scene,
        trail=build_trail(came_from, node),
        reveal=reveal(node.position) if with_reveal else None,
        said=said,
    )


def game_stamps(game: Game, mode: str, stage: object = None) -> views.Stamps:
    """Another `stage` makes another moment of the same turn."""
    position, waiting = game.position, "+".join(game.waiting_for)
    beat = 0 if position.run else position.round  # a run is one long turn
    return views.Stamps(
        moment=f"{game.node.id}.{waiting}.{mode}.{stage}",
        round=str(game.node.id),
        turn=f"{beat} {position.phase} {position.mover} {mode}",
    )


def waiting_stamps(stamps: views.Stamps) -> views.Stamps:
    """For a viewer who has answered, to whom that is a new moment though the game is as it was."""
    return views.Stamps(f"{stamps.moment}.waiting", stamps.round, stamps.turn)


def game_view(
    position: Position,
    state: views.State,
    say: Translator,
    settings: views.Settings | None = None,
    **other_parts: Any,
) -> views.View:
    return views.View(
        settings=settings or views.Settings(looks(say)),
        rulebook=rule_words(position.rules, Translator(say.language)),  # which names no team
        state=state,
        **other_parts,
    )
