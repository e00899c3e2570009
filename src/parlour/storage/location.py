"""Opens the database that an operator names."""

import os
import re
from pathlib import Path

from parlour.core.errors import InvalidInput, needs_extra
from parlour.storage.database import Database
from parlour.storage.sqlite import SQLiteStore

# The other ways in which people name a PostgreSQL database. Any may hold a password.
_NO_FILE = re.compile(
    r"""
    (^|[\s;])(host|hostaddr|server|port|dbname|database|user|password|service)\s*=
    | ^[\w.+-]{2,}:[^\\]*@ | ^\w:[^\\/]*@  # user:password@host, or a URL with a slash missing
    | ^jdbc:
    """,
    re.VERBOSE | re.IGNORECASE,
)


def open_store(location: str) -> Database:
    """The database at a path or URL, brought up to date. Raises `ParlourError` if it can't be."""
    if path := sqlite_path(location):
        return SQLiteStore(path)
    scheme, _, rest = location.partition("://")
    if scheme.partition("+")[0] not in ("postgresql", "postgres"):
        raise InvalidInput(f"A database is a file or a postgresql:// URL, not a {scheme}:// one.")
    with needs_extra("postgres"):
        from parlour.storage.postgres import PostgresStore
    return PostgresStore(f"postgresql://{rest}")


def sqlite_path(location: str) -> Path | None:
    path = location.removeprefix("sqlite:///")
    if _NO_FILE.search(location.partition("://")[0]) and not os.path.isfile(path):
        raise InvalidInput(
            "--db takes a file, or a URL like postgresql://USER:PASSWORD@HOST/DATABASE."
        )
    return None if "://" in path else Path(path).expanduser()
