"""The records behind shared links."""

import time
from typing import NamedTuple

import msgspec
from msgspec import Struct
from sqlalchemy import delete, select

from parlour.storage import notes
from parlour.storage.schema import replays
from parlour.storage.store import Store


class Marks(Struct, frozen=True, omit_defaults=True):
    """What a table knew of a game that its record does not hold. A new field needs a default."""

    by_house: frozenset[int] = frozenset()
    """Where in the log the house bot moved for someone."""
    advised: frozenset[tuple[int, int]] = frozenset()
    """A seat and the log's length, for each time that the seat took advice."""
    called_off: bool = False


class Replay(NamedTuple):
    code: str | None
    """Its table's. One that was opened from a file has none."""
    record: bytes
    marks: Marks


async def write(store: Store, key: str, replay: Replay) -> None:
    record = replay.record.decode()
    await store.put(replays, key=key, code=replay.code, time=time.time(), record=record)
    if replay.code:
        marks = msgspec.json.encode(replay.marks).decode()
        await notes.write(store, replay.code, f"marks {key}", marks)


async def is_marked(store: Store, key: str, code: str) -> bool:
    """Whether a table's replay is stored whole. An earlier release stored no marks."""
    return bool(await notes.read(store, code, f"marks {key}"))


async def read(store: Store, key: str) -> Replay | None:
    found = await store.read(select(replays.c.code, replays.c.record).where(replays.c.key == key))
    if not found:
        return None
    ((code, record),) = found
    marks = code and await notes.read(store, code, f"marks {key}")
    return Replay(code, record.encode(), msgspec.json.decode(marks or "{}", type=Marks))


async def forget_uploads(store: Store, before: float) -> None:
    await store.erase(delete(replays).where(replays.c.code.is_(None) & (replays.c.time < before)))
