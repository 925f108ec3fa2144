"""A game that is an arcade run: its courses and stars, and its seats, dashboard and prompt.

A tick is one action, and the page asks for the next when the last is answered. The rivals' headings
are recorded in it, so a run replays without them.
"""

from msgspec.structs import replace

from ...engine.actions import SetUp
from ...engine.arcade import GRACE, LIVES, PACE
from ...engine.courses import COURSES, course_title, course_with
from ...engine.pieces import LASTS, NO_EFFECTS
from ...engine.position import Position
from ...study.runs import Run, finishing_ticks, run_at
from ...text import Message, Paragraph, Player, Text, Translator, decimal
from ..protocol import prompts, views
from ..viewers import Viewer
from .game import Game
from .hints import ByDevice, say_hint
from .prompts import wait_prompt
from .seat_views import PLACES, Status, seat

STARS = 3
RUN_UP = 5  # ticks before a crash, to take over from


def run_of(game: Game) -> Run:
    return run_at(game.node, game.cursor.line)


def go_to_next_course(game: Game) -> None:
    """The run goes on in the same study, so one file keeps every course."""
    if game.position.run and (course := _next_course(game)):
        racers = tuple(run_of(game).start.position.run)
        start = Position.start(racers, game.position.rules, course=course)
        game.go(game.node.play(SetUp(start.arcade())))


def go_before_the_crash(game: Game) -> None:
    """A worm that stays against a rock is hit again and again, and that is all one crash."""
    if game.position.run:
        node, start, me = game.node, run_of(game).start, game.runner
        tick = game.position.run[me].hit - RUN_UP
        while (
            node is not start
            and node.parent
            and (node.position.round > tick or node.position.winner)
        ):
            node = node.parent
            if node.position.round - (hit := node.position.run[me].hit) <= GRACE + 1:
                tick = min(tick, hit - RUN_UP)
        game.go(node)


def seats(game: Game, viewer: Viewer, say: Translator) -> list[views.SeatView]:
    position, run = game.position, run_of(game)

    def row(player: str) -> views.SeatView:
        if player in run.home:
            home = Message("home {place}", place=PLACES[run.home.index(player)])
            return replace(seat(position, player, Status("blank", None, home), say), to_go=0)
        lives = position.run[player].lives
        hearts = "♥" * lives + "♡" * (LIVES - lives)
        status = Status("blank", None, hearts if lives else Message("out"))
        steered = player == game.runner
        yours = steered and viewer.plays(player)
        return seat(position, player, status, say, active=steered, you=yours)

    return [row(player) for player in run.start.position.run]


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
    crashed = viewer.is_owner and position.run[me].hit > 0
    if game.turn_of(viewer):
        how = ByDevice(
            Message("Steer with the arrow keys, or drag on the table. Space pauses."),
            Message("Drag a thumb anywhere on the table, the way you want to go."),
            Message("Steer with the arrow keys: two at once for a diagonal. Space pauses."),
        )
        return prompts.ArcadePrompt(
            crashed=crashed,
            text=say(_idea(game)),
            hint=say_hint(how, say),
            rule="arcade",
            colour=me,
        )
    if not viewer.is_owner:
        return wait_prompt(
            position, _idea(game) if game.waiting_for else Message("The run is over."), say
        )
    hint: Text
    if won := position.winner == me:
        text = Message("You made it in {seconds} seconds!", seconds=_seconds(position.round))
        hint = Paragraph(_best_time(game), *_stars_missed(game))
    elif position.winner and me in position.players:
        text = Message("{player} got home before you.", player=Player(position.winner))
        goes_on = Message("Step forward to see the rest of the run.")
        hint = goes_on if game.cursor.next else Message("Try a straighter way.")
    else:
        text = Message("You are out of lives.")
        hint = Message("Take over from just before the crash, or start again.")
    following = _next_course(game) if won else None
    return prompts.EndedPrompt(
        won=won,
        stars=STARS - len(_stars_missed(game)) if won else 0,
        crashed=crashed and not won,
        next=following and say(course_title(following)),
        text=say(text),
        hint=say(hint),
        rule="arcade",
        colour=me,
    )


def _stars_missed(game: Game) -> list[Message]:
    """Getting home is one star. This says how to earn each of the others that was not earned."""
    beaten, hit = bool(run_of(game).home), game.position.run[game.runner].hit > 0
    return [
        *[Message("Get home first for another star.")] * beaten,
        *[Message("Keep every life for another star.")] * hit,
    ]


def _best_time(game: Game) -> Message | None:
    best, *others = sorted(finishing_ticks(run_of(game).start, game.runner))
    if best < game.position.round:
        return Message("Your best is {seconds} seconds.", seconds=_seconds(best))
    return Message("That is your best time!") if others else None


def _seconds(ticks: int) -> Text:
    return decimal(ticks / PACE)


def _idea(game: Game) -> Message:
    if course := _course(game):
        idea = COURSES[course].idea
        return Message("{course}: {idea}", course=course_title(course), idea=idea)
    return Message("Steer to the finish.")


def _course(game: Game) -> str | None:
    return course_with(run_of(game).start.position.obstacles)


def _next_course(game: Game) -> str | None:
    names, now = [*COURSES, None], _course(game)
    return names[names.index(now) + 1] if now else None
