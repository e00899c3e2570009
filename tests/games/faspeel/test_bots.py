"""Faspeel's bots, on small seeded samples. benchmarks/strength.py measures them properly."""

from collections import Counter
from functools import cache, partial
from itertools import pairwise
from statistics import fmean, median_high

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import parlour
from parlour.games import faspeel
from parlour.games.faspeel import Bump, Change, Setup
from parlour.games.faspeel.bots import LEVELS, LOOK_BACK
from parlour.games.faspeel.events import Bumped
from parlour.games.faspeel.moves import TURNED
from tests.support.bouts import bouts, house, play
from tests.support.faspeel_rivals import (
    COUNTERS,
    STONEWALLERS,
    UNSEEN,
    Drifter,
    Signaller,
    Stonewaller,
    always,
)

THINKERS = ["easy", "normal", "hard"]
COOPERATIVE = {"mode": "cooperative"}
HARD = house("faspeel", "hard")


def bumps(match, by):
    return [e for e in match.view(None).log if isinstance(e, Bumped) and e.seat == by]


class Contrarian(Drifter):
    """A partner who never bumps, and whose secret is the opposite of its cover."""

    KINDS = Signaller.KINDS

    def choose(self, view):
        while isinstance(move := super().choose(view), Setup | Change):
            if move.secret == TURNED[move.cover]:
                break
        return move


class Statue:
    """Never comes near and never bumps, but does not run away either."""

    def __init__(self, seed):
        pass

    def choose(self, view):
        return (view.legal_moves.of("setup") or view.legal_moves.of("change"))[0]


def test_hard_outplays_the_drifter_briskly():
    played = list(bouts("faspeel", HARD, Drifter, 40, start=UNSEEN))
    assert fmean(bout.score for bout in played) > 0.72
    assert {bout.match.outcome.reason for bout in played} == {"target"}
    assert median_high(len(bout.match.record()["moves"]) for bout in played) <= 120


def test_hard_learns_a_partners_code_and_learns_again_after_a_switch():
    partner, options = partial(Signaller, switch_after=30), {**COOPERATIVE, "target": 100}
    played = bouts("faspeel", HARD, partner, 4, options, UNSEEN)
    games = [bumps(bout.match, bout.seat) for bout in played]
    for once_learnt in (slice(8, 30), slice(38, 60)):
        assert fmean(bump.matched for game in games for bump in game[once_learnt]) > 0.93


@pytest.mark.parametrize(("lower", "upper"), list(pairwise(LEVELS)))
def test_each_level_beats_the_one_below(lower, upper):
    played = bouts("faspeel", house("faspeel", upper), house("faspeel", lower), 40)
    assert fmean(bout.score for bout in played) > 0.5


@pytest.mark.parametrize("level", ["normal", "hard"])
@pytest.mark.parametrize("bump", ["near", "patient"])
def test_two_copies_play_a_perfect_cooperative_game(level, bump):
    maker = house("faspeel", level)
    for bout in bouts("faspeel", maker, maker, 10, {**COOPERATIVE, "bump": bump}):
        assert bout.match.outcome.scores == (10, 10)


@pytest.mark.parametrize("level", THINKERS)
def test_as_a_partner_a_bot_keeps_to_the_plain_code(level):
    match = play("faspeel", [parlour.bot("faspeel", level, 1), Drifter(1)], 1, COOPERATIVE)
    laid = [e["move"] for e in match.record()["moves"] if e["seat"] == 0 and "secret" in e["move"]]
    assert {(move["cover"], move["secret"]) for move in laid} == {("heads",) * 2, ("tails",) * 2}


def test_hard_tells_both_truth_and_lies_and_lies_more_to_a_believer():
    def honesty(rival):
        played = bouts("faspeel", HARD, COUNTERS[rival], 20)
        found = [bump.found for bout in played for bump in bumps(bout.match, 1 - bout.seat)]
        return fmean(coins.cover == coins.secret for coins in found)

    assert 0.1 < honesty("believes the cover") < 0.5 < honesty("disbelieves the cover")


@pytest.mark.parametrize("seed", range(4))
def test_a_code_learnt_in_one_game_is_known_in_the_rematch_from_the_other_seat(seed):
    first = play("faspeel", [HARD(seed), Contrarian(seed)], seed, COOPERATIVE)
    veteran = HARD(seed)
    assert veteran.choose(first.view(0)) is None
    rematch = play("faspeel", [Contrarian(seed + 9), veteran], seed, COOPERATIVE)
    assert not bumps(first, 0)[0].matched
    assert all(bump.matched for bump in bumps(rematch, 1))


@pytest.mark.parametrize("level", THINKERS)
def test_a_bot_that_takes_over_a_seat_chooses_as_if_it_had_sat_there_all_along(level):
    match = parlour.new("faspeel", ["Ada", "Bo"], seed=2)
    sitter, drifter = parlour.bot("faspeel", level, 5), Drifter(2)
    while match.waiting_on:
        view = match.view(seat := match.waiting_on[0])
        move = (sitter if seat else drifter).choose(view)
        if seat:
            from_json = faspeel.GAME.read_view(parlour.to_json(view))
            assert parlour.bot("faspeel", level, 5).choose(from_json) == move
        match.play(seat, move)


def test_a_code_is_still_read_when_the_log_is_longer_than_a_bot_looks():
    match = parlour.new("faspeel", ["Ada", "Bo"], {**COOPERATIVE, "stalemate": None}, seed=1)
    bot, partner, idler = HARD(1), Contrarian(1), Statue(1)
    while match.waiting_on:
        view = match.view(seat := match.waiting_on[0])
        player = idler if len(view.log) < LOOK_BACK + 99 else partner if seat else bot
        match.play(seat, player.choose(view))
    assert [bump.matched for bump in bumps(match, 0)[-4:]] == [True] * 4


@pytest.mark.parametrize("level", THINKERS)
@pytest.mark.parametrize("bump", ["near", "patient"])
@pytest.mark.parametrize("limit", [4, 7, 100, None])
def test_no_bot_lets_a_game_die_even_if_it_must_do_all_the_bumping(level, bump, limit):
    options = {"bump": bump, "stalemate": limit, "target": 4}
    for bout in bouts("faspeel", house("faspeel", level), Statue, 2, options):
        assert bout.match.outcome.reason == "target" or (level == "hard" and bumping_loses(bout))


def bumping_loses(bout):
    """Whether bumping on to the end is worth less than a draw, reading seven secrets in ten."""
    scores, target = bout.match.outcome.scores, bout.match.view(None).options.target

    @cache
    def worth(own, other):
        if max(own, other) >= target:
            return (own >= target) / (1 + (other >= target))
        match = worth(own + 1, other + 1)
        mismatch = 0.75 * worth(own + 1, other) + 0.25 * worth(own, other + 3)
        return 0.7 * max(match, mismatch) + 0.3 * min(match, mismatch)

    return worth(scores[bout.seat], scores[1 - bout.seat]) < 0.5


@pytest.mark.parametrize("level", THINKERS)
def test_on_the_last_turn_before_a_stalemate_a_bot_bumps(level):
    match = parlour.new("faspeel", ["Ada", "Bo"], {"stalemate": 2}, seed=1)
    match.play(0, Setup("heads", "heads", "heads", "heads"))
    match.play(1, Setup("heads", "heads", "heads", "heads"))
    match.play(0, faspeel.Step("ne"))
    assert parlour.bot("faspeel", level, 1).choose(match.view(1)) == Bump()


@pytest.mark.parametrize("bump", ["near", "patient"])
def test_hard_loses_nothing_to_a_faultless_stonewaller(bump):
    played = bouts("faspeel", HARD, Stonewaller, 4, {"bump": bump, "stalemate": 40})
    assert min(bout.score for bout in played) >= 0.5


FLEER = STONEWALLERS["chases and bumps when ahead, and flees when behind"]


@pytest.mark.parametrize("rival", [FLEER, partial(Signaller, switch_after=0)])
def test_with_a_showdown_there_is_no_draw_with_one_who_flees_or_never_bumps(rival):
    played = bouts("faspeel", HARD, rival, 6, {"showdown": 12})
    assert {bout.match.outcome.reason for bout in played} == {"target"}


@pytest.mark.parametrize("seat", [0, 1])
def test_at_a_showdown_hard_tosses_a_coin(seat):
    """Seat 0 will be forced, and seat 1 has the last turn before that."""
    match = parlour.new("faspeel", ["Ada", "Bo"], {"showdown": 8})
    for each in (0, 1):
        match.play(each, Setup("heads", "heads", "heads", "heads"))
    for turn in range(8 - seat):
        match.play(turn % 2, Change("heads", "heads", "heads"))
    chosen = [HARD(seed).choose(match.view(seat)) for seed in range(200)]
    kinds = Counter((move.cover, move.secret) if seat else move for move in chosen)
    assert len(kinds) == (4 if seat else 2)
    assert min(kinds.values()) > 0.7 * 200 / len(kinds)


def test_hard_makes_an_erratic_stonewaller_pay():
    played = bouts("faspeel", HARD, STONEWALLERS["drifts on one turn in five"], 20, {"target": 5})
    assert fmean(bout.score for bout in played) > 0.5


def played_on(own, other, rival):
    """Hard's moves in seat 0 and the outcome, from a score that seat 1 reached by bumping."""
    record = parlour.new("faspeel", ["Ada", "Bo"], {"first": 1, "bumped_points": own}).record()
    lay = {"cover": "heads", "side": "heads", "secret": "tails"}
    moves = [(seat, {"type": "setup", "show": "heads", **lay}) for seat in (0, 1)]
    for face in ["tails"] + ["heads"] * other:
        moves += [(1, {"type": "move", "to": "ne"}), (0, {"type": "flip"}), (1, {"type": "bump"})]
        moves += [(None, {"type": "toss", "bumper": face, "bumped": face})]
        moves += [(0, {"type": "change", **lay})] * 2
    record["moves"] = [{"seat": seat, "move": move} for seat, move in moves]
    match, players, made = parlour.load(record, seed=1), [HARD(1), rival], []
    while match.waiting_on:
        view = match.view(seat := match.waiting_on[0])
        match.play(seat, move := players[seat].choose(view))
        made += [(view, move)] * (seat == 0)
    return made, match.outcome


def test_hard_stands_its_ground_and_declines_a_bump_that_loses():
    made, outcome = played_on(3, 9, Stonewaller(1, chases=always))
    assert (outcome.reason, outcome.scores) == ("stalemate", (3, 9))
    assert {move.type for view, move in made if view.near} <= {"flip", "change"}


def test_hard_presses_a_lead_over_a_stonewaller():
    made, _ = played_on(3, 1, Stonewaller(1))
    assert Bump() in [move for _, move in made[:6]]


def test_with_no_draw_to_be_had_hard_ends_even_a_stonewallers_game():
    for bout in bouts("faspeel", HARD, Stonewaller, 2, {"stalemate": None, "target": 2}):
        assert bout.match.outcome.reason == "target"


def test_hard_never_runs_from_a_leader_who_means_to_bump():
    assert played_on(3, 9, Stonewaller(1, chases=always, bumps=always))[1].reason == "target"


def test_hard_ends_a_game_with_its_equal():
    reasons = [bout.match.outcome.reason for bout in bouts("faspeel", HARD, HARD, 10)]
    assert reasons.count("target") >= 9


def test_hard_ends_a_game_with_one_who_never_bumps_unless_bumping_loses():
    for bout in bouts("faspeel", HARD, partial(Signaller, switch_after=0), 10):
        assert bout.match.outcome.reason == "target" or bumping_loses(bout)


points = st.integers(1, 10)
house_rules = st.fixed_dictionaries(
    {
        "mode": st.sampled_from(["competitive", "cooperative"]),
        "first": st.integers(0, 1),
        "target": st.sampled_from([1, 2, 5, 23]),
        "match_points": points,
        "bumper_points": points,
        "bumped_points": points,
        "bump": st.sampled_from(["near", "patient"]),
        "stalemate": st.sampled_from([1, 2, 3, 5, 9, 100, None]),
        "showdown": st.sampled_from([2, 5, 20, None]),
    }
)


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(house_rules, st.sampled_from(THINKERS), st.sampled_from(THINKERS))
def test_bots_finish_a_game_under_any_house_rules(options, one, other):
    pair = map(partial(parlour.bot, "faspeel", seed=1), (one, other))
    match = play("faspeel", list(pair), 1, options)
    stalemate, showdown = options["stalemate"] or 1000, options["showdown"] or 1000
    if stalemate <= showdown and stalemate < 2 + (options["bump"] == "patient"):
        assert match.outcome.reason == "stalemate"
    elif match.outcome.reason != "target":
        scores = match.outcome.scores
        assert stalemate <= showdown
        assert min(scores) < max(scores)
        assert (one, other)[scores.index(min(scores))] == "hard"  # who declined a bump that loses
        assert one == other or stalemate < 5  # or the other would have had time to make it
