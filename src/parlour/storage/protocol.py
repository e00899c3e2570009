"""All that tables and pages know of where things are kept."""

from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from typing import NamedTuple, Protocol

from parlour.core.errors import ParlourError


class Conflict(Exception):
    """Another writer has already taken that place in the log, or has deleted the table."""


class Unavailable(ParlourError):
    """The database cannot be used now."""

    general_code = "unavailable"


class Row(NamedTuple):
    code: str
    sequence: int
    time: float
    kind: str
    body: str


class Replay(NamedTuple):
    """The record behind a shared link."""

    code: str | None
    """Its table's. One that was opened from a file has none."""
    record: bytes


class Stretch(NamedTuple):
    began: float
    until: float


class Store(Protocol):
    """Any method may raise `Unavailable`. What is written is durable once its method returns."""

    async def create(self, first: Row) -> None:
        """Starts a table's log. Raises `Conflict` if its code is taken."""

    def append(self, row: Row) -> Awaitable[None]:
        """Raises `Conflict` if that place in the log is taken, or the table has been deleted."""

    async def log(self, code: str, start: int = 1) -> list[Row]:
        """A table's events from sequence `start` on."""

    async def delete(self, code: str) -> None:
        """Deletes a table, with its notes, replays and visits."""

    async def write_note(self, code: str, name: str, text: str) -> None:
        """Keeps one of a table's private texts, such as a notepad, outside its log."""

    async def read_note(self, code: str, name: str) -> str:
        """Empty if there is none."""

    async def write_replay(self, key: str, replay: Replay) -> None: ...

    async def read_replay(self, key: str) -> Replay | None: ...

    async def add_visit(self, guest: str, code: str) -> None: ...

    async def remove_visit(self, guest: str, code: str) -> None: ...

    async def visits(self, guest: str, most: int) -> list[str]:
        """The codes of a browser's tables, latest first."""

    async def write_uptime(self, stretch: Stretch) -> None:
        """Notes that a server was up, in place of any stretch that began at the same moment."""

    async def read_uptime(self) -> list[Stretch]: ...


class Peers:
    """The other servers that write to a store. Unless a subclass says so, there are none."""

    shared = False

    def announce(self, code: str, notice: str) -> None:
        """Tells them something that is not worth storing. It may be lost."""

    @asynccontextmanager
    async def claim(self, code: str) -> AsyncIterator[None]:
        """Waits until none of them is working for this table's bots."""
        yield
