"""Work that is too slow for the event loop: its threads, and the queues in which it waits."""

import asyncio
import threading
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from functools import partial
from typing import TypeVar

from parlour.core.messages import refusal
from parlour.storage.protocol import Unavailable
from parlour.web.pacing import SHARE

T = TypeVar("T")

MOST_QUEUED = 200
"""Shared out among the callers who are waiting."""

_BUSY = refusal("busy", "The parlour is busy. Try again in a moment.")


async def in_thread(work: Callable[[], T]) -> T:
    """Unlike `asyncio.to_thread`, it waits for no other work, and delays no exit."""
    result: Future[T] = Future()
    result.set_running_or_notify_cancel()

    def do() -> None:
        try:
            result.set_result(work())
        except Exception as error:
            result.set_exception(error)

    threading.Thread(target=do, daemon=True).start()
    return await asyncio.wrap_future(result)


class Queue:
    """Does one job at a time, and takes the callers who are waiting in rotation."""

    def __init__(self, is_held: Callable[[str], bool]) -> None:
        self._is_held = is_held
        self._jobs: set[asyncio.Task[object]] = set()
        self._queued: Counter[str] = Counter()
        self._lines: dict[str, asyncio.Lock] = {}
        self._took: dict[str, float] = {}
        self._worker = asyncio.Lock()
        self._closed = False

    async def take_turn(self, who: str, job: Callable[[], Awaitable[T]]) -> T:
        """Raises `Unavailable` if the queue is full, or the server is stopping."""
        has_its_share = self._queued[who] * len(self._queued) >= MOST_QUEUED
        if self._closed or (has_its_share and len(self._jobs) >= MOST_QUEUED):
            raise Unavailable(_BUSY)
        self._queued[who] += 1
        # A task of its own, since a thread goes on even if its caller is cancelled.
        task = asyncio.create_task(self._in_turn(who, job))
        self._jobs.add(task)
        task.add_done_callback(partial(self._forget, who))
        await asyncio.wait([task])
        if task.cancelled():
            raise Unavailable(_BUSY)
        return task.result()

    def close(self) -> None:
        self._closed = True
        for task in self._jobs:
            task.cancel()

    async def _in_turn(self, who: str, job: Callable[[], Awaitable[T]]) -> T:
        async with self._lines.setdefault(who, asyncio.Lock()):
            if self._is_held(who):  # a busy thread slows every table: they share the interpreter
                await asyncio.sleep(self._took.get(who, 0) * (1 - SHARE) / SHARE)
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
