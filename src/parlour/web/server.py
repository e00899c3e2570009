"""Runs the web application until it is told to stop."""

import asyncio
import errno
import logging
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import uvicorn

from parlour.core.errors import ParlourError
from parlour.pages.calls import LARGEST_BODY
from parlour.web import connections
from parlour.web.app import build
from parlour.web.garbage import Collector
from parlour.web.housekeeping import Housekeeper
from parlour.web.site import Site

DRAIN_SECONDS = 3
DEAF_SECONDS = 60


def bind(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, TypeError) as error:  # a TypeError is a host name that cannot be encoded
        number = getattr(error, "errno", None) or 0
        if number == errno.EADDRINUSE:
            raise ParlourError(f"Port {port} is in use. Choose another with --port.") from None
        said = getattr(error, "strerror", "") if number > 0 else "there is no such address"
        cause = said.partition(" (while")[0]
        raise ParlourError(f"Cannot listen on {host} port {port}: {cause}.") from None
    # Each connection inherits these. Without the second, one that has stopped reading never closes.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if sys.platform == "linux":
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, DEAF_SECONDS * 1_000)
    return listener


def serve(
    site: Site,
    listener: socket.socket,
    trusted_proxies: str | None,
    housekeeper: Housekeeper,
    on_ready: Callable[[], None],
) -> None:
    config = uvicorn.Config(
        build(site),
        lifespan="off",
        log_config=None,
        access_log=False,  # a path can hold a private link
        server_header=False,
        proxy_headers=bool(trusted_proxies),
        forwarded_allow_ips=trusted_proxies,
        http=connections.Http,
        ws=connections.Socket,
        ws_max_size=2 * LARGEST_BODY,  # room to say why a frame a little too large is refused
        ws_per_message_deflate=False,  # it would more than double the memory of a table
        timeout_keep_alive=30,
        timeout_graceful_shutdown=5 * DRAIN_SECONDS,
    )
    _allow_many_sockets()
    # Or a guest could fill the log by sending nonsense.
    logging.getLogger("uvicorn.error").addFilter(
        lambda entry: not str(entry.msg).startswith(("Invalid", "Unsupported upgrade"))
    )
    # A move lets go of the interpreter a dozen times, and waits this long for a thread that has it.
    sys.setswitchinterval(0.0002)
    _Server(config, site, housekeeper, on_ready).run([listener])


class _Server(uvicorn.Server):
    def __init__(
        self,
        config: uvicorn.Config,
        site: Site,
        housekeeper: Housekeeper,
        on_ready: Callable[[], None],
    ) -> None:
        super().__init__(config)
        self._site, self._collector = site, Collector()
        self._housekeeper, self._on_ready = housekeeper, on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        self._housekeeper.start()
        assert sockets
        self._listener = sockets[0]
        await super().startup(sockets)
        self._site.listen_on = self._listen_on
        self._on_ready()

    async def _listen_on(self, host: str) -> None:
        """Open connections stay. If `host` cannot be had, the next tick listens where we did."""
        if self._listener.fileno() >= 0:
            self.servers[0].close()
        self._listener = bind(host, self._site.addresses.port)
        self._site.addresses.move_to(host)
        await super().startup([self._listener])

    async def on_tick(self, counter: int) -> bool:
        if self._listener.fileno() < 0:  # on Windows, if a guest hangs up during the accept
            with suppress(ParlourError):
                await self._listen_on(self._site.addresses.host)
        self._collector.tick(counter)
        if counter % 5 == 0:  # a tick is a tenth of a second
            connections.sweep(self.server_state.connections)
        if counter % 100 == 0:
            self._site.pacer.forget_the_rested()
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._site.begin_closing()
        asyncio.get_running_loop().call_later(DRAIN_SECONDS, self._hang_up)
        await super().shutdown(sockets)
        await self._housekeeper.close()

    def _hang_up(self) -> None:
        """Drops those who will not finish reading or writing, so that their handlers can end."""
        for connection in list(self.server_state.connections):
            connection.transport.abort()

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        # Uvicorn's own would raise the signal again afterwards, and a drained server should exit 0.
        for stop in uvicorn.server.HANDLED_SIGNALS:
            signal.signal(stop, self.handle_exit)
        yield


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):  # macOS claims no limit, and then refuses to give it
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
