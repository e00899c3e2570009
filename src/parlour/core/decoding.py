"""Reads the bytes of a saved record, however an editor has encoded them."""

import json
from typing import Any

from parlour.core.errors import InvalidInput
from parlour.core.reading import DEEPEST, shown


def decode_record(content: bytes) -> Any:
    """The JSON data in a file: UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InvalidInput(
            f"The record is not Unicode text (line {line}); save it as UTF-8."
        ) from None
    if not text.strip():
        raise InvalidInput("The record is empty.")
    try:
        # The standard reader, because its errors give a line for the person who edited the file.
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        move = text.count('"seat"', 0, error.pos)
        where = f"line {error.lineno}, column {error.colno}" + f", near move {move}" * bool(move)
        cause = (
            "it is cut short" if error.pos >= len(text.rstrip()) else error.msg.removesuffix(" at")
        )
        raise InvalidInput(f"The record is not valid JSON at {where}: {cause}.") from None
    except RecursionError:
        raise InvalidInput(f"The record is nested more than {DEEPEST} deep.") from None
    except ValueError:
        raise InvalidInput("The record holds a number that is too long to read.") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if fields.setdefault(name, value) != value:
            raise InvalidInput(f"The record gives {shown(name)} two values in one place.")
    return fields
