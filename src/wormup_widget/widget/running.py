"""A board on an arcade run: its seats, its clock and lives, and what it offers."""

from typing import Any

from ..engine.actions import SetUp
from ..engine.arcade import GRACE, LIVES, PACE
from ..engine.courses import COURSES
from ..engine.pieces import LASTS, NO_EFFECTS
from ..engine.position import Position
from ..engine.words import name
from ..study.node import Node
from .controller import Controller

RUN_UP = 5  # ticks before a crash, to take over from


def start_of_run(node: Node) -> Node:
    while node.parent and not isinstance(node.action, SetUp):
        node = node.parent
    return node


def course_of(position: Position) -> str | None:
    """A built-in course is known by its obstacles, as they stand at the start."""
    return next((key for key, c in COURSES.items() if c.obstacles == position.obstacles), None)


def next_course(node: Node) -> str | None:
    names, now = [*COURSES, None], course_of(start_of_run(node).position)
    return names[names.index(now) + 1] if now else None


def go_to_next_course(game: Controller) -> None:
    """The run goes on in the same study, so one file keeps every course."""
    if game.position.run and (course := next_course(game.node)):
        start = Position.start(tuple(game.position.run), game.position.rules, course=course)
        game.go(game.node.play(SetUp(start.arcade())))


def go_before_the_crash(game: Controller) -> None:
    """A worm that stays against a rock is hit again and again, and that is all one crash."""
    if game.position.run:
        node, start, me = game.node, start_of_run(game.node), game.runner
        tick = game.position.run[me].hit - RUN_UP
        while node is not start and node.parent and node.position.round > tick:
            node = node.parent
            if node.position.round - (hit := node.position.run[me].hit) <= GRACE + 1:
                tick = min(tick, hit - RUN_UP)
        game.go(node)


def seats(game: Controller) -> list[dict[str, Any]]:
    position = game.position
    return [
        {
            "colour": player,
            "name": name(player),
            "bot": None,
            "you": player == game.runner,
            "die": "blank",
            "face": None,
            "note": "♥" * runner.lives + "♡" * (LIVES - runner.lives) if runner.lives else "out",
            "toGo": position.to_go(player) if runner.lives else "–",  # noqa: RUF001
            "active": player == game.runner,
        }
        for player, runner in position.run.items()
    ]


def dashboard(game: Controller) -> dict[str, Any]:
    position = game.position
    runner, effects = position.run[game.runner], position.effects.get(game.runner, NO_EFFECTS)
    return {
        "lives": runner.lives,
        "seconds": (position.round - (position.phase == "tick")) / PACE,
        "hit": runner.hit if position.round - runner.hit <= GRACE else None,
        "effects": [
            {"kind": kind, "left": left, "of": LASTS[kind]}
            for kind, left in effects._asdict().items()
            if left
        ],
    }


def offer(game: Controller) -> dict[str, Any]:
    position, me = game.position, game.runner
    about = {"rule": "arcade", "colour": me}
    if game.person:
        # Each tick is a node, so the start is found with no search.
        course = course_of(game.cursor.line[max(0, game.node.depth + 1 - position.round)].position)
        text = f"{name(course)}: {COURSES[course].idea}" if course else "Steer to the finish."
        hint = "Steer with the arrow keys: two at once for a diagonal. Space pauses."
        return about | {"kind": "arcade", "text": text, "hint": hint}
    won, seconds = position.winner == me, f"{position.round / PACE:.1f} seconds"
    if won:
        text, hint = f"You made it in {seconds}!", "You can step back through the run."
    elif position.winner:
        text, hint = f"{name(position.winner)} got there first.", "Try a straighter way."
    else:
        text, hint = (
            "You are out of lives.",
            "Take over from just before the crash, or start again.",
        )
    crashed = not won and position.run[me].hit > 0
    following = next_course(game.node) if won else None
    ended = {"kind": "ended", "won": won, "crashed": crashed, "next": following}
    return about | ended | {"text": text, "hint": hint}
