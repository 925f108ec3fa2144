"""Fetching the page's Python. No test here leaves this machine."""

import io
import subprocess
from http.client import IncompleteRead

import pytest

from tests.hosts.page.pages import RUNTIME
from wormup_widget.hosts.page.export import runtime
from wormup_widget.hosts.page.export.errors import ExportError

NPM_SAYS = """npm error code E403
npm error 403 Forbidden by the school's proxy
npm error A complete log of this run can be found in: debug-0.log
"""


@pytest.fixture(autouse=True)
def downloads(tmp_path, monkeypatch):
    """An empty cache, and no npm. It gives the TLS settings of each download."""
    contexts = []

    def urlopen(address, timeout, context):
        contexts.append(context)
        return io.BytesIO((RUNTIME / address.rpartition("/")[2]).read_bytes())

    monkeypatch.setattr(runtime, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setattr(runtime.shutil, "which", lambda _: None)
    monkeypatch.setattr(runtime.urllib.request, "urlopen", urlopen)
    return contexts


@pytest.fixture
def failing_npm(monkeypatch):
    failure = subprocess.CompletedProcess([], 1, "", NPM_SAYS)
    monkeypatch.setattr(runtime.shutil, "which", lambda name: name)
    monkeypatch.setattr(runtime.subprocess, "run", lambda *_, **__: failure)


def test_the_runtime_is_fetched_once_and_checked(tmp_path, monkeypatch):
    fetches = []
    for name in runtime.PYODIDE_HASHES:
        assert runtime.Runtime(None, fetches.append).read(name) == (RUNTIME / name).read_bytes()
    assert len(fetches) == 1
    (tmp_path / "cache" / "pyodide.mjs").write_text("spoilt")
    with pytest.raises(ExportError, match="its hash does not match"):
        runtime.Runtime(tmp_path / "cache", print).read("pyodide.mjs")
    monkeypatch.setattr(runtime, "_download", lambda _: b"forged")
    with pytest.raises(ExportError, match="that was fetched is damaged"):
        runtime.Runtime(None, fetches.append).read("pyodide.mjs")


def test_a_python_with_no_certificates_is_lent_some(tmp_path, monkeypatch, downloads):
    for variable in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.setenv(variable, str(tmp_path / "none"))
    runtime.Runtime(None, print).read("pyodide.mjs")
    assert downloads[0].check_hostname
    assert downloads[0].cert_store_stats()["x509_ca"] > 50


def test_when_npm_fails_its_reason_is_shown_and_pyodide_is_downloaded(failing_npm):
    said = []
    assert runtime.Runtime(None, said.append).read("pyodide.mjs")
    assert "Forbidden by the school's proxy" in said[1]


def test_a_download_that_breaks_off_is_explained(monkeypatch):
    def broken(*_, **__):
        raise IncompleteRead(b"", 9)

    monkeypatch.setattr(runtime.urllib.request, "urlopen", broken)
    with pytest.raises(ExportError, match=r"(?s)Could not fetch Pyodide: .*9 more.*--runtime"):
        runtime.Runtime(None, print).read("pyodide.mjs")


def test_a_python_with_no_pip_is_told_what_to_install(monkeypatch):
    monkeypatch.setattr(runtime, "find_spec", lambda _: None)
    with pytest.raises(ExportError, match="uv pip install pip"):
        runtime.Runtime(None, print).read(runtime.MSGSPEC)
