"""Each table's log of events, on SQLite or PostgreSQL. Nothing here knows what an event means."""

from pathlib import Path

from parlour.core.errors import InvalidInput
from parlour.core.extras import needs_extra
from parlour.storage.sqlite import SQLiteStore
from parlour.storage.store import Store


def open_store(location: str) -> Store:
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
    return None if "://" in path else Path(path).expanduser()
