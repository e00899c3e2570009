"""Behind nginx, under a sub-path and with TLS."""

import ssl
from contextlib import contextmanager
from functools import partial

import httpx
import pytest

from tests.support import tours
from tests.support.browsers import HOST, UNPAINTED, Guests, chromium
from tests.support.nginx import documented_flags, nginx
from tests.support.servers import Server, free_port


@contextmanager
def behind_nginx(folder, trusting=True):
    """Gives nginx's port and certificate."""
    port = free_port()
    flags = documented_flags(HOST, port)
    flags = flags if trusting else flags[: flags.index("--trust-proxy")]
    with (
        Server(folder / "parlour.db", *flags, rate_limit=True) as server,
        nginx(HOST, port, server.port) as certificate,
    ):
        yield port, certificate


def play_forsooth(url):
    """Gives a player's cookies, the addresses asked for, and those of the sockets that spoke."""
    asked, spoke = [], set()

    def watch(page):
        page.on("request", lambda request: asked.append(request.url))
        page.on("response", lambda reply: reply.status >= 400 and guests.errors.append(reply.url))
        page.on("websocket", lambda ws: ws.on("framereceived", lambda _: spoke.add(ws.url)))

    with chromium(UNPAINTED) as browser, Guests(browser, url, ignore_https_errors=True) as guests:
        guests.arrive = partial(guests.arrive, prepare=watch)
        moments = dict(tours.forsooth.forsooth(guests))
        return moments["over"].context.cookies(), asked, spoke


def test_a_whole_game_is_played_over_the_socket_with_a_secure_cookie(tmp_path):
    with behind_nginx(tmp_path) as (port, _):
        url = f"https://{HOST}:{port}/parlour"
        (cookie,), asked, spoke = play_forsooth(url)
    assert (cookie["secure"], cookie["httpOnly"], cookie["path"]) == (True, True, "/parlour")
    assert [each for each in asked if not each.startswith(f"{url}/") or "/poll" in each] == []
    assert spoke
    assert all(each.startswith(f"wss://{HOST}:{port}/parlour/t/") for each in spoke)


@pytest.mark.parametrize(("trusting", "neighbour_gets"), [(True, 404), (False, 429)])
def test_forwarded_addresses_count_only_with_trust_proxy(tmp_path, trusting, neighbour_gets):
    with behind_nginx(tmp_path, trusting) as (port, certificate):

        def guest_at(address):
            tls = ssl.create_default_context(cafile=certificate)
            return httpx.Client(
                base_url=f"https://127.0.0.1:{port}/parlour/api/tables",
                headers={"Host": f"{HOST}:{port}"},
                transport=httpx.HTTPTransport(verify=tls, local_address=address),
                trust_env=False,
            )

        with guest_at("127.0.0.2") as guesser, guest_at("127.0.0.3") as neighbour:
            # A guest's own claim to another address is worth nothing either way.
            claims = ({"X-Forwarded-For": f"127.0.1.{number}"} for number in range(250))
            assert any(guesser.get("/NOSUCH", headers=c).status_code == 429 for c in claims)
            # Twice, since the allowance may have grown by one in the meantime.
            assert max(neighbour.get("/NOSUCH").status_code for _ in "12") == neighbour_gets
