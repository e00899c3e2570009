"""A table that has reached a limit refuses more, and its game can still be finished."""

import pytest

from parlour import InvalidInput
from parlour.tables import absence, limits, lobby, playing
from parlour.tables.checks import NotNow, TooMany
from tests.support.rooms import SET_UP, rooms_at, sit_down, soon
from tests.tables.evenings import ask, bo_telling, play, state_of


async def test_talk_runs_out_and_play_goes_on(db, monkeypatch):
    monkeypatch.setattr(limits, "MOST_TALK", 3)
    async with rooms_at(db, upkeep=False) as rooms:
        room = await sit_down(rooms, "faspeel", ["Ada"], ["random"])
        for _ in range(3):
            await ask(room, playing.talk, "Ada", "huzzah", "")
        with pytest.raises(TooMany, match="talk"):
            await ask(room, playing.talk, "Ada", "say", "One more thing")
        await play(room, "Ada", **SET_UP)


@pytest.mark.parametrize("measure", ["version", "size"])
async def test_a_full_table_takes_the_game_in_hand_and_nothing_else(db, monkeypatch, measure):
    async with rooms_at(db, upkeep=False) as rooms:
        room = await sit_down(rooms, "faspeel")
        limit = {"version": "MOST_EVENTS", "size": "MOST_BYTES"}[measure]
        monkeypatch.setattr(limits, limit, getattr(room.table, measure))
        with pytest.raises(TooMany, match="limit"):
            await ask(room, playing.talk, "Ada", "huzzah", "")
        await play(room, "Ada", **SET_UP)
        await play(room, "Bo", "resign")
        with pytest.raises(TooMany, match="new table"):
            await ask(room, lobby.start, "Ada")


async def test_at_twice_its_limit_a_table_takes_only_moves_towards_the_end(db, monkeypatch):
    async with rooms_at(db, upkeep=False) as rooms:
        room = await bo_telling(rooms)
        monkeypatch.setattr(limits, "MOST_EVENTS", room.table.version)
        for _ in range(room.table.version):
            await play(room, "Bo", "narrate", text="And so on.")
        with pytest.raises(TooMany):
            await play(room, "Bo", "narrate", text="And another thing.")
        await play(room, "Bo", "finish")
        for prompter, teller in (("Bo", "Cy"), ("Cy", "Ada")):
            await play(room, prompter, "propose", subject="Anything")
            await play(room, teller, "decline")
        while waiting_on := state_of(room).waiting_on:
            await play(room, room.table.seats[waiting_on[0]].name, "vote", target=1)
        assert state_of(room).outcome.winners == (1,)


async def test_an_absent_player_cannot_strand_a_full_table(db, monkeypatch, let_pass):
    async with rooms_at(db, upkeep=False) as rooms:
        room = await bo_telling(rooms)
        monkeypatch.setattr(limits, "MOST_EVENTS", 1)
        await ask(room, absence.begin_countdown, "Ada", room.table.keys["Bo"].id)
        with pytest.raises(TooMany):  # or the two of them could grow the log for ever
            await ask(room, absence.come_back, "Bo")
        let_pass(limits.COUNTDOWN["live"])
        await ask(room, absence.lapse_countdown)
        await soon(lambda: state_of(room).told)


async def test_a_deck_has_a_largest_size(db):
    async with rooms_at(db, upkeep=False) as rooms:
        room = await sit_down(rooms, "munchausen", start=False)
        cards = [f"Subject {n}" for n in range(limits.MOST_CARDS + 1)]
        with pytest.raises(InvalidInput, match=f"{limits.MOST_CARDS:,}"):
            await ask(room, lobby.bring_deck, "Ada", "\n".join(cards), False)
        await ask(room, lobby.bring_deck, "Ada", "\n".join(cards[1:]), False)
        assert len(room.table.deck.cards) == limits.MOST_CARDS


async def test_a_best_line_is_short_and_of_this_game_and_the_latest_counts(db):
    async with rooms_at(db, upkeep=False) as rooms:
        room = await sit_down(rooms, "munchausen", ["Ada", "Bo", "Cy"])
        bo = room.table.seats[1].id
        for line in ("A goose.", "A  bigger goose."):
            await ask(room, playing.talk, "Ada", "say", line, bo)
        for line in (" ", "a" * (limits.LONGEST_LINE + 1)):
            with pytest.raises(InvalidInput, match="200 characters"):
                await ask(room, playing.talk, "Ada", "say", line, bo)
        with pytest.raises(NotNow, match="game in hand"):
            await ask(room, playing.talk, "Ada", "say", "A swan.", 999)
    async with rooms_at(db, upkeep=False) as rooms:
        again = await rooms.find(room.table.code)
        assert again.table.match.annotations.best_lines == ((1, "A bigger goose."),)
