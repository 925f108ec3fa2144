"""Each rule in our own words: the one source for the board and the manual."""

from difflib import get_close_matches
from typing import NamedTuple

from .rules import Rules
from .words import listing


class Rule(NamedTuple):
    """`published` is the game's own rule. `house` is our ruling, where the game is silent."""

    title: str
    published: str
    house: str = ""


def rulebook(rules: Rules) -> dict[str, Rule]:
    """Every rule by its id, as it stands under these options."""
    return {
        "setup": Rule(
            "Setting up",
            "Each player has a die, and a worm of seven segments behind the start line. "
            "The finish line is about two feet away.",
            "One to five may play. Distances are counted in segments of 0.75 inch, "
            "so the course is 32 long.",
        ),
        "bid": Rule(
            "Bidding",
            f"Everyone secretly turns their die to {listing(rules.faces, 'or')}, and all are shown "
            "at once. You choose the face, and never roll. A number is how far your worm crawls, "
            "unless someone else bids it too.",
        ),
        "clash": Rule(
            "Equal bids",
            "Equal bids cancel, even two Xs, and those worms stay put. "
            "If every bid cancels, the next round begins.",
            "People may go on as long as they like. Bots alone stop after 100 rounds.",
        ),
        "x-number": Rule(
            "X takes a number",
            "A lone X takes any number on the die that nobody bid. "
            "If there is none, X does not move.",
            "A cancelled number is not free, but X's own resting number may be. "
            "X must choose before anyone moves. With no number free, X "
            + ("still gets a turn, last, to pivot." if rules.idle_x_pivots else "may not pivot."),
        ),
        "order": Rule(
            "Order of turns",
            "The lowest number moves first, and the highest last.",
            "X goes in the place of the number that it took.",
        ),
        "rest": Rule(
            "Resting bids",
            _resting(rules),
            "A bid succeeds when it earns a turn, however far the worm gets. "
            "When X takes a number, it is the X that counts.",
        ),
        "move": Rule(
            "Crawling",
            "Lift the tail segment and lay it against the head, once for each point of your bid. "
            "The worm may bend any way, but never splits.",
            "Only a blocked worm may stop short.",
        ),
        "no-touch": Rule(
            "No touching",
            "Worms may not touch each other.",
            "Leave a gap of at least a tenth of a segment.",
        ),
        "clear": Rule(
            "Keeping clear",
            "",
            "A segment may not overlap its own worm, a post or the table's edge. "
            "So a straight worm can turn by up to 120°. The start line is no barrier.",
        ),
        "blocked": Rule(
            "Blocked",
            "A blocked worm may move backwards.",
            "Blocked means that there is no room at all for the next segment. The worm may "
            "reverse, swapping head and tail for good, or pass and lose the rest of its move."
            + (
                " In this game any worm may reverse, but not twice running."
                if rules.reverse == "any"
                else ""
            ),
        ),
        "pivot": Rule(
            "The pivot",
            "Whoever bid X may also move the finish line: hold one post, and swing the other.",
            "This comes straight after X's own move, and is optional. The line keeps its length, "
            "and must land on the table, clear of the start posts and of "
            + (
                "other worms. Landing it on your own worm wins."
                if rules.swing_wins
                else "every worm."
            ),
        ),
        "win": Rule(
            "Winning",
            "The first worm to touch the finish line wins.",
            "It may touch from either side, between the posts. The game ends at once.",
        ),
        "obstacle": Rule(
            "Rocks and walls",
            "On a course, steer clear of rocks and walls.",
            "A segment, a swung post and the finish line each keep a tenth of a segment clear. "
            "Courses come from a description of the game as a video game.",
        ),
        "patrol": Rule(
            "Patrols",
            "Some obstacles move, so look ahead.",
            "A patrol goes a set distance along its track after each round or tick. It stops at "
            "an end and then turns, and it waits while anything is in its way.",
        ),
        "power-up": Rule(
            "Power-ups",
            "A worm may collect speed, invincibility or push.",
            "Lay a segment that touches one. It works from your next segment, and a second of "
            "the same kind starts the count again. Worms and posts are never moved.",
        ),
        "speed": Rule(
            "Speed",
            "One power-up makes a worm faster.",
            "You lay two more segments in this turn. In the arcade, you lay your next ten "
            "two to a tick.",
        ),
        "invincible": Rule(
            "Invincible",
            "One power-up makes a worm invincible.",
            "For seven segments, any obstacle that you run into is knocked off the table, and "
            "no hit costs a life. It outranks push.",
        ),
        "push": Rule(
            "Push",
            "One power-up lets a worm push obstacles.",
            "For ten segments, one obstacle in your way slides ahead of you, if it has room. "
            "It pushes nothing else, and stops patrolling.",
        ),
        "arcade": Rule(
            "The arcade",
            "Steer your worm to the finish with the arrow keys.",
            "There are no bids: every worm crawls at each tick. Running into something, or "
            "holding up a patrol, costs one of three lives, and gives six ticks' grace. "
            "A turn of over 120° is ignored, and a blocked worm reverses by itself.",
        ),
    }


def read_rule(value: object) -> str:
    """A rule's id, in either letter case. A near miss is told which id it is near."""
    book, asked = rulebook(Rules()), str(value).strip().lower()
    if asked in book:
        return asked
    words = {rule.title.lower(): rule_id for rule_id, rule in book.items()}
    words |= {rule_id: rule_id for rule_id in book} | _OTHER_WORDS
    near = [words[word] for word in get_close_matches(asked, words, n=1)]
    advice = f"Did you mean {near[0]!r}? " if near else ""
    raise ValueError(f"There is no rule {value!r}. {advice}The rules are {listing(book)}.")


_OTHER_WORDS = {
    "x": "x-number",
    "cancel": "clash",
    "tie": "clash",
    "reverse": "blocked",
    "backwards": "blocked",
    "swing": "pivot",
    "finish": "win",
    "bend": "move",
    "rock": "obstacle",
    "wall": "obstacle",
}


def _resting(rules: Rules) -> str:
    if not rules.resting:
        return "In this game no bid rests: any face may be bid again at once."
    which = "bid" if rules.resting == rules.faces else listing(rules.resting, "or")
    return (
        f"A successful {which} rests: you may not bid it in the next round. "
        "A cancelled bid may be tried again at once."
    )
