"""Zips as other programs make them, and zips that claim less than they hold."""

import struct
import tracemalloc
import zipfile
from random import Random

import pytest

from wormup_widget.lessons.gradebook.downloaded import DownloadedFiles

methods = pytest.mark.parametrize(
    "method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA]
)


def zipped(folder, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path := folder / "hand-ins.zip", "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path


@methods
def test_each_compression_is_read(tmp_path, method):
    files = {"empty": b"", "one": b"1", "noise": Random(1).randbytes(9000) * 3}
    assert dict(DownloadedFiles().at(zipped(tmp_path, files, method))) == files


@methods
def test_no_more_is_unpacked_than_a_zip_claims(tmp_path, method):
    path = zipped(tmp_path, {"a.json": bytes(20_000_000), "b.json": b"{}"}, method)
    data = bytearray(path.read_bytes())
    struct.pack_into("<I", data, data.index(b"PK\1\2") + 24, 1000)  # the first file's size
    path.write_bytes(data)
    tracemalloc.start()
    try:
        files, (_, peak) = dict(DownloadedFiles().at(path)), tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert ("damaged" in files["a.json"], files["b.json"]) == (True, b"{}")
    assert peak < 10_000_000


@methods
def test_a_damaged_file_is_listed(tmp_path, method):
    path = zipped(tmp_path, {"a.json": bytes(range(256)) * 9}, method)
    data = path.read_bytes()
    path.write_bytes(data[:40] + b"\xff" * 20 + data[60:])
    assert "damaged" in dict(DownloadedFiles().at(path))["a.json"]


def test_names_keep_their_accents(tmp_path):
    windows = "Álvaro Søren\\João Müller.json".encode("cp850")
    path = zipped(tmp_path, {"?" * len(windows): b"1", "Thủy.json": b"2"})
    path.write_bytes(path.read_bytes().replace(b"?" * len(windows), windows))
    assert dict(DownloadedFiles().at(path)) == {
        "Álvaro Søren/João Müller.json": b"1",
        "Thủy.json": b"2",
    }
