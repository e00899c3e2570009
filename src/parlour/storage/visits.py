"""The tables at which each browser has sat, for its home page."""

import time

from sqlalchemy import delete, select

from parlour.storage.schema import visits
from parlour.storage.store import Store


async def add(store: Store, guest: str, code: str) -> None:
    await store.put(visits, guest=guest, code=code, time=time.time())


async def remove(store: Store, guest: str, code: str) -> None:
    await store.write(delete(visits).where(visits.c.guest == guest, visits.c.code == code))


async def latest(store: Store, guest: str, most: int) -> list[str]:
    """The codes of a browser's tables, latest first."""
    query = select(visits.c.code).where(visits.c.guest == guest).order_by(visits.c.time.desc())
    return [code for (code,) in await store.read(query.limit(most))]
