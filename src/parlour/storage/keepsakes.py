"""What is kept beside the log: private jottings, each browser's tables, and shared replays."""

import json
import time
from contextlib import suppress
from typing import Any

from sqlalchemy import Table, delete, select
from sqlalchemy.dialects import postgresql, sqlite

from parlour.storage.errors import Conflict
from parlour.storage.schema import jottings, replays, visits
from parlour.storage.store import Store


class Keepsakes:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def jot(self, code: str, name: str, text: str) -> None:
        # As JSON, since PostgreSQL's text cannot hold a NUL.
        await self._put(jottings, code=code, name=name, text=json.dumps(text))

    async def jotting(self, code: str, name: str) -> str:
        query = select(jottings.c.text).where(jottings.c.code == code, jottings.c.name == name)
        return "".join(json.loads(text) for (text,) in await self._store.read(query))

    async def note_visit(self, guest: str, code: str) -> None:
        await self._put(visits, guest=guest, code=code, time=time.time())

    async def visited(self, guest: str, most: int) -> list[str]:
        """The codes of a browser's tables, latest first."""
        query = select(visits.c.code).where(visits.c.guest == guest).order_by(visits.c.time.desc())
        return [code for (code,) in await self._store.read(query.limit(most))]

    async def keep_replay(self, key: str, code: str | None, record: str) -> None:
        await self._put(replays, key=key, code=code, time=time.time(), record=record)

    async def replay(self, key: str) -> str | None:
        found = await self._store.read(select(replays.c.record).where(replays.c.key == key))
        return found[0].record if found else None

    async def forget_uploads(self, before: float) -> None:
        stale = replays.c.code.is_(None) & (replays.c.time < before)
        await self._store.write(delete(replays).where(stale))

    async def _put(self, table: Table, **values: Any) -> None:
        dialect = postgresql if self._store.shared else sqlite
        statement = dialect.insert(table).values(values)
        with suppress(Conflict):  # its table has just been deleted, and would have taken it along
            await self._store.write(
                statement.on_conflict_do_update(index_elements=table.primary_key, set_=values)
            )
