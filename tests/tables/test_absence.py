"""What a table does as time passes: countdowns, the tale's clock, and a host who has gone."""

import asyncio
import time

import pytest

from parlour.tables import absence, events, lobby
from parlour.tables.checks import Forbidden, NoSeat, NotNow
from parlour.tables.limits import COUNTDOWN, DAY, HOST_PATIENCE, MINUTE
from parlour.tables.rooms import tend
from tests.support.rooms import SET_UP, rooms_at, sit_down, soon
from tests.tables.evenings import ask, bo_telling, play, state_of


def seconds_until(moment):
    return pytest.approx(moment - time.time(), abs=4)


async def count_down_bo(rooms, pace="live"):
    room = await sit_down(rooms, "faspeel", start=False)
    await ask(room, lobby.arrange, "Ada", events.Setting("faspeel", {}, pace))
    await ask(room, lobby.start, "Ada")
    await ask(room, absence.begin_countdown, "Ada", room.table.keys["Bo"].id)
    return room, room.table.keys["Bo"]


@pytest.mark.parametrize("pace", COUNTDOWN)
async def test_the_house_stands_in_when_a_countdown_runs_out_and_no_sooner(db, let_pass, pace):
    async with rooms_at(db, upkeep=False) as rooms:
        room, bo = await count_down_bo(rooms, pace)
        let_pass(COUNTDOWN[pace] / 2)
        await ask(room, absence.lapse_countdown)
        assert not bo.stood_in
        let_pass(COUNTDOWN[pace] / 2)
        tend(rooms, room)
        await soon(lambda: state_of(room).waiting_on == (0,))
        assert room.table.match.house_moves == [0, 1]
        assert room.table.talk[-1].text == "The house stands in for Bo."


@pytest.mark.parametrize("by_moving", [False, True])
async def test_a_countdown_is_cancelled_by_a_word_or_a_move(db, let_pass, by_moving):
    async with rooms_at(db, upkeep=False) as rooms:
        room, bo = await count_down_bo(rooms)
        await (play(room, "Bo", **SET_UP) if by_moving else ask(room, absence.come_back, "Bo"))
        let_pass(COUNTDOWN["live"])
        await ask(room, absence.lapse_countdown)
        assert not bo.stood_in


async def test_asking_again_or_answering_for_another_does_not_alter_a_countdown(db):
    async with rooms_at(db, upkeep=False) as rooms:
        room, bo = await count_down_bo(rooms)
        before = room.table.version
        await ask(room, absence.begin_countdown, "Ada", bo.id)
        await ask(room, absence.come_back, "Ada")
        assert room.table.version == before


async def test_only_a_player_starts_a_countdown_and_only_against_another_person(db):
    async with rooms_at(db, upkeep=False) as rooms:
        room = await sit_down(rooms, "munchausen", bots=["normal"])
        ada, bo, bot = room.table.seats
        for key, person, error in (("Eve", bo, NoSeat), ("Ada", ada, NotNow), ("Ada", bot, NotNow)):
            with pytest.raises(error):
                await ask(room, absence.begin_countdown, key, person.id)


async def test_a_countdown_stands_still_while_the_only_way_in_is_closed(db, let_pass):
    async with rooms_at(db, upkeep=False) as rooms:
        room, bo = await count_down_bo(rooms)
        await rooms.uptime.tick(store_every=0)
        rooms.uptime.is_cut_off = True
        for _ in range(3):
            let_pass(50)
            await rooms.uptime.tick(store_every=0)
            tend(rooms, room)
            assert seconds_until(bo.deadline) == 60


async def test_a_countdown_waits_out_a_restart_and_the_seat_can_be_taken_back(database, let_pass):
    async with rooms_at(database, upkeep=False) as rooms:
        code = (await count_down_bo(rooms))[0].table.code
        let_pass(20)
        await rooms.uptime.tick(store_every=0)
    let_pass(DAY)
    async with rooms_at(database) as rooms:
        room = await rooms.find(code)
        assert seconds_until(room.table.keys["Bo"].deadline) == 40
        let_pass(40)
        await soon(lambda: state_of(room).waiting_on == (0,))
        await ask(room, absence.come_back, "Bo")
        await play(room, "Ada", **SET_UP)
        await play(room, "Ada", "flip")
        await soon(lambda: not rooms.is_busy(code))
        await play(room, "Bo", "flip")
        assert room.table.match.house_moves == [0, 1]


async def test_the_house_stands_in_for_one_match_only(db, let_pass):
    async with rooms_at(db, upkeep=False) as rooms:
        room, bo = await count_down_bo(rooms)
        let_pass(COUNTDOWN["live"])
        await ask(room, absence.lapse_countdown)
        assert bo.stood_in
        await play(room, "Ada", "resign")
        await ask(room, lobby.start, "Ada")
        assert not bo.is_automatic


async def test_listeners_wait_for_the_clock_and_the_teller_has_no_say(db, let_pass):
    async with rooms_at(db, upkeep=False) as rooms:
        timed, untimed = await bo_telling(rooms), await bo_telling(rooms, tale_minutes=None)
        let_pass(2 * MINUTE)
        with pytest.raises(NotNow, match="still time"):
            await ask(timed, absence.urge, "Ada")
        let_pass(3 * MINUTE)
        with pytest.raises(Forbidden):
            await ask(timed, absence.urge, "Bo")
        with pytest.raises(NotNow):
            await ask(untimed, absence.urge, "Ada")


async def test_a_quarrel_costs_the_teller_no_time_but_a_wager_does(db, let_pass):
    async with rooms_at(db, upkeep=False) as rooms:
        room = await bo_telling(rooms)
        await play(room, "Ada", "interrupt", kind="wager", text="It was cheese.")
        let_pass(4 * MINUTE)
        await play(room, "Bo", "concede")
        await play(room, "Ada", "challenge", target=2)
        let_pass(3 * MINUTE)
        await play(room, "Cy", "fight")
        let_pass(3 * MINUTE)
        with pytest.raises(NotNow, match="still time"):
            await ask(room, absence.urge, "Ada")
        await play(room, "Cy", "yield")
        let_pass(MINUTE / 2)
        with pytest.raises(NotNow, match="still time"):
            await ask(room, absence.urge, "Ada")
        let_pass(MINUTE / 2)
        await ask(room, absence.urge, "Ada")
        assert room.table.keys["Bo"].stood_in


async def test_all_the_listeners_together_give_a_long_tale_to_the_house_for_good(db, let_pass):
    async with rooms_at(db, pace=10**4, upkeep=False) as rooms:
        room = await bo_telling(rooms)
        bo = room.table.keys["Bo"]
        let_pass(5 * MINUTE)
        for _ in range(2):
            await ask(room, absence.urge, "Ada")
        assert not bo.stood_in
        await ask(room, absence.urge, "Cy")
        with pytest.raises(NotNow, match="house"):
            await ask(room, absence.come_back, "Bo")
        with pytest.raises(NotNow, match="house"):
            await play(room, "Bo", "narrate", text="And another thing.")
        await soon(lambda: rooms.nudge(room.table.code, "hurry") or state_of(room).told)
        await ask(room, absence.come_back, "Bo")
        assert not bo.stood_in


async def test_listeners_who_have_agreed_need_not_wait_for_one_who_is_then_gone(db, let_pass):
    async with rooms_at(db, pace=10**4, upkeep=False) as rooms:
        room = await bo_telling(rooms)
        let_pass(5 * MINUTE)
        await ask(room, absence.urge, "Ada")
        await ask(room, absence.begin_countdown, "Ada", room.table.keys["Cy"].id)
        let_pass(COUNTDOWN["live"])
        await soon(lambda: tend(rooms, room) or room.table.match.overruled)
        assert room.table.keys["Bo"].stood_in


async def test_the_role_of_a_host_who_has_gone_passes_to_someone_present(db, let_pass):
    async with rooms_at(db, upkeep=False) as rooms:
        stays, goes = [
            await sit_down(rooms, "munchausen", ("Ada", "Bo", "Cy"), start=False) for _ in range(2)
        ]
        with stays.visit("Ada"), stays.visit("Cy"), goes.visit("Cy"):
            let_pass(HOST_PATIENCE["live"] + 1)
            tend(rooms, stays)
            tend(rooms, goes)
            await soon(lambda: goes.table.host.name == "Cy")
            assert stays.table.host.name == "Ada"
        with pytest.raises(Forbidden, match="Cy"):
            await ask(goes, lobby.start, "Ada")


async def test_no_timer_runs_while_the_server_sleeps(db, sleep_for):
    async with rooms_at(db, upkeep=False) as rooms:
        room = await bo_telling(rooms)
        cy = room.table.keys["Cy"]
        await ask(room, absence.begin_countdown, "Ada", cy.id)
        with room.visit("Bo"):
            sleep_for(DAY)
            with pytest.raises(NotNow, match="still time"):
                await ask(room, absence.urge, "Ada")
            tend(rooms, room)
            await asyncio.sleep(0)
            await room.catch_up()
        assert (room.table.host.name, cy.stood_in) == ("Ada", False)
        await play(room, "Ada", "challenge", target=2)
        await rooms.uptime.tick(store_every=0)
        sleep_for(DAY)
        await play(room, "Cy", "fight")
        await play(room, "Cy", "yield")
        await ask(room, absence.begin_countdown, "Ada", cy.id)
        rooms.evict(room.table.code)
        for table in (room.table, (await rooms.find(room.table.code)).table):
            assert seconds_until(table.keys["Cy"].deadline) == MINUTE
            assert seconds_until(table.match.clock_ends) == 5 * MINUTE


async def test_time_counts_while_any_server_is_up(postgres, let_pass):
    url = postgres.database()
    async with rooms_at(url, upkeep=False) as steady:
        await steady.uptime.tick(store_every=0)
        async with rooms_at(url, upkeep=False) as stopped:
            code = (await count_down_bo(stopped))[0].table.code
        let_pass(45)
        await steady.uptime.tick(store_every=0)
        async with rooms_at(url, upkeep=False) as restarted:
            for rooms in (steady, restarted):
                assert seconds_until((await rooms.find(code)).table.keys["Bo"].deadline) == 15


async def test_a_guest_who_joins_a_shared_phone_is_present_and_can_be_the_host(db, let_pass):
    async with rooms_at(db, upkeep=False) as rooms:
        room = await sit_down(rooms, "munchausen", start=False)
        with room.visit("Ada"), room.visit("Bo"):
            await ask(room, lobby.seat_guest, "Ada", "Cy")
            cy = room.table.seats[-1]
            await ask(room, lobby.make_host, "Ada", cy.id)
            let_pass(2 * HOST_PATIENCE["live"])
            tend(rooms, room)
            await asyncio.sleep(0)
            await room.catch_up()
            assert cy.id in room.present
            assert room.table.host is cy


async def test_a_host_keeps_the_role_while_reading_and_for_two_minutes_more(db, let_pass):
    async def host_after(seconds):
        let_pass(seconds)
        tend(rooms, room)
        await asyncio.sleep(0)
        await room.catch_up()
        return room.table.host.name

    async with rooms_at(db, upkeep=False) as rooms:
        room = await sit_down(rooms, "faspeel")
        with room.visit("Bo"):
            for _ in range(3):
                room.see("Ada")
                assert await host_after(100) == "Ada"
            assert await host_after(30) == "Bo"
