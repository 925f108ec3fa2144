"""Every mode of the interface, set up with as much in it as people are likely to put."""

from playwright.sync_api import expect

from tests.browser.board_view import BoardView
from wormup_widget.text import Message, Player, Translator

# What JupyterLab's themes do to a board.
THEME = """light => {
    document.body.dataset.jpThemeLight = light;
    const paper = light === "true" ? "white" : "#212121";
    document.body.style.setProperty("--jp-layout-color0", light === "true" ? paper : "#111");
    document.body.style.setProperty("--jp-layout-color1", paper) }"""
BOARDS = """
from wormup_widget import *
from bokeh.plotting import figure
from tests.page import aimed, shown
long = "Some **words**, a [link](https://example.org) and $x^2$.\\n\\n" * 30
game = Study(Position.start(5), title="The game that the whole Tuesday class played together")
first = game.root.play(Round(blue=4, red=6, yellow=7, green=7, purple=5))
bids = Bids(blue="X", red=7, yellow=6, green=6, purple=4)
taking = first.annotate(long, [Ring("A"), Label("red", "Here")]).play(bids)
pivoting = taking.play(Take(5), Move(), Move())
game.root.play(Round(blue=5, red=6, yellow=7, green=7, purple=4))
close = Position.custom(to_go={"blue": 2, "red": 9}).play(Round(blue=4, red=5))
mine = figure()
mine.line([1], [1])

teams = ["The Mighty Wrigglers", "Mudlarks", "Compost Kings of 7B", "Slow and Steady", "Glow-worms"]
teams = dict(zip(first.position.players, teams))
reasons = [f"Because {who} would then cancel with the only worm still able to win" for who in teams]
every_plot = ["race", "bids", "bid_worth", "equilibrium", "pivot", mine]

def told(board, *intents):
    for intent in intents:
        sent = aimed(shown(board, "state"), intent.pop("type"), **intent)
        board._handle_custom_msg({"intent": sent}, [])
    return board

def panel(board, *intents):
    return told(board, {"type": "panel", "open": True}, *intents)

def task(number, *intents):
    return told(tutorial().widget, {"type": "task", "number": number}, *intents)

def ran(board, ticks, heading=0):
    return told(board, *({"type": "tick", "heading": heading} for _ in range(ticks)))

def previewing(board, position):
    board.preview(position)
    return board

def authoring(id):
    tasks = [
        Task(long, first, id="0", plot="race", rule="clash", name="Reasons"),
        Task("Think first.", first, id="1", goal="lead", hints=reasons),
        Task("", first, id="2", ask="Why?", choices=reasons, answer=reasons[0]),
        Task("", first, id="3", ask="Why?", answer=0.27),
    ]
    board = Board(Lesson(game.title, tasks).to_study())
    return told(board, {"type": "edit-task", "id": id if id is None else str(id)})

def puzzling():
    from wormup_widget.storage.data_folder import puzzle_file
    puzzle_file().parent.mkdir(parents=True, exist_ok=True)
    puzzle_file().write_text('{"seed": 1}')
    return told(Board(2), {"type": "puzzles"})

def advised(node):
    return panel(Board(node), {"type": "mode", "mode": "play", "advice": True})
"""
# Each is what to show, and the buttons to press.
MODES = {
    "bidding": ("Board(first)", [Message("Bid {face}", face=5)]),
    "teams": ("Board(Position.start(5), names=teams, bots={'red': 'sharp'})", []),
    "moving": ("Board(taking.play(Take(5)), names=teams)", []),
    "a refusal": ("Board(first)", [Message("Bid {face}", face=4)]),
    "a win": ("Board(close)", []),
    "the next rival": ("Board(close, bots='sleepy')", []),
    "a puzzle": ("puzzling()", []),
    "many plots": ("Board(first, plots=every_plot)", []),
    "many plots and the panel": ("panel(Board(first, plots=every_plot))", []),
    "taking": (
        "Board(taking, plots=['bids', mine])",
        [Message("Rule: {title}", title=Message("X takes a number"))],
    ),
    "pivoting": (
        "panel(Board(pivoting))",
        [
            Message("Options for {branch}", branch=Message("Main line")),
            Message(
                "Change the {face} that {player} bid in round {round}",
                player=Player("red"),
                face=6,
                round=1,
            ),
        ],
    ),
    "comparing": ("panel(Board(first), dict(type='what-if', node=2, player='red', face=4))", []),
    "sharing": ("panel(Board(close))", [Message("Share")]),
    "advice on a bid": ("advised(Position.custom(to_go={'blue': 4, 'red': 9}))", []),
    "advice at the end": ("advised(close)", []),
    "the best choice": ("panel(Board(pivoting, names=teams), dict(type='best', on=True))", []),
    "the payoffs": ("Board(Position.custom(to_go={'blue': 5, 'red': 6}), plots=['solve'])", []),
    "a preview": ("previewing(Board(5, plots=['swing', lambda node: 1 / 0]), first)", []),
    "chances on the projector": (
        "told(Board(first, mode='present'), dict(type='project-chances', on=True))",
        [],
    ),
    "a lesson's tasks": ("authoring(None)", []),
    "a page's form": ("authoring(0)", []),
    "a play's form": ("authoring(1)", []),
    "a question's form": ("authoring(2)", []),
    "a page to read": ("told(authoring(0), dict(type='try-lesson'))", []),
    "a number to type": ("told(authoring(3), dict(type='try-lesson', id='3'))", []),
    "a lesson's results": ("told(authoring(None), dict(type='results'))", []),
    "a review": ("review(play_game(['random'] * 2, 4, Position.start(2, length=9))).widget", []),
    "a solution": ("solve(Position.custom(to_go={'blue': 5, 'red': 6})).widget", []),
    "annotating": ("Board(first, mode='annotate')", []),
    "setting up": ("Board(Position.start(2, course='quarry'), mode='setup')", []),
    "measuring": ("Board(Position.start(5), mode='setup')", [Message("Measure")]),
    "presenting": ("told(Board(first, mode='present', names=teams), dict(type='bid', face=5))", []),
    "a task": ("task(0, dict(type='hint'))", []),
    "a question": ("task(6)", [Player("red")]),
    "long choices": (
        "Lesson('Reasons', [Task('Think first.', first, ask='Why?', choices=reasons, "
        "answer=lambda p: reasons[0])]).widget",
        [],
    ),
    "a verdict": ("task(5, dict(type='bid', face=7), dict(type='bot'))", []),
    "chapters": ("task(0, dict(type='crawl', path=[[32, 0]]))", [Message("Chapters")]),
    "an offer": ("(task(0, dict(type='hint')), task(0))[1]", []),
    "earlier work": (
        "(told(Board(Study(first, game.title)), dict(type='note', node=1, text='Some words ' * 30))"
        ", told(Board(2), dict(type='note', node=1, text='Here'), "
        "dict(type='list-earlier', open=True)))[1]",
        [],
    ),
    "a card": ("explain('clash', note=long, plot='race')", [Message("Step")]),
    "the arcade": ("Arcade('fortress', rivals=4)", []),
    "a crash": ("ran(Arcade('garden', seed=1), 12)", []),
    "a run's end": ("ran(Arcade(Position.start(1, length=9).arcade()), 12)", []),
    "a plot": ("class_bids([4, 5, 7]).widget", []),
}

# What has to be on screen before a mode is checked, where that comes late.
LATE = {"advice on a bid": "button.wu-odds", "advice at the end": "p.wu-odds"}
LATE |= {"a puzzle": ".wu-face", "the best choice": ".wu-best", "the payoffs": ".wu-payoffs"}


def open_mode(site, page, mode):
    widget, buttons = MODES[mode]
    site.open(page, f"{BOARDS}\n{widget}")
    board = BoardView(page, page.locator(".wormup"))
    expect(board.root.locator(LATE.get(mode, "*")).first).to_be_attached(timeout=300_000)
    expect(board.root.locator(".wu-plot[data-failed=false] > p")).to_have_count(0)
    for button in buttons:
        board.button(Translator(site.language)(button)).click(force=True)
    site.python()  # after Python's answer
    return board
