"""Each rule in our own words: the one source for the board and the manual."""

from difflib import get_close_matches
from typing import NamedTuple

from ..text import Listing, Message, Paragraph, Text
from .rules import Rules
from .words import listing


class Rule(NamedTuple):
    """A rule's words. `published` is the game's own, and `house` our ruling where it is silent."""

    title: Message
    published: Text
    house: Text = ""


def rulebook(rules: Rules) -> dict[str, Rule]:
    """Every rule by its id, as it stands under these options."""
    return {
        "setup": Rule(
            Message("Setting up"),
            Message(
                "Each player has a die, and a worm of seven segments behind the start line. "
                "The finish line is about two feet away."
            ),
            Message(
                "One to five may play. Distances are counted in segments of 0.75 inch, "
                "so the course is 32 long."
            ),
        ),
        "bid": Rule(
            Message("Bidding"),
            Message(
                "Everyone secretly turns their die to {faces}, and all are shown at once. You "
                "choose the face, and never roll. A number is how far your worm crawls, unless "
                "someone else bids it too.",
                faces=Listing(rules.faces, "or"),
            ),
        ),
        "clash": Rule(
            Message("Equal bids"),
            Message(
                "Equal bids cancel, even two Xs, and those worms stay put. "
                "If every bid cancels, the next round begins."
            ),
            Message(
                "People may go on as long as they like. "
                "Bots alone stop at a standoff, or after 100 rounds."
            ),
        ),
        "x-number": Rule(
            Message("X takes a number"),
            Message(
                "A lone X takes any number on the die that nobody bid. "
                "If there is none, X does not move."
            ),
            Paragraph(
                Message(
                    "A cancelled number is not free, but X's own resting number may be. "
                    "X must choose before anyone moves."
                ),
                Message("With no number free, X still gets a turn, last, to swing the line.")
                if rules.idle_x_pivots
                else Message("With no number free, X may not swing the line."),
            ),
        ),
        "order": Rule(
            Message("Order of turns"),
            Message("The lowest number moves first, and the highest last."),
            Message("X goes in the place of the number that it took."),
        ),
        "rest": Rule(
            Message("Resting bids"),
            _resting(rules),
            Message(
                "A bid succeeds when it earns a turn, however far the worm gets. "
                "When X takes a number, it is the X that counts."
            ),
        ),
        "move": Rule(
            Message("Crawling"),
            Message(
                "Lift the tail segment and lay it against the head, once for each point of your "
                "bid. The worm may bend any way, but never splits."
            ),
            Message("Only a blocked worm may stop short."),
        ),
        "no-touch": Rule(
            Message("No touching"),
            Message("Worms may not touch each other."),
            Message("Leave a gap of at least a tenth of a segment."),
        ),
        "clear": Rule(
            Message("Keeping clear"),
            "",
            Message(
                "A segment may not overlap its own worm, a post or the table's edge. "
                "So a straight worm can turn by up to 120°. The start line is no barrier."
            ),
        ),
        "blocked": Rule(
            Message("Blocked"),
            Message("A blocked worm may move backwards."),
            Paragraph(
                Message(
                    "Blocked means that there is no room at all for the next segment. The worm "
                    "may reverse, swapping head and tail for good, or pass and lose the rest of "
                    "its move."
                ),
                Message("In this game any worm may reverse, but not twice running.")
                if rules.reverse == "any"
                else None,
            ),
        ),
        "pivot": Rule(
            Message("The swing"),
            Message(
                "Whoever bid X may also move the finish line: hold one post, and swing the other."
            ),
            Paragraph(
                Message("This comes straight after X's own move, and is optional."), _landing(rules)
            ),
        ),
        "win": Rule(
            Message("Winning"),
            Message("The first worm to touch the finish line wins."),
            Message("It may touch from either side, between the posts. The game ends at once."),
        ),
        "obstacle": Rule(
            Message("Rocks and walls"),
            Message("On a course, steer clear of rocks and walls."),
            Message(
                "A segment, a swung post and the finish line each keep a tenth of a segment clear. "
                "Courses come from a description of the game as a video game."
            ),
        ),
        "patrol": Rule(
            Message("Patrols"),
            Message("Some obstacles move, so look ahead."),
            Message(
                "A patrol goes a set distance along its track after each round or tick. It stops "
                "at an end and then turns, and it waits while anything is in its way."
            ),
        ),
        "power-up": Rule(
            Message("Power-ups"),
            Message("A worm may collect speed, invincibility or push."),
            Message(
                "Lay a segment that touches one. It works from your next segment, and a second of "
                "the same kind starts the count again. Worms and posts are never moved."
            ),
        ),
        "speed": Rule(
            Message("Speed"),
            Message("One power-up makes a worm faster."),
            Message(
                "You lay two more segments in this turn. In the arcade, your next ten segments "
                "go at double speed."
            ),
        ),
        "invincible": Rule(
            Message("Invincible"),
            Message("One power-up makes a worm invincible."),
            Message(
                "For seven segments, any obstacle that you run into is knocked off the table, and "
                "no hit costs a life. It outranks push."
            ),
        ),
        "push": Rule(
            Message("Push"),
            Message("One power-up lets a worm push obstacles."),
            Message(
                "For ten segments, one obstacle in your way slides ahead of you, if it has room. "
                "It pushes nothing else, and stops patrolling."
            ),
        ),
        "arcade": Rule(
            Message("The arcade"),
            Message("Steer your worm to the finish, with the arrow keys or a thumb."),
            Message(
                "There are no bids: every worm crawls at each tick. Running into something, or "
                "holding up a patrol, costs one of three lives, and gives six ticks' grace. "
                "A turn of over 120° is ignored, and a blocked worm reverses by itself. "
                "The first worm home wins, and you may still finish after it."
            ),
        ),
    }


def read_rule(value: object) -> str:
    """A rule's id, in either letter case. A near miss is told which id it is near."""
    book, asked = rulebook(Rules()), str(value).strip().lower()
    if asked in book:
        return asked
    words = {str(rule.title).lower(): rule_id for rule_id, rule in book.items()}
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


def _resting(rules: Rules) -> Text:
    if not rules.resting:
        return Message("In this game no bid rests: any face may be bid again at once.")
    every = Message("A successful bid rests: you may not bid it in the next round.")
    some = Message(
        "A successful {faces} rests: you may not bid it in the next round.",
        faces=Listing(rules.resting, "or"),
    )
    again = Message("A cancelled bid may be tried again at once.")
    return Paragraph(every if rules.resting == rules.faces else some, again)


def _landing(rules: Rules) -> Message:
    if rules.swing_wins:
        return Message(
            "The line keeps its length, and must land on the table, clear of the start posts and "
            "of other worms. Landing it on your own worm wins."
        )
    return Message(
        "The line keeps its length, and must land on the table, clear of the start posts and "
        "of every worm."
    )
