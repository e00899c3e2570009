"""A page shows the table as it stands, whatever people have done round the game."""

from contextlib import suppress
from random import Random

from parlour import locale
from parlour.core.errors import ParlourError
from parlour.games import CATALOGUE
from parlour.pages import intents
from parlour.pages.calls import Place
from parlour.pages.updates import Updater
from parlour.pages.viewer import Viewer
from parlour.tables import absence, devices, lobby
from tests.support.rooms import rooms_at, sit_down
from tests.tables.evenings import ask, bo_telling, play, state_of

PLACE = Place(base="", static="/static", own_url="http://parlour.test")
ADA = Viewer(locale.language(), "Ada", "Ada")
REAL_COINS = {"coins": "real", "telling": "spoken"}


async def test_no_taps_in_a_lobby_leave_a_table_that_cannot_be_drawn(tmp_path):
    dice, seen = Random(1), set()
    async with rooms_at(tmp_path / "parlour.db", upkeep=False) as rooms:
        room = await sit_down(rooms, "munchausen", ("Ada", "Bo", "Cy", "Di"), start=False)
        table, host = room.table, intents.Asker(None, room, ADA, "Ada")
        for number in range(300):
            someone, first = dice.choice(table.seats).id, dice.randrange(len(table.seats))
            with suppress(ParlourError):
                match dice.randrange(7):
                    case 0:
                        await intents.Arrange(game=dice.choice([*CATALOGUE])).carry_out(host)
                    case 1:
                        await intents.Arrange(options={"first": first}).carry_out(host)
                    case 2:
                        await ask(room, lobby.join, f"{number}", f"Guest {number}")
                    case 3 if len(table.seats) > 3:
                        await ask(room, lobby.remove, "Ada", someone)
                    case _:
                        await ask(room, lobby.move_up, "Ada", someone)
            scene = Updater(room, rooms.roster, PLACE, ADA).whole()["scene"]
            assert f"#emblem-{table.game.name}" in scene
            seen.add((table.game.name, table.setting.options.get("first")))
    assert {("forsooth", 1), ("faspeel", 1), ("munchausen", 2)} <= seen


async def test_a_knock_can_be_answered_only_outside_a_duel(tmp_path):
    async with rooms_at(tmp_path / "parlour.db", upkeep=False) as rooms:
        room = await bo_telling(rooms, tale_minutes=None)
        await ask(room, devices.knock, "stranger", room.table.keys["Cy"].id, frozenset())
        at = Updater(room, rooms.roster, PLACE, ADA).whole()["state"]["at"]
        page = Updater(room, rooms.roster, PLACE, ADA, at)
        await play(room, "Ada", "insult", target=1, about="veracity")
        assert "Let them in" in page.news()["panels"]["alerts"][1]
        await play(room, "Bo", "challenge", target=0)
        assert "Let them in" not in page.news()["panels"]["alerts"][1]


async def test_a_tale_is_not_begun_for_a_teller_who_is_being_counted_down(tmp_path):
    async with rooms_at(tmp_path / "parlour.db", upkeep=False) as rooms:
        room = await sit_down(rooms, "munchausen", ("Ada", "Bo", "Cy"), first=0, **REAL_COINS)
        for name in ("Ada", "Bo", "Cy"):
            await play(room, name, "introduce")
        bo = room.table.keys["Bo"]
        await ask(room, absence.begin_countdown, "Ada", bo.id)
        await intents.play(room, "Ada", "a", {"type": "propose", "subject": "The moon"}, None)
        assert bo.deadline
        assert state_of(room).phase == "invited"
