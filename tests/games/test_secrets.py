"""Twin games that differ only in a secret give an outsider the same bytes."""

from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

import parlour
from parlour.core.data import encode
from parlour.core.referee import Referee
from parlour.games import faspeel, find, forsooth, munchausen
from tests.games.conformance import Playout, fill


def perceived(referee, seat, attempts):
    """All that `seat` can learn by looking, and by trying each of `attempts`."""
    game, view = referee.game, referee.view(seat)
    heard = [game.wording.status(view), *(game.wording.tell(e, view) for e in view.log[-3:])]
    for move in attempts if seat is not None else ():
        try:
            referee.foresee(seat, move, Random(0))
        except parlour.ParlourError as refusal:
            heard.append((move, repr(refusal)))
    asked = [game.asked(referee.state, other) for other in range(len(view.players))]
    counters = len(referee.entries), referee.log_length, game.open_floor(referee.state)
    return encode(view), tuple(view.legal_moves), heard, asked, counters


class Twins:
    def __init__(self, name, attempts, seats=2, options=None):
        players = [f"Player {seat}" for seat in range(seats)]
        self.pair = [Referee(find(name), players, options) for _ in range(2)]
        self.attempts = attempts

    def enter(self, seat, move, twin=None):
        for referee, played in zip(self.pair, (move, twin or move), strict=True):
            referee.enter(seat, played)

    def can_be_told_apart_by(self):
        first, second = self.pair
        seats = (*range(len(first.players)), None)
        tried = self.attempts
        return {s for s in seats if perceived(first, s, tried) != perceived(second, s, tried)}


def a_few_of_each_type(moves, dice):
    by_type = {}
    for move in moves:
        by_type.setdefault(move.type, []).append(move)
    return [
        move for family in by_type.values() for move in dice.sample(family, min(3, len(family)))
    ]


@pytest.mark.parametrize(("owner", "seed"), list(product((0, 1), range(10))))
def test_forsooth_hides_a_region_and_who_answered(owner, seed):
    dice, game = Random(seed), forsooth.GAME
    twins = Twins(
        "forsooth", a_few_of_each_type(game.every_move, dice), options={"first": seed % 2}
    )
    setups = twins.pair[0].legal_moves(owner).of("setup")
    regions = dice.sample(setups, 2)
    twins.enter(owner, *regions)
    assert twins.can_be_told_apart_by() == {owner}
    twins.enter(1 - owner, dice.choice(setups))

    def open_to_both(seat, move):
        """Whether the twins could go on alike in public after `move`."""
        after = [game.apply(referee.state, seat, move) for referee in twins.pair]
        if after[0].outcome or after[0].news != after[1].news:
            return False
        return any(replies(after))

    def replies(states):
        (seat,) = states[0].waiting_on
        first, second = (game.legal_moves(state, seat) for state in states)
        return (move for move in first if move in second and move.type != "resign")

    for _ in range(30):
        assert twins.can_be_told_apart_by() == {owner}
        states = [referee.state for referee in twins.pair]
        (seat,) = states[0].waiting_on
        choices = [m for m in a_few_of_each_type(replies(states), dice) if open_to_both(seat, m)]
        if not choices:  # any disclosure would give the twins away
            break
        twins.enter(seat, dice.choice(choices))
    twins.enter(owner, forsooth.Resign())
    assert twins.can_be_told_apart_by() == {0, 1, None}


@pytest.mark.parametrize("yes", [True, False])
def test_forsooth_hides_whether_an_answer_was_forced_or_a_refused_one_was_tried(yes):
    coins = forsooth.Coins("river", "river", "valley", "mountain")
    bound, other = ("tax_collector", "queen") if yes else ("queen", "tax_collector")
    by_king = forsooth.Setup(forsooth.Homes("king", bound, other), coins)
    forced = forsooth.Setup(forsooth.Homes(bound, "king", other), coins)
    twins = Twins("forsooth", [forsooth.Answer(True), forsooth.Answer(False)])
    twins.enter(0, by_king)
    twins.enter(1, by_king, forced)
    twins.enter(0, forsooth.AskWealth("mountain", "river", "less", 1))
    with pytest.raises(parlour.IllegalMove):
        twins.pair[1].enter(1, forsooth.Answer(not yes))
    assert twins.can_be_told_apart_by() == {1}
    twins.enter(1, forsooth.Answer(yes))
    assert twins.can_be_told_apart_by() == {1}


@pytest.mark.parametrize(("owner", "seed"), list(product((0, 1), range(5))))
def test_faspeel_hides_every_secret_that_no_bump_showed(owner, seed):
    record = Playout("faspeel", options={"target": 5}, seed=seed).finished().record()
    entries = [(line["seat"], faspeel.GAME.read_move(line["move"])) for line in record["moves"]]
    twins = Twins("faspeel", faspeel.GAME.every_move, options=record["options"])

    def is_laid(entry):
        return entry[0] == owner and hasattr(entry[1], "secret")

    def is_shown(later):
        bump = (1 - owner, faspeel.Bump())
        return next((entry for entry in later if entry == bump or is_laid(entry)), None) == bump

    differed = False
    for at, (seat, move) in enumerate(entries[:-1]):
        twin = None
        if is_laid((seat, move)) and not is_shown(entries[at + 1 :]):
            twin = replace(move, secret="tails" if move.secret == "heads" else "heads")
            differed = True
        twins.enter(seat, move, twin)
        if twins.pair[0].state.waiting_on:
            assert twins.can_be_told_apart_by() == ({owner} if differed else set())
    assert differed


def test_faspeel_hides_all_four_coins_until_both_have_set_up():
    twins = Twins("faspeel", faspeel.GAME.every_move)
    twins.enter(1, faspeel.Setup(*["heads"] * 4), faspeel.Setup(*["tails"] * 4))
    assert twins.can_be_told_apart_by() == {1}


@pytest.fixture
def company():
    dice = Random(0)
    playout = Playout("munchausen", 4, {"purse": 2})
    listed = {m: None for match, _ in playout for s in range(4) for m in match.legal_moves(s)}
    hands = map(munchausen.Hand, ("knife", "stone", "paper"))
    twins = Twins("munchausen", [*(fill(move, dice) for move in listed), *hands], seats=4)
    for seat in range(4):
        twins.enter(seat, munchausen.Introduce())
    return twins


def test_munchausen_hides_a_subject_from_all_but_the_prompter_and_the_teller(company):
    company.enter(0, munchausen.Propose("The moon"), munchausen.Propose("A much longer whale"))
    assert company.can_be_told_apart_by() == {0, 1}
    company.enter(1, munchausen.Begin())
    assert company.can_be_told_apart_by() == {0, 1, 2, 3, None}


@pytest.mark.parametrize(("thrower", "opponent"), [(2, 3), (3, 2)])
def test_munchausen_hides_a_hand_until_both_are_in(company, thrower, opponent):
    company.enter(0, munchausen.Propose("The moon"))
    company.enter(1, munchausen.Begin())
    company.enter(2, munchausen.Challenge(3))
    company.enter(3, munchausen.Fight())
    company.enter(thrower, munchausen.Hand("knife"), munchausen.Hand("paper"))
    assert company.can_be_told_apart_by() == {thrower}
    company.enter(opponent, munchausen.Arm("Ulrich"))
    assert company.can_be_told_apart_by() == {thrower}
    company.enter(opponent, munchausen.Yield())
    assert company.can_be_told_apart_by() == {thrower}
