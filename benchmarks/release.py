"""The last release's source, to measure against in the same run. It needs a clone's history."""

import io
import subprocess
import tarfile
from pathlib import Path

RELEASE = "e5b87cb"  # 0.1.0


def release_source(folder):
    """Returns the folder to import it from."""
    command = ["git", "archive", RELEASE, "src", "notebooks"]
    archive = subprocess.check_output(command, cwd=Path(__file__).parents[1])
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder / "release", filter="data")
    return folder / "release" / "src"
