"""What a projector says while bids are entered, and at each stage of a reveal."""

from typing import NamedTuple

from ....bots.seats import TeamSeat
from ....engine import bidding
from ....engine.position import Position
from ....study.narration import as_sentences, clashes, x_outcome
from ....text import Listing, Message, Paragraph, Player, Text, Translator
from ...game.game import Game
from ...game.hints import ByDevice, Hint, say_hint
from ...game.prompts import Wording, standoff_hint, take_prompt
from ...protocol import prompts
from ...viewers import Viewer
from .presentation import Presentation

_TO_CORRECT = ByDevice(
    Message("To correct a bid, click its die."),
    Message("To correct a bid, tap its die."),
    Message("Backspace takes the last bid back."),
)


class StageWords(NamedTuple):
    """What is said at a stage, its rule, what to ask the class, and what the key will show."""

    text: Text
    rule: str
    question: Message | None
    button: Message


def entry_wording(game: Game, player: str) -> Wording:
    """The words for a teacher who is typing the teams' bids."""
    text = Message("What is the bid from {player}?", player=Player(player))
    if game.open_bids:
        how = ByDevice(Message("Type it, or click it."), Message("Tap it."), Message("Type it."))
    else:
        typed = Message("Type it, so that nobody sees.")
        how = ByDevice(typed, Message("Tap it while the class looks away."), typed)
    standoff, sealed = standoff_hint(game), bool(game.sealed)
    parts = zip(how, _TO_CORRECT, strict=True)
    return Wording(
        text, ByDevice(*(Paragraph(standoff or own, fix if sealed else None) for own, fix in parts))
    )


def voting_wording(team: TeamSeat, player: str) -> Wording:
    """The words for a teacher whose teams vote on their phones."""
    hint = Message("Or enter the bid from {player} yourself.", player=Player(player))
    if not team.has_members:
        hint = Message("Nobody is in {player}, so enter that bid yourself.", player=Player(player))
    return Wording(Message("The teams are voting."), hint)


def revealed_position(presentation: Presentation) -> Position:
    """The position once the bids are played, whether or not they have been yet."""
    position = presentation.game.position
    return position.play(presentation.bids) if presentation.holds_the_bids else position


def stage_words(presentation: Presentation) -> StageWords:
    position, stage = revealed_position(presentation), presentation.stage
    to_order = Message("Who moves first?"), Message("Show the order")
    if stage == "predict":
        ask, button = Message("Who will move furthest?"), Message("Reveal the bids")
        return StageWords(Message("All the bids are in."), "bid", ask, button)
    if stage == "bids":
        ask, button = Message("Which of them cancel?"), Message("Show the clashes")
        return StageWords(Message("Here are the bids."), "bid", ask, button)
    if stage == "clashes":
        to_x = Message("What may X take?"), Message("Show X")
        said = as_sentences(clashes(position) or [Message("No bids cancel")])
        return StageWords(said, "clash", *(to_x if bidding.lone_x(position.bids) else to_order))
    if stage == "x":
        return StageWords(as_sentences(x_outcome(position)), "x-number", *to_order)
    order = Listing(map(Player, bidding.turns(position)), "then")
    nobody = Message("Nobody moves this round.")
    text = Message("Lowest first: {order}.", order=order) if order.items else nobody
    return StageWords(text, "order", None, Message("Play on"))


def stage_prompt(presentation: Presentation, viewer: Viewer, say: Translator) -> prompts.Prompt:
    position, words = presentation.game.position, stage_words(presentation)
    choosing = presentation.lets_people_play and presentation.game.turn_of(viewer)
    if choosing and not (viewer.is_owner and len(position.legal_actions()) == 1):
        return take_prompt(position, say, staged=viewer.is_owner)
    if not viewer.is_owner:
        return prompts.WaitPrompt(text=say(words.text), rule=words.rule)
    ask = words.question and Message("Ask the class: {question}", question=words.question)
    hint: Hint = ask or ""
    if presentation.stage == "predict":
        hint = ByDevice(*(Paragraph(ask, fix) for fix in _TO_CORRECT))
    return prompts.StagePrompt(
        button=say(words.button), text=say(words.text), hint=say_hint(hint, say), rule=words.rule
    )
