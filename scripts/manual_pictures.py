"""Take the manual's pictures from the running product: python -m scripts.manual_pictures

To take only some, name their scenes, as in: python -m scripts.manual_pictures room homework
"""

import io
import os
import sys
import tempfile
from contextlib import ExitStack, chdir
from pathlib import Path
from random import Random
from unittest.mock import patch

from bokeh.plotting import figure
from PIL import Image
from playwright.sync_api import expect

import wormup_widget as wu
from tests.browser.board_view import BoardView
from tests.browser.lab import chromium
from tests.browser.modes import BOARDS
from tests.browser.plain_page import serving_site
from tests.hosts.page.pages import export
from tests.hosts.server.phones import NAMES, join
from wormup_widget.app.room.classes import class_list
from wormup_widget.hosts.jupyter.widgets.hand_ins import HandInsWidget
from wormup_widget.lessons.progress.progress_file import ProgressFile, encode
from wormup_widget.lessons.puzzles.puzzle_set import find_puzzles
from wormup_widget.lessons.puzzles.record import PuzzleFile
from wormup_widget.storage import data_folder

FOLDER = Path(__file__).resolve().parents[1] / "docs" / "pictures"
MOST_BYTES = 60_000
GAME = """
board = Board(4, seed=1)
board.play(Round(blue=7, red=6, yellow=5, green=4), Round(blue=6, red=7, yellow=4, green=5))
board.play(Bids(blue=5, red=5, yellow=7, green=6))
"""
# A notebook gives a table of results about this look.
TABLE_STYLE = """<style>
    body, table { font: 14px system-ui, sans-serif } div { width: 860px; padding: 12px }
    table { border-collapse: collapse; margin-bottom: 8px } thead { border-bottom: 1px solid #bbb }
    th, td { padding: 6px 10px; text-align: right } tbody tr:nth-child(odd) { background: #f5f5f5 }
</style>"""


class Camera:
    """Shows things in a browser, and saves what is on its screen."""

    def __init__(self, browser, site):
        self.browser, self.site, self.page = browser, site, None

    def new_page(self, width=940, height=900, **options):
        if self.page:
            self.page.context.close()
        size = {"width": width, "height": height}
        self.page = self.browser.new_page(viewport=size, reduced_motion="reduce", **options)
        self.page.set_default_timeout(15_000)
        return self.page

    def show(self, code, **names):
        """The widget that this code ends with. The code may use the helpers of `BOARDS`."""
        self.site.names |= names
        self.site.open(page := self.new_page(), f"{BOARDS}\n{code}")
        board = BoardView(page, page.locator(".wormup").first)
        expect(board.root).to_be_visible()
        expect(board.root.locator(".wu-plot > p")).to_have_count(0, timeout=15_000)
        return board

    def save(self, name, part=None, rows=None):
        """A picture of one part of the page, or of its window. `rows` is a top and a bottom."""
        self.page.wait_for_timeout(500)  # for a plot to be painted
        picture = Image.open(io.BytesIO((part or self.page).screenshot())).convert("RGB")
        if rows:
            picture = picture.crop((0, rows[0], picture.width, rows[1]))
        file = FOLDER / f"{name}.png"
        for colours in (255, 128, 64):
            fewer = picture.quantize(colours, Image.Quantize.MAXCOVERAGE, 2, dither=0)
            fewer.save(file, optimize=True)
            if file.stat().st_size <= MOST_BYTES:
                break
        print(f"{file.name}: {picture.width}x{picture.height}, {file.stat().st_size // 1000} kB")


def learning(camera):
    short = "told(tutorial(short=True).widget, dict(type='task', number=3))"
    camera.save("tutorial", camera.show(short).root)
    board = camera.show(f"{GAME}board").ready()
    x, y = board.worm("green")[0]
    board.hover(x + 5.5, y - 1.5)
    camera.save("board", board.root)
    camera.save("rule-card", camera.show("explain('clash')").root)


def puzzle(camera):
    first = next(each for each in find_puzzles(level=1, seed=2) if each.rivals)
    PuzzleFile(data_folder.puzzle_file()).change(lambda record: record.add(first))
    board = camera.show("told(Board(2), dict(type='puzzles'))")
    board.button(f"Bid {first.best.face}").click()
    while not board.root.locator("[data-tone=right]").count():
        if board.button("Move for me").count():
            board.button("Move for me").click()
        camera.page.wait_for_timeout(500)
    camera.page.wait_for_timeout(3000)  # for any confetti to fall
    camera.save("puzzle", board.root)


def own_plot(camera):
    def to_go(node):
        plot = figure(x_axis_label="Moment", y_axis_label="Blue's segments to go")
        plot.scatter(*zip(*((n.index, n.position.to_go("blue")) for n in node.line()), strict=True))
        return plot

    game = "Board(play_game(['greedy'] * 2, 3).main_line()[-1], plots=[to_go])"
    camera.save("own-plot", camera.show(game, to_go=to_go).ready().root)


def arcade(camera):
    camera.save("arcade", camera.show("Arcade('fortress', seed=1)").root)


def exploring(camera):
    board = camera.show(
        "board = Board(2, seed=1)\n"
        "board.play(Round(blue=4, red=5), Round(blue=7, red=6))\n"
        "played = board.node\n"
        "board.what_if(round=1, red=7)\n"
        "board.compare(played)\n"
        "panel(board)"
    )
    expect(board.root.get_by_text("Working…")).to_have_count(0, timeout=15_000)
    camera.save("what-if", board.root)
    board = camera.show(
        "board = Board(2, seed=1)\n"
        "board.play(Round(blue=4, red=7), Round(blue=7, red=6))\n"
        "board.annotate('Red is **ahead**: $20 < 22$', [Arrow('red', (20, 2)), Ring('A')])\n"
        "board"
    )
    camera.save("note", board.root)
    board = camera.show("review(play_game(['greedy', 'random'], seed=4), progress=False).widget")
    camera.save("review", board.root)
    board = camera.show(
        "start = Position.custom(to_go={'blue': 14, 'red': 12, 'yellow': 13})\n"
        "choice = start.play(Bids(blue='X', red=7, yellow=6), Take(4), Move())\n"
        "panel(Board(choice, plots=['swing']))"
    )
    expect(board.root.get_by_text("Working…")).to_have_count(0, timeout=60_000)
    camera.page.wait_for_timeout(8000)  # for the better estimates
    board.drag((32, 3), (36, 1), (37.8, -1.5), drop=False)
    camera.save("chances", board.root)


def mathematics(camera):
    finish = "Position.custom(to_go={'blue': 5, 'red': 6}, resting={'blue': 'X', 'red': 'X'})"
    camera.save("payoff-table", camera.show(f"solve({finish}).widget").root)
    hands = "class_bids({4: 3, 5: 6, 6: 8, 7: 11, 'X': 2}, players=4).widget"
    camera.save("class-bids", camera.show(hands).root)


def lesson(camera):
    board = camera.show("board = Board(2)\ntold(board, dict(type='make-task'))")
    board.button("A task to play").click()
    board.root.get_by_label("What the student reads").fill("Red will bid 5. Take the lead.")
    board.root.get_by_label("Goal").select_option(label="Take the lead")
    for name in ("Bid 6", "Bid 5", "Move for me", "Move for me"):
        with board.changing():
            board.button(name).click()
    expect(board.root.locator(".wu-findings")).to_have_text("Bids of 7 and X also pass.")
    camera.save("own-lesson", board.root)


def projector(camera):
    board = camera.show(
        "teams = dict(blue='Otters', red='Wrens', yellow='Herons', green='Newts')\n"
        "board = Board(4, mode='present', names=teams, seed=1)\n"
        "board.play(Round(blue=7, red=6, yellow=5, green=4))\n"
        "board"
    )
    for key in ("6", "7", "7", "5", "Enter", "Enter"):
        board.root.press(key)
        camera.page.wait_for_timeout(300)
    camera.save("projector", board.root)


def room(camera):
    with ExitStack() as stack:
        stack.enter_context(patch.object(class_list, "new_code", return_value="K7WQ4M"))
        stack.enter_context(patch.object(class_list.secrets, "randbits", return_value=1))
        opened = stack.enter_context(wu.Room(host="127.0.0.1"))
        opened.new_class("7b")
        phones = [join(opened, name) for name in NAMES[1:]]
        for phone in phones:
            stack.callback(phone.close)
        own = camera.browser.new_page(
            viewport={"width": 360, "height": 640}, has_touch=True, reduced_motion="reduce"
        )
        stack.callback(own.context.close)
        own.goto(opened.url)
        own.get_by_role("textbox").fill(NAMES[0])
        own.get_by_role("textbox").press("Enter")

        page = camera.new_page(940, 520)
        page.goto(opened.teacher_url)
        expect(page.locator(".wu-arrivals li")).to_have_count(len(NAMES))
        camera.save("room-joining")

        opened.play()
        own.get_by_role("button", name="Bid 6", exact=True).wait_for()
        for phone, face in zip(phones, (7, 5, 4, 6, 7, 5, 4), strict=True):
            phone.bid(face)
        for _ in range(4):
            for phone in phones:
                if phone.sync().prompt["kind"] == "move":
                    phone.step()
        expect(page.locator(".wu-tile")).to_have_count(2)
        camera.save("room-tables", rows=(0, 280))
        camera.save("room-phone", own)


def homework(camera):
    export(file := Path("worm-up.html").resolve())
    page = camera.new_page(360, 600, offline=True)
    page.goto(file.as_uri())
    expect(page.locator(".wu-status progress")).to_have_count(0, timeout=60_000)
    camera.save("homework-page")


def hand_ins(camera):
    rng, folder = Random(3), Path("hand-ins")
    folder.mkdir()
    for name in NAMES[:5]:
        progress = wu.tutorial(short=True).progress
        for task in range(rng.randint(5, 9)):
            progress.spend(task, rng.randint(10, 60))
            if task == 3 and rng.random() < 0.7:
                progress.play(task, [wu.Bids(blue=7, red=7)], right=False)
            if task != 3 or rng.random() < 0.6:
                progress.play(task, [], right=True)
        work = ProgressFile(lessons=[progress.as_entry(name)])
        (folder / f"{name}.json").write_bytes(encode(work))
    board = camera.show("grid", grid=HandInsWidget(wu.class_results(folder)))
    camera.save("hand-ins", board.root)


def tournament(camera):
    def highest(position, me, rng):
        return max(face for face in position.legal_bids(me) if face != "X")

    bots = {"highest": highest, "greedy": "greedy", "random": "random"}
    standings = wu.tournament(bots, players=3, games=60, seed=1, cores=1, progress=False)
    page = camera.new_page()
    page.set_content(TABLE_STYLE + standings._repr_html_())
    camera.save("standings", page.locator("div"))


def saving(camera):
    with patch("wormup_widget.hosts.jupyter.cells.origin", return_value="cell"):
        note = "dict(type='note', node=1, text='Why did Red bid 6?')"
        camera.show(f"board = Board(2)\nboard.play(Round(blue=4, red=6))\ntold(board, {note})")
        camera.save("carry-on", camera.show("Board(2)").ready().root)


def trouble(camera):
    board = camera.show("Board(2, seed=1)").ready()
    with camera.site.apps[0].one_call:  # as if a cell were running
        board.button("Bid 5").click()
        expect(board.root.locator(".wu-kernel")).to_be_visible(timeout=15_000)
        camera.save("python-is-busy", board.root, rows=(170, 420))


def language(camera):
    wu.set_language("es")
    try:
        camera.save("spanish", camera.show(f"{GAME}board").ready().root)
    finally:
        wu.set_language("en")


SCENES = [learning, arcade, exploring, mathematics, lesson, projector, room, homework, hand_ins]
SCENES += [puzzle, own_plot, tournament, saving, trouble, language]

if __name__ == "__main__":
    by_name = {scene.__name__: scene for scene in SCENES}
    if unknown := set(sys.argv[1:]) - set(by_name):
        sys.exit(f"There is no scene {unknown.pop()!r}. Use any of: {', '.join(by_name)}.")
    FOLDER.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as scratch,
        chdir(scratch),
        chromium("--disable-gpu") as running,
        serving_site() as serving,
    ):
        shared = Camera(running, serving)
        for chosen in sys.argv[1:] or by_name:
            os.environ["WORMUP_DATA"] = str(Path(scratch, "data", chosen))
            by_name[chosen](shared)
