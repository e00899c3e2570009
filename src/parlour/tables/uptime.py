"""Time counts only while people can reach the table.

Each server stores the stretches for which it was awake and could write. Whatever none of them
covers is an outage, and every timer at a table is put forward by it.
"""

import asyncio
import time
from bisect import bisect
from itertools import islice

from parlour.storage.protocol import Store, Stretch, Unavailable

LONGEST_SILENCE = 4.0
"""`tick` is called every second, so a longer silence means that we were asleep."""


class Uptime:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._outages: list[Stretch] = []
        self._began = self._stored_until = 0.0
        self._last_awake: float | None = None
        self._waking = asyncio.Lock()
        self.is_cut_off = False
        """Whether the only way in has closed, although we are awake."""

    def lost(self, since: float, until: float) -> float:
        """The seconds between two moments in which nobody could reach any server."""
        lost, outages = 0.0, self._outages
        for outage in islice(outages, bisect(outages, since, key=lambda each: each.until), None):
            if outage.began >= until:
                break
            lost += min(outage.until, until) - max(outage.began, since)
        return lost

    async def refresh(self) -> None:
        """After a start, a sleep or a failure, finds out what other servers have covered."""
        if not self._was_away():
            return
        async with self._waking:
            if self._was_away():
                stretches = await self._store.read_uptime()
                self._began = self._last_awake = time.time()
                self._outages = _gaps([*stretches, Stretch(self._began, self._began)])
                self._stored_until = 0.0

    async def tick(self, store_every: float) -> None:
        """Notes that we are awake. What a crash leaves unstored is given to the players."""
        if self.is_cut_off:
            self._last_awake = None
        await self.refresh()
        now = self._last_awake = time.time()
        if now - self._stored_until >= store_every and not self.is_cut_off:
            try:
                await self._store.write_uptime(Stretch(self._began, now))
                self._stored_until = now
            except Unavailable:  # and so nobody can move
                self._last_awake = None
            await self.refresh()

    def _was_away(self) -> bool:
        return self._last_awake is None or time.time() - self._last_awake > LONGEST_SILENCE


def _gaps(stretches: list[Stretch]) -> list[Stretch]:
    gaps, covered = [], 0.0
    for began, until in sorted(stretches):
        if began > covered:
            gaps.append(Stretch(covered, began))
        covered = max(covered, until)
    return gaps
