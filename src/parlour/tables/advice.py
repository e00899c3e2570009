"""When players took advice, for the review. It is private until then, so it is not in the log."""

import json

from parlour.storage import notes
from parlour.storage.store import Store

MOST_KEPT = 2_000


async def note(store: Store, code: str, match: int, seat: int, log_length: int) -> None:
    taken = await read(store, code, match)
    if (seat, log_length) not in taken and len(taken) < MOST_KEPT:
        text = json.dumps([*taken, (seat, log_length)])
        await notes.write(store, code, f"advice {match}", text)


async def read(store: Store, code: str, match: int) -> frozenset[tuple[int, int]]:
    """Each is a seat, and the length of the log when it asked."""
    text = await notes.read(store, code, f"advice {match}")
    return frozenset((seat, log_length) for seat, log_length in json.loads(text or "[]"))
