"""A request for a page and its reply, apart from whatever carries them."""

import hmac
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, NamedTuple, TypeVar
from urllib.parse import parse_qsl

from msgspec import Struct

from parlour.core.data import encode, read, read_json
from parlour.core.errors import InvalidInput
from parlour.core.messages import msg
from parlour.locale import Language
from parlour.tables import keys
from parlour.tables.checks import NoSeat, NotFound
from parlour.tables.room import Room
from parlour.tables.rooms import Rooms

T = TypeVar("T")

LARGEST_BODY = 256 * 2**10
LARGEST_RECORD = 4 * 2**20
LARGEST_FORM = 16 * 2**10

NOTHING_HERE = msg("There is nothing at this address.")

Limit = Literal["tables", "uploads", "requests", "talk"]


class Place(Struct, frozen=True):
    """Where the parlour is, as one visitor finds it."""

    base: str
    """What every link begins with."""
    static: str
    own_url: str
    shared_url: str | None = None
    """The address to give to friends, if they can reach it."""
    is_public: bool = False
    is_temporary: bool = False
    """Whether its public address will be another at the next start."""
    is_operator: bool = False
    may_let_phones_in: bool = False
    phones_are_in: bool = False
    has_scribe: bool = False
    has_push: bool = False
    has_server: bool = True
    """Without one, tables and replays are on this device and nowhere else."""

    @property
    def url(self) -> str:
        return self.shared_url or self.own_url


@dataclass(kw_only=True)
class Call(ABC):
    rooms: Rooms
    place: Place
    language: Language
    method: str
    path: str
    params: Mapping[str, Any]
    """The parts of the path that its route names."""
    query: Mapping[str, str]
    secret: str | None
    """The browser's own, from which its key at each table is derived."""

    @abstractmethod
    async def body(self, largest: int) -> bytes:
        """Raises `TooLarge`."""

    @abstractmethod
    async def wait_until(self, room: Room, key: str | None, changed: Callable[[], bool]) -> None:
        """Waits for a change at a table, though not for ever."""

    async def room(self, code: str, key: str | None) -> Room:
        room = await self.rooms.find(code)
        room.see(key)
        return room

    async def in_turn(self, job: Callable[[], Awaitable[T]], is_long: bool = False) -> T:
        """Does something slow, when others have had their turn. A long job delays no short one."""
        return await job()

    def spend(self, limit: Limit, key: str | None = None) -> None:  # noqa: B027
        """Counts a write against a limit: the seat's, if `key` holds one. Raises `TooMany`."""

    def data_in(self, text: bytes) -> object:
        return read_json(text, "The request")

    async def slowly(self, work: Callable[[], T], is_long: bool = False) -> T:
        return await self.in_turn(partial(self.rooms.run_slow, work), is_long)

    async def json(self, shape: Any, largest: int = LARGEST_BODY) -> Any:
        return read(self.data_in(await self.body(largest) or b"{}"), shape, "The request")

    async def form(self) -> dict[str, str]:
        text = (await self.body(LARGEST_FORM)).decode(errors="replace")
        fields: dict[str, str] = read(
            dict(parse_qsl(text, keep_blank_values=True)), dict[str, str], "The form"
        )
        return fields

    def key_at(self, code: str) -> str | None:
        if not self.secret:
            return None
        secret, message = self.secret.encode(errors="replace"), keys.read_code(code) or ""
        return keys.digest(hmac.digest(secret, message.encode(), "sha256").hex())

    def require_key(self, code: str) -> str:
        if (key := self.key_at(code)) is None:
            raise NoSeat.because(
                "no_cookie",
                "The parlour keeps your seat with a cookie. Allow it, and reload this page.",
            )
        return key

    @property
    def guest(self) -> str:
        """What this browser's list of tables is stored under."""
        return keys.digest(self.secret or "")

    async def note_visit(self, room: Room) -> None:
        await self.rooms.store.add_visit(self.guest, room.table.code)

    def go_to(self, path: str) -> "Reply":
        return Reply(status=303, headers={"Location": self.place.base + path})


class Reply(Struct):
    body: str | bytes = b""
    status: int = 200
    media_type: str = "text/html"
    headers: dict[str, str] = {}


class Route(NamedTuple):
    path: str
    """With `{name}` or `{name:int}` for each part that varies."""
    answer: Callable[[Call], Awaitable[Reply]]
    methods: tuple[str, ...] = ("GET",)
    needs_secret: bool = False
    """Whether one can sit down from this page."""


def as_json(value: object) -> Reply:
    return Reply(encode(value), media_type="application/json")


def number_in(query: Mapping[str, str], name: str) -> int | None:
    text = query.get(name)
    if text is None:
        return None
    if not (text.isascii() and text.removeprefix("-").isdecimal() and len(text) < 30):
        raise InvalidInput(f"`{name}` must be a whole number.")
    return int(text)


def found(thing: T | None) -> T:
    """What an address names. Raises `NotFound`."""
    if thing is None:
        raise NotFound(NOTHING_HERE)
    return thing
