"""Builds the wheel, and installs it in fresh environments."""

import json
import os
import subprocess
import sys
from pathlib import Path

from uv import find_uv_bin

ROOT = Path(__file__).parents[2]


def uv(*arguments: str | Path, cwd: Path) -> bytes:
    # With nothing on the path, no step can call on Node.
    env = os.environ | {"PATH": "", "UV_SYSTEM_CERTS": "1"}
    return subprocess.check_output([find_uv_bin(), *arguments], cwd=cwd, env=env)


def build_wheel(folder: Path) -> Path:
    """The wheel, built from the sdist."""
    uv("build", "--quiet", "--python", sys.executable, "--out-dir", folder, ROOT, cwd=folder)
    return next(folder.glob("*.whl"))


def new_environment(home: Path, *packages: str | Path) -> None:
    uv("venv", "--quiet", "--python", sys.executable, ".venv", cwd=home)
    install(home, *packages)


def install(home: Path, *packages: str | Path) -> None:
    uv("pip", "install", "--quiet", "--python", ".venv", *packages, cwd=home)


def installed_versions(home: Path) -> dict[str, str]:
    listed = json.loads(uv("pip", "list", "--python", ".venv", "--format=json", cwd=home))
    return {package["name"]: package["version"] for package in listed}


def programs_in(home: Path) -> Path:
    return home / ".venv" / ("Scripts" if os.name == "nt" else "bin")
