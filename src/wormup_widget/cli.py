"""The `wormup` command."""

import argparse
import os
import sys
import warnings
import webbrowser
from collections.abc import Sequence
from pathlib import Path

from .hosts.jupyter import notebook_copies
from .text import languages

_PACKAGE = Path(__file__).parent
_LAB = _PACKAGE / "hosts" / "jupyter" / "lab"

# With these, JupyterLab itself asks nothing of the network.
OFFLINE_OPTIONS = (
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
)


def shipped_notebooks() -> list[Path]:
    """The notebooks in the wheel or, when the package runs from a clone, at its top."""
    folder = _PACKAGE / "notebooks"
    return sorted(
        (folder if folder.is_dir() else _PACKAGE.parents[1] / "notebooks").glob("*.ipynb")
    )


def copy_notebooks(folder: Path) -> Path:
    """Copy or renew the notebooks, never over the user's edits, and say so. Returns the first."""
    notebooks = shipped_notebooks()
    for news in notebook_copies.update_copies(notebooks, folder):
        _print_safely(news)
    return folder / notebooks[0].name


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="wormup", description="Play and teach Worm Up!")
    commands = parser.add_subparsers(dest="command", required=True)
    lab = commands.add_parser(
        "lab",
        allow_abbrev=False,
        help="open JupyterLab on the short tutorial",
        epilog="Other options go to JupyterLab, such as --no-browser and --port=8890.",
    )
    lab.add_argument(
        "--folder",
        type=Path,
        default=Path("~/wormup-notebooks"),
        help="where your copies of the notebooks are kept (default: %(default)s)",
    )
    room = commands.add_parser("room", help="open a room for a class, with the teacher's view")
    room.add_argument(
        "path",
        nargs="?",
        help="a file such as monday.wormup-room (default: one in your data folder)",
    )
    room.add_argument(
        "--host",
        help="the address to listen on (default: the local network's, or behind a proxy 127.0.0.1)",
    )
    room.add_argument("--port", type=int, help="default: the file's, or the first free from 8765")
    room.add_argument("--public-url", help="the address that phones use, behind a proxy")
    room.add_argument("--no-browser", action="store_true", help="do not open the teacher's view")
    export = commands.add_parser("export", help="make the game, or a lesson, into one web page")
    export.add_argument(
        "notebook",
        nargs="?",
        type=Path,
        help="a .wormup.json, .ipynb or .py (default: the whole game)",
    )
    export.add_argument("-o", "--output", type=Path, required=True, help="the page, as lesson.html")
    export.add_argument(
        "--advice",
        action="store_true",
        help="give a notebook's boards advice, reviews and every bot",
    )
    export.add_argument("--runtime", type=Path, metavar="FOLDER", help="a local copy of Pyodide")
    for command in (room, export):
        command.add_argument("--language", type=_language, help="en, es, de, or one of your own")
    translate = commands.add_parser("translate", help="start or update a language of your own")
    translate.add_argument("language", help="its code, such as fr or pt_BR")
    options, others = parser.parse_known_args(arguments)
    if options.command == "lab":
        _open_lab(options, others)
    else:
        run = {"room": _open_room, "export": _export, "translate": _translate}[options.command]
        run(parser.parse_args(arguments))


def _language(typed: str) -> str:
    try:
        return languages.read_language(typed)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _translate(options: argparse.Namespace) -> None:
    from babel.messages.pofile import PoFileError

    from .storage import disk
    from .text import translating

    try:
        file = languages.users_folder() / f"{translating.read_code(options.language)}.po"
        catalogue = translating.updated(file)
        file.parent.mkdir(parents=True, exist_ok=True)
        disk.write(file, translating.written(catalogue), may_replace=lambda _: True)
    except (OSError, ValueError, PoFileError) as error:
        sys.exit(f"Cannot make that language's file. {error}")
    left = translating.count_untranslated(catalogue)
    _print_safely(
        f"{file} has {left} messages left to translate. Open it in an editor such as Poedit."
    )


def _export(options: argparse.Namespace) -> None:
    from .hosts.page.export.errors import ExportError
    from .hosts.page.export.page import export_game, export_page

    given = {"runtime": options.runtime, "language": options.language, "tell": _print_safely}
    try:
        if options.notebook:
            export_page(options.notebook, options.output, advice=options.advice, **given)
        else:
            export_game(options.output, **given)
    except ExportError as error:
        sys.exit(f"{error}\nNo page has been written.")


def _open_room(options: argparse.Namespace) -> None:
    from .hosts.server.room import Room

    try:
        room = Room(options.path, options.host, options.port, options.public_url, options.language)
    except (ValueError, RuntimeError) as error:
        sys.exit(str(error))
    try:
        if not options.no_browser:
            webbrowser.open(room.teacher_url)
        room.wait()
    finally:
        with warnings.catch_warnings(record=True, action="always", category=UserWarning) as told:
            room.close()
        for each in told:
            _print_safely(str(each.message))


def _open_lab(options: argparse.Namespace, for_jupyter: list[str]) -> None:
    folder = options.folder.expanduser().resolve()
    try:
        first = copy_notebooks(folder)
    except OSError as error:
        sys.exit(f"Cannot put the notebooks in {folder}: {error.strerror}. Try another --folder.")
    _print_safely(f"Your notebooks are in {folder}")
    notebook_copies.trust(shipped_notebooks())
    # Our one setting, no offer of news over the board's buttons, goes on top of the site's own.
    paths = os.environ.get("JUPYTER_CONFIG_PATH"), str(_LAB)
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, paths))

    from jupyterlab.labapp import LabApp

    # Jupyter refuses to start as root, which is the only user in many containers.
    as_root = ["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    opening = [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url=/lab/tree/{first.name}"]
    opening.append(f"--LabApp.extra_labextensions_path={_LAB / 'labextensions'}")
    LabApp.launch_instance([*opening, *OFFLINE_OPTIONS, *as_root, *for_jupyter])


def _print_safely(text: str) -> None:
    # A redirected console on Windows cannot write every name.
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "replace").decode(encoding), flush=True)
