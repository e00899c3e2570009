"""A long game's history, a part at a time, so that no page costs more than a bounded amount."""

from collections.abc import Sequence

from parlour.core.events import Event
from parlour.core.writing import encode

# An evening of twenty tales fits in one part.
MOST_EVENTS = 1_000
MOST_BYTES = 100_000


def start_of_part(log: Sequence[Event], end: int, earliest: int = 0) -> int:
    """Where the part that ends before `end` starts. It has at least one event, if any is left."""
    start, size = end, 0
    while start > max(earliest, end - MOST_EVENTS, 0) and size < MOST_BYTES:
        start -= 1
        size += len(encode(log[start]))
    return start
