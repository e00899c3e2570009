"""The records behind shared links."""

import time

from sqlalchemy import delete, select

from parlour.storage.schema import replays
from parlour.storage.store import Store


async def write(store: Store, key: str, code: str | None, record: str) -> None:
    await store.put(replays, key=key, code=code, time=time.time(), record=record)


async def read(store: Store, key: str) -> str | None:
    found = await store.read(select(replays.c.record).where(replays.c.key == key))
    return found[0].record if found else None


async def forget_uploads(store: Store, before: float) -> None:
    await store.write(delete(replays).where(replays.c.code.is_(None) & (replays.c.time < before)))
