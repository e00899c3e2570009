"""The review of a game of Faspeel."""

from random import Random

import pytest

from parlour.core import moments
from parlour.core.document import BarChart, Grid, LineChart, Paragraph
from parlour.core.referee import Referee
from parlour.core.reviewing import Annotations
from parlour.documents import as_text
from parlour.games.faspeel import GAME, Bump, Change, Flip, Resign, Setup
from parlour.games.faspeel.analysis import coach
from parlour.games.faspeel.analysis.review import review
from parlour.games.faspeel.moves import FACES, TURNED, Toss


def game(laid, target=100, **options):
    """Bo lays each of these messages in turn, and Ada bumps it, showing heads."""
    referee = Referee(GAME, ["Ada", "Bo"], {"first": 1, "target": target, **options})
    referee.enter(0, Setup("heads", "heads", "heads", "heads"))
    for number, coins in enumerate(laid):
        referee.enter(1, Change(*coins) if number else Setup("heads", *coins))
        if number % 3 == 1:  # or a code over the show could not be told from one without
            referee.enter(1, Flip())
            referee.enter(0, Change("heads", "heads", "heads"))
        referee.enter(1, referee.legal_moves(1).of("move")[0])
        referee.enter(0, Bump())
        if coins[2] == "tails":
            referee.enter(None, Toss("heads", "heads"))
    return referee


def coded(count, rule, seed=0):
    dice = Random(seed)
    messages = [dice.choices(FACES, k=2) for _ in range(count)]
    return [(*message, rule(*message) if rule else dice.choice(FACES)) for message in messages]


def blocks(referee, kind):
    return [
        block
        for block in review(referee.state, referee.view(None)).blocks
        if isinstance(block, kind)
    ]


def prose(referee):
    return " ".join(block.text for block in blocks(referee, Paragraph))


def test_every_bump_is_listed_with_its_message_and_secret_and_charted():
    referee = game([("tails", "heads", "heads"), ("heads", "tails", "tails")], target=2)
    assert blocks(referee, Grid)[0].rows == (
        ("1", "Ada", "heads", "tails", "heads", "heads", "match: 1 each", "1–1"),
        ("2", "Ada", "heads", "heads", "tails", "tails", "no match: 1 to Ada", "2–1"),
    )
    ada, bo = blocks(referee, LineChart)[0].series
    assert (ada.points, bo.points) == (((0, 0), (1, 1), (2, 2)), ((0, 0), (1, 1), (2, 1)))
    assert "Ada wins 2–1, a result of 1/2 (lower score / target)." in prose(referee)


def test_confidence_grows_only_with_the_bumps():
    two, four, twenty = (prose(game(coded(n, lambda cover, side: side))) for n in (2, 4, 20))
    assert "too few to tell" in two
    assert "the secret was" not in two
    assert "surely" not in four
    assert "Almost surely the secret was the same as the side. That fits 20 of the 20." in twenty


def test_short_games_of_pure_chance_are_seldom_credited_with_a_code():
    verdicts = [prose(game(coded(7, None, seed))) for seed in range(100)]
    claims = sum("Probably the secret was" in v or "surely the secret was" in v for v in verdicts)
    assert claims <= 5


def test_a_switch_is_reported_with_both_codes():
    laid = coded(20, lambda cover, side: cover) + coded(20, lambda cover, side: TURNED[cover])
    words = prose(game(laid))
    assert "Bo seems to have switched codes, most likely between bumps 20 and 21." in words
    assert words.index("same as the cover") < words.index("opposite of the cover")
    for chart in blocks(game(laid), BarChart):
        assert sum(bar.value for bar in chart.bars) == 100


def test_a_record_may_stop_anywhere():
    whole = game(coded(5, None))
    referee = Referee(GAME, whole.players, {"first": 1, "target": 100})
    for seat, move in whole.entries:
        assert "This game is unfinished." in as_text.text(review(referee.state, referee.view(None)))
        referee.enter(seat, move)


@pytest.mark.parametrize("moves", [[], [(1, Setup(*["heads"] * 4)), (1, Flip())]])
def test_a_game_resigned_before_any_bump(moves):
    referee = game([])
    for seat, move in [*moves, (0, Resign())]:
        referee.enter(seat, move)
    assert prose(referee).startswith("Bo wins by resignation. Nobody bumped")


TRUE, LIE = ("heads", "heads", "heads"), ("heads", "heads", "tails")


def test_with_claims_it_counts_every_lie_and_those_that_were_caught():
    referee = game([TRUE, LIE, TRUE], claims=True)
    for _ in range(2):  # Bo's new message, and then his turn
        referee.enter(1, Change(*LIE))
    assert "Bumps caught Bo in 1 lie." in prose(referee)
    assert "lied in" not in prose(referee)  # the rest are still secret
    referee.enter(0, Resign())
    assert "Ada lied in 0 of 2 messages. Bumps caught Ada in 0 lies." in prose(referee)
    assert "Bo lied in 3 of 5 messages. Bumps caught Bo in 1 lie." in prose(referee)
    assert "caught" not in prose(game([TRUE, LIE]))


@pytest.mark.parametrize("options", [{"target": 5}, {"mode": "cooperative", "target": 5}])
def test_a_bump_against_a_plain_code_is_a_moment_and_a_flip_mends_it(options):
    found = moments.of(game([("tails",) * 3] * 5, **options), 0)
    state, view, verdict, _ = max(found, key=lambda moment: moment.verdict.cost)
    assert (verdict.lesson, verdict.better.move) == ("Turn your coin before you bump", Flip())
    assert "Bo’s secret is tails, with a chance of" in verdict.played.reason
    assert verdict.better.reason.endswith("Showing tails makes that likelier.")
    assert coach.judge(view, Flip()).better is None
    assert coach.foretell(state, view, Flip()) == "Bo’s secret was tails."


def test_a_secret_that_suited_the_bumper_is_a_moment_and_a_change_mends_it():
    _, view, verdict, _ = moments.of(game([LIE] * 5, target=5), 1)[0]
    assert verdict.lesson == "Set your secret before they bump"
    assert verdict.better.move == Change(*TRUE)
    assert coach.judge(view, Change(*TRUE)).better is None


def test_it_says_which_moves_were_advised():
    referee = game([TRUE])
    advised = {(1, referee.log_length), (0, referee.log_length)}
    referee.enter(1, Change(*LIE))
    referee.enter(1, Flip())
    assert review(referee.state, referee.view(None), Annotations(advised=advised)).blocks[
        -1
    ].rows == (("1", "Bo sets the message: cover heads, side heads."),)
