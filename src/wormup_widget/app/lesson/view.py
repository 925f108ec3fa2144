"""A lesson as one learner sees it."""

from functools import lru_cache, partial
from html import escape
from itertools import groupby

from ...engine.values import COLOURS
from ...lessons.tasks.questions import Question, choice_label
from ...lessons.tasks.task import Task
from ...study.node import Node
from ...study.notes import Marks
from ...study.tree import Study
from ...text import Message, Player, Text, Translator
from ...views.charts.context import PlotContext
from ...views.table.scene import build_scene
from ..cards import looks, note_as_html
from ..game import prompts as game_prompts
from ..game.hints import ByDevice
from ..game.seat_views import Status, seat, status_face_up, status_in_play
from ..game.view import game_view, moment
from ..protocol import prompts, views
from ..services import Plotter
from ..viewers import OWNER
from .learner import Attempt, Learner, Verdict

_HEADINGS: dict[prompts.Tone, Message] = {
    "right": Message("That's it!"),
    "wrong": Message("Not this time."),
    "shown": Message("That is how it goes."),
    "fault": Message("This task has a fault, for its author to mend."),
}
_HINT_KEY = "H"


class LessonParts:
    """The parts of a learner's view. A room's question to the class is built from them too.

    `fault_words` stand in for a task's fault, where its reader is not to see the teacher's code.
    """

    def __init__(
        self,
        learner: Learner,
        say: Translator,
        fault_words: Text = "",
        plotter: Plotter | None = None,
    ) -> None:
        attempt, game, task = learner.attempt, learner.attempt.game, learner.task
        node, marks = game.node, _marks(attempt)
        player = game.turn_of(OWNER) if attempt.is_being_played else None
        scene = build_scene(game.position, marks, close_up=player is not None and not marks)
        said = None if node.parent else views.Sentence("", "")
        question = f"<p><b>{escape(say(task.ask))}</b></p>" if task.ask else ""
        self.position, self.stamps, self.say = game.position, stamps(learner), say
        self.moment = moment(node, learner.came_from, scene, say, said=said)
        self.seats = [_seat(attempt, each, player, say) for each in game.position.players]
        self.prompt = _prompt(attempt, player, say, fault_words)
        self.undo = player is not None and attempt.can_undo
        self.task = partial(
            views.LessonView,
            number=learner.number,
            listing=learner.listing,
            html=note_as_html(say(task.text)) + question,
            hint=note_as_html(say(task.hints[learner.hints - 1])) if learner.hints else "",
            fault=say(learner.progress.fault),
            hidden=task.hide,
            has_more=learner.listed_count < len(learner.tasks),
        )
        self._plots = plotter.draw(_plot_context(task, say)) if plotter and task.plot else ([], {})
        self._help, self._chapters = say(_help(learner)), _chapters(learner, say)

    def view(self, title: str, *, leave: Text = "") -> views.View:
        state = views.State(
            **self.moment,
            stamps=self.stamps,
            seats=self.seats,
            prompt=self.prompt,
            undo=self.undo,
            mode="lesson",
            lesson=self.task(help=self._help),
        )
        settings = views.Settings(looks(self.say), title=self.say(title), leave=self.say(leave))
        plots, sources = self._plots
        parts = {"chapters": self._chapters, "plots": plots, "sources": sources}
        return game_view(self.position, state, self.say, settings, **parts)


def _plot_context(task: Task, say: Translator) -> PlotContext:
    node = _game_so_far(task)
    return PlotContext(node.line(), node, say=say, only=task.plot)


@lru_cache(maxsize=8)  # a plot knows its line by the last node
def _game_so_far(task: Task) -> Node:
    return Study(task.origin).root.grow(task.history)


def stamps(learner: Learner) -> views.Stamps:
    attempt, game = learner.attempt, learner.attempt.game
    node, position = f"{learner.serial}.{game.node.id}", game.position
    progress = f"{len(game.sealed)}.{learner.hints}.{attempt.watching}.{bool(attempt.verdict)}"
    turn = f"{position.round} {position.phase} {position.mover} {attempt.watching}"
    return views.Stamps(f"{node}.{progress}", node, f"{learner.serial} {turn}")


def _chapters(learner: Learner, say: Translator) -> list[views.Chapter]:
    """They are made again only when a task is solved, so that a long lesson steps as quickly."""
    scores = learner.progress.scores[: learner.listed_count]
    if (key := (learner.tasks, say, [each.solved for each in scores])) != learner.listed[0]:
        learner.listed = key, _list_chapters(learner, say)
    return learner.listed[1]


def _list_chapters(learner: Learner, say: Translator) -> list[views.Chapter]:
    scores = learner.progress.scores

    def row(k: int, name: str) -> views.TaskRow:
        solved, when = scores[k].solved, scores[k].when
        return views.TaskRow(k, say(name), solved, when.isoformat() if solved and when else "")

    listed = enumerate(learner.tasks[: learner.listed_count])
    return [
        views.Chapter(say(title), [row(k, task.name) for k, task in tasks])
        for title, tasks in groupby(listed, lambda pair: pair[1].chapter)
    ]


def _marks(attempt: Attempt) -> Marks:
    """A mark on a piece would follow it about, so only those on the table outlast the start."""
    marks = attempt.task.marks
    fixed = (mark for mark in marks if not any(isinstance(a, str) for a in mark.anchors))
    return tuple(fixed) if attempt.game.node.parent else marks


def _help(learner: Learner) -> Text:
    if learner.hints < len(learner.task.hints):
        return Message("Another hint") if learner.hints else Message("Hint")
    return Message("Show me") if learner.may_be_shown else ""


def _seat(attempt: Attempt, player: str, choosing: str | None, say: Translator) -> views.SeatView:
    game, task, position = attempt.game, attempt.task, attempt.game.position
    asked_about = attempt.question.bids if attempt.question and not game.node.parent else None
    bidding, active = position.phase == "bid", False
    if attempt.verdict and bidding and position.bids:
        # The dice stay as they fell, since no next round is coming.
        status = status_face_up(position.bids, player, clashes=True)
        if task.rule == "rest" and player in position.resting:
            status = status._replace(note=Message("{face} must rest", face=status.face))
    elif asked_about:
        status = status_face_up(asked_about.faces, player, clashes=False)
    elif bidding and task.is_page:
        resting = position.resting.get(player)
        status = Status(
            "blank", None, Message("{face} is resting", face=resting) if resting else ""
        )
    elif bidding and player in game.bots and player not in position.resting:
        status = Status("blank", None, Message("bids in secret"))
    else:
        status = status_in_play(game, position, player, OWNER, choosing)
        active = player == (choosing or position.mover or position.winner)
    return seat(position, player, status, say, active=active, you=player in task.you)


def _prompt(
    attempt: Attempt, player: str | None, say: Translator, fault_words: Text
) -> prompts.Prompt:
    game, task, position = attempt.game, attempt.task, attempt.game.position
    if attempt.fault and fault_words:
        html, text = note_as_html(say(fault_words)), say(Message("Sorry!"))
        return prompts.VerdictPrompt(tone="fault", html=html, winner=None, text=text)
    if attempt.verdict:
        return _verdict(attempt, attempt.verdict, say)
    if attempt.watching:
        pause = game_prompts.pause(game)
        return prompts.BotPrompt(pause=pause, alone=False, text=say(Message("Watch…")))
    if task.is_page:
        return prompts.PagePrompt(text=say(Message("Read, and then go on.")), rule=task.rule)
    if attempt.question:
        return question_prompt(attempt.question, attempt.picked, say)
    if player is None:
        wording = game_prompts.Wording(game_prompts.what_bots_will_do(position))
        return game_prompts.bot_prompt(game, wording, say, alone=False)
    if position.phase == "bid":
        wording = game_prompts.bid_wording(game, OWNER, player)
        if player not in position.resting:
            how = Message("Click a face."), Message("Tap a face."), Message("Type a face.")
            wording = wording._replace(hint=ByDevice(*how))
        return game_prompts.bid_prompt(position, player, wording, say)
    # Where a task opens on a move, steering is its point.
    steer = task.start.phase == "move" and task.start.mover in task.you and not game.node.reveals
    return game_prompts.turn_prompt(position, say, steer=steer)


def _verdict(attempt: Attempt, verdict: Verdict, say: Translator) -> prompts.VerdictPrompt:
    told = f"<p>{escape(say(verdict.told))}</p> " if verdict.told else ""
    heading, winner, you = _HEADINGS[verdict.tone], attempt.game.position.winner, attempt.task.you
    if verdict.tone == "right" and winner and winner not in you and not attempt.question:
        # The task may ask only for a finished game, but a lost one is nothing to cheer.
        heading, winner = Message("{player} won this one.", player=Player(winner)), None
    return prompts.VerdictPrompt(
        tone=verdict.tone,
        html=told + "".join(note_as_html(say(words)) for words in verdict.words),
        winner=winner,
        text=say(heading),
        rule=attempt.task.rule,
    )


def question_prompt(question: Question, picked: set[int], say: Translator) -> prompts.Prompt:
    if question.within is not None:
        how = say(Message("Type one number, such as 4, 0.27 or 27%."))
        return prompts.NumberPrompt(text=say(Message("What do you say?")), hint=how)
    labels = [say(choice_label(choice)) for choice in question.choices]
    initials = [text[:1].upper() for text in labels]
    by_initial = len({*initials, _HINT_KEY, ""}) == len(labels) + 2
    several, one = Message("Pick all that are right, and then Check."), Message("Pick one.")
    return prompts.AskPrompt(
        several=question.several,
        choices=[
            prompts.Choice(
                label=labels[k],
                key=initials[k] if by_initial else str(k + 1),
                colour=str(choice) if choice in COLOURS else None,
                picked=k in picked,
            )
            for k, choice in enumerate(question.choices)
        ],
        text=say(Message("What do you say?")),
        hint=say(several if question.several else one),
    )
