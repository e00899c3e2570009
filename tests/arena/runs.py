"""Short runs of the arena, for tests."""

import csv
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from parlour.arena import running
from parlour.arena.folder import open_folder
from parlour.arena.plan import draw_up
from parlour.arena.workers import Workers
from parlour.games import find

SHORT = {"faspeel": {"target": 3}, "forsooth": {"turn_limit": 12}}


def plan_for(game, players, models=None, **terms):
    """A player with a capital letter is a class in `entrants`."""
    sources = [f"tests.arena.entrants:{name}" if name[0].isupper() else name for name in players]
    terms = {"options": SHORT.get(game), "deals": 1, "seed": 1, "seconds": 60, **terms}
    return draw_up(find(game), sources, models or {}, **terms)


@contextmanager
def one_thread():
    with ThreadPoolExecutor(1) as executor:
        yield Workers(executor, 1)


def run(path, plan, models=None, workers=None, on_game=lambda: None):
    with open_folder(path, plan) as folder, workers or one_thread() as pool:
        running.run(folder, pool, models or {}, on_game)
        return folder.results()


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def records(path):
    return {file.name: file.read_bytes() for file in (path / "games").glob("*.json")}
