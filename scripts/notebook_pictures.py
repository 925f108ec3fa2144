"""Run notebooks in a real JupyterLab, and store them with a picture in place of each widget.

python -m scripts.notebook_pictures [notebooks/01-learn-to-play.ipynb ...]
"""

import base64
import io
import itertools
import os
import sys
import tempfile
from pathlib import Path

import nbformat
from PIL import Image
from playwright.sync_api import Page, expect

from tests.browser.lab import NOTEBOOK, running_lab
from wormup_widget.cli import shipped_notebooks

WIDGET = "application/vnd.jupyter.widget-view+json"

# Without this, a reader would click on the picture and think that the widget was broken.
LABEL = """.wormup { position: relative; margin-top: 30px; overflow: visible }
.wormup::before { content: "A picture. Run this cell with Shift+Enter to bring it to life.";
  position: absolute; inset: -28px 0 auto; padding: 3px; border-radius: 8px; background: #fff3cd;
  font-size: 14px; text-align: center }"""


def picture(page: Page, cell: int, nth: int) -> str:
    page.evaluate(f"() => {{ {NOTEBOOK}.content.scrollToItem({cell}, 'end') }}")
    widget = page.locator(f".jp-Cell[data-windowed-list-index='{cell}'] .wormup").nth(nth)
    widget.scroll_into_view_if_needed()
    for plot in widget.locator(".wu-plot").all():
        expect(plot.locator("canvas").first).to_be_attached()
    page.wait_for_timeout(8000 if widget.locator(".wu-plot").count() else 1000)  # for the solver
    widget.evaluate("widget => widget.scrollIntoView({block: 'center'})")
    page.wait_for_timeout(500)
    box = widget.bounding_box()
    shot = page.screenshot(clip=box | {"y": box["y"] - 28, "height": box["height"] + 28})
    small = io.BytesIO()
    Image.open(io.BytesIO(shot)).convert("RGB").quantize(256).save(small, "PNG", optimize=True)
    return base64.b64encode(small.getvalue()).decode()


def store(lab, path: Path) -> None:
    with lab.page(height=1400) as page:
        notebook = lab.open(page, file=path)
        notebook.python()  # waits behind the cells
        page.add_style_tag(content=LABEL)
        ran = page.evaluate(f"{NOTEBOOK}.model.toJSON().cells")
        stored = nbformat.read(path, 4)
        for k, cell in enumerate(stored.cells):
            if cell.cell_type != "code":
                continue
            cell.execution_count, cell.outputs = None, []
            widgets = itertools.count()
            for output in ran[k]["outputs"]:
                assert output["output_type"] != "error", output
                if WIDGET in output.get("data", ()):
                    if "%|" in output["data"]["text/plain"]:
                        continue  # a progress bar, which has gone
                    output["data"] = {"image/png": picture(page, k, next(widgets))}
                if "data" in output:
                    output = {"output_type": "display_data", "data": output["data"], "metadata": {}}
                cell.outputs.append(nbformat.from_dict(output))
    nbformat.write(stored, path)
    print(f"{path.name}: {path.stat().st_size // 1000} kB")


if __name__ == "__main__":
    os.environ["WORMUP_ROOM_HOST"] = "127.0.0.1"
    with tempfile.TemporaryDirectory() as home, running_lab(home) as lab:
        for path in map(Path, sys.argv[1:] or shipped_notebooks()):
            store(lab, path)
