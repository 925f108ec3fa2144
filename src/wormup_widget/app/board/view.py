"""A board as one viewer sees it. Each part is built from what that viewer may know."""

from collections.abc import Collection
from typing import NamedTuple

from msgspec.structs import replace

from ...bots.roster import LEVELS
from ...bots.seats import TeamSeat
from ...engine.position import Position
from ...study.lines import counterpart, departure
from ...study.node import Node
from ...study.tree import Study
from ...text import Message, Translator
from ...views.charts.context import plot_x_of
from ...views.table.scene import bounding_box, build_scene, course_points
from ...views.table.shapes import Scene
from ..cards import looks, note_as_html
from ..game import arcade
from ..game.prompts import bid_prompt, game_prompt, wait_prompt
from ..game.seat_views import reveal, seat, status_face_up, status_in_play
from ..game.view import Moment, game_view, moment
from ..protocol import intents, prompts, views
from ..protocol.grid_views import HandInGrid
from ..viewers import Viewer
from .authoring.tab import lesson_tab
from .chances.advice import advice_view
from .chances.bar import chances_bar
from .chances.payoffs import payoffs_pane
from .chances.wanted import WantedProblems
from .editor.outline import outline
from .editor.reviewing import review_view
from .editor.view import annotate_prompt, editor_view
from .model import BoardModel
from .next_step import next_level, next_step
from .plotting import plot_context, plotted_names
from .presentation.view import (
    entry_wording,
    revealed_position,
    stage_prompt,
    stage_words,
    voting_wording,
)
from .setup.set_up import preview_prompt, set_up_prompt

LONGEST_TITLE = LONGEST_QUOTE = 200  # characters


class BoardOptions(NamedTuple):
    """How a host has asked for a board to be shown. One that teams vote on is `in_room`."""

    plots_beside: bool
    speed: views.Speed
    in_room: bool


def board_view(
    model: BoardModel,
    viewer: Viewer,
    problems: WantedProblems,
    options: BoardOptions,
    grid: HandInGrid | None,
) -> views.View:
    game, editor, services, owner = model.game, model.editor, model.services, viewer.is_owner
    analysis, say = model.analysis, model.say_to(viewer)
    plots, sources = (
        services.plotter.draw(
            plot_context(model, viewer, say), analysis.answer_count if analysis else 0
        )
        if services.plotter
        else ([], {})
    )
    reviewing = editor.reviewing if owner else None
    review = review_view(reviewing, game.node, analysis, say) if reviewing and analysis else None
    listing = owner and not review and editor.panel_open and model.mode == "play"
    authoring = None
    if owner and model.authors:
        authoring = lesson_tab(game, model.author, model.lesson_checks, analysis, say)
    advice = payoffs = None
    if owner and analysis:
        bar = chances_bar(model, problems, analysis, say) if model.shows_chances else None
        advice = advice_view(model, problems, analysis, bar, review, say)
        if "solve" in plotted_names(model, viewer) and services.plotter and not review:
            place = services.plotter.plots.index("solve")
            payoffs = payoffs_pane(problems.payoffs, analysis, place, say)
    formats = services.storage.formats if owner and services.storage else ()
    settings = views.Settings(
        looks=looks(say),
        bots=tuple(services.bots) if owner else (),
        levels=LEVELS if owner else (),
        can_author=owner and "page" in formats,
        can_advise=owner and analysis is not None,
        has_puzzles=owner and services.puzzle_file is not None,
        formats=formats,
        **options._asdict(),
    )
    return game_view(
        game.position,
        _state(model, viewer, say, options),
        say,
        settings,
        note=note_view(game.node, viewer),
        outline=outline(game.cursor, say) if listing and not authoring else None,
        authoring=authoring,
        advice=advice,
        payoffs=payoffs,
        grid=grid,
        plots=plots,
        sources=sources,
    )


def note_view(node: Node, viewer: Viewer) -> views.Note:
    if not viewer.is_owner:
        return views.Note(html=note_as_html(node.note))
    return views.Note(node.note, note_as_html(node.note), node.notes.replaced[:LONGEST_QUOTE])


def _state(
    model: BoardModel, viewer: Viewer, say: Translator, options: BoardOptions
) -> views.State:
    game, owner = model.game, viewer.is_owner
    node, position, previewed = game.node, game.position, _previewed(model, viewer)
    return views.State(
        **board_moment(model, viewer, say),
        stamps=model.stamps,
        seats=board_seats(model, viewer, say, you=viewer.seats or ()),
        prompt=board_prompt(model, viewer, say, in_room=options.in_room),
        undo=model.at_play and not (position.run or previewed) and _may_undo(model, viewer),
        mode=model.mode if owner else "play",
        title=board_title(model, say),
        annotated=_has_notes(game.study) if owner else bool(node.note),
        ahead=owner and game.cursor.next is not None,
        plotted=plot_x_of(game.cursor.line, node),
        run=arcade.dashboard(game) if position.run and not previewed else None,
        editor=editor_view(model.editor, _offers(model, say), say, can_save=model.can_save)
        if owner
        else None,
    )


def _has_notes(study: Study) -> bool:
    """A moment that has only a task has nothing to read."""
    return any(each.note or each.marks or each.notes.replaced for each in study.noted)


def _previewed(model: BoardModel, viewer: Viewer) -> Position | None:
    return model.setter.previewed if viewer.is_owner else None


def board_moment(model: BoardModel, viewer: Viewer, say: Translator) -> Moment:
    stage, node = model.presentation.stage, model.game.node
    if previewed := _previewed(model, viewer):
        shown = moment(node, node, build_scene(previewed), say, said=views.Sentence("", ""))
        return {**shown, "round": previewed.round, "reveal": reveal(previewed)}
    return moment(
        node,
        model.came_from,
        _scene(model, viewer, say),
        say,
        said=views.Sentence("", stage_words(model.presentation).rule) if stage else None,
        with_reveal=stage in (None, "order"),
    )


def board_prompt(
    model: BoardModel, viewer: Viewer, say: Translator, *, in_room: bool = False
) -> prompts.Prompt:
    game, position = model.game, model.game.position
    if _previewed(model, viewer):
        return preview_prompt(say)
    if model.presentation.stage:
        return stage_prompt(model.presentation, viewer, say)
    if not (model.at_play or viewer.is_owner):
        return wait_prompt(position, Message("The game is paused."), say)
    if model.mode == "annotate":
        return annotate_prompt(say)
    if model.mode == "setup":
        return set_up_prompt(model.setter.draft, say)
    if position.run:
        return arcade.prompt(game, viewer, say)
    can_review = model.analysis is not None and not model.editor.reviewing
    entering = model.mode == "present" and viewer.is_owner and position.phase == "bid"
    if entering and (player := game.turn_of(viewer)):
        if in_room and isinstance(team := game.seats[player], TeamSeat):
            return bid_prompt(position, player, voting_wording(team, player), say)
        return bid_prompt(position, player, entry_wording(game, player), say)
    prompt = game_prompt(game, viewer, say, can_review=can_review)
    is_over = isinstance(prompt, prompts.OverPrompt) and model.mode == "play"
    if is_over and (step := next_step(game, model.analysis)):
        offer = {"offer": say(step.label), "next_rival": bool(next_level(game))}
        return replace(prompt, hint=say(step.why), **offer)
    return prompt


def board_seats(
    model: BoardModel, viewer: Viewer, say: Translator, *, you: Collection[str | None]
) -> list[views.SeatView]:
    game, stage, position = model.game, model.presentation.stage, model.game.position
    if previewed := _previewed(model, viewer):
        stage = None
    elif position.run:
        return arcade.seats(game, viewer, say)
    if viewer.is_owner:
        position = model.shown_position or position
    face_up = stage in ("bids", "clashes", "x")
    bids = revealed_position(model.presentation).bids if face_up else {}
    choosing = None if previewed else game.turn_of(viewer)
    return [
        seat(
            position,
            player,
            status_face_up(bids, player, clashes=stage != "bids")
            if face_up
            else status_in_play(game, position, player, viewer, choosing),
            say,
            active=not face_up and player == (choosing or position.mover or position.winner),
            you=player in you,
            bot=game.bots[player].name if player in game.bots else None,
            correctable=viewer.is_owner and model.mode == "present" and player in game.sealed,
        )
        for player in position.players
    ]


def _scene(model: BoardModel, viewer: Viewer, say: Translator) -> Scene:
    game, node = model.game, model.game.node
    if model.mode == "setup" and viewer.is_owner:
        table = model.setter.draft.table
        pieces = table.finish, table.table.start_posts, *table.worms.values(), course_points(table)
        return build_scene(
            table, room=bounding_box((point for piece in pieces for point in piece), 2.5)
        )
    other = model.editor.other_line if viewer.is_owner else None
    ghosts = counterpart(node, game.cursor.line, other).position if other else None
    reviewing = model.editor.reviewing if viewer.is_owner else None
    mistakes = reviewing.mistakes_at(node) if reviewing else []
    marks = tuple(dict.fromkeys([*node.marks, *(m for each in mistakes for m in each.marks(say))]))
    if better := next((each.judgement.better_played for each in mistakes), None):
        _, ghosts = better[-1]
    # Zooming in and out at each turn would make a replay hard to follow.
    live = model.people_may_play and game.turn_of(viewer) is not None and not marks
    close_up = live and (game.playing or not (game.cursor.next or ghosts))
    return build_scene(node.position, marks, ghosts, close_up=close_up)


def _may_undo(model: BoardModel, viewer: Viewer) -> bool:
    game, stage = model.game, model.presentation.stage
    if not viewer.is_owner:
        return not stage and any(map(viewer.plays, game.sealed))
    return bool(stage or game.sealed or model.may_undo_restart or game.undo_target())


def board_title(model: BoardModel, say: Translator) -> str:
    """The study's title. A projector also says when a note is in a what-if."""
    node, title = model.game.node, model.study.title[:LONGEST_TITLE]
    how = say(departure(node)) if model.mode == "present" and node in model.study.noted else ""
    return " · ".join(filter(None, [title, how]))


def _offers(model: BoardModel, say: Translator) -> list[views.NoticeView]:
    if not (point := model.resumer.offer):
        return []
    accept = views.NoticeAction(say(Message("Carry on")), intents.CarryOn(accept=True))
    return [
        views.NoticeView(say(model.resumer.describe(point)), accept, intents.CarryOn(accept=False))
    ]
