"""What one guest can cost is bounded. benchmarks/worst.py times all of it together."""

import asyncio
import json
import re
import signal
import socket
import threading
import time
from contextlib import ExitStack, suppress
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed

from parlour.core.reviewing import Annotations
from parlour.pages import replays
from parlour.storage.protocol import Unavailable
from parlour.tables.checks import TooMany
from parlour.tables.notes import AnnotatedRecord
from parlour.web import connections, pacing, site
from parlour.web.pacing import Pacer
from parlour.web.slow import Queue, in_thread
from parlour.web.throttle import Throttle
from tests.support.rooms import SET_UP, rooms_at, sit_down, soon
from tests.support.servers import Server, eventually
from tests.support.tales import line_to, open_tale, passage
from tests.web.guests import party
from tests.web.scripts import REGION, long_record

# Its patience is short and its limits are low, and a review of Faspeel never ends.
HASTY = """
import gc, signal, sys, threading
from parlour.cli import main
from parlour.games import find
from parlour.web import connections, slow

def review(*_):
    print("reviewing", file=sys.stderr, flush=True)
    threading.Event().wait()

def count(*_):
    kinds = [type(each).__name__ for each in gc.get_objects()]
    print("held", *map(kinds.count, ("ServerProtocol", "Updater")), file=sys.stderr, flush=True)

signal.signal(signal.SIGUSR1, count)
find("faspeel").parts.review().review = review
connections.SLOWEST_HEAD_SECONDS = connections.Http.patience = 1.5
connections.MOST_UNFINISHED = slow.MOST_QUEUED = 5
main()
"""


@pytest.fixture(scope="module")
def hasty(tmp_path_factory):
    db = tmp_path_factory.mktemp("hasty") / "parlour.db"
    with Server(
        db, "--trust-proxy", "127.0.0.1", program=("-c", HASTY), rate_limit=True
    ) as running:
        yield running


def begin(server, request):
    line = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    with suppress(ConnectionError):
        line.sendall(request)
    return line


def all_heard(line):
    heard = b""
    with line, suppress(ConnectionError):
        while more := line.recv(2**16):
            heard += more
    return heard


def is_open(line):
    line.setblocking(False)
    try:
        return bool(line.recv(1))
    except ConnectionError:
        return False
    except BlockingIOError:
        return True


def test_a_request_that_never_ends_is_dropped(hasty):
    whole = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n"
    lines = [begin(hasty, start) for start in (b"", whole[:20], whole + whole[:20])]
    assert [all_heard(line).count(b"200 OK") for line in lines] == [0, 0, 1]


def test_too_many_unfinished_requests_cost_the_crowd_and_not_a_slow_guest(hasty):
    def half(address):
        head = f"POST /api/tables HTTP/1.1\r\nHost: localhost\r\nX-Forwarded-For: {address}\r\n"
        return begin(hasty, f"{head}Content-Length: 99\r\n\r\n{{".encode())

    with ExitStack() as stack:
        guest = stack.enter_context(half("192.0.2.1"))
        crowd = [stack.enter_context(half("192.0.2.2")) for _ in range(20)]
        eventually(lambda: sum(map(is_open, crowd)) == 4)
        assert is_open(guest)


@pytest.mark.parametrize(
    "flood",
    [
        b"GET / HTTP/1.1\r\nCookie: " + b"a" * 2 * connections.LARGEST_HEAD,
        b"GET / HTTP/1.1\r\n" + b"a: b\r\n" * 2 * connections.MOST_HEADERS,
        b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n" * 4 * connections.MOST_PIPELINED,
    ],
    ids=["long head", "many headers", "many requests"],
)
def test_a_flood_is_refused_before_any_handler_sees_it(server, flood):
    assert all_heard(begin(server, flood)).startswith(b"HTTP/1.1 400")


def test_a_flood_of_empty_frames_closes_its_own_socket(hasty):
    ada, bo = hasty.table("faspeel")
    flooder = {"X-Forwarded-For": "192.0.2.3"}
    with line_to(ada, additional_headers=flooder) as loud, line_to(bo) as quiet:
        with suppress(OSError):
            loud.socket.socket.sendall(b"\x8a\x80\0\0\0\0" * 20_000)  # pongs
        with pytest.raises(ConnectionClosed):
            loud.read()
        assert "version" in quiet.send(1, SET_UP)


def test_a_socket_that_has_grown_old_is_freed_without_a_full_collection(hasty):
    def held():
        before = hasty.log()
        hasty.process.send_signal(signal.SIGUSR1)
        return eventually(lambda: re.findall(r"held (\d+ \d+)\n", hasty.log()[len(before) :]))[0]

    ada, _ = party(hasty, "faspeel")
    with ada.socket(ada.state()["at"]):
        eventually(lambda: held() == "1 1")
        time.sleep(0.7)  # two collections of the young
    eventually(lambda: held() == "0 0")


def test_what_waits_unsent_is_bounded_by_dropping_those_who_hold_most():
    def holding(share):
        size = int(share * connections.MOST_UNSENT)
        transport = SimpleNamespace(get_write_buffer_size=lambda: size)
        transport.abort = lambda: dropped.append(share)
        return type("Connection", (), {"transport": transport})

    dropped = []
    connections.sweep([*map(holding, (0.6, 0, 0.1, 0.5, 0.2))])
    assert dropped == [0.6]


def test_bulk_is_counted_in_bytes_each_way_while_small_moves_go_on(hasty):
    teller, listener = open_tale(hasty)
    for seat in (teller, listener):
        seat.headers["X-Forwarded-For"] = "192.0.2.4"
    for _ in range(25):
        teller.play("narrate", text="🎩" * 10_000)
    eventually(lambda: any(listener.get().status_code == 429 for _ in range(100)))
    padded = json.dumps({"id": 1, "move": passage("So.")}) + " " * 250_000

    def refusal():
        sent = hasty.http.post(f"{teller.path}/moves", content=padded, headers=teller.headers)
        return sent.json().get("code")

    assert eventually(lambda: any(refusal() == "too_much_data" for _ in range(250)))
    teller.play("narrate", text="And that was all.")


def test_a_body_of_countless_values_is_refused_before_it_is_checked(server):
    ada, _ = server.table("faspeel")
    assert "12,000 values" in ada.send({"type": [[[]] * 100] * 200}).json()["detail"]
    assert server.http.post("/new/faspeel", content="a&" * 9_999).status_code == 413


def test_a_review_that_is_too_long_is_refused_and_its_record_can_still_be_had(server):
    record = long_record(turns=3_000)
    link = server.http.post("/r", json=record).json()["url"]
    page = server.http.get(f"{link}/review")
    assert page.status_code == 413
    assert "too long" in page.text
    assert "game.json" in page.text
    assert server.http.get(f"{link}/game.md").json()["code"] == "too_long_to_study"
    assert server.http.get(f"{link}/game.json").json()["moves"] == record["moves"]


def test_a_review_is_made_once():
    def review():
        return replays._review(
            AnnotatedRecord(None, json.dumps(long_record(turns=2)).encode(), Annotations())
        )

    assert review() is review()


def test_a_review_that_never_ends_holds_up_no_table_no_hint_and_no_signal(tmp_path):
    with Server(tmp_path / "parlour.db", program=("-c", HASTY)) as server:
        sleeping, _ = server.table("faspeel")
        sleeping.play("resign")
        link = server.http.get(f"/t/{sleeping.code}/replay/1").headers["location"]
        server.restart()
        request = f"GET {link}/review HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()
        asking = [begin(server, request) for _ in range(5)]
        eventually(lambda: "reviewing" in server.log())
        assert server.http.get(f"{link}/review").json()["code"] == "busy"
        assert sleeping.look()["status"] == "over"
        guests = party(server, "forsooth", first=0)
        for guest in guests:
            guest.play(**REGION)
        assert guests[0].do("aid", name="advice")["html"]
        server.process.terminate()
        assert server.process.wait(30) == 0
        assert all(all_heard(line).startswith(b"HTTP/1.1 503") for line in asking)
        assert server.log() == "reviewing\n"


async def test_a_queue_takes_addresses_in_rotation_and_outlives_a_failure():
    def run(who, work, *arguments):
        return queue.take_turn(who, lambda: in_thread(lambda: work(*arguments)))

    queue, done, gate = Queue(lambda who: False), [], threading.Event()
    jobs = [run("greedy", gate.wait), run("greedy", lambda: 1 / 0)]
    jobs += [run(who, done.append, who) for who in ("greedy", "greedy", "modest")]
    results = asyncio.gather(*jobs, return_exceptions=True)
    await asyncio.sleep(0.01)
    gate.set()
    assert isinstance((await results)[1], ZeroDivisionError)
    assert done == ["modest", "greedy", "greedy"]
    queue.close()
    with pytest.raises(Unavailable):
        await run("modest", int)


async def test_a_busy_table_waits_for_other_addresses_and_for_its_quiet_neighbours():
    async def request(name, seconds):
        began = time.thread_time()
        while time.thread_time() - began < seconds:
            pass
        served.append(name)

    pacer, served = Pacer(), []
    greedy = [asyncio.create_task(pacer.run("A", "X", request("greedy", 0.01))) for _ in range(20)]
    await asyncio.sleep(0)
    await pacer.run("B", "X", request("elsewhere", 0))
    await pacer.run("A", "Y", request("neighbour", 0))
    greedy[-1].cancel()
    await asyncio.gather(*greedy, return_exceptions=True)
    assert served.index("neighbour") < 12
    assert served.count("greedy") == 19


async def test_an_address_is_held_only_if_it_never_lets_up_while_another_plays(monkeypatch):
    async def work():
        while True:
            began = time.thread_time()
            while time.thread_time() - began < 0.002:
                pass
            await asyncio.sleep(0)

    async def is_held_with(company):
        await pacer.run(company, "Y", asyncio.sleep(0))
        return pacer.restrains("school")

    pacer = Pacer()
    monkeypatch.setattr(pacing, "FLOOD_SECONDS", 60)
    crowd = [asyncio.create_task(pacer.run("school", "X", work())) for _ in range(20)]
    await asyncio.sleep(0.1)
    assert not await is_held_with("elsewhere")
    monkeypatch.setattr(pacing, "FLOOD_SECONDS", 0)
    assert await is_held_with("elsewhere")
    monkeypatch.setattr(pacing, "COMPANY_SECONDS", 0.2)
    await asyncio.sleep(0.2)
    assert not await is_held_with("school")
    for task in crowd:
        task.cancel()
    await asyncio.wait(crowd)


async def test_past_the_limit_no_refusal_waits_for_a_table_or_comes_sooner_without_one(tmp_path):
    async with rooms_at(tmp_path / "parlour.db") as rooms:
        awake, asleep = [(await sit_down(rooms, "faspeel")).table.code for _ in range(2)]
        rooms.evict(asleep)
        parlour = site.Site(rooms, None, Throttle())
        parlour.throttle.wrong_codes.spend("", 1_000)
        gate, read_log = asyncio.Event(), rooms.store.log

        async def slow_log(code):
            if code == asleep:
                await gate.wait()
            return await read_log(code)

        rooms.store.log = slow_log
        for code in (awake, asleep, "BABABA"):
            began = time.monotonic()
            with pytest.raises(TooMany):
                await parlour.room("", "a stranger", code)
            assert time.monotonic() - began > 0.95 * site.REFUSAL_SECONDS
        gate.set()
        await soon(lambda: asleep in rooms.loaded)
        assert (await parlour.room("", "Ada", asleep)).table.code == asleep
