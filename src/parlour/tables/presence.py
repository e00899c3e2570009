"""Who is connected to a table. It is never stored, and changes no version."""

import time
from collections import Counter

# How long one sign of life counts: a poll, a request, or another server's word.
LEASE = 35.0
READING_SECONDS = 900.0
"""How long someone who has opened a replay or review is taken to be reading it."""


class Presence:
    def __init__(self) -> None:
        self.sockets: Counter[int] = Counter()
        self._leases: dict[int, float] = {}
        self._last_seen: dict[int, float] = {}
        self._reading_until: dict[int, float] = {}
        self._since = time.time()

    def people(self) -> frozenset[int]:
        now = time.time()
        return frozenset([*self.sockets, *(p for p, end in self._leases.items() if end > now)])

    def connect(self, person: int) -> None:
        self.sockets[person] += 1
        self._reading_until.pop(person, None)

    def disconnect(self, person: int) -> None:
        # Counted, so that an old socket's late close leaves its successor connected.
        self.sockets -= Counter([person])
        if person not in self.sockets:
            self.lose(person)

    def see(self, person: int) -> None:
        self._last_seen[person] = time.time()
        self._leases[person] = time.time() + LEASE

    def lose(self, person: int) -> None:
        self._last_seen[person] = time.time()
        self._leases.pop(person, None)

    def see_reader(self, person: int) -> None:
        self._reading_until[person] = time.time() + READING_SECONDS

    def is_reading(self, person: int) -> bool:
        return self._reading_until.get(person, 0) > time.time()

    def last_seen(self, person: int) -> float | None:
        return time.time() if person in self.sockets else self._last_seen.get(person)

    @property
    def watched_for(self) -> float:
        """How long this server has been in a position to notice anyone."""
        return time.time() - self._since
