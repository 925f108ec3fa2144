"""The tutorial from end to end, rule cards, and a class in front of a projector."""

from playwright.sync_api import expect

from tests.browser.lab import showing
from tests.waiting import eventually
from wormup_widget.app.game import prompts


class Learner:
    def __init__(self, board):
        self.board, self.page = board, board.page
        self.bar = board.root.locator(".wu-bar")

    def turn(self, kind):
        expect(self.board.table).to_have_attribute("data-offer", kind)
        self.board.settle()

    def key(self, kind, *keys):
        self.turn(kind)
        for key in keys:
            self.page.keyboard.press(key)

    def press(self, kind, *buttons):
        self.turn(kind)
        for button in buttons:
            self.board.button(button).click()

    def click(self, x, y):
        self.turn("move")
        with self.board.changing():
            self.board.click(x, y)

    def swing(self, *points):
        self.turn("pivot")
        self.board.drag(*points)

    def round(self, face, take=None):
        """Bid by key, and take the best route."""
        self.turn("bid")
        with self.board.changing():
            self.page.keyboard.press(face)
        if take:
            self.key("take", take)
        self.key("move", "Enter")

    def verdict(self, tone, words, button):
        expect(self.bar).to_have_attribute("data-tone", tone)
        expect(self.bar).to_contain_text(words)
        with self.board.changing():
            self.board.button(button).click() if button else self.page.keyboard.press("Enter")

    def right(self, words, button=None):
        self.verdict("right", words, button)

    def wrong(self, words):
        self.verdict("wrong", words, "Try again")


def crawling(you):
    you.click(27, 3)
    you.click(27, -3)
    you.wrong("has to touch the chequered line")
    you.click(32, 0)
    you.right("lifting its tail", "Next")
    you.key(
        "move", "Enter", "ArrowUp", *["ArrowRight"] * 3, "ArrowDown"
    )  # Enter may not steer here
    you.right("lay all of them")
    you.click(18.2, 2.1)
    you.right("bend")
    you.key("move", "ArrowRight")
    expect(you.board.refusal).to_contain_text("would touch Red's worm")
    you.click(25.9, 1)
    you.right("never touch")


def bidding(you):
    you.press("bid", "Bid 5")
    you.press("move", "Move for me")
    you.wrong("Blue has 1 segment to go. To win, you have to crawl 6 segments or more.")
    you.round("7")
    you.right("That was a bid")
    you.key("bid", "7")
    you.wrong("Blue and Red both bid 7, so neither moves.")
    you.round("5")
    you.right("dodged a clash")
    you.press("ask", "Blue", "Red", "Check")
    you.wrong("You said Blue and Red. The answer is Red and Green.")
    you.key("ask", "r", "g", "Enter")
    you.right("Even a little 4")
    you.press("ask", "Yellow")
    you.right("lowest")
    you.press("bid", "Hint")
    expect(you.board.root.locator(".wu-nudge")).to_contain_text("a lower number than Red's")
    you.press("bid", "Show me")
    you.verdict("shown", "low bids go first", "Now you try")
    you.round("5")
    you.right("low bids go first")
    you.round("7")
    you.key("bid", "7")
    expect(you.board.refusal).to_contain_text("Blue's 7 is resting")
    you.round("6")
    you.right("rests")
    you.key("ask", "b", "r", "Enter")
    you.right("never rests")


def the_rest_of_the_rules(you):
    you.round("x", take="7")
    you.right("joker")
    you.press("ask", "5", "7", "Check")
    you.right("not free")
    you.key("ask", "n")
    you.right("no number free")
    you.press("move", "Reverse")
    expect(you.board.prompt).to_have_text("Blue, lay 5 segments.")
    you.click(17, 3.8)
    you.right("may go backwards")
    you.press("pivot", "Leave the line")
    you.wrong("Red crawls 7 segments and touches the line to win.")
    you.turn("pivot")
    you.board.click(32, -3)
    you.board.click(38, 3)
    you.right("swing the line")
    you.click(32, 1)
    you.right("from either side")
    you.key("ask", "g")
    you.right("Blue, Green, Red, Yellow")
    you.round("x", take="5")
    you.key("pivot", "b", *["ArrowRight"] * 4, "Enter")
    you.right("That is a whole round")


def a_real_game(you):
    waiting = you.board.root.locator(
        ".wu-table:is([data-offer=bid], [data-offer=move], [data-offer=verdict])"
    )
    while (kind := waiting.get_attribute("data-offer")) != "verdict":
        with you.board.changing():
            if kind == "bid":
                you.board.root.locator(".wu-face[aria-disabled=false]").nth(2).click()
            else:
                you.page.keyboard.press("Enter")
    you.right("You can play Worm Up!")


def puzzles(you):
    you.round("4")
    you.right("Win with a low bid")
    you.key("bid", "6")
    you.right("Clash on purpose")
    you.key("bid", "x")
    you.wrong("both bid X")
    you.round("7")
    you.right("Read the resting die")
    you.key("move", *["ArrowDown"] * 4)
    you.right("Block a rival")
    you.round("x", take="4")
    you.swing((32, -3), (36, -1), (38, 3))
    you.right("Swing the line away")
    you.round("x", take="4")
    you.right("your own resting number")
    you.round("6")
    you.right("Starve the X")
    you.round("7")
    you.round("6")
    you.right("Plan the order")
    you.round("x", take="7")
    you.swing((32, -3), (30, -2.7), (26.8, 0))
    you.round("7")
    you.right("Swing the line towards you")


def extras(you):
    you.click(32, 1)
    you.right("solid")
    you.key("ask", "n")
    you.right("A patrol waits")
    for spot, words in (((27, 1.9), "two more segments"), ((27, 1.5), "knock obstacles off")):
        you.click(*spot)
        you.click(32, 1)
        you.right(words)
    you.key("move", *["ArrowRight"] * 7)
    expect(you.bar).to_contain_text("slides an obstacle along")
    you.board.button("Next").click()


def test_the_tutorial_by_pointer_and_keys_with_mistakes_and_a_reload(site, tab, monkeypatch):
    """`test_homework.py` plays it to the end."""
    # Rivals wait so that people can follow them, and a test has no need to.
    monkeypatch.setattr(prompts, "PAUSE", 1)
    monkeypatch.setattr(prompts, "PAUSE_AFTER_REVEAL", 1)
    you = Learner(site.open(tab, showing("tutorial(path='mine.json')")).board())
    you.board.button("Full screen").click()
    eventually(you.board.root.bounding_box, {"x": 0, "y": 0, "width": 1280, "height": 900})
    crawling(you)
    you.board.button("Full screen").click()
    bidding(you)

    tab.reload()
    you = Learner(site.board())
    expect(you.board.root.locator(".wu-done")).to_have_text("11 of 34 done")
    you.board.button("Chapters").click()
    you.board.root.locator(".wu-chapters").get_by_text("The swing").click()
    expect(you.board.root.locator(".wu-task")).to_contain_text("swing the finish line")
    results = site.python("board.results")
    assert [row["solved"] for row in results] == [True] * 11 + [False] * 23
    assert [row["title"] for row in results if row["shown"]] == ["Photo finish"]
    assert sum(row["tries"] for row in results) == 11 + 4
    assert site.python("tutorial(path='mine.json').results") == results


def test_in_a_short_window_the_verdict_comes_into_view(site, tab):
    tab.set_viewport_size({"width": 1280, "height": 460})
    board = site.open(tab, showing("tutorial()")).board()
    board.root.evaluate("root => { root.style.marginTop = '120px'; scrollTo(0, 0) }")
    expect(board.root.locator(".wu-hint")).not_to_be_in_viewport()
    board.click(32, 0)
    expect(board.button("Next")).to_be_in_viewport(ratio=1)


def test_a_rule_card_steps_with_no_kernel_and_the_same_one_opens_on_a_board(lab, page):
    mine = "explain('clash', note='Our **own** <b>words</b>', plot='race')"
    notebook = lab.open(page, showing("Board(2)"), mine)
    card = page.locator(".wu-card")
    card.scroll_into_view_if_needed()
    expect(card.locator(".wu-plot canvas").first).to_be_attached()
    expect(card).to_contain_text("Our own <b>words</b>")
    notebook.start("import time; time.sleep(60)")
    card.get_by_role("button", name="Step", exact=True).click()
    expect(card.locator(".wu-telling")).to_contain_text("Blue and Red both bid 7")
    page.keyboard.press("ArrowRight")
    expect(card.locator(".wu-telling")).to_contain_text("Yellow crawls 4 segments")
    notebook.command("notebook:interrupt-kernel")
    notebook.wait_for_kernel()

    board = notebook.board()
    notebook.python(run="board.play(Round(blue=7, red=4))")
    board.root.locator(".wu-hint").click()
    page.keyboard.press("7")
    expect(board.refusal).to_be_visible()
    board.button("Rule: Resting bids").click()
    opened = board.root.locator(".wu-rule")
    expect(opened).to_contain_text("A successful bid rests")
    opened.get_by_role("button", name="Step", exact=True).click()
    expect(opened.locator(".wu-telling")).to_contain_text("Red and Yellow both bid 4")
    page.keyboard.press("Escape")
    expect(opened).to_have_count(0)
