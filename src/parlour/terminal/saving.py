"""Writes a record to a new file, and never over an old one."""

import json
import re
import tempfile
from itertools import count
from pathlib import Path

from parlour.core.errors import InvalidInput


def require_writable(path: Path) -> None:
    """Finds out before the game, and not after it, that `path` cannot be written."""
    try:
        if path.is_dir():
            raise InvalidInput(f"Cannot save to {path}: it is a folder, so add a file name.")
        tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise InvalidInput(f"Cannot save to {path}: {error.strerror}. Try --save FILE.") from None


def save(record: object, path: Path) -> Path:
    """Returns where it went: `path`, the next free name beside it, or the temporary folder."""
    text = json.dumps(record, ensure_ascii=False, indent=1) + "\n"
    try:
        return _write_new(text, path)
    except OSError as error:
        try:
            return _write_new(text, Path(tempfile.mkdtemp(prefix="parlour-"), "record.json"))
        except OSError:
            raise InvalidInput(f"Cannot save to {path}: {error.strerror}.") from None


def _write_new(text: str, path: Path) -> Path:
    stem = re.sub(r"-[0-9]{1,2}$", "", path.stem)  # game-2 is followed by game-3, not game-2-2
    numbers = count(2)
    while True:
        try:
            with path.open("x", encoding="utf-8") as file:
                file.write(text)
            return path
        except FileExistsError:
            path = path.with_stem(f"{stem}-{next(numbers)}")
