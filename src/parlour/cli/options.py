"""What more than one command takes: flags, house rules and files."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from platformdirs import user_data_path
from typer import Option

from parlour.core import records
from parlour.core.errors import InvalidInput, shown
from parlour.core.referee import Referee
from parlour.games import find

LARGEST_FILE = 64 * 2**20

Database = Annotated[
    str | None,
    Option(
        envvar="PARLOUR_DB",
        help="A SQLite file or a postgresql:// URL. [default: in your data folder]",
    ),
]
HouseRules = Annotated[
    list[str] | None, Option(metavar="NAME=VALUE", help="A house rule. Repeat it for more.")
]
Models = Annotated[
    Path | None, Option(envvar="PARLOUR_MODELS", help="A TOML file of language models to seat.")
]


def default_database() -> str:
    return str(user_data_path("parlour", appauthor=False) / "parlour.db")


def read_options(typed: Iterable[str]) -> dict[str, object]:
    """A value is JSON where it can be, and otherwise text."""
    options: dict[str, object] = {}
    for text in typed:
        name, equals, value = map(str.strip, text.partition("="))
        if not equals:
            raise InvalidInput(f"Write an option as NAME=VALUE, not {shown(text)}.")
        try:
            options[name] = json.loads(value)
        except (ValueError, RecursionError):
            options[name] = value
    return options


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
