"""Turns what people and programs send into typed values, or says what is wrong with it."""

import re
import reprlib
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import inspect

from parlour.core.errors import InvalidInput

DEEPEST = 16

_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
_PLAINER = (
    (r"Object missing required field (.*)", r"\1 is missing"),
    (r"Object contains unknown field (.*)", r"there is no such thing as \1"),
    (r"Invalid (?:enum )?value (.*)", r"\1 is not allowed"),
    (r"Expected `str` of length <= (\d+)", r"it may have at most \1 characters"),
    (r"Expected `str` of length >= 1", r"it is empty"),
    (r"Expected `array` of length <= (\d+)", r"it may have at most \1 entries"),
    (r"Expected `\w+` >= (.*)", r"it must be at least \1"),
    (r"Expected `\w+` <= (.*)", r"it must be at most \1"),
)
_KINDS = {
    "array": "a list",
    "bool": "true or false",
    "float": "a decimal number",
    "int": "a whole number",
    "object": "an object",
    "str": "text",
}


def read(data: object, shape: Any, what: str) -> Any:
    """`data`, which is plain JSON data, as an instance of the type `shape`."""
    try:
        _check_text(data, DEEPEST)
        return msgspec.convert(data, shape)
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


def either(words: list[str]) -> str:
    return " or ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def _check_text(data: object, depth: int) -> None:
    if isinstance(data, str):
        if _NOT_TEXT.search(data):
            raise InvalidInput("it holds a NUL or half of a Unicode character, which is not text")
    elif isinstance(data, dict | list | tuple):
        if not depth:
            raise InvalidInput(f"it is nested more than {DEEPEST} deep")
        for item in (*data, *data.values()) if isinstance(data, dict) else data:
            _check_text(item, depth - 1)


def _plainly(complaint: str, shape: Any) -> str:
    cause, _, where = complaint.partition(" - at `")
    path = where.removeprefix("key` in `").strip("`$.")
    cause = cause if len(cause) <= 120 else f"{cause[:120]}…"
    for pattern, plainer in _PLAINER:
        cause = re.sub(f"^{pattern}$", plainer, cause, flags=re.DOTALL)
    if mismatch := re.fullmatch(r"Expected `(.*)`, got `(.*)`", cause):
        wanted = either([_KINDS.get(kind, kind) for kind in mismatch[1].split(" | ")])
        cause = f"it must be {wanted}, not {_KINDS.get(mismatch[2], mismatch[2])}"
    if cause.endswith("is not allowed"):
        choices = dict.fromkeys(_choices(inspect.type_info(shape), path.split(".")))
        cause += f"; choose {either(list(choices))}" if choices else ""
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
