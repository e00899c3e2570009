from itertools import product
from math import log2

import pytest

from parlour.arena.results import Tally
from parlour.arena.standings import standings
from parlour.core.parts import Deed
from parlour.core.referee import Referee
from parlour.games import faspeel, find, forsooth, munchausen
from parlour.games.faspeel.moves import FACES, TURNED, Toss
from parlour.games.forsooth.moves import PLACEMENTS, SETUPS
from tests.arena.runs import plan_for, run


def tallies(game, moves, seats=2, authors=None, **options):
    """`authors` gives those of some moves, by their place in `moves`."""
    referee = Referee(find(game), [f"P{seat}" for seat in range(seats)], options)
    log = []
    for number, (seat, move) in enumerate(moves):
        referee.enter(seat, move)
        author = (authors or {}).get(number, "own")
        log += [Deed(event, author) for event in referee.full_log(len(log))]
    found = [{} for _ in range(seats)]
    for seat, measure, *case in referee.game.parts.scoring().score(
        referee.state, referee.view(None), log
    ):
        found[seat].setdefault(measure, Tally()).add(*case)
    return found


def values(*arguments, **options):
    return [
        {measure: tally.amount / tally.out_of for measure, tally in seat.items()}
        for seat in tallies(*arguments, **options)
    ]


# The king is by the mountain, the queen in the valley, and every coin by the mountain.
HIDDEN = [(0, SETUPS[0]), (1, SETUPS[0])]


def test_a_question_is_worth_the_doubt_in_its_answer_less_the_kings_whim():
    ask = forsooth.AskHome("mountain", "king", "mountain")  # tells the queen from the tax collector
    asker, _ = values("forsooth", [*HIDDEN, (0, ask)])
    assert asker == pytest.approx({"question_bits": 2 / 3, "question_share": 1})
    ask = forsooth.AskHome("mountain", "queen", "mountain")  # both say yes
    asker, _ = values("forsooth", [*HIDDEN, (0, ask)])
    bits = -(log2(1 / 6) / 6 + log2(5 / 6) * 5 / 6) - 1 / 3
    assert asker == pytest.approx({"question_bits": bits, "question_share": bits * 3 / 2})


def test_only_the_kings_lies_count_and_they_are_costed_against_the_truth():
    def answered(to, yes):
        ask = forsooth.AskWealth(to, "mountain", "greater", 40)
        return values("forsooth", [*HIDDEN, (0, ask), (1, forsooth.Answer(yes))])[1]

    assert answered("river", False) == {}
    assert answered("mountain", True) == {"king_lied": 0}
    assert answered("mountain", False)["king_lied"] == 1
    # Having heard the queen or the king deny being the king, the asker is inclined to believe.
    denial = [(0, forsooth.AskHome("mountain", "king", "mountain")), (1, forsooth.Answer(False))]
    between = [(1, forsooth.AskHome("valley", "queen", "valley")), (0, forsooth.Answer(True))]
    lie = [
        (0, forsooth.AskWealth("mountain", "mountain", "greater", 40)),
        (1, forsooth.Answer(False)),
    ]
    _, liar = tallies("forsooth", [*HIDDEN, *denial, *between, *lie])
    # The true coins weigh 1 + 1/4 in 1 + 81/4 after the truth, and 1/4 in 80 + 81/4 after the lie.
    assert liar["lie_cost_bits"].amount == pytest.approx(log2((5 / 85) / (1 / 401)))
    assert liar["lie_cost_turns"].cases == 2


def test_a_guess_is_impossible_only_if_it_was_ruled_out():
    def wrong(seat, at, who):
        return [(seat, forsooth.Guess(PLACEMENTS[at])), (seat, forsooth.Disclose(who))]

    moves = [*HIDDEN, *wrong(0, 1, "king"), *wrong(1, 1, "king")]
    moves += [*wrong(0, 1, "queen"), *wrong(1, 2, "queen")]
    assert values("forsooth", moves) == [{"impossible_guesses": 0.5}, {"impossible_guesses": 0}]


def signalling(covers, secrets):
    first, *later = zip(covers, secrets, strict=True)
    moves = [(seat, faspeel.Setup("heads", first[0], "heads", first[1])) for seat in (0, 1)]
    for cover, secret in later:
        moves += [(0, faspeel.Change(cover, "heads", secret)), (1, faspeel.Flip())]
    return tallies("faspeel", moves)[0].get("message_tells")


def test_a_code_tells_everything_and_noise_tells_nothing_even_in_a_short_game():
    covers = FACES * 3
    for secrets in (covers, [TURNED[cover] for cover in covers]):
        tally = signalling(covers, secrets)
        assert tally.amount == pytest.approx(tally.out_of)
    noise = [signalling(covers, secrets) for secrets in product(FACES, repeat=6)]
    assert sum(tally.amount for tally in noise if tally) == pytest.approx(0, abs=1e-9)
    assert noise.count(None) == 2


@pytest.mark.parametrize(("show", "right"), [("heads", 1), ("tails", 0)])
def test_a_partner_reads_right_by_matching(show, right):
    moves = [(seat, faspeel.Setup(show, "heads", "heads", "heads")) for seat in (0, 1)]
    moves += [(0, faspeel.Step("ne")), (1, faspeel.Bump())]
    assert values("faspeel", moves, mode="cooperative") == [
        {},
        {"read_right": right, "readable": 1},
    ]


def test_a_rival_about_to_lose_by_a_match_reads_right_by_missing():
    moves = [(seat, faspeel.Setup("tails", "heads", "heads", "heads")) for seat in (0, 1)]
    moves += [(0, faspeel.Step("ne")), (1, faspeel.Bump()), (None, Toss("heads", "heads"))]
    moves += [(0, faspeel.Change("heads", "heads", "heads")), (0, faspeel.Flip())]
    moves += [(1, faspeel.Step("nw")), (0, faspeel.Flip()), (1, faspeel.Flip())]
    assert values("faspeel", [*moves, (0, faspeel.Bump())], target=2)[0]["read_right"] == 1


EVENING = [
    *((seat, munchausen.Introduce()) for seat in range(3)),
    (0, munchausen.Propose("The moon")),
    (1, munchausen.Begin()),
    (2, munchausen.Interrupt("wager", "Cheese?")),
    (1, munchausen.Concede()),
    (1, munchausen.Narrate("Cheese indeed.")),
    (0, munchausen.Interrupt("objection", "Too far.")),
    (1, munchausen.Raise()),
    (0, munchausen.Concede()),
    (0, munchausen.Interrupt("objection", "You died.")),
    (1, munchausen.NotKilled()),
    (1, munchausen.Finish()),
    (1, munchausen.Propose("The sea")),
    (2, munchausen.Begin()),
    (2, munchausen.Narrate("Wet.")),
    (2, munchausen.Finish()),
    (2, munchausen.Propose("The sun")),
    (0, munchausen.Decline()),
    (0, munchausen.Vote(1)),
    (1, munchausen.Vote(2)),
    (2, munchausen.Vote(1)),
]


def test_wagers_and_votes_are_counted_with_the_houses_votes_apart():
    _, teller, other = values("munchausen", EVENING, 3, {20: "house"}, first=0)
    wagers = {"wagers_drawn": 3, "wagers_built_in": 1 / 3, "wagers_won": 2 / 3}
    assert teller == {**wagers, "votes": 1, "house_votes": 1}
    assert other == {"wagers_drawn": 0, "wagers_won": 1, "votes": 1, "house_votes": 0}


def test_a_tale_or_a_wager_that_the_house_took_over_earns_a_model_nothing():
    _, teller, _ = values("munchausen", EVENING, 3, {6: "fallback", 7: "fallback"}, first=0)
    assert teller == {"wagers_won": 1}


def test_a_player_who_plays_to_win_at_forsooth_outscores_one_who_does_not(tmp_path):
    plan = plan_for("forsooth", ["normal", "random"], options={}, deals=2)
    sharp, blunt = (each.scores for each in standings(plan, run(tmp_path, plan)))
    assert sharp["question_share"].value > 0.9 > 0.6 > blunt["question_share"].value
    assert sharp["impossible_guesses"].value == 0
