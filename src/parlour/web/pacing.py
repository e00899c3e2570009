"""Keeps one address from taking the event loop, whatever it asks for.

A handler is run a step at a time, and each step is timed. The steps of an address that is using
much go one to each turn of the loop, so that everyone else's get through between them. It is made
to rest only if it never lets up, and only while someone else is playing.
"""

import asyncio
import time
import types
from collections.abc import AsyncIterator, Coroutine, Generator, Hashable
from contextlib import asynccontextmanager, suppress

SHARE = 0.25
"""Of the time, for the busy tables of a flood. Its quiet tables have as much again."""
QUIET_SHARE = 0.02
BURST_SECONDS = 0.005
FLOOD_SECONDS = 3
"""An address is flooding when it has had steps waiting for so long without a break."""
COMPANY_SECONDS = 1
LONGEST_MEMORY_SECONDS = 5


class _Account:
    def __init__(self, share: float) -> None:
        self.line = asyncio.Lock()
        self._share, self._rested_at = share, 0.0
        self._waiting, self._waiting_since = 0, 0.0

    @property
    def is_flooding(self) -> bool:
        return self._waiting > 0 and time.monotonic() - self._waiting_since > FLOOD_SECONDS

    @property
    def owed(self) -> float:
        """The seconds until it is within its share again."""
        return self._rested_at - BURST_SECONDS / self._share - time.monotonic()

    def charge(self, seconds: float) -> None:
        now = time.monotonic()
        rested_at = max(self._rested_at, now - seconds) + seconds / self._share
        self._rested_at = min(rested_at, now + LONGEST_MEMORY_SECONDS)

    def forgive(self) -> None:
        self._rested_at -= max(self.owed, 0)

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        if not self._waiting:
            self._waiting_since = time.monotonic()
        self._waiting += 1
        try:
            async with self.line:
                await asyncio.sleep(0)
                yield
        finally:
            self._waiting -= 1


class Pacer:
    def __init__(self) -> None:
        self.closing = False
        """Once this is set, nobody waits."""
        self._accounts: dict[Hashable, _Account] = {}
        self._latest = self._before_that = ("", 0.0)
        """The last two addresses that had a step without waiting, and when."""

    def restrains(self, address: str) -> bool:
        """Whether an address must keep to its share."""
        _, served = self._before_that if self._latest[0] == address else self._latest
        return time.monotonic() - served < COMPANY_SECONDS and any(
            self._account((address, is_busy), SHARE).is_flooding for is_busy in (True, False)
        )

    async def run(self, address: str, table: str, work: Coroutine[object, None, None]) -> None:
        """`table` keeps a quiet game clear of a noisy neighbour behind the same router."""
        try:
            await self._stepped(address, table, work)
        finally:
            work.close()

    def forget_the_rested(self) -> None:
        self._accounts = {
            who: account
            for who, account in self._accounts.items()
            if account.owed > -LONGEST_MEMORY_SECONDS or account.line.locked()
        }

    @types.coroutine
    def _stepped(
        self, address: str, table: str, work: Coroutine[object, None, None]
    ) -> Generator[object, None, None]:
        thrown: BaseException | None = None
        with suppress(StopIteration):
            while True:
                own, shared = self._accounts_of(address, table)
                if thrown is None and (shared.owed > 0 or shared.line.locked()):
                    try:
                        own, shared = yield from self._wait(address, table).__await__()
                    except asyncio.CancelledError as error:
                        thrown = error
                else:
                    self._note_company(address)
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
            async with joined.turn():
                # A table that has turned busy meanwhile leaves the line of the quiet ones.
                while (accounts := self._accounts_of(address, table))[1] is joined:
                    if joined.owed <= 0 or self.closing or not self.restrains(address):
                        joined.forgive()  # for time that nobody else wanted
                        return accounts
                    await asyncio.sleep(max(joined.owed, 0.001))  # a timer tells no less

    def _note_company(self, address: str) -> None:
        if self._latest[0] != address:
            self._before_that = self._latest
        self._latest = address, time.monotonic()

    def _accounts_of(self, address: str, table: str) -> tuple[_Account, _Account]:
        own = self._account((address, table), QUIET_SHARE)
        return own, self._account((address, own.owed > 0), SHARE)

    def _account(self, who: Hashable, share: float) -> _Account:
        if who not in self._accounts:
            self._accounts[who] = _Account(share)
        return self._accounts[who]
