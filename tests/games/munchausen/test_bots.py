"""How the house plays, apart from what it says and what it makes of a tale."""

from collections import Counter
from random import Random

import pytest

import parlour
from parlour.games.munchausen import bots, moves
from parlour.games.munchausen.bots import LEVELS, stock
from parlour.games.munchausen.bots.hearing import hear
from parlour.games.munchausen.rules.ranks import rank
from parlour.games.munchausen.text import lines
from tests.games.munchausen.evenings import choices, evening, seated
from tests.games.munchausen.scenes import introduced, telling
from tests.games.munchausen.visitors import Visitor


@pytest.fixture(scope="module")
def evenings():
    return [evening(seed, 4) for seed in range(30)]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("seats", "options"),
    [(3, {"purse": 1}), (3, {"toast": "ends"}), (5, {"telling": "spoken", "first": 2}), (20, {})],
)
def test_games_finish_under_every_option(level, seats, options):
    assert evening(1, seats, level, **options).state.outcome


@pytest.mark.parametrize("level", LEVELS)
def test_games_finish_when_every_seat_is_asked_until_it_has_nothing_to_add(level):
    match, bots = parlour.new("munchausen", list("ABCDEF")), seated(2, 6, level)
    while not match.outcome:
        for seat, bot in enumerate(bots):
            while move := bot.choose(match.view(seat)):
                match.play(seat, move)
                if seat in match.waiting_on:
                    break
        assert len(match.record()["moves"]) < 400


def test_the_house_keeps_its_head_among_ramblers():
    for seed in range(15):
        match = parlour.new("munchausen", list("ABCD"), {"purse": 3})
        bots = seated(seed, 2) + seated(seed, 2, "random")
        while not match.outcome:
            for seat, bot in enumerate(bots):
                if move := bot.choose(match.view(seat)):
                    match.play(seat, move)
        assert sum(match.outcome.scores) <= 12


def test_a_restarted_bot_chooses_the_same():
    match, bots = parlour.new("munchausen", list("ABC")), seated(5, 3)
    while not match.outcome:
        for seat, bot in enumerate(bots):
            move = bot.choose(match.view(seat))
            assert move == seated(5, 3)[seat].choose(match.view(seat))
            if move:
                match.play(seat, move)


def test_six_seats_have_six_temperaments():
    match = introduced(6).match
    assert len({hear(match.view(seat)).voice.name for seat in range(6)}) == 6


def test_listeners_wager_about_once_on_a_stock_tale_and_seldom_duel(evenings):
    seen = Counter(event.type for referee in evenings for event in referee.full_log())
    assert 0.8 < seen["interrupted"] / seen["begun"] < 1.5
    assert seen["duel_begun"] < len(evenings) / 4
    assert min(seen["raised"], seen["conceded"], seen["toasted"]) > len(evenings)


def test_a_bot_keeps_coins_for_its_own_tale():
    game = telling(3, purse=2).play(1, "narrate", text="I saddled my walrus at once.")
    assert not any(choices(game, 2))


def test_a_teller_said_to_have_died_points_out_the_flaw():
    game = telling().play(2, "interrupt", kind="objection", text="But weren't you killed?")
    assert set(choices(game, 1, 3)) == {moves.NotKilled()}
    for words in ("But you killed the goose.", "The goose nearly killed you."):
        game = telling().play(2, "interrupt", kind="objection", text=words)
        assert moves.NotKilled() not in choices(game, 1, 3)


def test_an_insult_is_sometimes_avenged_and_sometimes_borne():
    game = telling(6)
    for seat in range(1, 6):
        game.play(0, "insult", target=seat, about="rank")
    replies = [move for seat in range(2, 6) for move in choices(game, seat, 10)]
    assert {move and (move.type, move.target) for move in replies} == {None, ("challenge", 0)}


def test_a_bot_takes_up_a_persons_tale_and_finishes_it():
    game = telling().play(1, "narrate", text="It was dark.")
    for bot in (seated(seed, 2)[1] for seed in range(6)):  # a new one at every passage
        if game.phase == "telling":
            game.match.play(1, bot.choose(game.match.view(1)))
    assert game.events("tale_ended")[0]["ending"] == "finished"


def test_a_bot_does_not_pretend_to_have_heard_what_was_spoken():
    game = telling(3, telling="spoken").play(2, "interrupt", kind="wager")
    assert {move.text for move in choices(game, 1)} == {None}
    passage = choices(game.play(1, "concede"), 1, 1)[0].text
    assert passage.startswith(stock.LINES["unheard"])


@pytest.mark.parametrize("house", range(3))
def test_the_house_heckles_a_couples_spoken_tales_with_cards_and_keeps_a_coin_to_vote(house):
    bots = [Visitor((), seat, careful=False) for seat in range(3)]
    bots[house] = seated(1, 3)[house]
    log = evening(1, 3, bots=bots, telling="spoken", first=0).full_log()
    heckles = Counter()
    for event in log:
        if event.type == "begun":
            teller = event.seat
        elif event.type == "interrupted":
            heckles[teller] += event.text in lines.WAGERS
    assert len(heckles) == 2
    assert set(heckles.values()) <= {2, 3}
    assert any(event.type == "voted" and event.seat == house for event in log)


def test_a_bot_never_ends_a_tale_with_a_toast():
    for toast, toasts in (("offers", True), ("ends", False)):
        game = telling(3, toast=toast, purse=1).play(1, "narrate", text="And that is how I won.")
        assert any(isinstance(move, moves.Toast) for move in choices(game, 2)) == toasts


def test_a_rolled_character_has_one_or_two_titles_that_count():
    rolled = [bots.roll_character(Random(seed)) for seed in range(300)]
    assert {len(character.titles) for character in rolled} == {1, 2}
    assert all(len(rank(character)[0]) == len(character.titles) for character in rolled)
    assert len({character.name for character in rolled}) > 280
