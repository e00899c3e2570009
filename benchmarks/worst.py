"""One guest does their worst on every route, while other tables play on.

    python -m benchmarks.worst [--seconds 120]

The server is a fresh one on loopback, with its rate limits on. It trusts this machine as its
proxy, so that the guest can have an address of their own. They run in another process.
"""

import argparse
import asyncio
import json
import multiprocessing
import resource
import sys
import time
from contextlib import suppress
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import psutil
import uvloop

from benchmarks.cost import clear
from benchmarks.crowd import Page, Program
from benchmarks.endless import faspeel
from benchmarks.figures import Figure, at_most, under
from tests.support.servers import Server
from tests.support.tales import open_tale
from tests.web.guests import party
from tests.web.scripts import REGION, long_record

GUEST = {"X-Forwarded-For": "192.0.2.66"}
MOST_MEGABYTES = 600
SOCKET = {
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
    "Sec-WebSocket-Version": "13",
}
LONGEST_PASSAGE = {"type": "narrate", "text": "🎩<" * 5_000}


def request(method, path, body=b"", **headers):
    body = body if isinstance(body, bytes) else json.dumps(body, ensure_ascii=False).encode()
    headers = {"Host": "127.0.0.1", "Accept-Encoding": "gzip", **GUEST, **headers}
    lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    return f"{method} {path} HTTP/1.1\r\n{lines}Content-Length: {len(body)}\r\n\r\n".encode() + body


def frame(text):
    return bytes([0x81, 0x80 + len(text)]) + bytes(4) + text.encode()


def prepare(server):
    """What the guest sends: how many at once, the bytes of each turn, and whether they listen."""
    teller, _ = open_tale(server)
    for number in range(400):
        teller.headers["X-Forwarded-For"] = f"198.51.100.{number % 200}"  # as if over many days
        while teller.send(LONGEST_PASSAGE).status_code == 429:
            time.sleep(0.05)
    links = [
        server.http.post("/r", json=long_record(turns)).json()["url"]
        for turns in (3_000, *range(280, 290))
    ]
    (host,) = party(server, "munchausen", ["Host"], start=False)
    asker, other = party(server, "forsooth", first=0)
    for guest in (asker, other):
        guest.play(**REGION)

    def by(guest, path, body):
        cookie = "; ".join(map("=".join, guest.http.cookies.items()))
        return request("POST", f"/t/{guest.code}/{path}", body, Cookie=cookie)

    deck = "\n".join(f"{number} {'🎩' * 90}" for number in range(500))
    pages = ["/", "/docs", "/openapi.json", "/puzzle", "/learn/forsooth", "/healthz", "/t/BABABA"]
    pages += [f"/t/{teller.code}{end}" for end in ("", "/screen", "/poll")] + [teller.path]
    pages += [link + end for link in links for end in ("/review", "/game.html", "?step=9999")]
    posts = [
        request("POST", "/r", long_record(turns=20_000)),
        request(
            "POST", "/api/tables", {"game": "munchausen", "name": "a" + "\u0301\u0316" * 9_999}
        ),
        request("POST", "/api/tables", {"game": "faspeel", "name": "Ada"}),
        request("POST", "/quick/faspeel", b"level=hard", Cookie="parlour_guest=greedy"),
        request("POST", "/new/faspeel", b"name=" + b"%41" * 5_000),
        request("POST", f"{teller.path}/moves", {"id": 1, "move": [[]] * 60_000}, **teller.headers),
        by(host, "deck", ("a" + "\u0301\u0316" * 49_990).encode()),
        by(host, "do", {"type": "bringdeck", "text": deck}),
        by(asker, "do", {"type": "aid", "name": "advice"}),
    ]
    live = request("GET", f"{teller.path}/live", **SOCKET)
    chatter = request("GET", f"/api/tables/{asker.code}/live", **SOCKET)
    return [
        *((4, [request("GET", path)], True) for path in pages),
        *((4, [post], True) for post in posts),
        (10, [request("GET", "/") * 5_000], True),
        (10, [chatter, frame("{}") * 40_000], True),
        (20, [live, frame("{}")], False),
        (20, [request("GET", teller.path, **{"Accept-Encoding": "identity"})], False),
        (1_000, [request("GET", "/", Cookie="a" * 30_000)[:-4]], False),
        (200, [request("POST", "/api/tables", b" " * 250_000)[:-1]], False),
    ]


async def pester(port, turns, listens):
    while True:
        with suppress(OSError, asyncio.IncompleteReadError):
            reader, writer = await asyncio.open_connection("127.0.0.1", port)
            try:
                for turn in turns:
                    writer.write(turn)
                    await reader.read(2**16)
                if not listens:
                    await asyncio.sleep(10)
            finally:
                writer.transport.abort()
        await asyncio.sleep(0.05 if listens else 5)  # or the guest would need both cores


def do_the_worst(port, plan):
    async def at_once():
        await asyncio.gather(*(pester(port, *how) for many, *how in plan for _ in range(many)))

    uvloop.run(at_once())


async def measure(server, seconds):
    process, plan = psutil.Process(server.process.pid), prepare(server)
    tables = [await faspeel(kind, server.port) for kind in (Program, Page)]
    guest = multiprocessing.get_context("spawn").Process(
        target=do_the_worst, args=(server.port, plan), daemon=True
    )
    guest.start()
    spent = sum(process.cpu_times()[:2])
    delays, megabytes, began = [], [], time.monotonic()
    for number in range(seconds * 10):
        # Counted from when the move was due, so that a stall counts for every move that it held up.
        due = began + number / 10
        await asyncio.sleep(due - time.monotonic())
        await tables[number % 2].move()
        delays.append(1000 * (time.monotonic() - due))
        megabytes.append(process.memory_info().rss / 2**20)
    assert guest.is_alive()
    busy = (sum(process.cpu_times()[:2]) - spent) / seconds
    await clear(tables)
    began = time.monotonic()
    server.process.terminate()
    await asyncio.to_thread(server.process.communicate)
    stopping = time.monotonic() - began
    guest.kill()
    assert server.process.returncode == 0
    return [
        Figure("the server's share of a core", busy, style=".0%"),
        Figure("another table's moves, median ms", median(delays), style=".1f"),
        Figure("their p99 ms", quantiles(delays, n=100)[98], None, under(100), ".1f"),
        Figure("the slowest, ms", max(delays), style=".1f"),
        Figure("most memory, MB", max(megabytes), None, at_most(MOST_MEGABYTES), ".0f"),
        Figure("seconds from SIGTERM to exit", stopping, None, at_most(5), ".1f"),
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--seconds", type=int, default=120)
    seconds = parser.parse_args().seconds
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder, "db"), "--trust-proxy", "127.0.0.1", pace=1, rate_limit=True) as server,
    ):
        figures = uvloop.run(measure(server, seconds))
        print(*figures, sep="\n")
    sys.exit(not all(figure.met for figure in figures))


if __name__ == "__main__":
    main()
