"""A person's private notepad, which may be open on several pages at once."""

import asyncio
from weakref import WeakValueDictionary

from parlour.core.errors import InvalidInput
from parlour.core.messages import refusal
from parlour.tables.limits import LONGEST_NOTES
from parlour.tables.people import Person
from parlour.tables.room import Room

_writing: WeakValueDictionary[tuple[str, int], asyncio.Lock] = WeakValueDictionary()


async def read(room: Room, person: Person) -> str:
    return await room.store.read_note(room.table.code, _name(person))


async def save(room: Room, person: Person, text: str, base: str) -> str:
    """Saves `text`, which a page made by editing `base`. Gives what the notepad now holds."""
    async with _writing.setdefault((room.table.code, person.id), asyncio.Lock()):
        merged = merge(await read(room, person), text, base)
        if len(merged) > LONGEST_NOTES:
            raise InvalidInput(
                refusal("notes_too_long", "With what you wrote elsewhere, your notes are too long.")
            )
        await room.store.write_note(room.table.code, _name(person), merged)
    return merged


def merge(stored: str, text: str, base: str) -> str:
    """`text`, and then every line that another page has written since `base`."""
    known = {*base.splitlines(), *text.splitlines()}
    return "\n".join(filter(None, [text, *(n for n in stored.splitlines() if n not in known)]))


def _name(person: Person) -> str:
    return f"notes {person.id} {person.notepad}"
