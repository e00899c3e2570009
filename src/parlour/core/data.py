"""Plain data, in and out: read into typed values or refused in plain words, and written as JSON."""

import operator
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cache, reduce
from typing import Any, TypeVar, cast

import msgspec
from msgspec import Struct, inspect
from msgspec.structs import astuple
from typing_extensions import TypeForm

from parlour.core.errors import InvalidInput, shown
from parlour.core.events import Log
from parlour.core.messages import Joined, Message, either, msg, msg_in, refusal
from parlour.core.moves import Menu

T = TypeVar("T")

DEEPEST = 16

_type_info: Callable[[object], inspect.Type] = cache(inspect.type_info)
_LISTS, _SETS = (list, tuple), (set, frozenset)
_CONTAINERS = (dict, *_LISTS, *_SETS, Mapping)
_LONGEST_QUOTE = 120
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
# Control characters other than a line break, and those that reorder the text around them.
_UNSAFE = re.compile("[\0-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# Translators: each of these ends a sentence such as "That will not do: it is empty."
_PLAINER: dict[str, Callable[[str], str]] = {
    r"Object missing required field (.*)": lambda it: msg("{field} is missing", field=it),
    r"Object contains unknown field (.*)": lambda it: msg(
        "there is no such thing as {field}", field=it
    ),
    r"Invalid (?:enum )?value (.*)": lambda it: msg("{value} is not allowed", value=it),
    r"Expected `str` of length <= (\d+)": lambda it: msg(
        "it may have at most {most} characters", most=it
    ),
    r"Expected `str` of length >= (1)": lambda _: msg("it is empty"),
    r"Expected `array` of length <= (\d+)": lambda it: msg(
        "it may have at most {most} entries", most=it
    ),
    r"Expected `\w+` >= (.*?)(?:\.0)?": lambda it: msg("it must be at least {least}", least=it),
    r"Expected `\w+` > (.*?)(?:\.0)?": lambda it: msg("it must be more than {least}", least=it),
    r"Expected `\w+` <= (.*?)(?:\.0)?": lambda it: msg("it must be at most {most}", most=it),
}
_KINDS = {
    "array": msg_in("kind of value", "a list"),
    "bool": msg_in("kind of value", "true or false"),
    "float": msg_in("kind of value", "a decimal number"),
    "int": msg_in("kind of value", "a whole number"),
    "list": msg_in("kind of value", "a list"),
    "object": msg_in("kind of value", "an object"),
    "str": msg_in("kind of value", "text"),
}


def read(data: object, shape: TypeForm[T], what: str) -> T:
    """`data`, plain or typed, as a checked instance of the type `shape`."""
    try:
        return cast(T, msgspec.convert(_as_data(data, DEEPEST), shape))
    except InvalidInput as error:
        raise InvalidInput(_malformed(what, "", error.message)) from None
    except msgspec.ValidationError as error:
        complaint, _, where = one_line(str(error)).partition(" - at `")
        path = where.strip("`$.")[:_LONGEST_QUOTE]
        raise InvalidInput(_malformed(what, path, _plainly(complaint, shape, path))) from None


def read_known(data: object, shape: TypeForm[T]) -> T | None:
    """What a server sent, less the fields that a later release added. None if it is all new."""
    with suppress(msgspec.ValidationError):
        return cast(T, msgspec.convert(data, shape))
    with suppress(msgspec.ValidationError):
        return cast(T, msgspec.convert(_known(data, _type_info(shape)), shape))
    return None


def for_a_player(message: str) -> str:
    """A refusal by `read` without its path, for one who filled in a form and wrote no JSON."""
    if not (isinstance(message, Message) and message.code == "malformed"):
        return message
    cause = message.values["cause"]
    if isinstance(cause, Message) and "wanted" in cause.values:
        kinds = cast(Joined, cause.values["wanted"]).items
        cause = msg("it must be {wanted}", wanted=either(k for k in kinds if k != "null"))
    return refusal("malformed", "That will not do: {cause}.", cause=cause)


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


def one_line(text: str) -> str:
    """Someone's text, with nothing in it that could break a message or drive a terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def harmless(text: str) -> str:
    """Text of any number of lines, which can neither drive a terminal nor be read backwards."""
    return _UNSAFE.sub("\ufffd", text.replace("\r\n", "\n").replace("\t", " "))


def checked_seat(seat: int, seats: int) -> int:
    if type(seat) is not int and not isinstance(seat, bool) and hasattr(seat, "__index__"):
        seat = operator.index(seat)  # NumPy's integers
    if type(seat) is int and 0 <= seat < seats:
        return seat
    raise InvalidInput(f"There is no seat {shown(seat)}: the seats are 0 to {seats - 1}.")


def checked_seed(seed: int | None) -> int | None:
    try:
        return None if seed is None else operator.index(seed)
    except TypeError:
        raise InvalidInput(f"A seed is a whole number, not {shown(seed)}.") from None


def _as_data(data: object, depth: int) -> object:
    """A copy in plain containers, since msgspec would take a `Struct` in it on trust."""
    if isinstance(data, str):
        if _NOT_TEXT.search(data):
            raise InvalidInput(
                msg("it holds a NUL or half of a Unicode character, which is not text")
            )
        return data
    if isinstance(data, Struct):
        config = data.__struct_config__
        fields = zip(data.__struct_encode_fields__, astuple(data), strict=True)
        data = {name: value for name, value in fields if value is not msgspec.UNSET}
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


def _known(data: object, shape: inspect.Type) -> object:
    match shape, data:
        case inspect.UnionType(types), _:
            return reduce(_known, types, data)  # at most one of them fits
        case inspect.StructType(tag=tag, tag_field=tag_field), dict() if data.get(tag_field) == tag:
            fields = {field.encode_name: field.type for field in shape.fields}
            known = {name: _known(data[name], fields[name]) for name in data.keys() & fields}
            return known | ({tag_field: tag} if tag_field else {})
        case inspect.CollectionType(item_type), list():
            return [_known(item, item_type) for item in data]
    return data


def _malformed(what: str, path: str, cause: str) -> str:
    values = {"what": what, "cause": cause}
    if entry := re.fullmatch(r"\[(\d+)\]", path):
        values["entry"] = str(int(entry[1]) + 1)
        return refusal("malformed", "{what} is malformed: in entry {entry}, {cause}.", **values)
    if path:
        return refusal(
            "malformed", "{what} is malformed: in `{path}`, {cause}.", path=path, **values
        )
    return refusal("malformed", "{what} is malformed: {cause}.", **values)


def _plainly(complaint: str, shape: object, path: str) -> str:
    if len(complaint) > _LONGEST_QUOTE:
        complaint = f"{complaint[:_LONGEST_QUOTE]}…"
    if mismatch := re.fullmatch(r"Expected `(.*)`, got `(.*)`", complaint):
        wanted = either(_KINDS.get(kind, kind) for kind in mismatch[1].split(" | "))
        given = _KINDS.get(mismatch[2], mismatch[2])
        return msg("it must be {wanted}, not {given}", wanted=wanted, given=given)
    cause = complaint
    for pattern, plainer in _PLAINER.items():
        if found := re.fullmatch(pattern, complaint):
            cause = plainer(found[1])
    choices: list[str] = []
    if complaint.startswith("Invalid"):
        choices = [*dict.fromkeys(_choices(_type_info(shape), path.split(".")))]
    elif complaint.startswith("Object contains") and not path:
        choices = [*getattr(shape, "__struct_encode_fields__", ())]
    if choices:
        return msg("{cause}; choose {choices}", cause=cause, choices=either(choices))
    return cause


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
