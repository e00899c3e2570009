"""Keeps one address from taking the event loop, whatever it asks for.

A handler is run a step at a time, and each step is timed. An address that has had more than its
share waits before its next step, so that everyone else's moves get through between them.
"""

import asyncio
import time
import types
from collections.abc import Coroutine, Generator, Hashable
from contextlib import suppress
from typing import Any

SHARE = 0.25
"""Of the time, for the busy tables at one address. Its quiet tables have as much again."""
QUIET_SHARE = 0.02
BURST_SECONDS = 0.005
LONGEST_MEMORY_SECONDS = 5


class _Account:
    def __init__(self, share: float) -> None:
        self.line = asyncio.Lock()
        self._share, self._rested_at = share, 0.0

    @property
    def owed(self) -> float:
        """The seconds until it is within its share again."""
        return self._rested_at - BURST_SECONDS / self._share - time.monotonic()

    def charge(self, seconds: float) -> None:
        now = time.monotonic()
        rested_at = max(self._rested_at, now - seconds) + seconds / self._share
        self._rested_at = min(rested_at, now + LONGEST_MEMORY_SECONDS)


class Pacer:
    def __init__(self) -> None:
        self.closing = False
        """Once this is set, nobody waits."""
        self._accounts: dict[Hashable, _Account] = {}

    async def run(self, address: str, table: str, work: Coroutine[Any, Any, None]) -> None:
        """`table` keeps a quiet game clear of a noisy neighbour behind the same router."""
        try:
            await self._stepped(address, table, work)
        finally:
            work.close()

    def forget_the_rested(self) -> None:
        self._accounts = {
            who: account
            for who, account in self._accounts.items()
            if account.owed > -LONGEST_MEMORY_SECONDS
        }

    @types.coroutine
    def _stepped(
        self, address: str, table: str, work: Coroutine[Any, Any, None]
    ) -> Generator[Any, None, None]:
        thrown: BaseException | None = None
        with suppress(StopIteration):
            while True:
                own, shared = self._accounts_of(address, table)
                if thrown is None and (shared.owed > 0 or shared.line.locked()):
                    try:
                        own, shared = yield from self._wait(address, table).__await__()
                    except asyncio.CancelledError as error:
                        thrown = error
                began, used = time.monotonic(), time.thread_time()
                try:
                    awaited = work.throw(thrown) if thrown else work.send(None)
                finally:
                    spent, thrown = time.thread_time() - used, None
                    # A busy table also answers for the time that its step was held up by threads.
                    shared.charge(time.monotonic() - began if own.owed > 0 else spent)
                    own.charge(spent)
                try:
                    yield awaited
                except (Exception, asyncio.CancelledError) as error:
                    thrown = error

    async def _wait(self, address: str, table: str) -> tuple[_Account, _Account]:
        while True:
            _, joined = self._accounts_of(address, table)
            async with joined.line:
                # A table that has turned busy meanwhile leaves the line of the quiet ones.
                while (accounts := self._accounts_of(address, table))[1] is joined:
                    if joined.owed <= 0 or self.closing:
                        return accounts
                    await asyncio.sleep(max(joined.owed, 0.001))  # a timer tells no less

    def _accounts_of(self, address: str, table: str) -> tuple[_Account, _Account]:
        own = self._account((address, table), QUIET_SHARE)
        return own, self._account((address, own.owed > 0), SHARE)

    def _account(self, who: Hashable, share: float) -> _Account:
        if who not in self._accounts:
            self._accounts[who] = _Account(share)
        return self._accounts[who]
