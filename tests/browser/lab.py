"""A real JupyterLab on loopback, and Chromium to drive it. The benchmarks use it too."""

import json
import os
import secrets
import shutil
from contextlib import contextmanager, nullcontext
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
from playwright.sync_api import expect, sync_playwright

from tests.browser.board_view import BoardView
from tests.browser.servers import PROGRAMS, fetch, serving
from tests.waiting import until

expect.set_options(timeout=20_000)

# Unlike loopback, a page under this name is not a secure context, just as in a classroom.
MADE_UP = "classroom.test"
APP = "window.jupyterapp"
NOTEBOOK = f"{APP}.shell.currentWidget"
KERNEL = f"{NOTEBOOK}.sessionContext.session.kernel"
DARK = {"@jupyterlab/apputils-extension/themes": {"theme": "JupyterLab Dark"}}
CLOSE_NOTEBOOKS = f"""async () => {{
    if (document.fullscreenElement) await document.exitFullscreen();
    for (const widget of [...{APP}?.shell.widgets("main") ?? []]) {{
        if (widget.context) widget.dispose();
    }} }}"""
# Leaves a kernel as good as new, but for the modules that it has imported.
CLEAR_KERNEL = """
import ipywidgets.widgets.widget, wormup_widget.study.file.autosave as autosave
for each in list(ipywidgets.widgets.widget._instances.values()): each.close()
for each in list(autosave._autosavers.values()): each.flush(); each.retire("")
get_ipython().run_line_magic("reset", "-f")
"""


def chromium_path():
    """A Chromium that is already installed, or None for Playwright's own."""
    found = map(
        shutil.which, ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    )
    return os.environ.get("WORMUP_CHROMIUM") or next(filter(None, found), None)


@contextmanager
def chromium(*flags):
    with sync_playwright() as playwright:
        quiet = [
            "--disable-background-networking",
            "--disable-component-update",
            "--no-proxy-server",
        ]
        quiet += [
            f"--host-resolver-rules=MAP {MADE_UP} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        ]
        yield playwright.chromium.launch(executable_path=chromium_path(), args=[*quiet, *flags])


@contextmanager
def serving_lab(home, programs=PROGRAMS):
    """Start `wormup lab` with throwaway settings. Yields its address and its token."""
    token = secrets.token_hex(16)
    command = ["wormup", "lab", f"--folder={home / 'notebooks'}", "--expose-app-in-browser"]
    command += ["--no-browser", "--ip=127.0.0.1", f"--IdentityProvider.token={token}"]
    with serving(home, command, programs) as url:
        yield url, token


@contextmanager
def running_lab(home, browser=None, programs=PROGRAMS):
    """Start `wormup lab`, and a browser beside it unless one is given."""
    home = Path(home)
    with (
        serving_lab(home, programs) as (url, token),
        nullcontext(browser) if browser else chromium() as running,
    ):
        yield Lab(url, token, home, running)


def write_notebook(path, *cells):
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    made = nbformat.v4.new_notebook(metadata={"kernelspec": kernel})
    made.cells = [nbformat.v4.new_code_cell(cell) for cell in cells]
    nbformat.write(made, path)


class Watched:
    """A fresh browser profile, with what its page has asked other hosts for, and thrown."""

    def __init__(self, browser, width=1280, height=900, **options):
        self.context = browser.new_context(viewport={"width": width, "height": height}, **options)
        self.page, self.strays, self.errors = self.context.new_page(), [], []
        self.context.on("request", self._asked)
        self.page.on("pageerror", self._threw)
        self.page.on("dialog", lambda dialog: dialog.accept())

    def _asked(self, request):
        if urlsplit(request.url).hostname not in ("127.0.0.1", MADE_UP, None):
            self.strays.append(request.url)

    def _threw(self, error):
        # The hosts throw errors of their own. In them, ours and Bokeh's come from blob URLs.
        if "blob:" in (error.stack or "") or "/board.js" in (error.stack or ""):
            self.errors.append(error.stack)

    def reset(self):
        """Undo what a test may have done to the window, for the next one."""
        self.page.mouse.up()
        self.page.emulate_media(reduced_motion="no-preference")
        self.page.set_viewport_size({"width": 1280, "height": 900})

    def check(self):
        faults, self.strays, self.errors = self.strays + self.errors, [], []
        assert faults == []


class Lab:
    def __init__(self, url, token, home, browser):
        self.url, self.token, self.home, self.browser = url, token, home, browser
        self._shared = self._kernel = None

    def api(self, path, method="GET"):
        return json.loads(fetch(f"{self.url}/api/{path}?token={self.token}", method) or "null")

    @contextmanager
    def page(self, *, settings=None, **options):
        """A page of its own. It fails if the page asks another host for anything, or throws."""
        self._set(settings or {})
        watched = Watched(self.browser, **options)
        try:
            yield watched.page
        finally:
            watched.context.close()
            self._stop_kernels()
        watched.check()

    @contextmanager
    def shared_page(self):
        """The same, but JupyterLab and a kernel stay for the next test, to save 7 seconds."""
        self._set({})
        if self._shared and self._shared.page.locator(".jp-Dialog").count():
            self._shared = self._shared.context.close()
        watched = self._shared = self._shared or Watched(self.browser)
        try:
            yield watched.page
        finally:
            watched.reset()
            self._kernel = Notebook(watched.page).clear_kernel()
            watched.page.evaluate(CLOSE_NOTEBOOKS)
            self._stop_kernels()
        watched.check()

    def open(self, page, *cells, file=None, run=True):
        """Run these cells, or a file. With neither, run the notebook that `wormup lab` opens on."""
        path = self.home / "notebooks" / f"{secrets.token_hex(4)}.ipynb"
        if file:
            shutil.copyfile(file, path)
        if cells:
            write_notebook(path, *cells)
        notebook = Notebook(page)
        if not (file or cells):
            page.goto(f"{self.url}/?token={self.token}")
        elif page.url.startswith(self.url):
            kernel, self._kernel = self._kernel and {"kernel": {"id": self._kernel}}, None
            notebook.command("docmanager:open", path=path.name, **kernel or {})
            page.wait_for_function(f"name => {NOTEBOOK}?.context?.path === name", arg=path.name)
        else:
            # A workspace of its own, so that it opens no other page's notebooks.
            page.goto(f"{self.url}/lab/workspaces/{path.stem}/tree/{path.name}?token={self.token}")
        notebook.wait_for_kernel()
        if run:
            notebook.command("notebook:run-all-cells")
        return notebook

    def _set(self, settings):
        folder = self.home / "JUPYTERLAB_SETTINGS_DIR"
        shutil.rmtree(folder, ignore_errors=True)
        for plugin, values in settings.items():
            path = folder / f"{plugin}.jupyterlab-settings"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(values), "utf-8")

    def _stop_kernels(self):
        for kernel in self.api("kernels"):
            if kernel["id"] != self._kernel:
                self.api(f"kernels/{kernel['id']}", "DELETE")


class Notebook:
    def __init__(self, page):
        self.page = page

    def wait_for_kernel(self):
        kernel = KERNEL.replace(".", "?.")
        ready = f"{kernel}?.status === 'idle' && {kernel}.connectionStatus === 'connected'"
        self.page.wait_for_function(f"() => {ready}", timeout=90_000)

    def reload(self, cell):
        """Reload the page, and return the board that a cell shows.

        ipywidgets polls for a model for two seconds, and does not look again after its last pause.
        On a busy machine it can thus report as missing a model that it has. Only then is the output
        drawn again, so a model that is really missing still fails.
        """
        self.page.reload()
        self.wait_for_kernel()
        self.page.evaluate(f"() => {{ {NOTEBOOK}.content.scrollToItem({cell}, 'start') }}")
        script = f"""async () => {{
            const area = {NOTEBOOK}.content.widgets[{cell}].outputArea;
            const [renderer, output] = [area.widgets[0]?.widgets[1], area.model.get(0)];
            if (renderer?.node.textContent.endsWith("model not found")) {{
                const manager = await renderer._manager.promise;
                if (!manager.has_model(output.data[renderer.mimeType].model_id)) throw "no model";
                await renderer.renderModel(output);
            }}
            return !!renderer?.node.querySelector(".wormup");
        }}"""
        until(lambda: self.page.evaluate(script))
        return self.board(cell)

    def wait_until_code_runs(self):
        """Just after an interrupt or a restart, a kernel that looks idle may discard a request."""
        request = f"{KERNEL}.requestExecute({{code: ''}}).done"
        script = f"{request}.then(reply => reply.content.status === 'ok', () => false)"
        self.wait_for_kernel()
        until(lambda: self.page.evaluate(script))

    def clear_kernel(self):
        """Returns the kernel's id, if it is idle and can be used again."""
        kernel = KERNEL.replace(".", "?.")
        if self.page.evaluate(f"{kernel}?.status") != "idle":
            return None
        self.python(run=CLEAR_KERNEL)
        return self.page.evaluate(f"{KERNEL}.id")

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
        return BoardView(self.page, output.locator(".wormup")).ready()


def showing(board):
    """A cell that makes this board, calls it `board`, and shows it."""
    return f"from wormup_widget import *\nboard = {board}\nboard"
