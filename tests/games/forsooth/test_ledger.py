import pytest

import parlour
from parlour.core.reviewing import percent
from parlour.games.forsooth import Coins, Disclose, Guess
from parlour.games.forsooth.analysis.ledger import Ledger, ledger, suggest
from parlour.games.forsooth.moves import CENTS, INHABITANTS, PLACES, SETUPS
from tests.games.forsooth.hunting import IDLE, REGION, TELLING, begun, take_turns, unopposed


def test_at_first_anything_is_possible():
    blank = Ledger(486, 81, dict.fromkeys(CENTS, PLACES), dict.fromkeys(PLACES, INHABITANTS))
    assert ledger(parlour.new("forsooth", ["Ada", "Bo"]).view(0)) == blank
    assert ledger(unopposed(*TELLING).view(1)) == blank


def test_the_ledger_follows_the_answers():
    elsewhere = ("mountain", "valley")
    assert ledger(unopposed(*TELLING[:3]).view(0)) == Ledger(
        setups=8,
        placements=4,
        coins={"quarter": ("river",), "dime": ("river",), "nickel": elsewhere, "penny": elsewhere},
        homes={
            "mountain": ("queen",),
            "valley": ("king", "tax_collector"),
            "river": ("king", "tax_collector"),
        },
    )


def test_the_ledger_counts_wrong_guesses_and_disclosures():
    match = take_turns(begun(), Guess(Coins(*["river"] * 4)), Disclose("queen"))
    assert ledger(match.view(0)).placements == 80
    assert ledger(match.view(1)).homes["mountain"] == ("queen",)


def test_a_hint_depends_on_no_secret():
    hints = {suggest(begun((own, other)).view(0)) for own in SETUPS[::99] for other in SETUPS[::99]}
    assert len(hints) == 1


@pytest.mark.parametrize("region", SETUPS[::61])
def test_following_the_hints_finds_the_coins(region):
    match = begun((REGION, region))
    while not match.outcome:
        view = match.view(0)
        if view.phase == "disclose":
            take_turns(match, view.legal_moves[0])
        else:
            take_turns(match, suggest(view).move if match.waiting_on == (0,) else IDLE)
    assert match.outcome.winners == (0,)
    assert match.view(0).turns < 2 * 13


@pytest.mark.parametrize(
    ("told", "words"),
    [
        (0, "one more question will be enough"),
        (1, "A yes clears the person"),
        (2, "by the mountain is the queen. The queen never lies. The coins can lie in 81 ways"),
        (4, "only one way now"),
    ],
)
def test_the_reason_suits_the_stage_of_the_hunt(told, words):
    assert words in suggest(unopposed(*TELLING[:told]).view(0)).reason


def test_the_reason_explains_asking_someone_who_may_be_lying():
    match = take_turns(begun(first=1), Guess(Coins(*["river"] * 4)), Disclose("king"))
    assert "either always honest or always lying" in suggest(match.view(0)).reason


def test_the_reason_for_a_long_shot_names_the_danger():
    match = take_turns(unopposed(*TELLING[:-1]), TELLING[-1])
    assert suggest(match.view(1)).reason.startswith("Ada is close to winning")


def test_a_watcher_has_no_ledger_and_a_waiting_player_no_hint():
    with pytest.raises(parlour.IllegalMove, match="Only a player"):
        ledger(begun().view(None))
    for view in (begun().view(1), parlour.new("forsooth", ["Ada", "Bo"]).view(0)):
        with pytest.raises(parlour.IllegalMove, match="only on your turn"):
            suggest(view)


def test_a_chance_is_never_rounded_to_a_certainty():
    assert [*map(percent, (0.001, 0.5, 0.999, 1))] == ["under 1%", "50%", "over 99%", "100%"]
