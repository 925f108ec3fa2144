"""The rules on one illustrated page, to print and keep in the game's box."""

from html import escape
from os import PathLike
from pathlib import Path

from ...engine.actions import Pivot
from ...engine.layout import read_rules
from ...engine.position import Position
from ...engine.rulebook import rulebook
from ...engine.rules import Rules
from ...engine.values import Face, X
from ...lessons.content.examples import example
from ...study.marks import Arrow, Mark
from ...text import Message, Text, Translator, translator_for
from ..table.palette import LOOKS, TABLE
from ..table.picture import draw_pieces
from ..table.scene import bounding_box, build_scene
from ..table.shapes import Box
from .exports import export, sealed_markup

_STYLE = Path(__file__).with_name("rules_sheet.css")
_LETTERS_THAT_FIT = 2200  # at 9 points; a longer language gets smaller type

_SET_UP, _ROUND = Message("Set up the table"), Message("In each round")
_TABLE = Message("On the table")
_REAL_TABLE = (
    Message("Clear a table. Each player takes a die, and seven segments of one colour."),
    Message("Stand the two start posts about 20 cm (8 inches) apart."),
    Message("Lay the worms side by side behind them, so that no two touch."),
    Message("Stand the two finish posts about 60 cm (two feet) away, with the line between them."),
)


def rules_sheet(
    path: str | PathLike[str], rules: Rules | None = None, language: str | None = None
) -> None:
    """Write the rules as an HTML file that prints on one page of A4 or Letter.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     rules_sheet(sheet := pathlib.Path(folder, "rules.html"))
    ...     "Equal bids cancel" in sheet.read_text("utf-8")
    True
    """
    if Path(path).suffix.lower() == ".pdf":
        raise ValueError("The sheet is an HTML file. Open it in a browser, and print that to PDF.")
    export(path, _sheet(read_rules(rules), translator_for(language)).encode())


def _sheet(rules: Rules, say: Translator) -> str:
    book, (low, *middle, high) = rulebook(rules), rules.numbers
    printed: list[str] = []

    def words(text: Text, tag: str = "p", kind: str = "") -> str:
        printed.append(say(text))
        return f'<{tag} class="{kind}">{escape(printed[-1])}</{tag}>' if text else ""

    def rule(id: str, picture: str) -> str:
        title, published, house = book[id]
        ruling = "" if id == "clash" else words(house, kind="ours")  # which is about bots
        return f"<section>{words(title, 'h3')}{picture}{words(published)}{ruling}</section>"

    def pictured(id: str) -> str:
        return rule(id, _example(id, rules))

    x_takes = _die("blue", low) + _die("red", X) + "<b>→</b>" + _die("red", high)
    in_order = dict(zip(("yellow", "red", "blue"), (low, *middle[:1], high), strict=False))
    resting = max(rules.resting, key=lambda face: face != X and face, default=None)
    dice = {
        "bid": "".join(_die("blue", face) for face in rules.faces),
        "clash": _die("blue", high, out=True) + _die("red", high, out=True) + _die("yellow", low),
        "x-number": x_takes,
        "order": "<b>→</b>".join(_die(*each) for each in in_order.items()),
        "rest": "".join(_die("blue", face, out=face == resting) for face in rules.faces),
    }
    each_round = [rule(id, f'<div class="dice">{row}</div>') for id, row in dice.items()]
    each_round.insert(-1, pictured("move"))
    on_the_table = "".join(map(pictured, ("pivot", "no-touch", "clear", "blocked", "win")))
    key = Message("This marks our own ruling, where the game's rules are silent.")
    credit = Message("This sheet is unofficial. The game is by Alex Randolph.")
    footer = words(key, kind="ours") + words(credit)
    steps = "".join(words(step, "li") for step in _REAL_TABLE)
    title = Message("Worm Up! The rules on one page")
    size = 9 * min(1, _LETTERS_THAT_FIT / len("".join(printed))) ** 0.6
    style = f"{_STYLE.read_text('utf-8')}:root {{ --size: {size:.1f}pt }}"
    return sealed_markup(
        f'<!doctype html>\n<html lang="{say.language}"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(say(title))}</title><style>{style}</style>"
        f"{words(title, 'h1')}{words(book['win'].published, kind='aim')}"
        f"{words(_SET_UP, 'h2')}"
        f'<div class="set-up">{_table(Position.start(4, rules))}<ol>{steps}</ol></div>'
        f"{words(_ROUND, 'h2')}"
        f'<div class="rules round">{"".join(each_round)}</div>'
        f"{words(_TABLE, 'h2')}"
        f'<div class="rules">{on_the_table}<footer>{footer}</footer></div>\n</html>\n'
    )


def _die(colour: str, face: Face, *, out: bool = False) -> str:
    look = LOOKS[colour]
    paint = f"background: {look.fill}; color: {look.ink}"
    return f'<span class="die{" out" * out}" style="{paint}">{face}</span>'


def _example(rule: str, rules: Rules) -> str:
    """The moment of a rule's example that shows it best."""
    line = example(rule, rules).main_line()
    start, end = line[0].position, line[-1].position
    if swung := next((node for node in line if isinstance(node.action, Pivot)), None):
        return _table(swung.position, Arrow(start.finish[1], "B"))
    if rule == "move":
        (x, y), (tail_x, _) = end.worms["blue"][0], end.worms["blue"][-1]
        tail_to_head = Arrow((tail_x, y + 1), (x + 0.6, y + 1))
        room = bounding_box([*end.worms["blue"], (x, y + 1)], 0.7)
        # A printed picture is wider than its room, and would show the edge of a near finish.
        far = [(post_x + 10, post_y) for post_x, post_y in end.finish]
        return _table(end.replace(finish=far), tail_to_head, room=room)
    return _table(start if rule == "blocked" else end)


def _table(position: Position, *marks: Mark, room: Box | None = None) -> str:
    scene = build_scene(position, marks, room=room)
    left, bottom, right, top = scene.everything
    return (
        f'<svg viewBox="{left} {-top} {right - left} {top - bottom}" stroke-linejoin="round" '
        f'style="background: {TABLE["top"]}" aria-hidden="true">'
        f'<g transform="scale(1 -1)">{draw_pieces(scene)}</g></svg>'
    )
