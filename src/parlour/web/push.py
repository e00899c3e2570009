"""Tells people who are away that it is their turn, by Web Push (RFC 8030, 8291 and 8292)."""

import asyncio
import logging
import re
import time
from contextlib import suppress
from functools import partial

import httpx
import msgspec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from msgspec import Struct
from py_vapid import Vapid, b64urlencode
from pywebpush import WebPusher, WebPushException
from sqlalchemy import ColumnElement, delete, insert, select, update

from parlour import locale, outbound
from parlour.core.data import encode
from parlour.core.errors import InvalidInput
from parlour.core.messages import msg
from parlour.pages.calls import Call, Reply, as_json
from parlour.pages.viewer import enter
from parlour.storage.database import Database
from parlour.storage.protocol import Conflict
from parlour.storage.schema import push_keys, subscriptions
from parlour.tables.checks import require_seat
from parlour.tables.limits import DAY, HOUR
from parlour.tables.room import Room
from parlour.tables.rooms import Rooms

logger = logging.getLogger(__name__)

# A guest gives the address, so it must be one of the browsers' own services.
SERVICES = (
    r"fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.(push\.apple|notify\.windows)\.com"
)
LARGEST_SUBSCRIPTION = 2**12
GRACE_SECONDS = 2.0
"""A page that is only reloading is back within this."""
LINGER_SECONDS = 60.0
"""A phone that has lost its signal may seem present for so long."""
RETRY_SECONDS = (10, 120, 900)
PATIENCE_SECONDS = 10
SENT_AT_ONCE = 8


class Subscription(Struct):
    endpoint: str
    keys: dict[str, str]
    language: str = ""


class Pusher:
    def __init__(self, contact: str, database: Database, rooms: Rooms) -> None:
        if not re.fullmatch(r"mailto:\S+@\S+|https://\S+", contact):
            raise InvalidInput("--push takes your mailto: or https address, for push services.")
        self._contact, self._database, self._rooms = contact, database, rooms
        self._due: set[Room] = set()
        self._sending = asyncio.Semaphore(SENT_AT_ONCE)
        rooms.on_event = self._look_soon

    async def subscribe(self, call: Call) -> Reply:
        """Gives the public key, and takes this browser's subscription, or null to end it."""
        room, viewer = await enter(call)
        code, device = room.table.code, require_seat(room.table, viewer.key).device
        call.spend("requests", viewer.key)
        if call.method == "GET":
            key = (await self._signer()).public_key
            point = key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
            return as_json({"key": b64urlencode(point)})
        if (given := await call.json(Subscription | None, LARGEST_SUBSCRIPTION)) is None:
            await self._database.write(delete(subscriptions).where(*_of(code, device)))
        else:
            _require_sound(given)
            given.language, told = call.language.code, room.table.version
            body = encode(given).decode()
            await self._database.put(subscriptions, code=code, device=device, body=body, told=told)
        return as_json({})

    def _look_soon(self, room: Room) -> None:
        if room not in self._due and room.table.status == "playing":
            self._due.add(room)
            self._rooms.spawn(self._look(room))

    async def _look(self, room: Room) -> None:
        await asyncio.sleep(GRACE_SECONDS)
        self._due.remove(room)
        await self._tell_all(room)
        await asyncio.sleep(LINGER_SECONDS)
        await self._tell_all(room)

    async def _tell_all(self, room: Room) -> None:
        columns = subscriptions.c.device, subscriptions.c.body
        query = select(*columns).where(subscriptions.c.code == room.table.code)
        for device, body in await self._database.read(query) if _occasions(room) else ():
            if occasion := _occasions(room).get(device):
                self._rooms.spawn(self._tell(room, device, body, *occasion))

    async def _tell(self, room: Room, device: str, body: str, version: int, news: str) -> None:
        table = room.table
        theirs = (*_of(table.code, device), subscriptions.c.body == body)
        # Noted before it is sent, and by only one server, so that nothing goes twice.
        note = update(subscriptions).where(*theirs, subscriptions.c.told < version)
        if not await self._database.write(note.values(told=version)):
            return
        subscription = msgspec.json.decode(body, type=Subscription)
        # A locked screen shows it to anyone.
        message = {"title": news, "game": table.game.title, "code": table.code}
        worded = encode(locale.best([subscription.language]).reword(message))
        send = partial(self._send, await self._signer(), subscription, worded)
        for rest in (0, *RETRY_SECONDS):
            await asyncio.sleep(rest)
            async with self._sending:
                is_due = _occasions(room).get(device) == (version, news)
                status = await self._rooms.run_slow(send) if is_due else None
            if status not in (429, 503):  # only these are sure not to have been delivered
                break
        if status in (404, 410):
            await self._database.write(delete(subscriptions).where(*theirs))

    def _send(self, signer: Vapid, to: Subscription, message: bytes) -> int | None:
        url = httpx.URL(to.endpoint)
        claims = {"aud": f"https://{url.netloc.decode()}", "sub": self._contact}
        headers = signer.sign({**claims, "exp": int(time.time() + 12 * HOUR)})
        headers |= {"Content-Encoding": "aes128gcm", "TTL": str(int(3 * DAY))}
        try:
            with outbound.connect(url, PATIENCE_SECONDS) as client:
                reply = client.post(url, content=_sealed(to, message), headers=headers)
        except httpx.HTTPError as error:
            logger.warning("%s could not be reached: %s", url.host, type(error).__name__)
            return 503 if isinstance(error, httpx.ConnectError | httpx.ConnectTimeout) else None
        if not reply.is_success and reply.status_code not in (404, 410):
            logger.warning("%s refused a notification with %d.", url.host, reply.status_code)
        return reply.status_code

    async def _signer(self) -> Vapid:
        """Every server on a database has the same, since a subscription is tied to it."""
        signer = Vapid(conf={"no-strict": True})  # it would refuse an https contact with a path
        while not (found := await self._database.read(select(push_keys.c.pem))):
            signer.generate_keys()
            with suppress(Conflict):
                pem = signer.private_pem().decode()
                await self._database.write(insert(push_keys).values(name="vapid", pem=pem))
        return Vapid(Vapid.from_pem(found[0].pem.encode()).private_key, signer.conf)


def _occasions(room: Room) -> dict[str, tuple[int, str]]:
    """For each device that has something to be told: the version at which it arose, and what."""
    match, found = room.table.match, []
    for seat, person in enumerate(match.seats) if match and not match.is_over else ():
        assert match
        if person.deadline:
            found.append((person.warned_at, person.device, msg("The house will soon play for you")))
        is_away = not (person.is_automatic or person.id in room.present)
        if is_away and seat in match.referee.state.waiting_on:
            found.append((match.decisions[seat], person.device, msg("Your move")))
    return {device: (version, news) for version, device, news in sorted(found)}


def _of(code: str, device: str) -> tuple[ColumnElement[bool], ...]:
    return subscriptions.c.code == code, subscriptions.c.device == device


def _sealed(to: Subscription, message: bytes) -> bytes:
    return bytes(WebPusher({"endpoint": to.endpoint, "keys": to.keys}).encode(message)["body"])


def _require_sound(subscription: Subscription) -> None:
    if re.fullmatch(rf"https://({SERVICES})/[!-~]*", subscription.endpoint):
        with suppress(WebPushException, ValueError, IndexError):
            _sealed(subscription, b"test")
            return
    raise InvalidInput.because(
        "bad_subscription", "This browser’s notifications use an unknown service."
    )
