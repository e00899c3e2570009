"""Reads the bytes of a saved record."""

import json

from parlour.core.errors import InvalidInput
from parlour.core.messages import msg, refusal, sentences
from parlour.core.reading import shown


def decode_record(content: bytes) -> object:
    """The standard reader takes any form of Unicode, and gives the line of a fault."""
    try:
        return json.loads(content, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        raise bad_record(msg("The record is not valid JSON: {cause}.", cause=str(error))) from None


def bad_record(*said: str) -> InvalidInput:
    return InvalidInput(refusal("bad_record", "{said}", said=sentences(*said)))


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for name, value in pairs:
        first = fields.setdefault(name, value)
        if first is not value and (first != value or type(first) is not type(value)):
            raise bad_record(
                msg("The record gives {field} two values in one place.", field=shown(name))
            )
    return fields
