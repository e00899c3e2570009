"""Reading a code from the secrets that bumps uncover."""

from itertools import product
from random import Random

import parlour
from parlour.games.faspeel import Bump, Change, Flip, Setup, Step
from parlour.games.faspeel.analysis.belief import CODES, believe, forecasts, given_away, spells
from parlour.games.faspeel.analysis.sightings import Sighting, Signs, dossiers
from parlour.games.faspeel.moves import FACES, TURNED
from tests.support import faspeel_rivals


def seen(count, rule, seed=0):
    dice, sightings = Random(seed), []
    for _ in range(count):
        cover, side, show, rival_show, last = dice.choices(FACES, k=5)
        signs = Signs(cover, side, show, show, rival_show, dice.random() < 0.5, last)
        sightings.append(Sighting(signs, rule(signs) if rule else dice.choice(FACES)))
    return tuple(sightings)


def by_side(signs):
    return signs.side


def against_cover(signs):
    return TURNED[signs.cover]


def test_every_code_over_one_or_two_coins_is_known():
    layouts = list(product(FACES, repeat=3))
    known = {
        tuple(
            code.says(Signs(*coins, coins[2], "heads", False, None)) == "heads" for coins in layouts
        )
        for code in CODES
    }
    assert len(faspeel_rivals.CODES) == 36
    for code in faspeel_rivals.CODES:
        heads = ([face == "heads" for face in coins] for coins in layouts)
        assert (
            tuple(code(dict(zip(("cover", "side", "show"), each, strict=True))) for each in heads)
            in known
        )


def test_a_steady_code_is_named():
    code, chance = believe(seen(12, by_side)).ranking()[0]
    assert code.words == "the same as the side"
    assert chance > 0.8


def test_noise_is_not_taken_for_a_code():
    assert believe(seen(60, None), switch=0).ranking()[0][0] is None
    assert given_away(seen(60, None)) == 0


def test_a_switch_is_noticed_however_long_the_old_code_held():
    sightings = seen(100, by_side) + seen(20, against_cover, seed=1)
    assert min(list(forecasts(sightings))[108:]) > 0.5
    before, after = spells(sightings)
    assert abs(before.stop - 100) <= 3
    assert after.stop == 120


def test_switches_are_seldom_imagined():
    for rule in (None, by_side):
        assert sum(len(spells(seen(12, rule, seed))) > 1 for seed in range(100)) <= 5


def test_more_sightings_show_more_of_what_a_code_gives_away():
    assert given_away(()) == 0
    assert given_away(seen(3, by_side)) < 0.4
    assert 0.85 < given_away(seen(100, by_side)) < 1


def test_a_sighting_has_the_show_as_it_was_laid_and_as_it_was_bumped():
    match = parlour.new("faspeel", ["Ada", "Bo"], seed=1)
    for seat, move in [
        (0, Setup("heads", "heads", "heads", "heads")),
        (1, Setup("tails", "tails", "tails", "tails")),
        (0, Flip()),
        (1, Change("heads", "tails", "tails")),
        (0, Step("ne")),
        (1, Flip()),
        (0, Bump()),
    ]:
        match.play(seat, move)
    ada, bo = dossiers(match.view(None))
    signs = Signs("heads", "tails", "tails", "heads", "tails", False, None)
    assert (ada.sightings, bo.sightings) == ([], [Sighting(signs, "tails")])
    assert [(turn.kind, turn.footing) for turn in bo.turns] == [
        ("change", "away"),
        ("flip", "near"),
    ]
    assert dossiers(match.view(None), latest=5)[1].sightings == bo.sightings
