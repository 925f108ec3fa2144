"""The plain sentences that explain each moment, and the rule behind them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from ..engine import bidding
from ..engine.actions import Action, Bids, Pass, Pivot, Reverse, SetUp, Step, Take, Tick
from ..engine.arcade import lives_lost
from ..engine.courses import course_title, course_with
from ..engine.pieces import Effects
from ..engine.pivoting import other_post
from ..engine.position import Position
from ..engine.words import angle, names, power_up_name, segments, worm_of
from ..text import Listing, Message, Paragraph, Player, Text
from .runs import home_before, races_on

if TYPE_CHECKING:
    from .node import Node


class Explanation(NamedTuple):
    """What happened at a moment, and the id of its rule.

    The events are in order. Each is a sentence with no full stop, so that one can stand as a
    heading: the first, or the last if a worm has `arrived` at the line.
    """

    events: list[Message]
    rule: str
    arrived: bool = False

    @property
    def heading(self) -> Message:
        return self.events[-1 if self.arrived else 0]

    @property
    def text(self) -> Paragraph:
        return as_sentences(self.events)


def as_sentences(events: Iterable[Text]) -> Paragraph:
    return Paragraph(*(Message("{event}.", event=event) for event in events))


def explain(node: Node) -> Explanation:
    if node.parent is None:
        return Explanation([Message("The first worm to touch the finish line wins")], "win")
    before, after = node.parent.position, node.position
    match node.action:
        case Bids():
            return _reveal(after)
        case Tick():
            return _tick(before, node)
        case SetUp() if before.winner and races_on(node):
            winner = Player(before.winner)
            home = Message("{player} got home, and the others race on", player=winner)
            return Explanation([home], "arcade")
        case SetUp() if after.run and (course := _new_course(before, after)):
            return Explanation([Message("On to {course}", course=course_title(course))], "arcade")
        case SetUp():
            return Explanation([_set_up(before, after)], "setup")
        case Take(number):
            player = Player(before.turn)
            took = Message("X takes {number} for {player}", player=player, number=number)
            return Explanation([took, *_who_is_first(after)], "x-number")
        case Pivot() as swing:
            return _swing(Player(before.turn), swing, wins=after.winner is not None)
        case Pass() if before.phase == "pivot":
            left = Message(
                "{player} leaves the finish line where it is", player=Player(before.turn)
            ).for_teams("{player} left the finish line where it is")
            return Explanation([left], "pivot")
    actions, first = _this_move(node)
    return _move(before, actions, after, _on_the_way(first, after))


def clashes(position: Position) -> list[Message]:
    """An event for each face that two or more players bid."""
    events = []
    for face in position.rules.faces:
        bidders = [player for player, bid in position.bids.items() if bid == face]
        who = names(bidders)
        if len(bidders) == 2:
            events.append(Message("{who} both bid {face}, so neither moves", who=who, face=face))
        elif len(bidders) > 2:
            events.append(
                Message("{who} all bid {face}, so none of them moves", who=who, face=face)
            )
    return events


def x_outcome(position: Position) -> list[Message]:
    """The event for a lone X, if there is one."""
    if not (x := bidding.lone_x(position.bids)):
        return []
    player = Player(x)
    if free := bidding.free_numbers(position.bids, position.rules):
        return [Message("{player} may take {free} with X", player=player, free=Listing(free, "or"))]
    if position.rules.idle_x_pivots:
        return [
            Message("No number is free for X, so {player} may only swing the line", player=player)
        ]
    return [Message("No number is free for X, so {player} will get no turn", player=player)]


def _swing(player: Player, swing: Pivot, *, wins: bool) -> Explanation:
    held, post = swing.hold, other_post(swing.hold)
    facts = {"player": player, "held": held, "post": post, "angle": angle(swing.degrees)}
    if wins:
        event = Message(
            "{player} holds {held} and swings {post} by {angle}, onto its own worm, and wins",
            **facts,
        ).for_teams(
            "{player} held {held} and swung {post} by {angle}, onto their own worm, and won"
        )
        return Explanation([event], "win")
    event = Message("{player} holds {held} and swings {post} by {angle}", **facts)
    event.for_teams("{player} held {held} and swung {post} by {angle}")
    return Explanation([event], "pivot")


def _on_the_way(before: Position, after: Position) -> Explanation:
    """What happened to the course's pieces, if anything did, and their rule."""
    taken = {each.kind for each in before.power_ups if each not in after.power_ups}
    # In a tick, whoever has just collected one has more of it left than before.
    collectors = [
        (player, kind)
        for player in ([before.mover] if before.mover else after.effects)
        for k, kind in enumerate(Effects._fields)
        if kind in taken
        and (before.mover or after.effects[player][k] > before.effects.get(player, Effects())[k])
    ]
    gone = len(before.obstacles) - len(after.obstacles)
    pairs = () if gone else zip(before.obstacles, after.obstacles, strict=True)
    pushed = [now.kind for was, now in pairs if was != now and not now.patrol]

    events, rule = list[Message](), ""
    for player, rule in collectors:
        event = Message(
            "{player} collects “{kind}”", player=Player(player), kind=power_up_name(rule)
        )
        events.append(event.for_teams("{player} collected “{kind}”"))
    if gone:
        events, rule = [*events, Message("An obstacle is knocked off the table")], "invincible"
    if pushed:
        rock, wall = Message("A rock is pushed along"), Message("A wall is pushed along")
        events, rule = [*events, rock if pushed[0] == "rock" else wall], "push"
    return Explanation(events, rule)


def _tick(before: Position, node: Node) -> Explanation:
    after = node.position
    hits = [_hit(Player(player), after.run[player].lives) for player in lives_lost(before, after)]
    course = _on_the_way(before, after)
    events = [*hits, *course.events]
    if after.winner:
        ahead = home_before(node)
        arrival = _arrival(Player(after.winner), ahead)
        return Explanation([*events, arrival], "arcade" if ahead else "win", arrived=True)
    return Explanation(events or [Message("The worms crawl on")], course.rule or "arcade")


def _arrival(player: Player, ahead: Sequence[str] = ()) -> Message:
    if ahead:
        event = Message("{player} gets home after {who}", player=player, who=names(ahead))
        return event.for_teams("{player} got home after {who}")
    event = Message("{player} touches the line to win", player=player)
    return event.for_teams("{player} touched the line to win")


def _hit(player: Player, lives: int) -> Message:
    if lives:
        event = Message("{player} takes a hit, and has {lives} left", player=player, lives=lives)
        return event.for_teams("{player} took a hit, which leaves {lives}")
    event = Message("{player} takes a hit, and is out", player=player)
    return event.for_teams("{player} took a hit, and went out")


def _new_course(before: Position, after: Position) -> str | None:
    return course_with(after.obstacles) if before.obstacles != after.obstacles else None


def _set_up(before: Position, after: Position) -> Message:
    stayed = [player for player in after.players if player in before.players]
    same_course = (before.obstacles, before.power_ups) == (after.obstacles, after.power_ups)
    parts = [
        (Message("the players"), before.players != after.players),
        *((worm_of(player), before.worms[player] != after.worms[player]) for player in stayed),
        (Message("the finish line"), before.finish != after.finish),
        (Message("the start posts"), before.table != after.table),
        (Message("the course"), not same_course),
        (Message("the resting bids"), before.resting != after.resting),
        (Message("the rules"), before.rules != after.rules),
    ]
    if changed := [part for part, differs in parts if differs]:
        return Message("Set up by hand: {parts}", parts=Listing(changed))
    return Message("Set up by hand")


def _this_move(node: Node) -> tuple[list[Action | None], Position]:
    """Its actions so far, and the position that it began from."""
    actions = [node.action]
    while node.parent and node.parent.mid_move:
        node = node.parent
        actions.append(node.action)
    return actions, (node.parent or node).position


def _move(
    before: Position, actions: list[Action | None], after: Position, course: Explanation
) -> Explanation:
    """What happened on the way is told between the crawl and how it ended."""
    laid, turned = sum(isinstance(action, Step) for action in actions), Reverse() in actions
    player = Player(before.turn)
    facts: dict[str, object] = {"player": player, "laid": segments(laid)}
    so_far = [_crawl(facts, turned=turned, crawled=laid > 0), *course.events]
    if after.winner and course.events:
        return Explanation([*so_far, _arrival(player)], "win", arrived=True)
    if after.winner:
        return Explanation([_winning_move(facts, turned=turned)], "win")
    if Pass() not in actions:
        return Explanation(so_far, course.rule or ("blocked" if turned else "move"))
    facts["lost"] = segments(before.steps_left)
    if course.events:
        return Explanation([*so_far, _blocked_move(facts, turned=False, crawled=False)], "blocked")
    return Explanation([_blocked_move(facts, turned=turned, crawled=laid > 0)], "blocked")


def _crawl(facts: dict[str, object], *, turned: bool, crawled: bool) -> Message:
    if not turned:
        return Message("{player} crawls {laid}", **facts).for_teams("{player} crawled {laid}")
    if crawled:
        event = Message("{player} reverses and crawls {laid}", **facts)
        return event.for_teams("{player} reversed and crawled {laid}")
    return Message("{player} reverses", **facts).for_teams("{player} reversed")


def _winning_move(facts: dict[str, object], *, turned: bool) -> Message:
    if turned:
        event = Message("{player} reverses, crawls {laid} and touches the line to win", **facts)
        return event.for_teams("{player} reversed, crawled {laid} and touched the line to win")
    event = Message("{player} crawls {laid} and touches the line to win", **facts)
    return event.for_teams("{player} crawled {laid} and touched the line to win")


def _blocked_move(facts: dict[str, object], *, turned: bool, crawled: bool) -> Message:
    """A worm may reverse only if it can then crawl, so one that turned has always crawled."""
    if turned:
        event = Message("{player} reverses, crawls {laid}, is blocked and gives up {lost}", **facts)
        return event.for_teams("{player} reversed, crawled {laid}, got blocked and gave up {lost}")
    if crawled:
        event = Message("{player} crawls {laid}, is blocked and gives up {lost}", **facts)
        return event.for_teams("{player} crawled {laid}, got blocked and gave up {lost}")
    event = Message("{player} is blocked and gives up {lost}", **facts)
    return event.for_teams("{player} got blocked and gave up {lost}")


def _reveal(position: Position) -> Explanation:
    clashed, x = clashes(position), x_outcome(position)
    if not (clashed or x):
        return Explanation([Message("No bids cancel"), *_who_is_first(position)], "order")
    return Explanation([*clashed, *x], "clash" if clashed else "x-number")


def _who_is_first(position: Position) -> list[Message]:
    first, *rest = bidding.turns(position)
    event = Message("{player} will move first, with the lowest number", player=Player(first))
    return [event] if rest else []
