"""A database in one file, for one server."""

import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path

from sqlalchemy import QueuePool, create_engine
from sqlalchemy.exc import SQLAlchemyError

from parlour.storage.errors import Unavailable
from parlour.storage.migrating import migrate, revision_of
from parlour.storage.store import Store, cause_of


class SQLiteStore(Store):
    def __init__(self, path: Path) -> None:
        self._path = path.resolve()
        engine = create_engine(
            "sqlite://", creator=self._connect, poolclass=QueuePool, hide_parameters=True
        )
        super().__init__(engine)
        with ExitStack() as undo:
            undo.callback(engine.dispose)
            try:
                _create_privately(self._path)
                self._lock = undo.enter_context(closing(_lock(self._path)))
                self._prepare()
            except (OSError, sqlite3.Error, SQLAlchemyError, Unavailable) as error:
                raise Unavailable(f"Cannot use the database {path}: {_why(error)}.") from None
            undo.pop_all()

    async def close(self) -> None:
        await super().close()
        self._lock.close()

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self._path, timeout=3, check_same_thread=False)
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA foreign_keys = ON")
        return connection

    def _prepare(self) -> None:
        with self._engine.begin() as db:
            revision_of(db)  # before the journal mode, since that alters the file
            db.exec_driver_sql("PRAGMA journal_mode = WAL")
            db.exec_driver_sql("BEGIN IMMEDIATE")  # or the driver would commit each new table
            migrate(db)


def back_up(source: Path, target: Path) -> None:
    """Copies a database as it stood at one moment, though a server may be writing to it."""
    if not source.is_file():
        raise Unavailable(f"There is no database at {source}.")
    if target.exists():
        raise Unavailable(f"{target} exists already; name a new file.")
    partial = target.with_name(f"{target.name}.partial")
    try:
        _create_privately(partial)
        with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(partial)) as copy:
            live.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")  # so that the copy is one file
        partial.replace(target)
    except (OSError, sqlite3.Error) as error:
        if partial.exists():
            partial.unlink()
        raise Unavailable(f"Cannot copy {source} to {target}: {_why(error)}.") from None


def _create_privately(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)  # it holds the secrets of games in play


def _lock(path: Path) -> sqlite3.Connection:
    """A lock that any system releases when its holder dies: a transaction on an empty file."""
    lock = sqlite3.connect(f"{path}-lock", timeout=0.5, check_same_thread=False)
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        lock.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise Unavailable("another Parlour server is using it") from None
        raise
    return lock


def _why(error: Exception) -> str:
    return (isinstance(error, OSError) and error.strerror) or cause_of(error)
