"""Work that is too slow for the event loop waits its turn here, or is refused."""

import asyncio
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial
from typing import ParamSpec, TypeVar

from parlour.core.messages import refusal
from parlour.storage.errors import Unavailable
from parlour.web.threads import in_thread

P = ParamSpec("P")
T = TypeVar("T")

MOST_QUEUED = 100
MOST_QUEUED_FROM_AN_ADDRESS = 30
FEW = 3
REST = 3
"""An address with more than a few waiting rests so many times as long as its last job took."""

_BUSY = refusal("busy", "The parlour is busy. Try again in a moment.")


class Busy(Unavailable):
    """The queue is full, or the server is stopping."""


class Queue:
    """Does one job at a time, and takes the addresses that are waiting in rotation."""

    def __init__(self) -> None:
        self._jobs: set[asyncio.Task[object]] = set()
        self._queued: Counter[str] = Counter()
        self._lines: dict[str, asyncio.Lock] = {}
        self._took: dict[str, float] = {}
        self._worker = asyncio.Lock()
        self._closed = False

    async def run(self, who: str, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Calls `work` on a thread, when the address `who` has its turn. Raises `Busy`."""
        return await self.take_turn(who, partial(in_thread, partial(work, *args, **kwargs)))

    async def take_turn(self, who: str, job: Callable[[], Awaitable[T]]) -> T:
        """For a job that first fetches something too large to hold while it waits."""
        is_full = len(self._jobs) >= MOST_QUEUED or self._queued[who] >= MOST_QUEUED_FROM_AN_ADDRESS
        if is_full or self._closed:
            raise Busy(_BUSY)
        self._queued[who] += 1
        # A task of its own, since a thread goes on even if its caller is cancelled.
        task = asyncio.create_task(self._in_turn(who, job))
        self._jobs.add(task)
        task.add_done_callback(partial(self._forget, who))
        await asyncio.wait([task])
        if task.cancelled():
            raise Busy(_BUSY)
        return task.result()

    def close(self) -> None:
        self._closed = True
        for task in self._jobs:
            task.cancel()

    async def _in_turn(self, who: str, job: Callable[[], Awaitable[T]]) -> T:
        # A busy thread slows every table, since they share the interpreter.
        async with self._lines.setdefault(who, asyncio.Lock()):
            if self._queued[who] > FEW:
                await asyncio.sleep(REST * self._took.get(who, 0))
            async with self._worker:
                began = time.monotonic()
                try:
                    return await job()
                finally:
                    self._took[who] = time.monotonic() - began

    def _forget(self, who: str, task: asyncio.Task[object]) -> None:
        self._jobs.remove(task)
        self._queued[who] -= 1
        if not self._queued[who]:
            del self._queued[who]
            self._lines.pop(who, None)
            self._took.pop(who, None)
