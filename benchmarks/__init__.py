"""The benchmarks. What they play by hand is kept in a folder that goes when they end."""

import os
import tempfile

_DATA = tempfile.TemporaryDirectory()
os.environ["WORMUP_DATA"] = _DATA.name
