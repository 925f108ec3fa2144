"""The timers that our scripts have set in a page. With none left, nothing happens by itself."""

WATCH = """() => {
    window.timersSet = 0;
    if (window.timers) return timers.clear();
    window.timers = new Set();
    for (const [start, stop] of [["setTimeout", "clearTimeout"], ["setInterval", "clearInterval"],
                                 ["requestAnimationFrame", "cancelAnimationFrame"]]) {
        const [begin, end] = [window[start], window[stop]];
        window[start] = (then, ...rest) => {
            const id = begin((...given) => {
                if (start !== "setInterval") timers.delete(start + id);
                then(...given);
            }, ...rest);
            if (/blob:|board\\.js/.test(new Error().stack)) {  // ours, and Bokeh's
                timers.add(start + id);
                timersSet++;
            }
            return id;
        };
        window[stop] = id => { timers.delete(start + id); end(id) };
    } }"""
TIMEOUTS_LEFT = "[...timers].some(timer => timer.startsWith('setTimeout'))"


class Timers:
    """Those that are set from now on."""

    def __init__(self, page):
        self.page = page
        page.evaluate(WATCH)

    def count(self):
        return self.page.evaluate("timers.size")

    def run_out(self):
        """Wait until every timeout has fired or been cleared."""
        self.page.wait_for_function(f"() => timersSet > 0 && !{TIMEOUTS_LEFT}", polling=50)
