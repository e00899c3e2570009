"""A database in one file, for one server."""

import asyncio
import shutil
import sqlite3
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock, Timeout
from sqlalchemy import Connection, Executable, NullPool, QueuePool, create_engine, select, text
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.exc import OperationalError, SQLAlchemyError

from parlour.storage.database import RESTORE, Database, DiskFull, cause_of, is_damage
from parlour.storage.protocol import Unavailable
from parlour.storage.schema import migrate, revision_of

SPARE_BYTES = 16 * 2**20
"""Enough to fold a whole journal into the file, and then to journal the deletion of a table."""

_IN_USE = text(
    "(page_count - freelist_count) * page_size "
    "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
)


class SQLiteStore(Database):
    _placeholder, _insert_into = "?", staticmethod(insert)

    def __init__(self, path: Path) -> None:
        self._path = path.resolve()
        self._spare = Path(f"{self._path}-spare")
        self._lock = FileLock(f"{self._path}-lock", timeout=0.5, thread_local=False)
        engine = create_engine(
            "sqlite://", creator=self._connect, poolclass=QueuePool, hide_parameters=True
        )
        super().__init__(engine)
        with ExitStack() as undo:
            undo.callback(engine.dispose)
            try:
                _create_privately(self._path)
                undo.enter_context(self._lock)
                self._spare.unlink(missing_ok=True)  # left by a crash, and the disk may be full
                self._prepare()
            except (OSError, sqlite3.Error, SQLAlchemyError, Unavailable) as error:
                raise Unavailable(f"Cannot use the database {path}: {_why(error)}.") from None
            undo.pop_all()

    async def erase(self, deletion: Executable) -> None:
        try:
            await super().erase(deletion)
        except DiskFull:
            await self._run(self._writer, lambda db: self._erase_in_spare_room(db, deletion))
            await self.set_room_aside()

    async def size(self, limit: float) -> int:
        return int((await self.read(select(_IN_USE)))[0][0])

    async def set_room_aside(self) -> None:
        await asyncio.wrap_future(self._writer.submit(self._fill_spare))

    async def close(self) -> None:
        await super().close()
        with suppress(OSError):
            self._spare.unlink()
        self._lock.release()

    def _erase_in_spare_room(self, db: Connection, deletion: Executable) -> None:
        """A deletion is journalled like any other write, so it needs room before it makes any."""
        with suppress(OSError):
            self._spare.unlink()
        db.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
        usual = db.exec_driver_sql("PRAGMA secure_delete").scalar()
        db.exec_driver_sql("PRAGMA secure_delete = FAST")  # or every freed page is journalled
        try:
            db.execute(deletion)
        finally:
            db.exec_driver_sql(f"PRAGMA secure_delete = {usual}")

    def _fill_spare(self) -> None:
        with suppress(OSError), self._spare.open("ab") as spare:
            held = spare.tell()
            # Never more than half of what is left, since play comes first.
            wanted = min(SPARE_BYTES, (held + shutil.disk_usage(self._path).free) // 2)
            spare.write(bytes(max(wanted - held, 0)))

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self._path, timeout=3, check_same_thread=False)
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA foreign_keys = ON")
        return connection

    def _prepare(self) -> None:
        if Path(f"{self._path}-wal").exists():
            _require_ours_without_writing(self._path)
        with self._engine.begin() as db:
            revision_of(db)  # before the journal mode, since that alters the file
            db.exec_driver_sql("PRAGMA journal_mode = WAL")
            db.exec_driver_sql("BEGIN IMMEDIATE")  # or the driver would commit each new table
            migrate(db)


def back_up(source: Path, target: Path) -> None:
    """Copies a database as it stood at one moment, though a server may be writing to it.

    A copy that proves to be damaged is not kept.
    """
    try:
        if not source.is_file():
            raise Unavailable(f"There is no database at {source}.")
        if target.exists():
            raise Unavailable(f"{target} exists already; name a new file.")
        _make_folder(target.parent)
        # The copy takes its name only once it is whole.
        with TemporaryDirectory(prefix=".partial-", dir=target.parent) as folder:
            _copy(source, Path(folder, "copy"))
            Path(folder, "copy").replace(target)
        torn = _torn_tables(target)
    except (OSError, sqlite3.Error) as error:
        raise Unavailable(f"Cannot copy {source} to {target}: {_why(error)}.") from None
    if torn:  # the rest is sound, and one torn table must not stop every backup
        raise Unavailable(
            f"{source} holds damaged tables ({', '.join(torn)}), and so does its copy {target}. "
            "Keep your earlier backups."
        )


def _torn_tables(path: Path) -> list[str]:
    """SQLite checks its own structure, but not the text within it."""
    with closing(sqlite3.connect(path)) as db:
        if not db.execute("PRAGMA table_info(events)").fetchone():
            return []
        torn = db.execute("SELECT DISTINCT code FROM events WHERE NOT json_valid(body) LIMIT 20")
        return [code for (code,) in torn]


def _copy(source: Path, target: Path) -> None:
    _create_privately(target)
    with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(target)) as copy:
        live.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")  # so that the copy is one file
        if copy.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("database disk image is malformed")


def _require_ours_without_writing(path: Path) -> None:
    """After a crash, an ordinary connection would fold the journal into a file that we refuse."""
    uri = f"{path.as_uri()}?mode=ro"
    engine = create_engine(
        "sqlite://", creator=lambda: sqlite3.connect(uri, uri=True), poolclass=NullPool
    )
    with suppress(OperationalError), engine.connect() as db:  # it may need repair to be read
        revision_of(db)


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except FileExistsError:
        raise NotADirectoryError(0, f"{folder} is not a folder") from None


def _create_privately(path: Path) -> None:
    _make_folder(path.parent)
    if path.is_dir():
        raise IsADirectoryError(0, "it is a folder, and should be a file")
    if not path.exists():
        path.touch(mode=0o600)  # it holds the secrets of games in play


def _why(error: Exception) -> str:
    if isinstance(error, Timeout):
        return "another Parlour server is using it"
    cause = (isinstance(error, OSError) and error.strerror) or cause_of(error)
    # A file that is no database at all is more likely to be the wrong file.
    if is_damage(cause) and "not a database" not in cause:
        return f"it is damaged ({cause}). {RESTORE}"
    return cause
