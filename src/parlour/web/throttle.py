"""Limits on how fast, and how many at once. Each server counts for itself."""

import ipaddress
import time
from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from parlour.tables.errors import TooMany

MOST_WAITING_FOR_A_SEAT = 20
MOST_WATCHERS = 200
MOST_WAITING_FROM_AN_ADDRESS = 300
_MOST_REMEMBERED = 50_000


class Rate:
    """Allows a `burst`, and then so many a minute."""

    def __init__(self, burst: int, a_minute: int, refusal: str, enforced: bool) -> None:
        self.burst, self.a_minute = burst, a_minute
        self._gap, self._refusal, self._enforced = 60 / a_minute, refusal, enforced
        self._slack = (burst - 1) * self._gap
        self._rested_at: dict[Hashable, float] = {}

    def check(self, who: Hashable) -> None:
        if self._rested_at.get(who, 0) - self._slack > time.monotonic():
            raise TooMany(self._refusal)

    def spend(self, who: Hashable) -> None:
        if not self._enforced:
            return
        self.check(who)
        now = time.monotonic()
        self._rested_at[who] = max(self._rested_at.pop(who, 0), now) + self._gap
        if len(self._rested_at) > _MOST_REMEMBERED:
            del self._rested_at[next(iter(self._rested_at))]


class Throttle:
    def __init__(self, enforced: bool = True) -> None:
        self.tables = Rate(60, 12, "Too many new tables from here. Wait a minute.", enforced)
        self.uploads = Rate(20, 4, "Too many files from here. Wait a minute.", enforced)
        self.wrong_codes = Rate(60, 12, "Too many wrong codes from here. Wait a minute.", enforced)
        self.moves = Rate(300, 1_200, "That is faster than anyone plays. Slow down.", enforced)
        self.talk = Rate(20, 60, "Let someone else get a word in.", enforced)
        self.errands = Rate(300, 600, "Too many requests from here. Slow down.", enforced)
        self._enforced = enforced
        self._waiting: Counter[str] = Counter()

    @contextmanager
    def waiting(self, who: str, most: int = MOST_WAITING_FROM_AN_ADDRESS) -> Iterator[None]:
        """Counts an open socket or long poll."""
        if self._enforced and self._waiting[who] >= most:
            raise TooMany("Too many connections are open. Close some pages and try again.")
        self._waiting[who] += 1
        try:
            yield
        finally:
            self._waiting[who] -= 1
            if not self._waiting[who]:
                del self._waiting[who]


def household(address: str) -> str:
    """Who is counted. An IPv6 subscriber has a whole /64 to pick addresses from."""
    try:
        ip = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(ip.ipv4_mapped or ipaddress.IPv6Network((int(ip), 64), strict=False))
