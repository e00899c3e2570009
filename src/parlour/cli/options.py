"""The flags that more than one command takes."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from platformdirs import user_data_path
from typer import Option

from parlour.core.errors import InvalidInput
from parlour.core.reading import shown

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
