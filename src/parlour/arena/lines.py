"""Files of JSON lines that only grow, and survive being cut off in the middle of one."""

import os
from pathlib import Path
from typing import TypeVar

import msgspec

from parlour.core.errors import InvalidInput
from parlour.core.writing import encode

T = TypeVar("T")


def recover(path: Path, shape: type[T]) -> list[T]:
    """The whole lines. What follows the last is removed, so that another can be added."""
    if not path.exists():
        return []
    content = path.read_bytes()
    *lines, torn = content.split(b"\n")
    values = []
    for number, line in enumerate(lines, 1):
        try:
            values.append(msgspec.json.decode(line, type=shape))
        except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
            raise InvalidInput(
                f"Line {number} of {path} is damaged ({error}). Delete it to have it played again."
            ) from None
    if torn:
        os.truncate(path, len(content) - len(torn))
    return values


def append(path: Path, value: object, *, durably: bool = False) -> None:
    with path.open("ab") as file:
        file.write(encode(value) + b"\n")
        if durably:
            file.flush()
            os.fsync(file.fileno())
