"""Run the checks, after installing what they need: python3 scripts/check.py"""

import argparse
import os
import shlex
import shutil
import subprocess
import sys
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
OLDEST_NODE = (20, 19)

FRONT_END = [f"npm --prefix js run --silent {job}" for job in ("lint", "types", "fresh", "test")]

# Finds calls that Windows lacks. Reading the libraries' types again would take ten times as long.
FOR_WINDOWS = (
    "mypy src --platform win32 --cache-dir .mypy_cache/win32 --config-file= --check-untyped-defs "
    "--no-site-packages --ignore-missing-imports --follow-imports skip --exclude /analysis/ "
    "--disable-error-code call-arg --disable-error-code valid-type"
)

LINTERS = ["ruff check", "ruff format --check", "mypy", "lint-imports", *FRONT_END]
# A third worker uses the time that the others spend waiting for a browser.
TESTS = "pytest --numprocesses 3 --dist worksteal"
LEFT_OUT = "the tests that install packages or start a host"
QUICK_TESTS = "pytest -q tests/app tests/lessons tests/test_structure.py tests/test_docs.py"


def run(command: str, *, held: bool = False) -> bool:
    """With `held`, its output is printed in one piece at the end, since others run beside it."""
    program, *arguments = shlex.split(command)
    heading = f"\n$ {command}\n"
    print("" if held else heading, end="", flush=True)
    done = subprocess.run(
        [shutil.which(program) or program, *arguments],
        cwd=ROOT,
        stdout=subprocess.PIPE if held else None,
        stderr=subprocess.STDOUT if held else None,
    )
    if held:
        sys.stdout.buffer.write(heading.encode() + done.stdout)
        sys.stdout.buffer.flush()
    return done.returncode == 0


def install(command: str) -> None:
    if not run(command):
        sys.exit(f"Could not set up the checks: `{command}` failed.")


def has_node() -> bool:
    node = shutil.which("node")
    if not (node and shutil.which("npm")):
        return False
    version = subprocess.check_output([node, "--version"], text=True)
    return tuple(map(int, version.lstrip("v").split(".")[:2])) >= OLDEST_NODE


def install_python_packages() -> None:
    # uv takes a third of pip's time, but does not read pip's settings, which a mirror may need.
    os.environ.setdefault("UV_SYSTEM_CERTS", "1")
    by_uv = "python -m uv pip install --quiet --editable .[dev]"
    if not (run("python -m pip install --quiet uv") and run(by_uv)):
        install("python -m pip install --quiet --editable .[dev]")


def install_packages() -> None:
    npm = "npm --prefix js ci --ignore-scripts --no-audit --no-fund"
    with ThreadPoolExecutor(1) as beside:
        python = beside.submit(install_python_packages)
        if not has_node():
            python.result()  # two installers must not write to one environment at once
            install("python -m pip install --quiet nodeenv")
            install("nodeenv --python-virtualenv --node=lts")
        install(npm)
        python.result()


def has_chromium() -> bool:
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return bool(os.environ.get("WORMUP_CHROMIUM") or any(map(shutil.which, names)))


def install_debians_chromium() -> None:
    if has_chromium():
        return
    if sys.platform == "linux" and os.geteuid() == 0 and shutil.which("apt-get"):
        run("apt-get update", held=True)
        # The shell has no windows to draw, so it is the quicker.
        for package in ("chromium-headless-shell", "chromium"):
            if run(f"apt-get install -y {package}", held=True):
                break


def failures(tests: list[str], linters: list[str]) -> list[str]:
    """The linters run beside the tests, in the moments when those leave a core idle."""
    politely = "nice -n 19 " if shutil.which("nice") else ""
    with ThreadPoolExecutor(1) as beside:
        passed = beside.map(lambda linter: run(politely + linter, held=True), linters)
        results = zip([*tests, *linters], [*map(run, tests), *passed], strict=True)
    return [check for check, ok in results if not ok]


def check_quickly() -> list[str]:
    if not (shutil.which("ruff", path=BIN) and (ROOT / "js" / "node_modules").is_dir()):
        install_packages()
    return failures([QUICK_TESTS], LINTERS)


def check_fully(tests: str, linters: list[str]) -> list[str]:
    with ThreadPoolExecutor(1) as beside:
        browser = beside.submit(install_debians_chromium)
        install_packages()
        browser.result()
    if not has_chromium():
        install("playwright install chromium")
    return failures([tests], linters)


def main() -> None:
    parser = argparse.ArgumentParser(description="Run the project's checks.")
    how = parser.add_mutually_exclusive_group()
    how.add_argument("--quick", action="store_true", help="linters, types and fast tests only")
    how.add_argument("--all", action="store_true", help=f"also run {LEFT_OUT}")
    asked = parser.parse_args()
    if sys.version_info < (3, 11):  # noqa: UP036 (this runs before pip can say so)
        sys.exit("The project needs Python 3.11 or later.")
    if not shutil.which("pip", path=BIN):
        venv.create(VENV, with_pip=True)
    os.environ["PATH"] = f"{BIN}{os.pathsep}{os.environ['PATH']}"
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each test's kernel compiles everything
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # the tests already fill every core
    if asked.quick:
        failed, passed = check_quickly(), "The quick checks passed."
    elif asked.all:
        failed, passed = (
            check_fully(f"{TESTS} --all", [*LINTERS, FOR_WINDOWS]),
            "Every check passed.",
        )
    else:
        failed, passed = (
            check_fully(TESTS, LINTERS),
            f"The checks passed. Add --all for {LEFT_OUT}.",
        )
    if failed:
        sys.exit("\nThese checks failed:\n  " + "\n  ".join(failed))
    print(f"\n{passed}")


if __name__ == "__main__":
    main()
