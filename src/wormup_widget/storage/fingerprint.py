"""Short hashes, by which a file can recognise a value without holding a copy of it."""

from hashlib import sha256


class Fingerprint(str):
    """A hash that stands for a value. It is the same on every system, and in every Python."""

    __slots__ = ()


def fingerprint(*values: object) -> Fingerprint:
    """The hash of some bytes, or of values that spell themselves out in their `repr`.

    >>> fingerprint("Red is ahead")
    'b22551ac12969ab2'
    """
    parts = (each if isinstance(each, bytes) else ascii(each).encode() for each in values)
    return Fingerprint(sha256(b"\0".join(parts)).hexdigest()[:16])
