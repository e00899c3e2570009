"""Which devices are connected to a table. It is never stored, and changes no version."""

import time
from collections import Counter

LEASE = 35.0
"""How long one sign of life counts: a poll, a request, or another server's word."""


class Presence:
    def __init__(self) -> None:
        self.sockets: Counter[str] = Counter()
        self.since = time.time()
        """When this server was first in a position to notice anyone."""
        self._leases: dict[str, float] = {}
        self._last_seen: dict[str, float] = {}

    def is_here(self, device: str) -> bool:
        return device in self.sockets or self._leases.get(device, 0) > time.time()

    def last_seen(self, device: str) -> float:
        return time.time() if device in self.sockets else self._last_seen.get(device, 0)

    def note(self, device: str, is_here: bool) -> None:
        now = self._last_seen[device] = time.time()
        self._leases[device] = now + LEASE if is_here else 0

    def put_forward(self, seconds: float) -> None:
        self.since += seconds
        self._last_seen = {device: seen + seconds for device, seen in self._last_seen.items()}
