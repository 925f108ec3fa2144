"""Why the chances are as they are, in a few sentences read off the table and its payoffs."""

from ...engine.actions import Move, Pivot, Take
from ...engine.bidding import turns_to_come
from ...engine.position import Position
from ...engine.values import Face, X
from ...text import Listing, Message, Paragraph, Player, Text
from ..reports import per_cent
from .best_play import best_turn, forecast_of, whole_choice
from .choices import Turn, label_of, play_out
from .method import Method
from .model.courses import setback
from .rounds import SolvedRound, solve_round
from .valuers import segments_to_win

CLEARLY_BETTER = 0.03
SURE = 0.995


def why(position: Position, method: Method, player: str | None, turn: Turn | None = None) -> Text:
    """`player` is whose bid is explained, and `turn` the mover's choice, if not our own."""
    if position.winner:
        won = Message("{player} got home first.", player=Player(position.winner))
        return Paragraph(won, Message("The game is over."))
    if position.phase == "bid":
        return Paragraph(*_about_the_bids(position, method, player))
    if method.straight:
        return Paragraph(_next_home(position) or _lead(position), _chance(position, method))
    return Paragraph(*_about_the_turn(position, method, turn or best_turn(position, method).turn))


def _winning(position: Position, player: str) -> list[int]:
    """The numbers that would take a worm home, as the table stands."""
    need = segments_to_win(position, player)
    return [number for number in position.rules.numbers if need and number >= need]


def _about_the_bids(position: Position, method: Method, me: str | None) -> list[Text | None]:
    near = [player for player in position.players if _winning(position, player)]
    near.sort(key=lambda player: -len(_winning(position, player)))
    # With nobody to advise, it is for whoever has most reason to stop the leader.
    leader = near[0] if near else min(position.players, key=position.to_go)
    me = me or min(position.players, key=lambda p: (p == leader, position.to_go(p)))
    advice = _best_bid(position, method, me)
    if not near:
        return [_nobody_gets_home(position), _lead(position), advice]
    if not (rivals := [player for player in near if player != me]):
        return [_can_get_home(position, me), _others_need(position), advice]
    if len(rivals) > 1:  # stopping one of them would be no use
        return [*(_can_get_home(position, rival) for rival in rivals[:2]), advice]
    if near[0] == me and _winning(position, me) != _winning(position, rivals[0]):  # the leader
        return [_can_get_home(position, me), _can_get_home(position, rivals[0]), advice]
    stop = _how_to_stop(position, solve_round(position, method), me, rivals[0])
    mine = _can_get_home(position, me) if me in near else None
    return [_can_get_home(position, rivals[0]), stop or mine, advice]


def _nobody_gets_home(position: Position) -> Text | None:
    if position.power_ups:  # one of those might make a number enough
        return None
    if position.rules.swing_wins:
        return Message(
            "No number takes anyone home this round, but in these rules a swing can win."
        )
    return Message("No number takes anyone home this round.")


def _can_get_home(position: Position, player: str) -> Message:
    numbers = _winning(position, player)
    facts = {"player": Player(player), "numbers": Listing(numbers, "or")}
    if (resting := position.resting.get(player)) not in numbers:
        return Message("{player} can get home with {numbers}.", **facts)
    return Message(
        "{player} can get home with {numbers}, but must rest the {face}.", face=resting, **facts
    )


def _others_need(position: Position) -> Text | None:
    if len(position.players) == 1 or position.power_ups:
        return None
    return Message("No number takes anyone else home.")


def _how_to_stop(position: Position, solved: SolvedRound, me: str, rival: str) -> Text | None:
    """A bid of mine that stops every number that the rival could win with, if there is one."""
    threats = [n for n in _winning(position, rival) if n != position.resting.get(rival)]
    mine, them = position.legal_bids(me), Player(rival)
    if not threats and X in position.legal_bids(rival):
        face = position.resting[rival]
        return Message("With X, {player} could still take the {face}.", player=them, face=face)
    if len(threats) == 1 and threats[0] in mine:
        facts = {"face": threats[0], "player": them}
        if X not in position.legal_bids(rival):
            return Message("So bidding {face} stops {player}.", **facts)
        return Message("So bidding {face} stops {player}, unless {player} bids X.", **facts)
    if threats and X in mine and len(position.players) == 2:
        bids: dict[int, dict[str, Face]] = {n: {me: X, rival: n} for n in threats}
        goes_first = all((solved.number_taken(bids[n]) or n) < n for n in threats)
        if goes_first and all(solved.after(each).wins[rival] < SURE for each in bids.values()):
            return Message(
                "With X, {player} can take a lower number, go first, and swing the line.",
                player=Player(me),
            )
    return None


def _lead(position: Position) -> Text:
    if any(setback(position, player) for player in position.players):
        return _lead_on_a_course(position)
    first, *others = sorted(position.players, key=position.to_go)
    facts = {"player": Player(first), "count": position.to_go(first)}
    if others and position.to_go(others[0]) == facts["count"]:
        return Message("The leaders are level, with {count} to go.", count=facts["count"])
    return Message("The nearest is {player}, with {count} to go.", **facts)


def _lead_on_a_course(position: Position) -> Text:
    ways = {p: position.to_go(p) + setback(position, p) for p in position.players}
    first, *others = sorted(ways, key=ways.__getitem__)
    if others and ways[others[0]] - ways[first] < 0.5:
        return Message("The leaders have about as far to go, round the obstacles.")
    return Message("The shortest way round the obstacles is for {player}.", player=Player(first))


def _best_bid(position: Position, method: Method, me: str) -> Text:
    """Against a rival who mixes well several bids are as good, so all of those are named."""
    solved = solve_round(position, method)
    chances = {face: solved.after({me: face}).chance(me) for face in position.legal_bids(me)}
    best, worst = max(chances.values()), min(chances, key=chances.__getitem__)
    good = [face for face, chance in chances.items() if chance > best - CLEARLY_BETTER]
    if len(good) == len(chances):
        return Message("For {player}, every bid is about as good.", player=Player(me))
    most = per_cent(best) if len(good) == 1 else Message("up to {chance}", chance=per_cent(best))
    return Message(
        "For {player}, bidding {faces} is best: it gives {chance}, "
        "and bidding {worst} gives {least}.",
        player=Player(me),
        faces=Listing(good, "or"),
        # With perfect play, the chances that stand beside this leave the standoff out.
        chance=Message("a chance of {chance}", chance=most)
        if method.slips
        else Message("a payoff of {chance}", chance=most),
        least=per_cent(chances[worst]),
        worst=worst,
    )


def _about_the_turn(position: Position, method: Method, turn: Turn) -> list[Text | None]:
    me, after = position.turn, whole_choice(position, turn, method).position
    facts = {"choice": label_of(position, turn), "player": Player(me)}
    if after.winner == me or (isinstance(turn, Take) and _gets_home(after) == me):
        return [
            Message("{player} can get home in this turn.", player=Player(me)),
            Message("“{choice}” wins.", choice=facts["choice"]),
        ]
    chance = per_cent(forecast_of(after, method).chance(me))
    best = Message("“{choice}” is best, and leaves {player} with {chance}.", chance=chance, **facts)
    return [_next_home(position) or _lead(position), best, _effect(position, after, turn)]


def _gets_home(position: Position) -> str | None:
    return play_out(position, Move()).winner if position.phase == "move" else None


def _next_home(position: Position) -> Text | None:
    """The first rival whose turn is still to come in this round, and whose number is enough."""
    for player, number in turns_to_come(position).items():
        if player != position.turn and number in _winning(position, player):
            return Message(
                "{player} can get home in this round, with {number}.",
                player=Player(player),
                number=number,
            )
    return None


def _effect(position: Position, after: Position, turn: Turn) -> Text | None:
    """What a swing or a route does to the rival who is nearest the line."""
    rivals = [player for player in position.players if player != position.turn]
    if not rivals or not isinstance(turn, Move | Pivot):
        return None
    rival = min(rivals, key=position.to_go)
    before, now = (segments_to_win(each, rival) or each.to_go(rival) for each in (position, after))
    if now <= before:
        return None
    facts = {"player": Player(rival), "before": before, "now": now}
    return Message("It lengthens the way for {player} from {before} to {now}.", **facts)


def _chance(position: Position, method: Method) -> Text:
    chance = per_cent(forecast_of(position, method).chance(position.turn))
    return Message(
        "That leaves {player} with {chance}.", player=Player(position.turn), chance=chance
    )
