"""The address in the QR code, and a room behind a proxy. Every routing table here is made up."""

import socket
import urllib.error
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from tests.browser.servers import fetch
from tests.hosts.server.phones import Screen, join, open_socket
from wormup_widget.app.room import address as room_address
from wormup_widget.hosts.server import addresses, routes

LINUX = b"""\
Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT
corp0\t00000000\t0100080A\t0003\t0\t0\t0\t00000080\t0\t0\t0
wlp2s0\t00000000\t0101A8C0\t0003\t0\t0\t600\t00000000\t0\t0\t0
enp3s0\t00000000\t017100CB\t0003\t0\t0\t100\t00000000\t0\t0\t0
lxdbr0\t0000050A\t00000000\t0001\t0\t0\t0\t00FFFFFF\t0\t0\t0
"""
MACOS = b"""\
Routing tables

Internet:
Destination        Gateway            Flags               Netif Expire
0/1                10.8.0.1           UGScg               utun4
default            192.168.1.1        UGScg                 en7
default            link#22            UCSIg           bridge100      !
127                127.0.0.1          UCS                   lo0
"""
WINDOWS = """\
IPv4-Routentabelle
Aktive Routen:
     Netzwerkziel    Netzwerkmaske          Gateway    Schnittstelle Metrik
          0.0.0.0          0.0.0.0      192.168.1.1      192.168.1.7     55
          0.0.0.0          0.0.0.0   Auf Verbindung         10.8.0.2      6
          0.0.0.0        128.0.0.0         10.9.0.1         10.9.0.2      1
Ständige Routen:
  Netzwerkadresse          Netzmaske  Gatewayadresse  Metrik
          0.0.0.0          0.0.0.0      192.168.1.1       1
""".replace("\n", "\r\n").encode("cp850")


@pytest.mark.parametrize(
    ("system", "table", "expected"),
    [
        ("linux", LINUX, ["enp3s0", "wlp2s0"]),
        ("darwin", MACOS, ["en7"]),
        ("win32", WINDOWS, ["10.8.0.2", "192.168.1.7"]),
        ("darwin", None, []),
    ],
)
def test_each_systems_routing_table_is_read(monkeypatch, system, table, expected):
    def read(*_):
        if table is None:
            raise FileNotFoundError
        return table

    with monkeypatch.context() as patch:
        patch.setattr(routes, "sys", SimpleNamespace(platform=system))
        patch.setattr(routes, "_output_of", read)
        patch.setattr(Path, "read_bytes", read)
        assert routes.default_routes() == expected


def have_networks(monkeypatch, found, default_routes):
    inet = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in found.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: inet)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: dict.fromkeys(found, SimpleNamespace(isup=1))
    )
    monkeypatch.setattr(addresses, "default_routes", lambda: default_routes)
    monkeypatch.delenv(addresses.HOST_VARIABLE, raising=False)


@pytest.mark.parametrize(
    ("found", "default_routes"),
    [
        ({"Ethernet 2": "192.168.56.1", "Ethernet": "100.64.1.7"}, ["100.64.1.7"]),
        ({"lxdbr0": "10.5.0.1", "wlan0": "10.42.0.1", "eth0": "100.64.1.7"}, ["eth0"]),
        ({"tun0": "10.8.0.2", "lxdbr0": "10.5.0.1", "eth0": "100.64.1.7"}, ["tun0", "eth0"]),
        ({"Ethernet 2": "10.5.0.1", "vEthernet (Outside)": "100.64.1.7"}, ["100.64.1.7"]),
    ],
)
def test_the_default_routes_address_is_chosen(monkeypatch, found, default_routes):
    have_networks(monkeypatch, found, default_routes)
    assert addresses.default_host("") == "100.64.1.7"


@pytest.mark.skipif(not psutil.LINUX, reason="only Linux has all of 127/8 on its loopback")
def test_the_others_are_on_offer_and_one_that_phones_have_used_is_kept(monkeypatch, open_room):
    have_networks(monkeypatch, {"wlan0": "127.0.0.2", "eth0": "127.0.0.3"}, ["eth0"])
    for anybody_joins, next_time in [(False, "127.0.0.3"), (True, "127.0.0.2")]:
        room = open_room()
        teacher = Screen(room.teacher_url)
        assert teacher.view["door"]["url"].startswith("http://127.0.0.3:")
        assert dict(teacher.view["door"]["addresses"]) == {
            "127.0.0.2": "wlan0",
            "127.0.0.3": "eth0",
        }
        teacher.ask("listen", address="127.0.0.2")
        assert open_room().url.startswith("http://127.0.0.2:")
        if anybody_joins:
            join(room, "Otter")
        room.close()
        with open_room() as room:
            assert room.url.startswith(f"http://{next_time}:")


def test_behind_a_proxy_it_listens_on_loopback_unless_told_otherwise(monkeypatch, open_room):
    have_networks(monkeypatch, {"eth0": "127.0.0.3"}, ["eth0"])
    monkeypatch.setattr(room_address, "HELP_AFTER", -1)
    port = open_room(public_url="https://school.test/worms")._server.app.shared.record.port
    ours = [c.laddr for c in psutil.Process().net_connections() if c.status == "LISTEN"]
    assert [each.ip for each in ours if each.port == port] == ["127.0.0.1"]
    secret = open_room(public_url="https://school.test/worms").teacher_url.partition("#")[2]
    shown = Screen(f"http://127.0.0.1:{port}/teacher#{secret}").view["door"]
    assert f"pass requests on to http://127.0.0.1:{port}." in shown["help"]
    assert addresses.asked_host("10.0.0.5", "https://school.test") == "10.0.0.5"


@pytest.mark.parametrize(
    ("base", "asked_for"),
    [("/services/worms", "/services/worms"), ("/worms", "/worms"), ("/7 ä@b", "/7%20%C3%A4@b")],
)
def test_a_proxy_may_pass_the_base_path_on_or_take_it_off(open_room, base, asked_for):
    room = open_room(public_url=f"https://school.test:443{base}/")
    own, code = f"http://127.0.0.1:{room._server.app.shared.record.port}", room.url[-6:]
    for name in (code, "teacher", "", "room.js", "board.css"):
        assert fetch(f"{own}{asked_for}/{name}") == fetch(f"{own}/{name}")
    assert fetch(f"{own}{asked_for}") == fetch(f"{own}/")
    for folder in (asked_for, ""):
        assert Screen(f"{own}{folder}/{code}").view["entry"]
        assert open_socket(f"{own}{folder}/", origin="https://school.test").connected
    with pytest.raises(urllib.error.HTTPError, match="404"):
        fetch(f"{own}/elsewhere/{code}")
