from pathlib import Path
from typing import Annotated

from typer import Argument

from parlour.cli.console import say
from parlour.cli.options import Database, default_database
from parlour.core.errors import InvalidInput


def command(
    file: Annotated[Path, Argument(help="Where to put the copy.")], db: Database = None
) -> None:
    """Copy the SQLite database, even while a server is using it."""
    from parlour.storage.location import sqlite_path
    from parlour.storage.sqlite import back_up

    source = sqlite_path(db or default_database())
    if source is None:
        raise InvalidInput("This copies a SQLite database. For PostgreSQL, use pg_dump.")
    back_up(source, file)
    say(f"Copied {source} to {file}.")
