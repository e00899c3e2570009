"""Files that a run keeps, which survive its being cut off at any moment."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import filelock
import msgspec

from parlour.core.data import encode, read, read_json, to_json
from parlour.core.errors import InvalidInput
from parlour.core.messages import listed

T = TypeVar("T")

REPLIES = "replies.jsonl"  # to puzzles


@contextmanager
def alone_in(path: Path) -> Iterator[None]:
    """Makes a run's folder if need be, and keeps other runs out of it."""
    try:
        path.mkdir(parents=True, exist_ok=True)
        if not (path / "run.json").exists() and any(path.glob("[!.]*")):
            raise InvalidInput(f"{path} holds other files; give --out a new or empty folder.")
        with filelock.FileLock(path / ".lock", blocking=False):
            yield
    except filelock.Timeout:
        raise InvalidInput(f"Cannot use {path}: another run is using it.") from None
    except OSError as error:
        raise InvalidInput(f"Cannot use {error.filename or path}: {error.strerror}.") from None


def has_begun(path: Path) -> bool:
    """Until then a run's terms may change, so that a model's settings can be mended."""
    return any(path.glob("games/*")) or (path / REPLIES).exists()


def read_terms(path: Path) -> dict[str, object]:
    file = path / "run.json"
    return read(read_json(file.read_bytes(), str(file)), dict[str, object], str(file))


def write_terms(path: Path, terms: Mapping[str, object]) -> None:
    rewrite(path / "run.json", [terms], indent=2)


def require_same(path: Path, kept: Mapping[str, object], terms: Mapping[str, object]) -> None:
    asked = to_json(terms)
    if changed := [n for n in {**asked, **kept} if n != "format" and kept.get(n) != asked.get(n)]:
        edited = " (editing a class or a model's settings makes a new player)"
        raise InvalidInput(
            f"{path} holds a run that differs from this one in its {listed(changed)}"
            f"{edited * ('players' in changed)}; give --out another folder."
        )


def rewrite(path: Path, values: Iterable[object], indent: int = -1) -> None:
    """Replaces a whole file of JSON, or else leaves it as it was."""
    draft = path.with_name(f".{path.name}")
    with draft.open("wb") as file:
        file.writelines(msgspec.json.format(encode(each), indent=indent) + b"\n" for each in values)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def recover(path: Path, shape: type[T]) -> list[T]:
    """A file's whole lines of JSON. What follows the last is removed, so that more can go on."""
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
