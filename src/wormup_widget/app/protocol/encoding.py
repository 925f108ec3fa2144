"""The JSON text that any host sends for a view, or for a part of one."""

import msgspec

# A user's own figure may hold NumPy's numbers.
_encoder = msgspec.json.Encoder(enc_hook=lambda number: number.item())


def to_json(value: object) -> str:
    return _encoder.encode(value).decode()
