"""Reads the bytes of a saved record, however an editor has encoded them."""

import json
from typing import Any

from parlour.core.errors import InvalidInput
from parlour.core.messages import msg, refusal, sentences
from parlour.core.reading import DEEPEST, shown


def decode_record(content: bytes) -> Any:
    """The JSON data in a file: UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        cause = msg("The record is not Unicode text (line {line}); save it as UTF-8.", line=line)
        raise bad_record(cause) from None
    if not text.strip():
        raise bad_record(msg("The record is empty."))
    try:
        # The standard reader, because its errors give a line for the person who edited the file.
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        where = msg("line {line}, column {column}", line=error.lineno, column=error.colno)
        if move := text.count('"seat"', 0, error.pos):
            where = msg("{where}, near move {move}", where=where, move=move)
        raise bad_record(
            msg(
                "The record is not valid JSON at {where}: {cause}.",
                where=where,
                cause=_cause(error),
            )
        ) from None
    except RecursionError:
        raise bad_record(msg("The record is nested more than {most} deep.", most=DEEPEST)) from None
    except ValueError:
        raise bad_record(msg("The record holds a number that is too long to read.")) from None


def bad_record(*said: str) -> InvalidInput:
    return InvalidInput(refusal("bad_record", "{said}", said=sentences(*said)))


def _cause(error: json.JSONDecodeError) -> str:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :].strip()
    if not rest or error.msg.startswith("Unterminated string"):
        return msg("it is cut short")
    if before.endswith(",") and rest[0] in "]}":
        return msg("there is a comma after the last entry")
    if error.msg.startswith("Expecting"):
        return f"{error.msg.lower()}, not {shown(rest.splitlines()[0])}"
    return error.msg.lower().removesuffix(" at")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        first = fields.setdefault(name, value)
        if first is not value and (first != value or type(first) is not type(value)):
            raise bad_record(
                msg("The record gives {field} two values in one place.", field=shown(name))
            )
    return fields
