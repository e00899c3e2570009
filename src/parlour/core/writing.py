"""Turns views, moves and outcomes into JSON."""

from typing import Any

import msgspec

from parlour.core.errors import InvalidInput
from parlour.core.events import Log
from parlour.core.moves import Menu


def _plain(value: object) -> object:
    if isinstance(value, Log):
        return list(value)
    if isinstance(value, Menu):
        return value.abridged
    if isinstance(value, str):  # a subclass, such as a template's Markup
        return str(value)
    raise InvalidInput(f"A {type(value).__name__} has no JSON form.")


encode = msgspec.json.Encoder(enc_hook=_plain).encode


def to_json(value: object) -> Any:
    """A view, move or outcome as plain JSON data."""
    # By way of text, so that the result holds lists where the value held tuples.
    return msgspec.json.decode(encode(value))
