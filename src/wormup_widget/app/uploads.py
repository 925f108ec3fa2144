"""A file that a page sends in pieces, since no host takes a large message."""

from ..text import Message
from .interface import Stale, refusal
from .protocol import intents

LARGEST = 50_000_000  # bytes


class Upload:
    """The file that is on its way."""

    def __init__(self) -> None:
        self._name, self._data = "", bytearray()

    def add(self, piece: intents.SendFile) -> bytes | None:
        """The whole file, once this is its last piece."""
        if piece.size > LARGEST:
            facts = {"file": piece.name, "count": LARGEST // 10**6}
            raise refusal(Message("{file} is too large. The most is {count} MB.", **facts))
        if not piece.offset:
            self._name, self._data = piece.name, bytearray()
        follows = (self._name, len(self._data)) == (piece.name, piece.offset)
        if not follows or piece.offset + len(piece.data) > piece.size:
            raise Stale
        self._data += piece.data
        if len(self._data) < piece.size:
            return None
        whole, self._data = bytes(self._data), bytearray()
        return whole
