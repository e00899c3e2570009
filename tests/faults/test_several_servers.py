"""Servers that share one PostgreSQL database."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

import parlour
from tests.support.postgres import CLAIMS, LISTENERS
from tests.support.rooms import SET_UP, rooms_at, sit_down, soon
from tests.support.servers import Seat, Server, eventually
from tests.support.tales import line_to, open_tale, passage, passages


@pytest.fixture(scope="module")
def pair(postgres):
    """Two servers, started at the same moment on an empty database."""
    url = postgres.database()
    one, other = Server(url).launch(), Server(url).launch()
    with one, other:
        yield one, other


def test_two_servers_can_start_at_once_on_an_empty_database(pair):
    assert [server.http.get("/healthz").status_code for server in pair] == [200, 200]


def test_a_whole_game_can_go_to_each_server_by_turns(pair):
    one, other = pair
    (ada,) = one.table("forsooth", ["Ada"], start=False)
    seats = [ada, ada.on(other).watcher().join("Bo")]
    version = ada.post("/start").raise_for_status().json()["version"]
    match, bot = parlour.new("forsooth", players=["Ada", "Bo"]), parlour.bot("forsooth", seed=1)
    while not match.outcome:
        one, other, seat = other, one, match.waiting_on[0]
        move = parlour.to_json(bot.choose(match.view(seat)))
        match.play(seat, move)
        for server in (one, other):  # the second is a retry
            assert seats[seat].on(server).send(move, id=version).json() == {"version": version + 1}
        version += 1
        assert seats[seat].on(other).look()["view"] == parlour.to_json(match.view(seat))
    assert ada.on(one).get("/record").json() == match.record()


def test_joins_that_race_through_both_servers_get_distinct_seats(pair):
    (host,) = pair[0].table("munchausen", ["Ada"], start=False)

    def join(number):
        seat = Seat(pair[number % 2], host.code)
        return seat.post("/seats", name=f"Guest {number}").raise_for_status().json()["seat"]

    with ThreadPoolExecutor(12) as guests:
        seats = list(guests.map(join, range(12)))
    listed = host.look()["seats"]
    assert [listed[seat]["name"] for seat in seats] == [f"Guest {n}" for n in range(12)]


def test_moves_that_race_through_both_servers_are_each_played_once(pair):
    teller, _ = open_tale(pair[0])

    def tell(number):
        seat = teller.on(pair[number % 2])
        return seat.send(passage(str(number // 2)), id=number // 2).raise_for_status().json()

    with ThreadPoolExecutor(8) as clients:
        replies = list(clients.map(tell, range(40)))
    assert replies[::2] == replies[1::2]
    in_order = sorted(range(20), key=lambda number: replies[2 * number]["version"])
    assert passages(teller.look()) == list(map(str, in_order))


def test_a_passage_far_longer_than_a_notice_reaches_the_other_server(pair):
    teller, listener = open_tale(pair[0])
    with line_to(listener.on(pair[1])) as line:
        teller.play("narrate", text="🎩" * 10_000)
        line.hear("🎩" * 10_000)


def test_what_was_written_while_a_server_was_deaf_reaches_its_sockets(pair, postgres):
    teller, listener = open_tale(pair[0])
    url = pair[0].db
    with line_to(listener.on(pair[1])) as line, postgres.connect(url) as db:
        eventually(lambda: len(db.execute(LISTENERS).fetchall()) == 2)
        name = db.info.dbname
        # The connections that exist go on working, but a listener cannot come back yet.
        postgres.run(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        try:
            db.execute(f"SELECT pg_terminate_backend(pid) FROM ({LISTENERS}) AS listeners")
            eventually(lambda: not db.execute(LISTENERS).fetchall())
            teller.play("narrate", text="unannounced")
        finally:
            postgres.run(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        line.hear("unannounced")


def test_a_table_deleted_through_one_server_closes_its_sockets_on_the_other(pair):
    ada, bo = pair[0].table("faspeel")
    with line_to(bo.on(pair[1])) as line:
        pair[0].http.delete(ada.path, headers=ada.headers).raise_for_status()
        assert line.read()["error"]["status"] == 404


def test_a_game_goes_on_when_one_players_server_is_killed(pair):
    survivor = pair[0]
    with Server(survivor.db) as doomed:
        teller, listener = open_tale(doomed)
        with line_to(listener.on(survivor)) as listening:
            with line_to(teller) as telling:
                first = telling.send(1, passage("one"))
                listening.hear("one")
                listening.send(1, {"type": "toast"})
                while telling.table["version"] <= first["version"]:
                    telling.read()
                telling.socket.send('{"id": 2, "move": {"type": "narrate", "text": "two"}}')
                doomed.kill()
            with line_to(teller.on(survivor)) as telling:
                assert telling.send(1, passage("one")) == first
                assert "version" in telling.send(2, passage("two"))
                assert "version" in telling.send(3, passage("three"))
            listening.hear("three")
            assert listening.passages == ["one", "two", "three"]


async def test_a_dead_servers_bots_are_picked_up_whether_or_not_anyone_is_watching(postgres):
    url = postgres.database()
    moves = "SELECT code FROM events WHERE kind = 'moved'"
    async with rooms_at(url) as survivor:
        with Server(url, pace=1_000) as doomed:
            await soon(lambda: len(postgres.run(LISTENERS, url)) == 2)
            await asyncio.sleep(1.2)  # for its look round an empty database to end
            watched, unwatched = [doomed.table("faspeel", ["Ada"], ["normal"])[0] for _ in "12"]
            await soon(lambda: len(postgres.run(CLAIMS, url)) == 2)
            await survivor.find(watched.code)
            assert postgres.run(moves, url) == []
            doomed.kill()
        await soon(lambda: len(postgres.run(moves, url)) >= 2 and not postgres.run(CLAIMS, url))
        assert sorted(postgres.run(moves, url)) == sorted([(watched.code,), (unwatched.code,)])


async def test_a_server_that_is_behind_catches_up_before_it_plays_or_refuses(postgres, monkeypatch):
    monkeypatch.setattr("parlour.storage.postgres.PostgresStore.listen", lambda *_: None)
    url = postgres.database()
    async with rooms_at(url, upkeep=False) as one, rooms_at(url, upkeep=False) as other:
        room = await sit_down(one, "faspeel", first=0)
        twin = await other.find(room.table.code)
        version = await room.play("Ada", 1, SET_UP, None)
        assert await twin.play("Bo", 1, SET_UP, None) == version + 1  # its first try conflicts
        assert await room.play("Ada", 2, {"type": "flip"}, None) == version + 2  # not yet her turn


async def test_presence_is_known_on_every_server(postgres):
    url = postgres.database()
    async with rooms_at(url) as one, rooms_at(url) as other:
        room = await sit_down(one, "faspeel")
        twin = await other.find(room.table.code)
        await soon(lambda: len(postgres.run(LISTENERS, url)) == 2)
        with room.visit("Bo"):
            await soon(lambda: twin.present == {room.table.keys["Bo"].id})
        await soon(lambda: not twin.present)
