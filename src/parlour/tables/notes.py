"""What is kept beside a table's log and changes no version: notepads, advice taken, and replays."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from typing import NamedTuple
from weakref import WeakValueDictionary

import msgspec
from msgspec.structs import replace

from parlour.core.errors import InvalidInput
from parlour.core.reviewing import Annotations
from parlour.storage.protocol import Replay, Store
from parlour.tables.limits import LONGEST_NOTES
from parlour.tables.match import TableMatch
from parlour.tables.people import Person
from parlour.tables.room import Room

MOST_ADVICE = 2_000

_writing: WeakValueDictionary[tuple[str, int], asyncio.Lock] = WeakValueDictionary()


async def read_notepad(room: Room, person: Person) -> str:
    return await room.store.read_note(room.table.code, _notepad_of(person))


async def save_notepad(room: Room, person: Person, text: str, base: str) -> str:
    """Saves `text`, which one of several open pages made of `base`. Gives what is now held."""
    async with _writing.setdefault((room.table.code, person.id), asyncio.Lock()):
        merged = merge(await read_notepad(room, person), text, base)
        if len(merged) > LONGEST_NOTES:
            raise InvalidInput.because(
                "notes_too_long", "With what you wrote elsewhere, your notes are too long."
            )
        await room.store.write_note(room.table.code, _notepad_of(person), merged)
    return merged


def merge(stored: str, text: str, base: str) -> str:
    """`text`, and then every line that another page has written since `base`."""
    known = {*base.splitlines(), *text.splitlines()}
    return "\n".join(filter(None, [text, *(n for n in stored.splitlines() if n not in known)]))


def _notepad_of(person: Person) -> str:
    return f"notes {person.id} {person.notepad}"


class AnnotatedRecord(NamedTuple):
    code: str | None
    record: bytes
    annotations: Annotations


async def note_advice(store: Store, code: str, match: int, seat: int, log_length: int) -> None:
    """That a player took advice is private until the review, so it is not in the log."""
    taken = await _advice(store, code, match)
    if (seat, log_length) not in taken and len(taken) < MOST_ADVICE:
        await store.write_note(code, f"advice {match}", json.dumps([*taken, (seat, log_length)]))


async def keep_replay(
    store: Store, code: str, match: TableMatch, record: Callable[[], Awaitable[bytes]]
) -> None:
    """Writes only if the annotations are new, as they are when a best line is noted late."""
    annotations = replace(match.annotations, advised=await _advice(store, code, match.number))
    name = f"annotations {match.replay_key}"
    kept = await store.read_note(code, name)
    if not kept or msgspec.json.decode(kept, type=Annotations) != annotations:
        await store.write_replay(match.replay_key, Replay(code, await record()))
        await store.write_note(code, name, msgspec.json.encode(annotations).decode())


async def read_replay(store: Store, key: str) -> AnnotatedRecord | None:
    if (replay := await store.read_replay(key)) is None:
        return None
    annotations = replay.code and await store.read_note(replay.code, f"annotations {key}")
    return AnnotatedRecord(*replay, msgspec.json.decode(annotations or "{}", type=Annotations))


async def _advice(store: Store, code: str, match: int) -> frozenset[tuple[int, int]]:
    """Each is a seat, and the length of the log when it asked."""
    text = await store.read_note(code, f"advice {match}")
    return frozenset((seat, log_length) for seat, log_length in json.loads(text or "[]"))
