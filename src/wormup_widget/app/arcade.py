"""A game that is an arcade run: its courses, and its seats, dashboard and prompt."""

from ..engine.actions import SetUp
from ..engine.arcade import GRACE, LIVES, PACE
from ..engine.courses import COURSES
from ..engine.pieces import LASTS, NO_EFFECTS
from ..engine.position import Position
from ..study.node import Node
from ..text import Message, Player, Translator
from .game.game import Game
from .game.prompts import wait_prompt
from .game.seats import Status, seat
from .protocol import prompts, views
from .viewers import Viewer

RUN_UP = 5  # ticks before a crash, to take over from


def start_of_run(node: Node) -> Node:
    while node.parent and not isinstance(node.action, SetUp):
        node = node.parent
    return node


def go_to_next_course(game: Game) -> None:
    """The run goes on in the same study, so one file keeps every course."""
    if game.position.run and (course := _next_course(game.node)):
        start = Position.start(tuple(game.position.run), game.position.rules, course=course)
        game.go(game.node.play(SetUp(start.arcade())))


def go_before_the_crash(game: Game) -> None:
    """A worm that stays against a rock is hit again and again, and that is all one crash."""
    if game.position.run:
        node, start, me = game.node, start_of_run(game.node), game.runner
        tick = game.position.run[me].hit - RUN_UP
        while node is not start and node.parent and node.position.round > tick:
            node = node.parent
            if node.position.round - (hit := node.position.run[me].hit) <= GRACE + 1:
                tick = min(tick, hit - RUN_UP)
        game.go(node)


def seats(game: Game, viewer: Viewer, say: Translator) -> list[views.Seat]:
    def row(player: str, lives: int) -> views.Seat:
        hearts = "♥" * lives + "♡" * (LIVES - lives)
        status = Status("blank", None, hearts if lives else Message("out"))
        steered = player == game.runner
        yours = steered and viewer.plays(player)
        return seat(game.position, player, status, say, active=steered, you=yours)

    return [row(player, runner.lives) for player, runner in game.position.run.items()]


def dashboard(game: Game) -> views.Dashboard:
    position = game.position
    runner, effects = position.run[game.runner], position.effects.get(game.runner, NO_EFFECTS)
    return views.Dashboard(
        lives=runner.lives,
        seconds=(position.round - (position.phase == "tick")) / PACE,
        hit=runner.hit if position.round - runner.hit <= GRACE else None,
        effects=[views.Gauge(k, left, LASTS[k]) for k, left in effects._asdict().items() if left],
    )


def prompt(game: Game, viewer: Viewer, say: Translator) -> prompts.Prompt:
    position, me = game.position, game.runner
    if game.turn_of(viewer):
        hint = Message("Steer with the arrow keys: two at once for a diagonal. Space pauses.")
        return prompts.ArcadePrompt(text=say(_idea(game)), hint=say(hint), rule="arcade", colour=me)
    if not viewer.is_owner:
        return wait_prompt(
            position, _idea(game) if game.waiting_for else Message("The run is over."), say
        )
    if won := position.winner == me:
        text = Message("You made it in {seconds} seconds!", seconds=f"{position.round / PACE:.1f}")
        hint = Message("You can step back through the run.")
    elif position.winner:
        text = Message("{player} got there first.", player=Player(position.winner))
        hint = Message("Try a straighter way.")
    else:
        text = Message("You are out of lives.")
        hint = Message("Take over from just before the crash, or start again.")
    following = _next_course(game.node) if won else None
    return prompts.EndedPrompt(
        won=won,
        crashed=not won and position.run[me].hit > 0,
        next=following and say(_title(following)),
        text=say(text),
        hint=say(hint),
        rule="arcade",
        colour=me,
    )


def _idea(game: Game) -> Message:
    # Each tick is a node, so the start is found with no search.
    start = game.cursor.line[max(0, game.node.depth + 1 - game.position.round)]
    if course := _course_of(start.position):
        return Message(
            "{course}: {idea}", course=_title(course), idea=Message(COURSES[course].idea)
        )
    return Message("Steer to the finish.")


def _title(course: str) -> Message:
    return Message(course.capitalize())


def _course_of(position: Position) -> str | None:
    """A built-in course is known by its obstacles, as they stand at the start."""
    return next((key for key, c in COURSES.items() if c.obstacles == position.obstacles), None)


def _next_course(node: Node) -> str | None:
    names, now = [*COURSES, None], _course_of(start_of_run(node).position)
    return names[names.index(now) + 1] if now else None
