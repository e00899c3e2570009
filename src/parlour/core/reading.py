"""Turns what people and programs send into typed values, or says what is wrong with it."""

import re
import reprlib
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
from msgspec import Struct, inspect
from msgspec.structs import astuple

from parlour.core.errors import InvalidInput
from parlour.core.messages import either

DEEPEST = 16

_LISTS, _SETS = (list, tuple), (set, frozenset)
_CONTAINERS = (dict, *_LISTS, *_SETS, Mapping)
_LONGEST_QUOTE = 120
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
_PLAINER = (
    (r"Object missing required field (.*)", r"\1 is missing"),
    (r"Object contains unknown field (.*)", r"there is no such thing as \1"),
    (r"Invalid (?:enum )?value (.*)", r"\1 is not allowed"),
    (r"Expected `str` of length <= (\d+)", r"it may have at most \1 characters"),
    (r"Expected `str` of length >= 1", r"it is empty"),
    (r"Expected `array` of length <= (\d+)", r"it may have at most \1 entries"),
    (r"Expected `\w+` >= (.*)", r"it must be at least \1"),
    (r"Expected `\w+` > (.*)", r"it must be more than \1"),
    (r"Expected `\w+` <= (.*)", r"it must be at most \1"),
)
_KINDS = {
    "array": "a list",
    "bool": "true or false",
    "float": "a decimal number",
    "int": "a whole number",
    "list": "a list",
    "object": "an object",
    "str": "text",
}


def read(data: object, shape: Any, what: str) -> Any:
    """`data`, plain or typed, as a checked instance of the type `shape`."""
    try:
        return msgspec.convert(_as_data(data, DEEPEST), shape)
    except (msgspec.ValidationError, InvalidInput) as error:
        raise InvalidInput(f"{what} is malformed: {_plainly(str(error), shape)}.") from None


def read_json(text: bytes | str, what: str) -> Any:
    try:
        return msgspec.json.decode(text)
    except RecursionError:
        raise InvalidInput(f"{what} is nested more than {DEEPEST} deep.") from None
    except UnicodeError:
        raise InvalidInput(f"{what} is not valid UTF-8 text.") from None
    except msgspec.MsgspecError as error:
        cause = str(error).removeprefix("JSON is malformed: ")
        raise InvalidInput(f"{what} is not valid JSON: {cause}.") from None


def shown(value: object) -> str:
    """Someone's value, short and safe enough to quote in a message."""
    try:
        return reprlib.repr(value)
    except ValueError:  # Python declines to print an integer of thousands of digits
        return "a huge number"


def one_line(text: str) -> str:
    """Someone's text, with nothing in it that could break a message or drive a terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def _as_data(data: object, depth: int) -> object:
    """A copy in plain containers, since msgspec would take a `Struct` in it on trust."""
    if isinstance(data, str):
        if _NOT_TEXT.search(data):
            raise InvalidInput("it holds a NUL or half of a Unicode character, which is not text")
        return data
    if isinstance(data, Struct):
        config = data.__struct_config__
        data = dict(zip(data.__struct_encode_fields__, astuple(data), strict=True))
        if config.tag_field:
            data[config.tag_field] = config.tag
    if not isinstance(data, _CONTAINERS):
        return data
    if not depth:
        raise InvalidInput(f"it is nested more than {DEEPEST} deep")
    if isinstance(data, _LISTS):
        return [_as_data(item, depth - 1) for item in data]
    if isinstance(data, _SETS):
        raise InvalidInput("a set has no order, so use a list")
    try:
        _as_data("".join(data), 0)
    except TypeError:
        raise InvalidInput("the name of a field must be text") from None
    return {name: _as_data(item, depth - 1) for name, item in data.items()}


def _plainly(complaint: str, shape: Any) -> str:
    cause, _, where = one_line(complaint).partition(" - at `")
    path = where.strip("`$.")[:_LONGEST_QUOTE]
    cause = cause if len(cause) <= _LONGEST_QUOTE else f"{cause[:_LONGEST_QUOTE]}…"
    for pattern, plainer in _PLAINER:
        cause = re.sub(f"^{pattern}$", plainer, cause)
    if mismatch := re.fullmatch(r"Expected `(.*)`, got `(.*)`", cause):
        wanted = either([_KINDS.get(kind, kind) for kind in mismatch[1].split(" | ")])
        cause = f"it must be {wanted}, not {_KINDS.get(mismatch[2], mismatch[2])}"
    choices: list[str] = []
    if cause.endswith("is not allowed"):
        choices = [*dict.fromkeys(_choices(inspect.type_info(shape), path.split(".")))]
    elif cause.startswith("there is no such thing") and not path:
        choices = [*getattr(shape, "__struct_encode_fields__", ())]
    cause += f"; choose {either(choices)}" if choices else ""
    if entry := re.fullmatch(r"\[(\d+)\]", path):
        return f"in entry {int(entry[1]) + 1}, {cause}"
    return f"in `{path}`, {cause}" if path else cause


def _choices(shape: inspect.Type, path: list[str]) -> Iterator[str]:
    """The words that the field at `path` accepts."""
    match shape:
        case inspect.LiteralType():
            yield from map(str, shape.values)
        case inspect.UnionType():
            for member in shape.types:
                yield from _choices(member, path)
        case inspect.StructType() if path == [shape.tag_field]:
            yield str(shape.tag)
        case inspect.StructType():
            for field in shape.fields:
                if [field.encode_name] == path[:1]:
                    yield from _choices(field.type, path[1:])
