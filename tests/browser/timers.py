"""The timers that our scripts have set in a page. With none left, nothing happens by itself."""

from tests.waiting import eventually, until

WATCH = """() => {
    window.timersSet = 0;
    if (window.timers) return timers.clear();
    window.timers = new Map();
    for (const [start, stop] of [["setTimeout", "clearTimeout"], ["setInterval", "clearInterval"],
                                 ["requestAnimationFrame", "cancelAnimationFrame"]]) {
        const [begin, end] = [window[start], window[stop]];
        window[start] = (then, ...rest) => {
            const id = begin((...given) => {
                if (start !== "setInterval") timers.delete(start + id);
                then(...given);
            }, ...rest);
            const {stack} = new Error();
            if (/blob:|board\\.js/.test(stack)) {  // ours, and Bokeh's
                timers.set(start + id, `${start} ${rest[0]} ${stack.split("\\n")[2]}`);
                timersSet++;
            }
            return id;
        };
        window[stop] = id => { timers.delete(start + id); end(id) };
    } }"""
# Bokeh tidies each plot's document after 30 seconds, which changes nothing that a test looks at.
TIMEOUTS = """[...timers.values()].filter(timer =>
    timer.startsWith("setTimeout") && !timer.includes("_schedule_recompute_all_models"))"""


class Timers:
    """Those that are set from now on."""

    def __init__(self, page):
        self.page = page
        page.evaluate(WATCH)

    def count(self):
        return self.page.evaluate("timers.size")

    def run_out(self):
        """Wait until every timeout has fired or been cleared."""
        until(lambda: self.page.evaluate("timersSet"))
        eventually(lambda: self.page.evaluate(TIMEOUTS), [])
