"""One board in a page, as a hand and an eye meet it."""

from collections import defaultdict
from contextlib import contextmanager

from playwright.sync_api import expect

# Unlike `expect`, this wakes at once, and a game has hundreds of these waits.
UNTIL_STILL = """(root, before) => new Promise((done, fail) => {
    const look = () => root.dataset.at !== before && root.querySelector("[data-still=true]")
        && done(observer.disconnect());
    const observer = new MutationObserver(look);
    observer.observe(root, {subtree: true, childList: true, attributes: true});
    AbortSignal.timeout(30000).onabort = () => fail(new Error(`No rest after ${before}`));
    look() })"""


class BoardView:
    def __init__(self, page, root):
        self.page, self.root = page, root
        self.prompt = root.locator(".wu-prompt strong")
        self.table = root.locator(".wu-table")
        self.refusal = root.locator(".wu-refusal")

    def ready(self):
        self.root.scroll_into_view_if_needed()
        expect(self.root).to_be_attached()
        if self.root.locator(".wu-plot").count():
            expect(self.root.locator(".wu-plot canvas").first).to_be_attached()
        self.settle()
        return self

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def tap(self, name):
        """A tap of its own, which the browser will not take for the second half of a double."""
        screen = self.page.context.new_cdp_session(self.page)
        # A touch that is cancelled ends a run of taps. This one is off the page.
        for kind, points in (("touchStart", [{"x": -50, "y": -50}]), ("touchCancel", [])):
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        screen.detach()
        self.button(name).tap()

    def fill_the_screen(self):
        """As a room's page does, and the exported game."""
        script = """root => { root.parentElement.classList.add("wu-frame");
            root.parentElement.style.cssText = "position: fixed; inset: 0";
            dispatchEvent(new Event("resize")) }"""
        self.root.evaluate(script)
        expect(self.root).to_contain_class("wu-filling")
        self.settle()

    def seat(self, colour):
        return self.root.locator(f".wu-seat[data-colour={colour}]")

    def settle(self):
        self.root.evaluate(UNTIL_STILL, None)

    @contextmanager
    def changing(self):
        """Wait afterwards for Python's answer, and for the pieces to come to rest."""
        before = self.root.get_attribute("data-at")
        yield
        self.root.evaluate(UNTIL_STILL, before)

    def pixel(self, x, y):
        script = """(world, [x, y]) => {
            const point = new DOMPoint(x, y).matrixTransform(world.getScreenCTM());
            return [point.x, point.y] }"""
        return self.root.locator(".wu-world").evaluate(script, [x, y])

    def hover(self, x, y):
        self.page.mouse.move(*self.pixel(x, y))

    def click(self, x, y):
        self.page.mouse.click(*self.pixel(x, y))

    def drag(self, *points, drop=True):
        self.hover(*points[0])
        self.page.mouse.down()
        for point in points[1:]:
            self.page.mouse.move(*self.pixel(*point), steps=4)
        if drop:
            self.page.mouse.up()

    def drawn(self, selector):
        """Where the matching pieces are painted, in the table's units."""
        script = """all => all.map(piece => {
            const {e, f} = piece.transform.baseVal.consolidate().matrix; return [e, f] })"""
        return self.root.locator(selector).evaluate_all(script)

    def worm(self, colour):
        return self.drawn(f".wu-worm[data-colour={colour}] .wu-segment")

    def plotted(self, source="race", part="data"):
        """The data that BokehJS is drawing in this view."""
        script = """(root, [source, part]) => {
            const bokeh = Object.values(wormupBokeh)[0].home.Bokeh;
            const view = [...bokeh.index.roots].find(view => root.contains(view.el));
            return view?.model.document.get_model_by_name(source)?.[part] }"""
        return self.root.evaluate(script, [source, part]) or defaultdict(list)
