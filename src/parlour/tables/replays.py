"""A finished game as it is kept for its link: the record, and what the table knew besides."""

import json
from collections.abc import Awaitable, Callable
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from parlour.core.reviewing import Annotations
from parlour.storage.protocol import Replay, Store
from parlour.tables.match import TableMatch

MOST_ADVICE = 2_000


class AnnotatedRecord(NamedTuple):
    code: str | None
    record: bytes
    annotations: Annotations


async def note_advice(store: Store, code: str, match: int, seat: int, log_length: int) -> None:
    """That a player took advice is private until the review, so it is not in the log."""
    taken = await _advice(store, code, match)
    if (seat, log_length) not in taken and len(taken) < MOST_ADVICE:
        await store.write_note(code, f"advice {match}", json.dumps([*taken, (seat, log_length)]))


async def keep(
    store: Store, code: str, match: TableMatch, record: Callable[[], Awaitable[bytes]]
) -> None:
    """Writes only if the annotations are new, as they are when a best line is noted late."""
    annotations = replace(match.annotations, advised=await _advice(store, code, match.number))
    name = f"annotations {match.replay_key}"
    kept = await store.read_note(code, name)
    if not kept or msgspec.json.decode(kept, type=Annotations) != annotations:
        await store.write_replay(match.replay_key, Replay(code, await record()))
        await store.write_note(code, name, msgspec.json.encode(annotations).decode())


async def read(store: Store, key: str) -> AnnotatedRecord | None:
    if (replay := await store.read_replay(key)) is None:
        return None
    annotations = replay.code and await store.read_note(replay.code, f"annotations {key}")
    return AnnotatedRecord(*replay, msgspec.json.decode(annotations or "{}", type=Annotations))


async def _advice(store: Store, code: str, match: int) -> frozenset[tuple[int, int]]:
    """Each is a seat, and the length of the log when it asked."""
    text = await store.read_note(code, f"advice {match}")
    return frozenset((seat, log_length) for seat, log_length in json.loads(text or "[]"))
