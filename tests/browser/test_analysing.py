import re

from playwright.sync_api import expect

from tests.browser.lab import showing
from tests.waiting import eventually

PIVOTING = (
    "Position.custom(to_go={'blue': 9, 'red': 7}).play(Bids(blue='X', red=7), Take(4), Move())"
)


def test_advice_fills_in_and_plays_and_the_pivot_plot_follows_the_drag(site, tab):
    site.open(tab, showing(f"Board({PIVOTING}, plots=['pivot'])"))
    board = site.board()
    expected = site.python("board._sources['hold B']['red']")
    board.drag((32, 3), (36, 1), (38, -3), drop=False)
    eventually(lambda: board.plotted("held")["red"][-20:], expected[-20:])
    assert board.plotted("swing", "location") == -90
    tab.keyboard.press("Escape")
    tab.mouse.up()

    board.button("Study").click()
    board.button("Advice").click()
    best = board.root.locator("button.wu-odds").first
    expect(best).to_contain_text("Swing", timeout=300_000)
    expect(board.root.locator("button.wu-odds", has_text="Leave")).to_have_text("Leave the line 0%")
    landing = board.root.locator(".wu-landing")
    expect(landing).to_have_count(0)
    best.hover()
    expect(landing).to_be_attached()
    with board.changing():
        best.click()
    assert site.python("board.position.play(Move()).winner") is None


def test_a_game_is_reviewed_practised_and_written_up(site, tab):
    board = site.open(tab, showing("Board(Position.custom(to_go={'blue': 5, 'red': 5}))")).board()
    site.python(run="board.play(Round(blue=7, red='X', take=5))")
    board.button("Review").click()
    expect(board.button("Close the review")).to_be_visible()
    expect(board.button("Play again")).to_be_visible()
    expect(board.button("Review")).to_have_count(0)
    mistake = board.root.locator(".wu-highlight", has_text="Blue bid 7")
    mistake.click(timeout=300_000)
    expect(board.root.locator("svg").get_by_text("Better: Bid")).to_be_visible()
    eventually(lambda: board.plotted("review")["red"][-1], 1)

    board.button("Practise 1 mistake by Blue").click()
    expect(board.root).to_contain_text("Find a better bid.")
    board.button("Bid X").click()
    expect(board.root).to_contain_text("That is a sound choice")
    board.button("Back to the review").click()
    board.button("Write as notes").click()
    assert "Blue bid 7" in site.python("board.study.root.next.note")


def test_a_double_click_on_advice_bids_once(site, tab):
    board = site.open(tab, showing("Board(Position.custom(to_go={'blue': 5, 'red': 6}))")).board()
    board.button("Study").click()
    board.button("Advice").click()
    best = board.root.locator("button.wu-odds").first
    # Once both players' advice is known, Red's rows take the place of Blue's at once.
    for player, press in (("Blue", "4"), ("Red", "u")):
        expect(board.root).to_contain_text(f"The chance for {player}, by choice", timeout=300_000)
        board.root.press(press)
    expect(board.root).to_contain_text("The chance for Blue, by choice")
    best.dblclick(delay=150)
    assert site.python("board.position.phase") == "bid"
    expect(board.prompt).to_have_text("Red, choose your secret bid.")


def test_a_tournament_of_a_notebooks_bot_keeps_its_games_when_interrupted(lab, page):
    notebook = lab.open(
        page,
        "import wormup_widget as wu\ndef mine(p, me, rng): return rng.choice(p.legal_bids(me))",
    )
    notebook.begin_cell("result = wu.tournament([mine, 'greedy'], players=2, games=3000)\nresult")
    expect(page.locator(".jp-OutputArea").get_by_text("game/s").first).to_contain_text(
        re.compile(r"[1-9]\d*/3000"), timeout=60_000
    )
    notebook.command("notebook:interrupt-kernel")
    expect(page.get_by_text("Interrupted: these are the games so far.")).to_be_visible()
    assert 0 < notebook.python("len(result.games)") < 3000
