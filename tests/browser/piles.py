"""Counts what running a cell again and again could pile up, in the page and in the kernel."""

from playwright.sync_api import expect

from tests.browser.timers import Timers

# Listeners on the board go with it. These are on things that stay.
LISTENERS = """() => {
    window.listeners = new Set();
    window.gone = [];
    for (const target of [window, document, document.body, visualViewport]) {
        const [add, remove] = [target.addEventListener, target.removeEventListener];
        target.addEventListener = (kind, listener, options) => {
            if (new Error().stack.includes("blob:")) listeners.add(listener);
            options?.signal?.addEventListener("abort", () => listeners.delete(listener));
            add.call(target, kind, listener, options);
        };
        target.removeEventListener = (kind, listener, options) => {
            listeners.delete(listener);
            remove.call(target, kind, listener, options);
        };
    } }"""
GOING = """old => {
    old.dataset.old = true;
    gone.push(...[old, ...old.querySelectorAll(".bk-Figure")].map(part => new WeakRef(part))) }"""
KERNEL = """{
    "threads": __import__("threading").active_count(),
    "widgets": len(__import__("comm").get_comm_manager().comms),
    "study listeners": len(study.listeners),
    "kernel kB": __import__("psutil").Process().memory_info().rss // 1000,
    "boards in memory": sum(isinstance(each, wu.Board) for each in gc.get_objects()),
}"""
FIRST = """
import gc, wormup_widget as wu
study = wu.Study(wu.Position.start(4))
study.root.play(wu.Round(blue=4, red=5, yellow=6, green=7))
"""
# Not as the cell's value, which IPython would keep in `Out`, as it does any other.
AGAIN = "board = wu.Board(study, path='kept.wormup.json'); display(board)"


class Reruns:
    def __init__(self, lab, page, cell=AGAIN, shows=".wormup"):
        self.page, self.shown = page, page.locator(shows)
        self.notebook = lab.open(page, FIRST, cell)
        self.tools = page.context.new_cdp_session(page)
        self.timers = Timers(page)
        page.evaluate(LISTENERS)

    def run(self, times):
        for _ in range(times):
            self._drawn()
            self.shown.evaluate(GOING)
            self.notebook.command("notebook:run-cell")
            expect(self.page.locator("[data-old]")).to_have_count(0)
        self._drawn()

    def counts(self):
        self.timers.run_out()
        kernel = self.notebook.python(KERNEL, run="gc.collect()")
        for _ in range(2):
            self.tools.send("HeapProfiler.collectGarbage")
        plots = "Object.values(globalThis.wormupBokeh ?? {})[0]?.home.Bokeh.documents.length ?? 0"
        return kernel | {
            "timers": self.timers.count(),
            "plots": self.page.evaluate(plots),
            "listeners": self.page.evaluate("listeners.size"),
            "old views in memory": self.page.evaluate("gone.filter(old => old.deref()).length"),
            "page kB": self.tools.send("Runtime.getHeapUsage")["usedSize"] // 1000,
        }

    def _drawn(self):
        expect(self.shown).to_be_attached()
        if self.page.locator(".wu-plot").count():
            expect(self.page.locator(".wu-plot canvas").first).to_be_attached()
