"""Limits on how fast, and how many at once. Each server counts for itself.

One address may be a whole school. So what it may do at once is more than a class needs, and what
stops a flood is how slowly that comes back.
"""

import ipaddress
import time
from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from starlette.requests import HTTPConnection

from parlour.core.messages import refusal
from parlour.tables.checks import TooMany
from parlour.tables.table import Table

MOST_FROM_AN_ADDRESS = 1_500
"""Requests and sockets in hand."""
MOST_FOR_A_SEAT = 200
"""Sockets and long polls. A table's watchers count as one more seat."""
LONG_REPLY = 256 * 2**10
_MOST_REMEMBERED = 50_000

_TABLES = refusal("too_many_tables", "Too many new tables from here. Wait a minute.")
UPLOADS = refusal("too_many_uploads", "Too many files from here. Wait a minute.")
_WRONG_CODES = refusal("too_many_wrong_codes", "Too many wrong codes from here. Wait a minute.")
_MOVES = refusal("too_many_moves", "That is faster than anyone plays. Slow down.")
_TALK = refusal("too_much_talk", "Let someone else get a word in.")
_REQUESTS = refusal("too_many_requests", "Too many requests from here. Slow down.")
_BULK = refusal("too_much_data", "Too much data to or from here. Wait a minute.")
_CONNECTIONS = refusal(
    "too_many_connections", "Too many connections are open. Close some pages and try again."
)


class Rate:
    """Allows a `burst`, and then so many a minute."""

    def __init__(self, burst: int, a_minute: int, refusal: str, enforced: bool) -> None:
        self.burst, self.a_minute = burst, a_minute
        self.refusal = refusal
        self._gap, self._enforced = 60 / a_minute, enforced
        self._slack = (burst - 1) * self._gap
        self._rested_at: dict[Hashable, float] = {}

    def allows(self, who: Hashable) -> bool:
        return self._rested_at.get(who, 0) - self._slack <= time.monotonic()

    def require(self, who: Hashable) -> None:
        if not self.allows(who):
            raise TooMany(self.refusal)

    def spend(self, who: Hashable, amount: float = 1) -> None:
        if not self._enforced:
            return
        self.require(who)
        now = time.monotonic()
        self._rested_at[who] = max(self._rested_at.pop(who, 0), now) + amount * self._gap
        if len(self._rested_at) > _MOST_REMEMBERED:
            del self._rested_at[next(iter(self._rested_at))]


class Throttle:
    def __init__(self, enforced: bool = True) -> None:
        self.tables = Rate(600, 30, _TABLES, enforced)
        self.wrong_codes = Rate(180, 12, _WRONG_CODES, enforced)
        self.acts = Rate(300, 1_200, _MOVES, enforced)
        self.talk = Rate(20, 60, _TALK, enforced)
        self.frames = Rate(1_000, 30_000, _REQUESTS, enforced)
        # These two count megabytes.
        self.writing = Rate(48, 4, _BULK, enforced)
        self.reading = Rate(48, 48, _BULK, enforced)
        self.enforced = enforced
        self._open: Counter[Hashable] = Counter()

    def spend_at(self, table: Table, rate: Rate, address: str, key: str | None) -> None:
        """A new cookie costs nothing, so those with no seat are counted by their address."""
        who = key if key in table.keys else (address, table.code)
        if who is not key and not rate.allows(who):
            raise TooMany(_REQUESTS)
        rate.spend(who)

    def count_received(self, address: str, data: bytes) -> None:
        self.writing.spend(address, len(data) / 2**20)

    def count_sent(self, address: str, reply: bytes | str) -> None:
        if len(reply) > LONG_REPLY:
            self.reading.spend(address, len(reply) / 2**20)

    @contextmanager
    def counting(self, who: Hashable, most: int) -> Iterator[None]:
        if self.enforced and self._open[who] >= most:
            raise TooMany(_CONNECTIONS)
        self._open[who] += 1
        try:
            yield
        finally:
            self._open[who] -= 1
            if not self._open[who]:
                del self._open[who]


def address_of(caller: HTTPConnection) -> str:
    return household(caller.client.host) if caller.client else ""


def household(address: str) -> str:
    """Who is counted. An IPv6 subscriber has a whole /64 to pick addresses from."""
    try:
        ip = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(ip.ipv4_mapped or ipaddress.IPv6Network((int(ip), 64), strict=False))
