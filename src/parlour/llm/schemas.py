"""The moves on offer as a JSON schema, in the subset that strict servers accept."""

import json
from collections.abc import Iterable, Sequence
from math import prod
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import fields

from parlour.core.moves import Move, is_blank

Schema = dict[str, Any]

LONGEST_REASONING = 600
LONGEST_SAY = 500
# llama.cpp unrolls a length into its grammar, and gives up on a long one.
LONGEST_TEXT = 1_500

_JSON_TYPES = {bool: "boolean", int: "integer", float: "number", str: "string"}
# A list, since a server that makes a grammar of the schema may ignore a number's bounds.
_CHANCES: Schema = {"type": "number", "enum": [per_cent / 100 for per_cent in range(101)]}


def shapes(offered: Iterable[Move], unused: Sequence[str]) -> dict[type[Move], Schema]:
    """One schema for each type of move. It may admit a mix of fields that is not on offer."""
    families: dict[type[Move], list[Move]] = {}
    for move in offered:
        families.setdefault(type(move), []).append(move)
    return {
        kind: strict({"type": _one_of([moves[0].type]), **_properties(moves, unused)})
        for kind, moves in families.items()
    }


def reply(moves: Iterable[Schema], *, brief: bool, belief: bool, say: bool) -> Schema:
    # The reasoning is first, so that the move can follow from it.
    reasoning = {"type": "string"} | ({"maxLength": LONGEST_REASONING} if brief else {})
    further = {"belief": _CHANCES} if belief else {}
    further |= {"say": {"type": "string", "maxLength": LONGEST_SAY}} if say else {}
    return strict({"reasoning": reasoning, **further, "move": {"anyOf": [*moves]}})


def sketch(schema: Schema) -> str:
    """A schema in a few words, since a server may enforce it without showing it to the model."""
    match schema:
        case {"anyOf": choices}:
            return " | ".join(map(sketch, choices))
        case {"enum": values}:
            return " | ".join(map(json.dumps, values))
        case {"properties": properties}:
            parts = (f'"{name}": {sketch(part)}' for name, part in properties.items())
            return f"{{{', '.join(parts)}}}"
        case {"items": dict(item)}:
            return f"[{sketch(item)}, …]"
        case {"type": "integer", "minimum": least, "maximum": most} if most < 10**6:
            return f"<integer from {least} to {most}>"
        case {"type": "null"}:
            return "null"
    return f"<{schema.get('type', 'value')}>"


def _properties(alike: Sequence[Struct], unused: Sequence[str] = ()) -> dict[str, Schema]:
    properties = {}
    for field in (each for each in fields(alike[0]) if each.name not in unused):
        values = list(dict.fromkeys(getattr(each, field.name) for each in alike))
        if values == [""]:
            schema = _bounded(msgspec.json.schema(field.type))
            schema = {**schema.get("anyOf", [schema])[0], "minLength": 1}
        elif any(map(is_blank, values)):
            schema = _bounded(msgspec.json.schema(field.type))
        else:
            schema = _one_of(values)
        properties[field.encode_name] = schema
    return properties


def _one_of(values: Sequence[Any]) -> Schema:
    first = values[0]
    if isinstance(first, Struct):
        mixes = prod(len({getattr(value, f.name) for value in values}) for f in fields(first))
        if mixes == len(values):
            return strict(_properties(values))
        return {"anyOf": [_one_of([value]) for value in values]}
    if type(first) is int and 10 < len(values) == max(values) - min(values) + 1:
        return {"type": "integer", "minimum": min(values), "maximum": max(values)}
    kind = {"type": _JSON_TYPES[type(first)]} if type(first) in _JSON_TYPES else {}
    return {**kind, "enum": msgspec.to_builtins(values)}


def _bounded(schema: Schema) -> Schema:
    """A field's schema, with a limit on each text in it."""
    if "anyOf" in schema:
        return {**schema, "anyOf": [*map(_bounded, schema["anyOf"])]}
    if "items" in schema:
        return {**schema, "items": _bounded(schema["items"])}
    if schema.get("type") == "string":
        return {**schema, "maxLength": min(schema.get("maxLength", LONGEST_TEXT), LONGEST_TEXT)}
    return schema


def strict(properties: dict[str, Schema]) -> Schema:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }
