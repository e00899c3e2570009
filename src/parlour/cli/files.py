"""Reads the files that commands are given."""

from pathlib import Path

from parlour.core import records
from parlour.core.errors import InvalidInput
from parlour.core.referee import Referee
from parlour.games import find

LARGEST_FILE = 64 * 2**20


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise InvalidInput(f"Cannot read {path}: {error.strerror}.") from None
    if len(content) > LARGEST_FILE:
        raise InvalidInput(f"{path} is larger than {LARGEST_FILE >> 20} MB.")
    return content


def read_record(path: Path) -> Referee:
    return records.load(records.decode_record(read_bytes(path)), find)
