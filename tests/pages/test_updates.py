"""A page that is kept up to date, with no server."""

import subprocess
import sys
import time
from random import Random

import pytest

import parlour
from parlour import locale
from parlour.games import CATALOGUE
from parlour.pages.calls import Place
from parlour.pages.updates import Updater
from parlour.pages.viewer import Viewer
from parlour.tables import absence, lobby
from tests.support.rooms import rooms_at, sit_down

PLACE = Place(base="", static="/static", own_url="http://parlour.test")
NAMES = ("Ada", "Bo", "Cy")


def panels(updater):
    return {name: html for name, (_, html) in (updater.news() or {}).get("panels", {}).items()}


@pytest.mark.parametrize(
    ("game", "level", "options"),
    [
        *((game, "normal", {}) for game in CATALOGUE),
        ("munchausen", "random", {"telling": "spoken"}),
    ],
)
async def test_no_panel_goes_stale_for_being_drawn_only_when_its_inputs_change(
    tmp_path, game, level, options
):
    names, dice = NAMES[: CATALOGUE[game].seats[0]], Random(1)
    viewers = [Viewer(locale.language(), name, name) for name in (*names, "a watcher")]
    viewers.append(Viewer(locale.language(), screen=True))
    async with rooms_at(tmp_path / "parlour.db", upkeep=False) as rooms:
        room = await sit_down(rooms, game, names, start=False, **options)

        def updater(viewer, cursor=None):
            return Updater(room, rooms.roster, PLACE, viewer, cursor)

        in_the_lobby = [updater(viewer).whole()["state"]["at"] for viewer in viewers]
        kept = [(updater(*each), {}) for each in zip(viewers, in_the_lobby, strict=True)]
        await room.write(lambda table: lobby.start(table, "Ada"))
        referee = room.table.match.referee
        bots = [parlour.bot(game, level, seed=seat) for seat in range(len(names))]
        for number in range(90):
            for viewer, cursor, (live, shown) in zip(viewers, in_the_lobby, kept, strict=True):
                shown.update(panels(live))
                fresh = panels(updater(viewer, cursor))
                assert fresh
                assert {name: shown[name] for name in fresh} == fresh
            if referee.state.outcome:
                break
            seats = [*dice.sample(range(len(names)), 1), referee.state.waiting_on[0]]
            seat, move = next((s, m) for s in seats if (m := bots[s].choose(referee.view(s))))
            await room.play(names[seat], number, move, None)


def test_the_pages_load_nothing_that_only_a_server_needs():
    program = "import sys, parlour.pages.routes; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "jinja2" in loaded
    assert {"alembic", "ifaddr", "rich", "sqlalchemy", "starlette"}.isdisjoint(loaded)


async def test_a_countdown_is_drawn_again_when_the_server_wakes(tmp_path, monkeypatch):
    async with rooms_at(tmp_path / "parlour.db", upkeep=False) as rooms:
        room = await sit_down(rooms, "faspeel")
        bo, clock = room.table.keys["Bo"], time.time
        await room.write(lambda table: absence.begin_countdown(table, "Ada", bo.id))
        page = Updater(room, rooms.roster, PLACE, Viewer(locale.language(), "Ada", "Ada"))
        before = page.whole()["state"]["at"]
        page = Updater(room, rooms.roster, PLACE, page.viewer, before)
        monkeypatch.setattr(time, "time", lambda: clock() + 3_600)
        await room.write(lambda table: None)
        assert bo.deadline > time.time()
        assert any(str(bo.deadline) in html for html in panels(page).values())
