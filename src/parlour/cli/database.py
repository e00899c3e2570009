"""The `--db` option, which `serve` and `backup` share."""

from typing import Annotated

from platformdirs import user_data_path
from typer import Option

Database = Annotated[
    str | None,
    Option(
        envvar="PARLOUR_DB",
        help="A SQLite file or a postgresql:// URL. [default: in your data folder]",
    ),
]


def default_database() -> str:
    return str(user_data_path("parlour", appauthor=False) / "parlour.db")
