"""The row of seats, and the strip that shows a reveal at a glance."""

from collections.abc import Mapping
from typing import NamedTuple

from ...engine import bidding
from ...engine.position import Position
from ...engine.values import Face, X
from ...text import Listing, Message, Player, Text, Translator
from ..protocol import views
from ..viewers import Viewer
from .game import Game

PLACES = Message("1st"), Message("2nd"), Message("3rd"), Message("4th"), Message("5th")
_BUILT_IN_BOTS = {
    "greedy": Message("greedy bot"),
    "random": Message("random bot"),
    "equilibrium": Message("equilibrium bot"),
    "steady": Message("steady bot"),
    "sharp": Message("sharp bot"),
    "expert": Message("expert bot"),
}


class Status(NamedTuple):
    """What a seat's die shows, and the few words under the player's name."""

    die: views.DieKind
    face: Face | None
    note: Text


def seat(
    position: Position,
    player: str,
    status: Status,
    say: Translator,
    *,
    active: bool = False,
    you: bool = False,
    bot: str | None = None,
    correctable: bool = False,
) -> views.SeatView:
    correct = Message("Correct the bid from {player}", player=Player(player))
    return views.SeatView(
        colour=player,
        name=say(Player(player)),
        bot=bot,
        die=status.die,
        face=status.face,
        note=say(status.note),
        to_go=position.to_go(player) if player in position.players else None,
        active=active,
        you=you,
        correction=say(correct) if correctable else "",
    )


def seats_in_play(
    game: Game, viewer: Viewer, say: Translator, sealed: Mapping[str, Face] | None = None
) -> list[views.SeatView]:
    """The row for a student at a table. `sealed` has bids of theirs that are not in the game."""
    position, choosing = game.position, game.turn_of(viewer)
    return [
        seat(
            position,
            player,
            status_face_up(sealed, player, clashes=False)
            if sealed and player in sealed
            else status_in_play(game, position, player, viewer, choosing),
            say,
            active=not sealed and player == (choosing or position.mover or position.winner),
            you=viewer.plays(player),
        )
        for player in position.players
    ]


def status_in_play(
    game: Game, position: Position, player: str, viewer: Viewer, choosing: str | None
) -> Status:
    """A seat as this viewer may know it. `choosing` is the seat whose bid is being asked for."""
    if position.phase != "bid":
        return _after_the_reveal(position, player)
    if player in game.sealed:
        # At a shared screen, the next player is looking.
        if game.open_bids or viewer.seats == frozenset([player]):
            return Status("shown", game.sealed[player], Message("bid made"))
        return Status("sealed", None, Message("bid sealed"))
    if resting := position.resting.get(player):
        return Status("blank", None, Message("{face} is resting", face=resting))
    if player in game.bots:
        return Status("blank", None, _bot_label(game.bots[player].name))
    return Status(
        "blank", None, Message("choosing") if player == choosing else Message("yet to bid")
    )


def status_face_up(bids: Mapping[str, Face], player: str, *, clashes: bool) -> Status:
    """A seat with its bid showing, and nothing yet said of what that will do."""
    if clashes and player in bidding.cancelled(bids):
        return Status("cancelled", bids[player], Message("cancelled"))
    return Status("shown", bids[player], Message("bid made"))


def reveal(position: Position) -> views.Reveal | None:
    """The last bids in the order of their turns, with a slot for each number that X may take."""
    if not position.bids:
        return None
    turns = bidding.turns(position)
    order = [
        views.RevealedTurn(player, position.bids[player], number, False, player == position.mover)
        for player, number in turns.items()
    ]
    if position.phase == "take":
        free = bidding.free_numbers(position.bids, position.rules)
        slots = [views.RevealedTurn(position.turn, n, n, slot=True, now=False) for n in free]
        order = sorted([die for die in order if die.face != X] + slots, key=lambda die: die.number)
    out = [views.RevealedBid(p, face) for p, face in position.bids.items() if p not in turns]
    return views.Reveal(position.round - (position.phase == "bid"), order, out)


def _bot_label(name: str) -> Message:
    return _BUILT_IN_BOTS.get(name) or Message("{bot} bot", bot=name)


def _after_the_reveal(position: Position, player: str) -> Status:
    face = position.bids[player]
    if player in bidding.turns(position):
        return Status("shown", face, _progress(position, player))
    clashed = player in bidding.cancelled(position.bids)
    return Status("cancelled", face, Message("cancelled") if clashed else Message("none free"))


def _progress(position: Position, player: str) -> Message:
    """How far a player has got with a turn that they have earned."""
    order = list(bidding.turns(position))
    if position.phase == "take":
        free = Listing(bidding.free_numbers(position.bids, position.rules), "or")
        taking = Message("may take {free}", free=free)
        return taking if player == position.mover else Message("will move")
    if player == position.winner:
        return Message("won!")
    if player == position.mover:
        left = position.steps_left
        return Message("{count} to lay", count=left) if left else Message("may swing")
    if order.index(player) < order.index(position.winner or position.turn):
        return Message("moved")
    if position.winner:
        return Message("too late")
    return Message("moving {place}", place=PLACES[order.index(player)])
