"""Run every check, after installing what they need: python3 scripts/check.py"""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
OLDEST_NODE = (20, 19)

CHECKS = [
    "ruff check",
    "ruff format --check",
    "npm --prefix js run --silent lint",
    "mypy",
    "npm --prefix js run --silent types",
    "lint-imports",
    "npm --prefix js run --silent fresh",
    "npm --prefix js run --silent test",
    "pytest --numprocesses 2",
]


def run(command: str) -> bool:
    print(f"\n$ {command}", flush=True)
    program, *arguments = command.split()
    found = shutil.which(program) or program
    return subprocess.run([found, *arguments], cwd=ROOT).returncode == 0


def install(command: str) -> None:
    if not run(command):
        sys.exit(f"Could not set up the checks: `{command}` failed.")


def has_node() -> bool:
    node = shutil.which("node")
    if not (node and shutil.which("npm")):
        return False
    version = subprocess.check_output([node, "--version"], text=True)
    return tuple(map(int, version.lstrip("v").split(".")[:2])) >= OLDEST_NODE


def install_chromium() -> None:
    names = ("chromium", "chromium-browser", "google-chrome")
    if os.environ.get("WORMUP_CHROMIUM") or any(map(shutil.which, names)):
        return
    on_debian_as_root = shutil.which("apt-get") and os.geteuid() == 0
    if not (on_debian_as_root and run("apt-get update") and run("apt-get install -y chromium")):
        install("playwright install chromium")


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this runs before pip can say so)
        sys.exit("The project needs Python 3.11 or later.")
    if not shutil.which("pip", path=BIN):
        venv.create(VENV, with_pip=True)
    os.environ["PATH"] = f"{BIN}{os.pathsep}{os.environ['PATH']}"
    install("python -m pip install --quiet --editable .[dev]")
    if not has_node():
        install("python -m pip install --quiet nodeenv")
        install("nodeenv --python-virtualenv --node=lts")
    install("npm --prefix js ci --ignore-scripts")
    install_chromium()

    if failed := [check for check in CHECKS if not run(check)]:
        sys.exit("\nThese checks failed:\n  " + "\n  ".join(failed))
    print("\nEvery check passed.")


if __name__ == "__main__":
    main()
