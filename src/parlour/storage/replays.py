"""The records behind shared links."""

import time
from typing import NamedTuple

import msgspec
from sqlalchemy import delete, select

from parlour.core.annotations import Annotations
from parlour.storage import notes
from parlour.storage.schema import replays
from parlour.storage.store import Store


class Replay(NamedTuple):
    code: str | None
    """Its table's. One that was opened from a file has none."""
    record: bytes
    annotations: Annotations


async def write(store: Store, key: str, replay: Replay) -> None:
    record = replay.record.decode()
    await store.put(replays, key=key, code=replay.code, time=time.time(), record=record)
    if replay.code:
        annotations = msgspec.json.encode(replay.annotations).decode()
        await notes.write(store, replay.code, f"annotations {key}", annotations)


async def is_annotated(store: Store, key: str, code: str) -> bool:
    """Whether a table's replay is stored whole. An earlier release stored no annotations."""
    return bool(await notes.read(store, code, f"annotations {key}"))


async def read(store: Store, key: str) -> Replay | None:
    found = await store.read(select(replays.c.code, replays.c.record).where(replays.c.key == key))
    if not found:
        return None
    ((code, record),) = found
    annotations = code and await notes.read(store, code, f"annotations {key}")
    return Replay(code, record.encode(), msgspec.json.decode(annotations or "{}", type=Annotations))


async def forget_uploads(store: Store, before: float) -> None:
    await store.erase(delete(replays).where(replays.c.code.is_(None) & (replays.c.time < before)))
