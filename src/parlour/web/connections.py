"""Limits on what a connection can cost before any handler sees it, and after."""

import asyncio
import time
from collections import Counter
from collections.abc import Collection
from typing import Any

from starlette.requests import HTTPConnection
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from parlour.tables.checks import TooMany
from parlour.web.calls import SLOWEST_BODY_SECONDS
from parlour.web.throttle import address_of

SLOWEST_HEAD_SECONDS = 10
LARGEST_HEAD = 64 * 2**10
MOST_HEADERS = 200
MOST_PIPELINED = 16
MOST_UNFINISHED = 200
MOST_UNSENT = 64 * 2**20

_GRACE_SECONDS = 1  # a crowd may connect at once, and its requests are only on their way
_SLICE, _SMALL = 1_024, 256


class Http(HttpToolsProtocol):
    """Uvicorn itself waits for ever for a request, and takes a head of any size."""

    began: float | None = None
    """When the request that is still arriving began."""
    patience: float = SLOWEST_HEAD_SECONDS
    _head: int | None = None
    _answering: tuple[RequestResponseCycle, ...] = ()

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.began = time.monotonic()

    def connection_lost(self, exc: Exception | None) -> None:
        for cycle in self._answering:  # uvicorn tells only the last of several
            cycle.disconnected = True
            cycle.message_event.set()
        super().connection_lost(exc)
        self._let_go()

    def handle_websocket_upgrade(self) -> None:
        super().handle_websocket_upgrade()
        self._let_go()

    def _let_go(self) -> None:
        """These all refer back to us, and a cycle would wait long to be collected."""
        self._unset_keepalive_if_required()
        self.pipeline.clear()
        self._answering = ()
        self.cycle = self.parser = None  # type: ignore[assignment]

    def data_received(self, data: bytes) -> None:
        if self.began is None:
            self.began, self.patience = time.monotonic(), SLOWEST_HEAD_SECONDS
        super().data_received(data)
        if self._head is not None:
            self._head += len(data)
            if self._head > LARGEST_HEAD and not self.transport.is_closing():
                self.send_400_response("The request's head is too large.")

    def on_message_begin(self) -> None:
        if len(self.pipeline) >= MOST_PIPELINED:
            raise OverflowError  # the parser makes any error a 400
        super().on_message_begin()
        self.began, self._head = self.began or time.monotonic(), 0

    def on_header(self, name: bytes, value: bytes) -> None:
        if len(self.headers) >= MOST_HEADERS or len(value) > LARGEST_HEAD:
            raise OverflowError
        super().on_header(name, value)

    def on_headers_complete(self) -> None:
        self._head = None
        self.patience = SLOWEST_HEAD_SECONDS + SLOWEST_BODY_SECONDS  # a handler says why, first
        super().on_headers_complete()
        self._answering = tuple(
            each for each in (*self._answering, self.cycle) if each and not each.response_complete
        )

    def on_message_complete(self) -> None:
        self.began, self.patience = None, SLOWEST_HEAD_SECONDS
        super().on_message_complete()


class Socket(WebSocketsSansIOProtocol):
    """One read can hold forty thousand empty frames, which would take a third of a second."""

    def data_received(self, data: bytes) -> None:
        if not self.handshake_complete:
            if self.handshake_initiated:
                self.transport.abort()  # a client must wait for the answer
            else:
                super().data_received(data)
            return
        try:
            if len(data) > _SMALL:
                self._spend(0)
            for start in range(0, len(data), _SLICE):
                if not self.transport.is_closing():
                    super().data_received(data[start : start + _SLICE])
        except TooMany:
            self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.conn.parser.close()  # it refers back, and a cycle would wait long to be collected

    def handle_events(self) -> None:
        if self.handshake_complete and len(self.conn.events) > 1:
            self._spend(len(self.conn.events))
        super().handle_events()

    def _spend(self, frames: int) -> None:
        if "app" in (scope := getattr(self, "scope", {})):  # a refused handshake has none
            scope["app"].throttle.frames.spend(address_of(HTTPConnection(scope)), frames)


def sweep(connections: Collection[Any]) -> None:
    """Drops the connections that are too slow to ask, or too slow to listen."""
    now, unfinished, unsent = time.monotonic(), [], {}
    for each in list(connections):
        if isinstance(each, Http) and each.began is not None:
            if now - each.began > each.patience:
                each.transport.abort()
            elif now - each.began > _GRACE_SECONDS:
                unfinished.append(each)
        if size := each.transport.get_write_buffer_size():
            unsent[each] = size
    # The address with the most loses its oldest, so that someone else's slow upload goes on.
    crowds = Counter(map(_peer, unfinished))
    unfinished.sort(key=lambda each: (crowds[_peer(each)], -(each.began or 0)))
    for each in unfinished[MOST_UNFINISHED:]:
        each.transport.abort()
    held = 0
    for each in sorted(unsent, key=unsent.__getitem__):
        if (held := held + unsent[each]) > MOST_UNSENT:
            each.transport.abort()


def _peer(connection: Http) -> str:
    # The scope's client is the one that a trusted proxy has named.
    client = connection.scope["client"] if connection.scope else connection.client
    return client[0] if client else ""
