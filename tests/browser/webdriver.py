"""A small WebDriver client, for the browsers that Playwright drives only in its own builds."""

import base64
import json
import urllib.request
from pathlib import Path
from typing import Any

from tests.waiting import until

ENTER = "\ue007"


class WebDriver:
    """One session of the driver at `url`."""

    def __init__(self, url: str, capabilities: dict[str, Any]) -> None:
        self._url = f"{url}/session"
        session = self._call("", {"capabilities": {"alwaysMatch": capabilities}})
        self._url += f"/{session['sessionId']}"
        self._call("/window/rect", {"width": 1366, "height": 1000})

    def visit(self, url: str) -> None:
        self._call("/url", {"url": url})

    def evaluate(self, expression: str) -> Any:
        return self._call("/execute/sync", {"script": f"return {expression}", "args": []})

    def wait_for(self, expression: str) -> Any:
        """The expression's value, once that is truthy."""
        return until(lambda: self.evaluate(expression))

    def click(self, x: float, y: float) -> None:
        steps = [{"type": "pointerMove", "x": round(x), "y": round(y)}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._call("/actions", {"actions": [{"type": "pointer", "id": "mouse", "actions": steps}]})

    def press(self, key: str) -> None:
        steps = [{"type": kind, "value": key} for kind in ("keyDown", "keyUp")]
        self._call("/actions", {"actions": [{"type": "key", "id": "keys", "actions": steps}]})

    def screenshot(self, path: Path) -> None:
        path.write_bytes(base64.b64decode(self._call("/screenshot")))

    def _call(self, path: str, body: object = None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(
            self._url + path, data, {"Content-Type": "application/json"}
        )
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(request, timeout=90) as response:
            return json.load(response)["value"]
