"""Run in Pyodide at export: compiles what a page imports, which would take most of its start."""

import marshal
import sys
import zipfile
from contextlib import suppress
from importlib import import_module
from importlib.util import MAGIC_NUMBER

_IMPORTED = (
    "wormup_widget.hosts.page.browser.page",
    "wormup_widget.lessons.content.tutorial",
    "wormup_widget.views.documents.markdown",
    "wormup_widget.lessons.puzzles.examining",
    "wormup_widget.analysis.simulation.one_table",
)
_UNCHECKED = (1).to_bytes(12, "little")  # the header of bytecode that needs no source


def write(library: str, archive: str) -> None:
    """Each module's bytecode, under its source's path in the library or the standard library."""
    for name in _IMPORTED:
        with suppress(ModuleNotFoundError):  # NumPy may not be there
            import_module(name)
    with zipfile.ZipFile(archive, "w") as made:
        specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
        for origin, spec in {spec.origin or "": spec for spec in specs if spec}.items():
            path = origin.removeprefix(f"{library}/").rpartition(".zip/")[2]
            if path.endswith(".py") and path != origin:
                code = compile(spec.loader.get_data(origin), origin, "exec", dont_inherit=True)
                made.writestr(path, MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code))
