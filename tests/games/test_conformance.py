"""The conformance checks, on every game in the catalogue."""

from pathlib import Path
from typing import get_args

import pytest

from parlour.games import CATALOGUE
from tests.games.conformance import CHECKS, Playout

VARIANTS = [
    ("forsooth", 2, {"first": 1, "turn_limit": 9}),
    ("faspeel", 2, {"mode": "cooperative", "first": 1, "target": 4, "stalemate": None}),
    ("faspeel", 2, {"bump": "patient", "stalemate": 12, "match_points": 2, "bumped_points": 10}),
    ("faspeel", 2, {"showdown": 3, "target": 4}),
    ("munchausen", 4, {"purse": 1, "telling": "spoken"}),
    ("munchausen", 5, {"purse": 2, "toast": "ends", "first": 4}),
    ("munchausen", 7, {"purse": 2, "tale_minutes": None}),
    ("munchausen", 20, {"telling": "spoken", "toast": "ends", "purse": 3}),
]
TABLES = [*((name, game.seats[0], {}) for name, game in CATALOGUE.items()), *VARIANTS]


def playouts(name, seats, options):
    return [Playout(name, seats, options, seed) for seed in range(2 if seats < 10 else 1)]


@pytest.mark.parametrize("check", CHECKS)
@pytest.mark.parametrize("table", TABLES, ids=str)
def test_a_game_conforms(table, check):
    for playout in playouts(*table):
        check(playout)


@pytest.mark.parametrize("table", [table for table in TABLES if table[0] == "munchausen"], ids=str)
def test_munchausens_coins_are_conserved(table):
    _, seats, options = table
    for playout in playouts(*table):
        for match, _ in playout:
            view = match.view(None)
            heaps = (*view.purses, view.stake, *view.bounties, view.pot_boy)
            assert sum(heaps) == seats * options.get("purse", max(seats, 5))
            assert min(heaps) >= 0
            assert not any(view.purses[seat] for seat in view.retired)
            assert bool(view.stake) == bool(view.wager or view.motion)


@pytest.mark.parametrize("name", CATALOGUE)
def test_the_playouts_reach_every_move_and_event_but_resignation(name):
    game, moves, events = CATALOGUE[name], {"resign"}, {"resigned"}
    for playout in (p for table in TABLES if table[0] == name for p in playouts(*table)):
        match = playout.finished()
        moves |= {line["move"]["type"] for line in match.record()["moves"]}
        events |= {event.type for event in match.view(None).log}
    for union, reached in ((game.move_type, moves), (game.event_type, events)):
        assert {kind.__struct_config__.tag for kind in get_args(union)} <= reached


@pytest.mark.parametrize("name", CATALOGUE)
def test_the_manual_names_every_option_move_view_field_and_event(name):
    game = CATALOGUE[name]
    manual = (Path(__file__).parents[2] / "docs" / f"{name}.md").read_text("utf-8")
    words = {*game.options_type.__struct_fields__, *game.view_type.__struct_fields__}
    for kind in (*get_args(game.move_type), *get_args(game.event_type)):
        words |= {kind.__struct_config__.tag, *kind.__struct_fields__}
    assert [word for word in sorted(words) if f"`{word}`" not in manual] == []
