"""What the bidding game asks of a viewer at this moment, and what is legal."""

from typing import NamedTuple

from ...bots.game import why_bots_stop
from ...engine import bidding, moving
from ...engine.actions import Bids
from ...engine.errors import IllegalAction
from ...engine.position import Position
from ...engine.referee import RULE_OF_PHASE
from ...engine.values import Face
from ...engine.words import names, segments
from ...study.standoffs import EXPLAINED_AFTER, find_standoff
from ...text import Listing, Message, Player, Plural, Text, Translator
from ..protocol import prompts
from ..viewers import Viewer
from .game import Game
from .hints import ByDevice, Hint, say_hint
from .swings import swings

# Milliseconds before a bot acts. A reveal takes longer to read than a move.
PAUSE, PAUSE_AFTER_REVEAL = 650, 1700


class Wording(NamedTuple):
    """A prompt's words."""

    text: Text
    hint: Hint = ""


def game_prompt(game: Game, viewer: Viewer, say: Translator, *, can_review: bool) -> prompts.Prompt:
    position, player = game.position, game.turn_of(viewer)
    if player and position.phase == "bid":
        return bid_prompt(position, player, bid_wording(game, viewer, player), say)
    if player:
        return turn_prompt(position, say)
    if game.waiting_for:
        return wait_prompt(
            position, Message("Waiting for {who}.", who=names(game.waiting_for)), say
        )
    if game.bot_to_act:
        return _bots_prompt(game, viewer, say)
    if not viewer.is_owner:
        return wait_prompt(position, ending(game), say)
    return prompts.OverPrompt(
        reviewable=can_review and game.node.reveals > 0,
        text=say(ending(game)),
        hint=say(standoff_hint(game) or Message("Play again, or undo and try another ending.")),
        rule=RULE_OF_PHASE[position.phase],
        colour=position.winner,
    )


def standoff_hint(game: Game) -> Message | None:
    return find_standoff(game.node, EXPLAINED_AFTER)


def bid_wording(game: Game, viewer: Viewer, player: str) -> Wording:
    position, who = game.position, Player(player)
    people = game.awaited_at(position)
    secret = not game.open_bids and len(people) > 1
    hint: Hint
    if standoff := standoff_hint(game):
        hint = standoff
    elif resting := position.resting.get(player):
        hint = Message(
            "Your {face} is resting after last round's move. Choose another.", face=resting
        )
    elif secret and sum(map(viewer.plays, people)) > 1:
        hint = ByDevice(
            Message("Click a face. Or click the table, and type it while the others look away."),
            Message("Tap a face while the others look away."),
            Message("Type your bid while the others look away."),
        )
    else:
        hint = Message(
            "You crawl as far as you bid, but equal bids cancel. X takes a spare number."
        )
    if secret:
        return Wording(Message("{player}, choose your secret bid.", player=who), hint)
    return Wording(Message("{player}, choose your bid.", player=who), hint)


def bid_prompt(
    position: Position, player: str, wording: Wording, say: Translator
) -> prompts.BidPrompt:
    def why_not(face: Face) -> str | None:
        try:
            bidding.check_bid(position, player, face)
        except IllegalAction as refusal:
            return say(refusal.message)
        return None

    return prompts.BidPrompt(
        faces=[prompts.FaceChoice(face, why_not(face)) for face in position.rules.faces],
        text=say(wording.text),
        hint=say_hint(wording.hint, say),
        rule="rest" if player in position.resting else "bid",
        colour=player,
    )


def turn_prompt(position: Position, say: Translator, *, steer: bool = False) -> prompts.Prompt:
    """The prompt for the mover. With `steer`, they have to find their own way."""
    if position.phase == "take":
        return take_prompt(position, say, staged=False)
    if position.phase == "move":
        return _move_prompt(position, say, steer=steer)
    hint = ByDevice(
        Message("To swing it, drag post A or B."),
        Message("To swing it, drag post A or B with a finger."),
        Message("Press A or B to pick up that post, then the arrow keys and Enter."),
    )
    return prompts.PivotPrompt(
        swings=swings(position),
        text=say(Message("{player}, you may swing the finish line.", player=Player(position.turn))),
        hint=say_hint(hint, say),
        rule="pivot",
        colour=position.turn,
    )


def take_prompt(position: Position, say: Translator, *, staged: bool) -> prompts.TakePrompt:
    free, who = bidding.free_numbers(position.bids, position.rules), Player(position.turn)
    hint: Hint
    if staged:
        hint = ByDevice(
            Message("Click the number that the team chooses."),
            Message("Tap the number that the team chooses."),
            Message("Type the number that the team chooses, or press Enter for the best."),
        )
    else:
        hint = Message("X takes a number that nobody bid. Low numbers move first.")
    return prompts.TakePrompt(
        faces=[prompts.FaceChoice(number, None) for number in free],
        staged=staged,
        text=say(
            Message("{player}, take {free} for your X.", player=who, free=Listing(free, "or"))
        ),
        hint=say_hint(hint, say),
        rule="x-number",
        colour=position.turn,
    )


def bot_prompt(game: Game, wording: Wording, say: Translator, *, alone: bool) -> prompts.BotPrompt:
    return prompts.BotPrompt(
        pause=pause(game),
        alone=alone,
        text=say(wording.text),
        hint=say_hint(wording.hint, say),
        rule=RULE_OF_PHASE[game.position.phase],
        colour=game.position.mover,
    )


def wait_prompt(position: Position, text: Text, say: Translator) -> prompts.WaitPrompt:
    rule, colour = RULE_OF_PHASE[position.phase], position.mover or position.winner
    return prompts.WaitPrompt(text=say(text), rule=rule, colour=colour)


def pause(game: Game) -> int:
    return PAUSE_AFTER_REVEAL if isinstance(game.node.action, Bids) else PAUSE


def what_bots_will_do(position: Position) -> Message:
    if position.phase == "bid":
        return Message("The bots are about to bid.")
    who = Player(position.turn)
    if position.phase == "take":
        return Message("{player} will now take a number.", player=who)
    if position.phase == "move":
        left = segments(position.steps_left)
        return Message("{player} will now lay {left}.", player=who, left=left)
    return Message("{player} will now swing the line or leave it.", player=who)


def _move_prompt(position: Position, say: Translator, *, steer: bool) -> prompts.MovePrompt:
    who, left, fan = Player(position.turn), position.steps_left, moving.fan(position)
    laid = max(0, bidding.turns(position)[position.turn] - left)
    may_reverse = moving.may_reverse(position)
    text: Message
    hint: Hint
    if fan:
        hint = ByDevice(
            Message("Click where you want to go, or drag a path."),
            Message("Tap where you want to go, or draw a path from your head."),
            Message("Each arrow key lays a segment. Shift and an arrow aims further."),
        )
        if laid:
            text = Plural(
                "{player}, lay {count} more segment.",
                "{player}, lay {count} more segments.",
                count=left,
                player=who,
            )
        else:
            text = Message("{player}, lay {left}.", player=who, left=segments(left))
    elif may_reverse:
        text = Message("{player}, you are blocked. Reverse, or pass.", player=who)
        hint = Message("Reversing swaps your head and tail.")
    else:
        text = Message("{player}, you are blocked. Pass.", player=who)
        hint = Message("Neither end has room to move.")
    return prompts.MovePrompt(
        arcs=fan.arcs(),
        laid=laid,
        reverse=may_reverse,
        blocked=not fan,
        steer=steer,
        text=say(text),
        hint=say_hint(hint, say),
        rule="move" if fan else "blocked",
        colour=position.turn,
    )


def _bots_prompt(game: Game, viewer: Viewer, say: Translator) -> prompts.Prompt:
    position, text = game.position, what_bots_will_do(game.position)
    if game.playing and viewer.has_role("player"):
        wording = Wording(text, standoff_hint(game) or Message("Watch the bots play."))
        return bot_prompt(game, wording, say, alone=game.bots_alone and viewer.is_owner)
    if not viewer.is_owner:
        return wait_prompt(position, text, say)
    if game.cursor.next:
        hint = Message("Bots wait while you look back through the game.")
    else:
        hint = Message("Bots wait until you let them play.")
    rule = RULE_OF_PHASE[position.phase]
    return prompts.PausedPrompt(text=say(text), hint=say(hint), rule=rule, colour=position.mover)


def ending(game: Game) -> Text:
    if not (position := game.position).winner:
        return why_bots_stop(game.node) or ""
    facts = {"player": Player(position.winner), "round": position.round}
    return Message("{player} won in round {round}!", **facts)
