"""Which databases are opened, and in what shape."""

import asyncio
import shutil
import sqlite3
import stat
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import column, func, select, text

from parlour.core.errors import ParlourError
from parlour.storage import schema
from parlour.storage.location import open_store
from parlour.storage.protocol import Unavailable
from tests.support.rooms import store_at


async def test_the_migrations_build_what_the_schema_describes(database):
    async with store_at(database) as store:
        with store._engine.connect() as db:
            assert compare_metadata(MigrationContext.configure(db), schema.metadata) == []


async def test_a_database_from_a_newer_version_is_refused(database):
    async with store_at(database) as store:
        await store.write(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(Unavailable, match="newer version of Parlour"):
        open_store(database)


async def test_another_programs_database_is_refused(database):
    async with store_at(database) as store:
        await store.write(text("ALTER TABLE alembic_version RENAME TO recipes"))
    with pytest.raises(Unavailable, match="another program’s tables"):
        open_store(database)


async def test_a_newer_file_keeps_its_bytes_even_if_its_server_crashed(tmp_path):
    async with store_at(tmp_path / "live.db") as store:
        await store.write(text("UPDATE alembic_version SET version_num = '9999'"))
        crashed = [tmp_path / "crashed.db", tmp_path / "crashed.db-wal"]
        for file in crashed:
            shutil.copy(tmp_path / file.name.replace("crashed", "live"), file)
    with closing(sqlite3.connect(tmp_path / "live.db")) as db:
        db.execute("VACUUM INTO ?", [str(tmp_path / "backup.db")])
    for files in (crashed, [tmp_path / "live.db"], [tmp_path / "backup.db"]):
        before = [file.read_bytes() for file in files]
        with pytest.raises(Unavailable, match="newer version of Parlour"):
            open_store(str(files[0]))
        assert [file.read_bytes() for file in files] == before


async def test_a_new_file_is_private_and_fully_synced(tmp_path):
    path = tmp_path / "new folder? #1 100%" / "parlour.db"
    async with store_at(f"sqlite:///{path}") as store:
        setting = select(column("synchronous")).select_from(func.pragma_synchronous())
        assert await store.read(setting) == [(2,)]  # FULL
        for file in (path, path.with_name("parlour.db-wal")):
            assert stat.S_IMODE(file.stat().st_mode) == 0o600


async def test_a_file_is_for_one_store_at_a_time_by_any_name(tmp_path):
    (tmp_path / "alias.db").symlink_to("parlour.db")
    async with store_at(tmp_path / "parlour.db"):
        with pytest.raises(Unavailable, match="another Parlour server is using it"):
            open_store(str(tmp_path / "alias.db"))
    async with store_at(tmp_path / "alias.db") as store:
        assert await store.log("A") == []


async def test_a_store_waits_while_another_is_migrating(postgres):
    from parlour.storage.postgres import MIGRATING

    url = postgres.database()
    waiting = "SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
    with postgres.connect(url) as other:
        other.execute(f"SELECT pg_advisory_lock({MIGRATING}, 0)")
        opening = asyncio.create_task(asyncio.to_thread(open_store, url))
        while not other.execute(waiting).fetchall():
            assert not opening.done()
            await asyncio.sleep(0.02)
    await (await opening).close()


def test_a_postgresql_database_that_cannot_hold_every_name_is_refused(postgres):
    with pytest.raises(Unavailable, match="its encoding is LATIN1"):
        open_store(postgres.database("TEMPLATE template0 ENCODING 'LATIN1'"))


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgresql://parlour:hunter2@127.0.0.1:{port}/postgres", "authentication failed"),
        ("postgres://parlour:hunter2%zz@127.0.0.1:{port}/postgres", "URL is malformed"),
        ("mysql://parlour:hunter2@127.0.0.1:{port}/postgres", "not a mysql:// one"),
    ],
)
def test_a_bad_url_is_refused_in_a_line_that_leaves_out_the_password(postgres, url, cause):
    with pytest.raises(ParlourError, match=cause) as refusal:
        open_store(url.format(port=postgres.port))
    assert "hunter2" not in str(refusal.value)
    assert "\n" not in str(refusal.value)
