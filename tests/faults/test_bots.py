"""Bots through restarts, and bots that misbehave."""

import asyncio
import threading
from random import Random

import pytest

import parlour
from parlour.core.bots import RemoteBot, Turn
from parlour.tables import keys
from tests.support.postgres import CLAIMS
from tests.support.rooms import SET_UP, rooms_at, sit_down, soon, store_at


class Model(RemoteBot):
    """Seats a bot with the given way of choosing, as the operator's models are seated."""

    def __init__(self, choose):
        self._choose = choose

    def take_turn(self, view):
        return Turn(self._choose(view))

    def __call__(self, game, seed, language):
        return self


async def play_out(rooms, code, person, restarting=False):
    """Moves for Ada whenever the bots are at rest. Gives every move of the game."""
    while True:
        room = await rooms.find(code)
        await soon(lambda: not rooms.is_busy(code))
        if restarting:
            rooms.evict(code)
            room = await rooms.find(code)
            await soon(lambda: not rooms.is_busy(code))
        referee = room.table.match.referee
        if referee.state.outcome:
            return referee.entries
        await room.play("Ada", room.table.version, person.choose(referee.view(0)), None)


@pytest.mark.parametrize(
    ("game", "bots", "options", "seed"),
    [
        ("forsooth", ["normal"], {"first": 0}, 1),
        ("faspeel", ["hard"], {"first": 0, "target": 6}, 1),
        # In these two, a listener who was offered the floor a second time would take it.
        ("munchausen", ["normal"] * 3, {"first": 3}, 2),
        ("munchausen", ["normal"] * 3, {"first": 3}, 18),
    ],
)
async def test_bots_choose_the_same_however_often_their_table_is_reloaded(
    tmp_path, monkeypatch, game, bots, options, seed
):
    games = []
    async with rooms_at(tmp_path / "parlour.db") as rooms:
        for restarting in (False, True):
            dice = Random(seed)
            monkeypatch.setattr(keys, "new_seed", lambda dice=dice: dice.getrandbits(63))
            monkeypatch.setattr("parlour.tables.playing._DICE", Random(seed))
            room = await sit_down(rooms, game, ["Ada"], bots, **options)
            person = parlour.bot(game, "normal", seed=seed)
            games.append(await play_out(rooms, room.table.code, person, restarting))
    assert games[0] == games[1]


async def test_the_house_lets_a_person_speak_before_it_heckles_even_if_hurried(tmp_path):
    async with rooms_at(tmp_path / "parlour.db", pace=0.01) as rooms:
        room = await sit_down(
            rooms, "munchausen", ["Ada"], ["normal"] * 2, telling="spoken", first=2
        )
        match = room.table.match
        await room.play("Ada", "a", {"type": "introduce"}, None)
        await soon(lambda: match.referee.state.phase == "invited")
        await room.play("Ada", "b", {"type": "begin"}, None)
        began = match.moved_at
        rooms.nudge(room.table.code, "hurry")
        await soon(lambda: match.referee.state.phase == "wager")
        assert match.moved_at - began > 0.39


async def test_a_restart_wakes_a_bot_whose_table_nobody_looks_at(database):
    async with rooms_at(database, pace=1_000) as rooms:
        room = await sit_down(rooms, "faspeel", ["Ada"], ["normal"])
        code, version = room.table.code, room.table.version
    async with rooms_at(database) as rooms:
        await soon(lambda: code in rooms.loaded and rooms.loaded[code].table.version > version)
    async with store_at(database) as store:
        assert (await store.log(code))[-1].kind == "moved"


@pytest.mark.parametrize(
    "choose",
    [lambda view: 1 / 0, lambda view: None, lambda view: "ne", lambda view: {"type": "bump"}],
    ids=["throws", "passes", "babbles", "cheats"],
)
async def test_the_house_moves_for_a_bot_that_fails(tmp_path, caplog, choose):
    async with rooms_at(tmp_path / "parlour.db", {"odd": Model(choose)}) as rooms:
        room = await sit_down(rooms, "faspeel", ["Ada"], ["odd"])
        await soon(lambda: room.table.match.house_moves == [0, 1])
        assert f"A bot failed at table {room.table.code}" in caplog.text


async def test_bots_that_never_answer_hold_up_no_other_table_and_no_shutdown(tmp_path):
    ending = threading.Event()
    models = {"silent": Model(lambda view: ending.wait(200))}
    async with rooms_at(tmp_path / "parlour.db", models) as rooms:
        stuck = [await sit_down(rooms, "faspeel", ["Ada"], ["silent"]) for _ in range(5)]
        room = await sit_down(rooms, "faspeel", ["Ada"], ["normal"])
        await soon(lambda: room.table.match.referee.entries)
        assert not any(each.table.match.referee.entries for each in stuck)
    ending.set()


async def test_two_servers_have_a_bot_think_and_move_once(postgres):
    url, thoughts, decided = postgres.database(), [], threading.Event()

    def choose(view):
        thoughts.append(view)
        decided.wait(200)
        return SET_UP

    async with (
        rooms_at(url, {"slow": Model(choose)}) as one,
        rooms_at(url, {"slow": Model(choose)}) as other,
    ):
        room = await sit_down(one, "faspeel", ["Ada"], ["slow"])
        code = room.table.code
        await other.find(code)
        await soon(lambda: thoughts and one.is_busy(code) and other.is_busy(code))
        await asyncio.sleep(0.6)  # long enough for both to ask for the turn
        decided.set()
        await soon(lambda: not one.is_busy(code) and not other.is_busy(code))
        assert len(thoughts) == 1
        assert [row.kind for row in await one.store.log(code)].count("moved") == 1
        await soon(lambda: not postgres.run(CLAIMS, url))


async def test_a_bot_does_not_think_again_while_the_database_is_down(postgres, monkeypatch):
    monkeypatch.setattr("parlour.tables.bots.RETRY_SECONDS", 0.02)
    thoughts = []

    def choose(view):
        if not thoughts:
            postgres.stop()
        thoughts.append(view)
        return SET_UP

    async with rooms_at(postgres.database(), {"dear": Model(choose)}) as rooms:
        try:
            room = await sit_down(rooms, "faspeel", ["Ada"], ["dear"])
            await soon(lambda: thoughts and room.in_doubt)
        finally:
            await asyncio.to_thread(postgres.start)
        await soon(lambda: room.table.match.referee.entries)
    assert len(thoughts) == 1
