"""A real JupyterLab on loopback, and Chromium to drive it. The benchmarks use it too."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=20_000)

APP = "window.jupyterapp"
NOTEBOOK = f"{APP}.shell.currentWidget"
KERNEL = f"{NOTEBOOK}.sessionContext.session.kernel"


def chromium_path():
    """A Chromium that is already installed, or None for Playwright's own."""
    found = map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])
    return os.environ.get("WORMUP_CHROMIUM") or next(filter(None, found), None)


@contextmanager
def running_lab(home):
    """Start `wormup lab` with throwaway settings, and a browser beside it."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    home, token = Path(home), secrets.token_hex(16)
    folders = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    folders += ["JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR"]
    command = [shutil.which("wormup", path=Path(sys.executable).parent), "lab"]
    command += [f"--folder={home / 'notebooks'}", "--no-browser", "--expose-app-in-browser"]
    command += ["--ip=127.0.0.1", f"--port={port}", f"--IdentityProvider.token={token}"]
    env = os.environ | {name: str(home / name) for name in folders}
    with (home / "server.log").open("w") as log:
        server = subprocess.Popen(command, env=env, stdout=log, stderr=log)
    try:
        lab = Lab(f"http://127.0.0.1:{port}", token, home)
        lab.wait_until_up(server)
        with sync_playwright() as playwright:
            quiet = ["--disable-background-networking", "--disable-component-update"]
            quiet += ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
            lab.browser = playwright.chromium.launch(executable_path=chromium_path(), args=quiet)
            yield lab
    finally:
        server.terminate()
        server.wait(30)


class Lab:
    def __init__(self, url, token, home):
        self.url, self.token, self.home = url, token, home
        self.browser = None

    def api(self, path, method="GET"):
        request = urllib.request.Request(f"{self.url}/api/{path}?token={self.token}", method=method)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(request, timeout=30) as response:
            return json.loads(response.read() or "null")

    def wait_until_up(self, server):
        for _ in range(600):
            try:
                return self.api("status")
            except OSError:
                if server.poll() is not None:
                    break
                time.sleep(0.1)
        raise RuntimeError((self.home / "server.log").read_text())

    @contextmanager
    def page(self, *, settings=None, width=1280, height=900, **options):
        """A fresh browser profile. It fails if a page asks another host for anything, or throws."""
        for folder in ("JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR"):
            shutil.rmtree(self.home / folder, ignore_errors=True)
        for plugin, values in (settings or {}).items():
            path = self.home / "JUPYTERLAB_SETTINGS_DIR" / f"{plugin}.jupyterlab-settings"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(values))
        context = self.browser.new_context(viewport={"width": width, "height": height}, **options)
        strays, errors = [], []

        def block(route):
            strays.append(route.request.url)
            route.abort()

        context.route(lambda url: urlsplit(url).hostname not in ("127.0.0.1", None), block)
        page = context.new_page()
        # JupyterLab throws errors of its own. Ours, and Bokeh's, come from blob URLs.
        page.on("pageerror", lambda e: "blob:" in (e.stack or "") and errors.append(e.stack))
        page.on("dialog", lambda dialog: dialog.accept())
        try:
            yield page
        finally:
            context.close()
            for session in self.api("sessions"):
                self.api(f"sessions/{session['id']}", "DELETE")
        assert strays == []
        assert errors == []

    def open(self, page, *cells, file=None):
        """Run these cells, or a file. With neither, run the notebook that `wormup lab` opens on."""
        path, name = "/", f"{secrets.token_hex(4)}.ipynb"
        if file:
            shutil.copyfile(file, self.home / "notebooks" / name)
            path = f"/lab/tree/{name}"
        if cells:
            kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
            made = nbformat.v4.new_notebook(metadata={"kernelspec": kernel})
            made.cells = [nbformat.v4.new_code_cell(cell) for cell in cells]
            nbformat.write(made, self.home / "notebooks" / name)
            path = f"/lab/tree/{name}"
        page.goto(f"{self.url}{path}?token={self.token}")
        notebook = Notebook(page)
        notebook.wait_for_kernel()
        notebook.command("notebook:run-all-cells")
        return notebook


class Notebook:
    def __init__(self, page):
        self.page = page

    def wait_for_kernel(self):
        kernel = KERNEL.replace(".", "?.")
        ready = f"{kernel}?.status === 'idle' && {kernel}.connectionStatus === 'connected'"
        self.page.wait_for_function(f"() => {ready}", timeout=90_000)

    def command(self, name, **arguments):
        script = f"async ([name, args]) => {{ await {APP}.commands.execute(name, args) }}"
        self.page.evaluate(script, [name, arguments])

    def start(self, code):
        """Begin running code, as a later cell would, and do not wait for it."""
        self.page.evaluate(f"code => {{ {KERNEL}.requestExecute({{code}}) }}", code)

    def begin_cell(self, code):
        """Run code in place of the active cell's, and do not wait for it."""
        write = f"{NOTEBOOK}.content.activeCell.model.sharedModel.setSource(code)"
        self.page.evaluate(
            f"code => {{ {write}; {APP}.commands.execute('notebook:run-cell') }}", code
        )

    def python(self, expression="None", *, run=""):
        """Run code in the notebook's kernel, and return an expression's value as JSON has it."""
        script = f"""async ([code, value]) => (await {KERNEL}.requestExecute(
            {{code, user_expressions: {{value}}}}).done).content"""
        wrapped = f"__import__('json').dumps({expression}).encode().hex()"
        reply = self.page.evaluate(script, [run, wrapped])
        value = reply.get("user_expressions", {}).get("value", reply)
        assert value["status"] == "ok", value
        return json.loads(bytes.fromhex(value["data"]["text/plain"].strip("'")))

    def sources(self):
        cells = f"{NOTEBOOK}.content.widgets.map(c => [c.model.type, c.model.sharedModel.source])"
        return self.page.evaluate(cells)

    def board(self, cell=0):
        """The board that a cell shows, scrolled into view."""
        self.page.evaluate(f"() => {{ {NOTEBOOK}.content.scrollToItem({cell}, 'start') }}")
        output = self.page.locator(f".jp-Cell[data-windowed-list-index='{cell}']")
        view = BoardView(self.page, output.locator(".wormup"))
        view.root.scroll_into_view_if_needed()
        expect(view.root).to_be_attached()
        if view.root.locator(".wu-plot").count():
            expect(view.root.locator(".wu-plot canvas").first).to_be_attached()
        view.settle()
        return view


class BoardView:
    def __init__(self, page, root):
        self.page, self.root = page, root
        self.prompt = root.locator(".wu-prompt strong")
        self.table = root.locator(".wu-table")
        self.refusal = root.locator(".wu-refusal")

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def seat(self, colour):
        return self.root.locator(f".wu-seat[data-colour={colour}]")

    def settle(self):
        expect(self.table).to_have_attribute("data-still", "true")

    @contextmanager
    def changing(self):
        """Wait afterwards for Python's answer, and for the pieces to come to rest."""
        before = self.root.get_attribute("data-at")
        yield
        expect(self.root).not_to_have_attribute("data-at", before)
        self.settle()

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


def showing(board):
    """A cell that makes this board, calls it `board`, and shows it."""
    return f"from wormup_widget import *\nboard = {board}\nboard"


def eventually(read, expected):
    deadline = time.monotonic() + 20
    while read() != expected and time.monotonic() < deadline:
        time.sleep(0.05)
    assert read() == expected
