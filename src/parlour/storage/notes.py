"""A table's private texts, which are kept out of its log: notepads, links and the like."""

import json

from sqlalchemy import select

from parlour.storage.schema import notes
from parlour.storage.store import Store


async def write(store: Store, code: str, name: str, text: str) -> None:
    # As JSON, since PostgreSQL's text cannot hold a NUL.
    await store.put(notes, code=code, name=name, text=json.dumps(text))


async def read(store: Store, code: str, name: str) -> str:
    query = select(notes.c.text).where(notes.c.code == code, notes.c.name == name)
    return "".join(json.loads(text) for (text,) in await store.read(query))
