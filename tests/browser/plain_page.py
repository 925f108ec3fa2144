"""Apps on a plain web page on loopback, with no Jupyter. Most tests of the interface use it."""

import ast
import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from pathlib import Path

import msgspec

from tests.browser.board_view import BoardView
from wormup_widget import Lesson
from wormup_widget.app.lesson.app import LessonApp
from wormup_widget.app.protocol.encoding import to_json
from wormup_widget.app.viewers import OWNER
from wormup_widget.hosts.jupyter.widgets.widget import view_parts
from wormup_widget.text import read_language
from wormup_widget.views.charts.plots import bokeh_js

STATIC = files("wormup_widget.hosts") / "static"
FILES = {
    "": (Path(__file__).with_suffix(".html"), "text/html"),
    "board.js": (STATIC / "board.js", "text/javascript"),
    "board.css": (STATIC / "board.css", "text/css"),
}


class Served:
    """One app, with a version that rises at each change."""

    def __init__(self, app):
        self.app, self.version = app, 0
        self.one_call, self.changed = threading.Lock(), threading.Condition()
        self.unsubscribe = app.subscribe(self.bump)

    def bump(self):
        with self.changed:
            self.version += 1
            self.changed.notify_all()

    def update(self, viewer, after=-1):
        with self.changed:
            self.changed.wait_for(lambda: self.version > after)
        with self.one_call:
            version, parts = self.version, view_parts(self.app, viewer)
        return {"version": version, "view": {k: to_json(v) for k, v in parts.items()}}

    def answer(self, viewer, intent):
        with self.one_call:
            reply = self.app.handle(viewer, intent)
        return {"reply": reply, **self.update(viewer)}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path, _, who = self.path[1:].partition("?")
        site = self.server.site
        viewer = site.viewers[who]
        match path.split("/"):
            case [name] if name in FILES:
                self.send(FILES[name][0].read_bytes(), FILES[name][1])
            case ["bokeh", bundle]:
                self.send(bokeh_js(bundle))
            case ["apps"]:
                self.send(msgspec.json.encode([*site.apps]))
            case [k, "view", after] if int(k) in site.apps:
                self.send(msgspec.json.encode(site.apps[int(k)].update(viewer, int(after))))
            case [k, "intent"]:
                intent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                self.send(msgspec.json.encode(site.apps[int(k)].answer(viewer, intent)))

    do_POST = do_GET

    def send(self, data, kind="application/json"):
        with suppress(ConnectionError):  # the page has gone
            self.send_response(200)
            self.send_header("Content-Type", f"{kind}; charset=utf-8")
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, *_):
        pass


class Site:
    """Runs cells in this process, and serves the value of each. It is used as a `Notebook` is."""

    def __init__(self, url):
        self.url, self.apps = url, {}
        self.reset()

    def reset(self):
        self.clear()
        self.names, self.viewers = {}, {"": OWNER}

    def open(self, page, *cells):
        loaded = self.clear_page(page)
        self.clear()
        for k, cell in enumerate(cells):
            *statements, last = ast.parse(cell).body
            exec(compile(ast.Module(statements, []), "cell", "exec"), self.names)
            if not isinstance(last, ast.Expr):
                exec(ast.unparse(last), self.names)
            elif (value := eval(ast.unparse(last), self.names)) is not None:
                self.apps[k] = Served(app_of(value))
        self.language = read_language(None)
        self.viewers[""] = OWNER._replace(language=self.language)
        self.page = page
        page.evaluate("showApps()") if loaded else page.goto(self.url)
        return self

    def clear_page(self, page):
        """Take the apps off a page, if it is this site's. Returns whether it is."""
        if loaded := page.url == f"{self.url}/":
            page.evaluate("clearApps()")
        return loaded

    def visit(self, page, viewer):
        """The first app, on another viewer's own page."""
        self.viewers[viewer.id] = viewer
        page.goto(f"{self.url}/?{viewer.id}")
        return BoardView(page, page.locator(".wormup")).ready()

    def board(self, cell=0):
        return BoardView(self.page, self.page.locator(f"#app-{cell} .wormup")).ready()

    def python(self, expression="None", *, run=""):
        """Once the page's intents are answered, run code, and give a value as JSON has it."""
        self.page.evaluate("answered()")
        exec(run, self.names)
        return json.loads(json.dumps(eval(expression, self.names)))

    def clear(self):
        for served in self.apps.values():
            served.unsubscribe()
            served.bump()  # which ends the polls that are waiting
        self.apps = {}


def app_of(value):
    if isinstance(value, Lesson):
        app = LessonApp(value)
        app.subscribe(value.progress.save)
        return app
    return value._app


@contextmanager
def serving_site():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.site, server.block_on_close = Site(f"http://127.0.0.1:{server.server_port}"), False
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server.site
        finally:
            server.shutdown()
            server.site.clear()
