"""The scene as a still picture, with no browser. `js/src/table/` is the live painter."""

import math
import re
from collections.abc import Iterable
from html import escape
from os import PathLike
from pathlib import Path

from ...engine.bidding import cancelled
from ...engine.geometry import Point, bearing, between
from ...engine.position import Position
from ...engine.values import read_whole
from ...study.lines import when
from ...study.node import Node
from ...text import ENGLISH, Listing, Message, Player, Translator, translator_for
from ..documents.exports import export, sealed_markup, sealed_png
from .palette import LOOKS, SYMBOLS, TABLE
from .scene import build_scene
from .shapes import Mark, Scene

WIDTH, HEADER, FOOTER, BANNER = 800, 46, 24, 28
PLACEHOLDER_BANNER = Message(
    "This is a still picture. In Jupyter, run its cell with Shift+Enter to bring it to life."
)
FONT = Path(__file__).with_name("font") / "Inter-Medium.otf"


def to_svg(subject: object, path: str | PathLike[str] | None, language: str | None) -> str:
    svg = sealed_markup(render_svg(subject, translator_for(language)))
    if path is not None:
        export(path, svg.encode())
    return svg


def to_png(
    subject: object, path: str | PathLike[str] | None, width: int, language: str | None
) -> bytes:
    png = sealed_png(_svg_to_png(render_svg(subject, translator_for(language)), width))
    if path is not None:
        export(path, png)
    return png


def placeholder_png(subject: object, say: Translator = ENGLISH) -> bytes:
    """The PNG that is seen where a widget cannot be. It says so, or a reader would click on it."""
    return _svg_to_png(render_svg(subject, say, say(PLACEHOLDER_BANNER)), WIDTH)


def render_svg(subject: object, say: Translator, banner: str = "") -> str:
    node = subject if isinstance(subject, Node) else None
    position = node.position if node else subject
    assert isinstance(position, Position)
    scene = build_scene(position, node.marks if node else ())
    left, bottom, right, top = scene.everything
    scale = min(34, (WIDTH - 30) / (right - left), 420 / (top - bottom))
    height = math.ceil(max(150, scale * (top - bottom)) + HEADER + FOOTER)
    x0 = WIDTH / 2 - scale * (left + right) / 2
    y0 = (HEADER + height - FOOTER) / 2 + scale * (top + bottom) / 2

    def on_page(point: Point) -> Point:
        return x0 + scale * point[0], y0 - scale * point[1]

    words = [
        _text(on_page(post), letter, 0.68 * scale, TABLE["on-post"])
        for letter, post in zip("AB", scene.finish, strict=True)
    ]
    for mark in (mark for mark in scene.marks if mark.kind == "label"):
        x, y = on_page(mark.points[0])
        half = min(WIDTH / 2, 4.2 * len(mark.text))
        at = min(max(x, half), WIDTH - half), y
        halo = f' stroke="{TABLE["top"]}" stroke-width="4" paint-order="stroke"'
        words.append(_text(at, mark.text, 15, TABLE["mark"], halo))
    words.append(f'<path d="M0 {height - 22}h{WIDTH}v22H0z" fill="{TABLE["top"]}"/>')
    step = next((units for units in (2, 4, 8, 16, 50) if units * scale >= 52), 200)
    for x in range(
        math.ceil((20 - x0) / scale / step) * step, math.ceil((WIDTH - 10 - x0) / scale), step
    ):
        words.append(_text((x0 + scale * x, height - 11), str(x), 10.5, TABLE["pencil"]))

    whole = height + BANNER * bool(banner)
    if banner:
        words.append(f'<path d="M0 {height}h{WIDTH}v{BANNER}H0z" fill="#fff3cd"/>')
        words.append(_text((WIDTH / 2, height + BANNER / 2), banner, 14, TABLE["post"]))

    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {whole}" width="{WIDTH}" '
        f'height="{whole}" role="img" font-family="Inter, system-ui, sans-serif" '
        f'font-weight="500" stroke-linejoin="round">'
        f"<title>{_escape_xml(say(_description(position)))}</title>"
        f'<rect width="{WIDTH}" height="{height}" fill="{TABLE["floor"]}"/>'
        f'<g transform="translate({x0:.2f} {y0:.2f}) scale({scale:.4f} {-scale:.4f})">'
        f"{draw_pieces(scene)}</g>{''.join(words)}{_draw_seats(position, say)}</svg>"
    )


def draw_pieces(scene: Scene) -> str:
    """The table and all that is on it but words, in the table's own units."""
    worms = (_draw_worm(*worm) for worm in scene.worms.items())
    return "".join([_draw_table(scene), _draw_course(scene), *worms, *map(_draw_mark, scene.marks)])


def _description(position: Position) -> Message:
    to_go = (
        Message("{player} {count}", player=Player(player), count=position.to_go(player))
        for player in position.players
    )
    return Message("The table. Segments to go: {list}.", list=Listing(to_go, "comma"))


def _svg_to_png(svg: str, width: int) -> bytes:
    import resvg_py

    if not 16 <= read_whole(width, "width", ValueError) <= 8000:
        raise ValueError(f"width must be from 16 to 8000 pixels, not {width}.")
    # Looking through the system's fonts is slow, and ours has Latin, Greek and Cyrillic.
    covered = max(svg) < "\u0500"
    return resvg_py.svg_to_bytes(
        svg, width=int(width), font_files=[str(FONT)], skip_system_fonts=covered
    )


def _escape_xml(text: str) -> str:
    """Text as XML can hold it: control characters would make the whole picture unreadable."""
    return escape(re.sub(r"[\x00-\x1f\ufffe\uffff]", " ", text))


def _text(
    at: Point, text: str, size: float, fill: str, more: str = "", side: str = "middle"
) -> str:
    return (
        f'<text x="{at[0]:.1f}" y="{at[1] + 0.36 * size:.1f}" font-size="{size:.1f}" fill="{fill}" '
        f'text-anchor="{side}"{more}>{_escape_xml(text)}</text>'
    )


def _disc(at: Point, radius: float, fill: str, more: str = "") -> str:
    return f'<circle cx="{at[0]:.3f}" cy="{at[1]:.3f}" r="{radius}" fill="{fill}"{more}/>'


def _line(points: Iterable[Point], stroke: str, width: float, more: str = "") -> str:
    through = " ".join(f"{x:.3f},{y:.3f}" for x, y in points)
    pen = f'stroke="{stroke}" stroke-width="{width:.3f}"{more}'
    return f'<polyline points="{through}" fill="none" {pen}/>'


def _rotated_group(at: Point, degrees: float, inside: str) -> str:
    return f'<g transform="translate({at[0]} {at[1]}) rotate({degrees:.1f})">{inside}</g>'


def _draw_table(scene: Scene) -> str:
    left, bottom, right, top = scene.edges
    a, b = scene.finish
    length = math.dist(a, b)
    square = length / round(length / 0.25)
    dashes = f' stroke-dasharray="{square:.4f}"'
    ribbon = _line([(0, 0), (length, 0)], "#ffffff", 2 * square)
    ribbon += _line([(0, square / 2), (length, square / 2)], TABLE["post"], square, dashes)
    ribbon += _line([(length, -square / 2), (0, -square / 2)], TABLE["post"], square, dashes)
    return (
        f'<rect x="{left}" y="{bottom}" width="{right - left}" height="{top - bottom}" rx="0.5" '
        f'fill="{TABLE["top"]}"/>'
        + _line(scene.start, TABLE["pencil"], 0.07, ' stroke-dasharray="0.25" opacity="0.6"')
        + "".join(_disc(at, 0.5, "#c79a5b") + _disc(at, 0.2, "#e6c592") for at in scene.start)
        + _rotated_group(a, bearing(a, b), ribbon)
        + "".join(_disc(post, 0.5, TABLE["post"]) for post in (a, b))
    )


def _draw_course(scene: Scene) -> str:
    parts, round_ends = [], ' stroke-linecap="round"'
    for each in scene.obstacles:
        (top, edge), width = each.look, 2 * each.radius
        if each.track and each.next:
            dots = f' stroke-dasharray="0 0.4"{round_ends}'
            parts.append(_line(each.track, TABLE["pencil"], 0.14, dots))
            parts.append(_line(each.next, edge, width, f' opacity="0.25"{round_ends}'))
        parts.append(_line(each.ends, edge, width, round_ends))
        parts.append(_line(each.ends, top, width - 0.24, round_ends))
    for power_up in scene.power_ups:
        (x, y), (fill, sign) = power_up.at, power_up.look
        where = f'transform="translate({x} {y}) scale(0.6)"'
        parts.append(f'{_disc((x, y), 0.5, fill)}<path d="{sign}" {where} fill="#ffffff"/>')
    return "".join(parts)


def _draw_worm(colour: str, worm: list[Point]) -> str:
    look = LOOKS[colour]
    shadow = [(x + 0.07, y - 0.13) for x, y in worm]
    parts = [_line(shadow, TABLE["pencil"], 0.92, ' stroke-linecap="round" opacity="0.22"')]
    parts.append(_line(worm, look.dark, 0.52))
    for k, (x, y) in enumerate(worm):
        parts.append(_disc((x, y), 0.48, look.fill, f' stroke="{look.dark}" stroke-width="0.05"'))
        parts.append(_disc((x - 0.1, y + 0.13), 0.28, look.light, ' opacity="0.3"'))
        if k:
            where = f'transform="translate({x} {y}) scale(0.4)"'
            parts.append(f'<path d="{SYMBOLS[look.symbol]}" {where} fill="{look.ink}"/>')
    eyes = (
        _disc((0.13, y), 0.2, "#fff") + _disc((0.19, y), 0.105, "#1b1e26") for y in (0.21, -0.21)
    )
    return "".join(parts) + _rotated_group(worm[0], bearing(worm[1], worm[0]), "".join(eyes))


def _draw_mark(mark: Mark) -> str:
    ink = TABLE["mark"]
    if mark.kind == "ring":
        return _disc(mark.points[0], 0.9, "none", f' stroke="{ink}" stroke-width="0.14"')
    if mark.kind != "arrow":
        return ""
    start, end = mark.points
    neck = between(end, start, 0.45 / max(0.45, math.dist(start, end)))
    head = f'<path d="M0 0L-.62 .32V-.32Z" fill="{ink}"/>'
    shaft = _line([start, neck], ink, 0.17, ' stroke-linecap="round"')
    return shaft + _rotated_group(end, bearing(start, end), head)


def _draw_seats(position: Position, say: Translator) -> str:
    parts = [f'<rect width="{WIDTH}" height="{HEADER - 4}" fill="#ffffff"/>']
    done = position.phase == "bid" and position.bids
    moment = Message("After round {number}", number=position.round - 1) if done else when(position)
    parts.append(_text((10, 21), say(moment), 12, TABLE["pencil"], side="start"))
    for seat, player in enumerate(position.players):
        look, x = LOOKS[player], 108 + 138 * seat
        face = "" if position.phase == "bid" or position.run else str(position.bids[player])
        out = face and player in cancelled(position.bids)
        die = f'<rect x="{x}" y="7" width="28" height="28" rx="7" fill="{look.fill}"/>'
        if face:
            die += _text((x + 14, 21), face, 17, look.ink)
        else:
            where = f'transform="translate({x + 14} 21) scale(12 -12)"'
            die += f'<path d="{SYMBOLS[look.symbol]}" {where} fill="{look.ink}"/>'
        parts.append(f'<g opacity="{0.4 if out else 1}">{die}</g>')
        parts += [_line([(x + 2, 29), (x + 26, 13)], look.dark, 1.6)] if out else []
        to_go = Message("{count} to go", count=position.to_go(player))
        # A run's table does not say whether another worm was home sooner.
        arrived = Message("home") if position.run else Message("wins")
        doing = [arrived if player == position.winner else to_go]
        if position.run:
            doing.append(Message("lives: {count}", count=position.run[player].lives))
        if position.phase == "bid" and player in position.resting:
            doing.append(Message("{face} rests", face=position.resting[player]))
        parts.append(_text((x + 35, 14), say(Player(player)), 13, TABLE["post"], side="start"))
        parts.append(
            _text((x + 35, 29), say(Listing(doing, "comma")), 11.5, TABLE["pencil"], side="start")
        )
    return "".join(parts)
