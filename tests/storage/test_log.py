"""The log and what is kept beside it, alike on both databases."""

import asyncio

import pytest
from sqlalchemy import select

from parlour.storage import schema
from parlour.storage.database import LARGEST_GROUP
from parlour.storage.protocol import Conflict, Replay, Row
from tests.support.rooms import store_at

ODD_TEXT = "NUL \0, Zoë, 🎩, \u202e, 100%s ?, :name, '); DROP TABLE events; --\\u0000\r\n"


def row(code, sequence, kind="moved", body="{}", time=1_800_000_000.123456):
    return Row(code, sequence, time, kind, body)


async def test_a_log_reads_back_exactly_and_in_order_after_reopening(database):
    rows = [row("A", n, body=f"{n} {ODD_TEXT.replace(chr(0), '')}") for n in range(1, 13)]
    async with store_at(database) as store:
        await store.create(rows[0])
        await store.create(row("B", 1))
        await asyncio.gather(*map(store.append, reversed(rows[1:])))
    async with store_at(database) as store:
        assert await store.log("A") == rows
        assert await store.log("A", start=10) == rows[9:]
        assert await store.log("C") == []


async def test_a_code_and_a_place_in_its_log_can_each_be_taken_once(database):
    async with store_at(database) as store:
        await store.create(row("A", 1))
        await store.append(row("A", 2, body="first"))
        with pytest.raises(Conflict):
            await store.create(row("A", 1, body="second"))
        with pytest.raises(Conflict):
            await store.append(row("A", 2, body="second"))
        assert [each.body for each in await store.log("A")] == ["{}", "first"]


async def test_a_conflict_fails_only_its_own_table_in_a_group(database):
    async with store_at(database) as store:
        for code in "ABCDEFG":
            await store.create(row(code, 1))
        await store.append(row("C", 2))
        await store.delete("F")
        group = [store.append(row(code, 2, body="new")) for code in "ABCDEFG"]
        results = await asyncio.gather(*group, return_exceptions=True)
        for code, result in zip("ABCDEFG", results, strict=True):
            written = "new" in [each.body for each in await store.log(code)]
            assert (written, isinstance(result, Conflict)) == (code not in "CF", code in "CF")


async def test_more_rows_than_a_group_holds_are_all_committed_by_closing(database):
    async with store_at(database) as store:
        await store.create(row("A", 1))
        first, *_ = [store.append(row("A", n)) for n in range(2, 2 * LARGEST_GROUP + 10)]
        first.cancel()  # one who stops waiting does not hold up the rest
    async with store_at(database) as store:
        assert len(await store.log("A")) == 2 * LARGEST_GROUP + 9


async def test_deleting_a_table_takes_everything_of_its_own_and_nothing_else(database):
    async with store_at(database) as store:

        async def leave_traces(code):
            await store.write_note(code, "notes", "private")
            await store.add_visit("guest", code)
            await store.write_replay(f"key-{code}", Replay(code, b"{}"))
            await store.put(schema.subscriptions, code=code, device="guest", body="{}", told=1)

        for code in "AB":
            await store.create(row(code, 1))
            await leave_traces(code)
        await store.delete("A")
        await leave_traces("A")  # from a request that was already on its way
        for table in set(schema.metadata.tables.values()) - {schema.uptime, schema.push_keys}:
            assert set(await store.read(select(table.c.code))) == {("B",)}, table.name


async def test_a_survey_gives_each_tables_last_time_and_whether_it_was_played(database):
    async with store_at(database) as store:
        await store.create(row("A", 1, time=10))
        await store.create(row("B", 1, time=20))
        await store.append(row("B", 2, "started", time=21))
        await store.append(row("B", 3, time=22))
        assert sorted(await store.survey()) == [("A", 10, False), ("B", 22, True)]


async def test_a_table_that_is_written_to_just_as_it_expires_is_kept(database):
    async with store_at(database) as store:
        for code in "AB":
            await store.create(row(code, 1))
        surveyed = await store.survey()
        await store.append(row("B", 2, time=1_900_000_000))
        for code, last_written, _ in surveyed:
            await store.expire(code, last_written)
        assert [len(await store.log(code)) for code in "AB"] == [0, 2]


async def test_a_jotting_holds_any_text_and_replaces_the_last(database):
    async with store_at(database) as store:
        await store.create(row("A", 1))
        for text in ("first", ODD_TEXT + "\ud800", ""):
            await store.write_note("A", "notes", text)
            assert await store.read_note("A", "notes") == text
        assert await store.read_note("A", "another’s notes") == ""


async def test_a_browsers_tables_are_listed_once_each_and_latest_first(database):
    async with store_at(database) as store:
        for code in "ABC":
            await store.create(row(code, 1))
        for code in "ABCA":
            await store.add_visit("guest", code)
        await store.add_visit("stranger", "B")
        assert await store.visits("guest", most=2) == ["A", "C"]


async def test_old_uploads_are_forgotten_but_a_tables_replay_is_not(database):
    async with store_at(database) as store:
        await store.create(row("A", 1))
        await store.write_replay("played", Replay("A", b"one"))
        await store.write_replay("uploaded", Replay(None, b"two"))
        await store.expire_uploads(before=0)
        assert (await store.read_replay("uploaded")).record == b"two"
        await store.expire_uploads(before=1e12)
        assert await store.read_replay("uploaded") is None
        assert await store.read_replay("played") == ("A", b"one")
