"""Where a room listens. It is worked out from this computer's interfaces, with no traffic."""

import ipaddress
import os
import re
import socket
from collections.abc import Iterable
from urllib.parse import quote, urlsplit

import psutil
from tornado.netutil import bind_sockets

from .routes import default_routes

HOST_VARIABLE = "WORMUP_ROOM_HOST"
LOOPBACK = "127.0.0.1"
USUAL_PORTS = range(8765, 8785)

# Containers, virtual machines and VPNs, whose networks no phone is on.
_VIRTUAL = re.compile(
    r"docker|br-|veth|virbr|vmnet|vmware|vbox|virtual|wsl|^u?tun|^tap|^wg|^ppp|^zt|vpn|tailscale",
    re.IGNORECASE,
)


def interfaces() -> list[tuple[str, str]]:
    """Each address on a network that is up, with its interface's name, the likeliest first."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (each.address, name)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET
    ]

    def unlikeliness(pair: tuple[str, str]) -> tuple[bool, ...]:
        address, name = ipaddress.ip_address(pair[0]), pair[1]
        wireless = name.lower().startswith(("wl", "wi-fi", "en0"))
        doubts = address.is_loopback, address.is_link_local, bool(_VIRTUAL.search(name))
        return *doubts, not address.is_private, not wireless

    return sorted(found, key=unlikeliness)


def asked_host(host: str | None, public_url: str | None) -> str | None:
    """Behind a proxy, nothing else should reach the room. None leaves it to `default_host`."""
    return host or os.environ.get(HOST_VARIABLE) or (LOOPBACK if public_url else None)


def default_host(remembered: str) -> str:
    """The last one if it is still there, since phones know their seats by it.

    Otherwise it is the default route's. A VPN may have put a route of its own before that one.
    """
    found = interfaces()
    if remembered in dict(found) and remembered != LOOPBACK:
        return remembered
    routed = [pair for route in default_routes() for pair in found if route in pair]
    routed.sort(key=lambda pair: bool(_VIRTUAL.search(pair[1])))
    return next((address for address, _ in [*routed, *found]), LOOPBACK)


def bind(host: str, ports: Iterable[int]) -> socket.socket:
    """Listen on the first of these ports that is free, or else on any."""
    for port in ports:
        try:
            return bind_sockets(port, host, socket.AF_INET, backlog=1024)[0]
        except OSError:
            continue
    try:
        return bind_sockets(0, host, socket.AF_INET, backlog=1024)[0]
    except (OSError, UnicodeError) as error:
        known = ", ".join(address for address, _ in interfaces())
        raise ValueError(
            f"A room cannot listen on {host!r}: {getattr(error, 'strerror', error)}. "
            f"This computer's addresses are {known}."
        ) from None


def read_public_url(url: object) -> str | None:
    if url is None:
        return None
    parts = urlsplit(url.strip() if isinstance(url, str) else "")
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.query or parts.fragment:
        raise ValueError(
            f'public_url must be the address that phones use, such as "https://example.org/room", '
            f"not {url!r}."
        )
    # As a browser will ask for it.
    return parts._replace(path=quote(parts.path, safe="/%@:+,=~")).geturl().rstrip("/")


def site_of(url: str) -> str:
    """The host and port, as a browser spells them.

    >>> site_of("https://School.test:443/worms"), site_of("http://school.test:8080")
    ('school.test', 'school.test:8080')
    """
    parts = urlsplit(url)
    return parts.netloc.lower().removesuffix(":443" if parts.scheme == "https" else ":80")
