"""The default routes in this computer's routing table. Reading it sends nothing anywhere."""

import subprocess
import sys
from pathlib import Path

ANYWHERE = "0.0.0.0"


def default_routes() -> list[str]:
    """The interface of each, the one in use first. Windows gives its address, and not its name.

    There are none on a network with no way out, or where the table cannot be read.
    """
    read = {"linux": _on_linux, "win32": _on_windows}.get(sys.platform, _on_macos)
    try:
        return read()
    except (OSError, subprocess.SubprocessError):
        return []


def _on_linux() -> list[str]:
    """A row has the interface, the destination, four others, the metric and the mask."""
    rows = _rows(Path("/proc/net/route").read_bytes())
    found = [(int(row[6]), row[0]) for row in rows if row[1:2] == row[7:8] == ["00000000"]]
    return [name for _, name in sorted(found)]


def _on_windows() -> list[str]:
    """A row has the destination, the mask, the gateway, the interface and the metric.

    The headings are translated, and so are the words for having no gateway, which may be several.
    A persistent route is listed again below, with no interface.
    """
    rows = _rows(_output_of("route", "print", "-4", ANYWHERE))
    active = [row for row in rows if len(row) >= 5 and row[-1].isdecimal()]
    found = [(int(row[-1]), row[-2]) for row in active if row[:2] == [ANYWHERE, ANYWHERE]]
    return [address for _, address in sorted(found)]


def _on_macos() -> list[str]:
    """A row has the destination, the gateway, the flags and the interface.

    A virtual machine's bridge has a default route too, but without the G of a gateway.
    """
    rows = _rows(_output_of("/usr/sbin/netstat", "-r", "-n", "-f", "inet"))
    return [row[3] for row in rows if len(row) >= 4 and row[0] == "default" and "G" in row[2]]


def _output_of(*command: str) -> bytes:
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, check=True, timeout=5
    )
    return done.stdout


def _rows(table: bytes) -> list[list[str]]:
    return [line.split() for line in table.decode(errors="replace").splitlines()]
