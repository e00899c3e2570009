"""The deal, and rules 1 and 2. The numbers are those of docs/munchausen.md."""

from itertools import pairwise

import pytest

import parlour
from tests.games.munchausen.scenes import introduced
from tests.games.scripting import Script

LADDER = (
    *("Pope", "Cardinal", "Archbishop", "Bishop", "Abbot", "Priest"),
    *("Emperor", "King", "Prince", "Duke", "Marquess", "Count", "Viscount", "Baron", "Lord"),
    *("Knight", "Marshal", "General", "Colonel", "Major", "Captain", "Lieutenant"),
)
EQUALS = {
    "Abbess": "Abbot", "Priestess": "Priest", "Empress": "Emperor", "Queen": "King",
    "Princess": "Prince", "Duchess": "Duke", "Marchioness": "Marquess", "Countess": "Count",
    "Viscountess": "Viscount", "Baroness": "Baron", "Lady": "Lord", "Dame": "Knight",
    "Sultan": "King", "Sultana": "King", "Amir": "Prince", "Amira": "Prince", "Sheikh": "Prince",
    "Sheikha": "Prince", "Earl": "Count", "Graaf": "Count", "Gravin": "Count", "Don": "Lord",
    "Doña": "Lord", "Admiral": "General", "Chief Executive Officer": "Lieutenant",
    "bARON": "Baron",
}  # fmt: skip


def opener(*characters, **options):
    game = Script("munchausen", 3, **options)
    for seat, character in enumerate([*characters, {}, {}][:3]):
        game.play(seat, "introduce", **character)
    return game.waiting_on[0]


def outranks(higher, lower):
    return opener(lower, higher) == 1


def titled(*titles, **rest):
    return {"titles": titles, **rest}


@pytest.mark.parametrize("seats", [2, 21])
def test_a_company_is_3_to_20(seats):
    with pytest.raises(parlour.InvalidInput, match="3 to 20"):
        Script("munchausen", seats)


@pytest.mark.parametrize(("seats", "coins"), [(3, 5), (5, 5), (6, 6), (20, 20)])
def test_option_purse_ruling_by_default_a_coin_a_player_and_at_least_five(seats, coins):
    assert introduced(seats).purses == [coins] * seats


@pytest.mark.parametrize("purse", [1, 100])
def test_option_purse_sets_the_deal(purse):
    assert introduced(purse=purse).purses == [purse] * 4


def test_the_options_have_their_defaults():
    assert introduced().options == {
        "telling": "written", "purse": None, "first": None, "toast": "offers", "tale_minutes": 5
    }  # fmt: skip


@pytest.mark.parametrize("minutes", [None, 1, 2.5])
def test_option_tale_minutes_is_shown_to_all(minutes):
    assert introduced(tale_minutes=minutes).options["tale_minutes"] == minutes


@pytest.mark.parametrize(
    "options",
    [
        {"purse": 0}, {"purse": 101}, {"first": 4}, {"first": -1}, {"telling": "sung"},
        {"toast": "never"}, {"tale_minutes": 0}, {"tale_minutes": float("nan")},
    ],
)  # fmt: skip
def test_options_out_of_range_are_rejected(options):
    with pytest.raises(parlour.InvalidInput, match=next(iter(options))):
        Script("munchausen", 4, **options)


def test_rule_1_everyone_introduces_once_in_any_order():
    game = Script("munchausen", 3).play(2, "introduce", name="Hedwig", country="Ruritania")
    assert (game.phase, game.waiting_on) == ("introductions", [0, 1])
    game.refuses(2, "introduce")
    game.refuses(0, "propose", subject="The moon")
    game.play(0, "introduce").play(1, "introduce").refuses(1, "introduce")
    assert game.phase == "prompting"
    assert game.characters[2] == {"type": "introduce", "name": "Hedwig", "country": "Ruritania"}


def test_rule_1_private_jottings_are_no_part_of_the_game():
    Script("munchausen", 3).rejects(0, "introduce", notes="Owes me a horse.")


def test_rule_1_text_that_is_only_white_space_is_left_out():
    game = Script("munchausen", 3).play(0, "introduce", name=" \n", titles=["\t"], country="")
    assert game.characters[0] == {"type": "introduce"}


@pytest.mark.parametrize(("higher", "lower"), list(pairwise(LADDER)))
def test_rule_2_religious_is_above_hereditary_is_above_military(higher, lower):
    assert outranks(titled(higher), titled(lower, lower, estates=9))


@pytest.mark.parametrize(("title", "peer"), EQUALS.items())
def test_rule_2_feminine_and_foreign_forms_rank_with_their_peers(title, peer):
    assert outranks(titled(title, age=1), titled(peer))
    assert outranks(titled(peer, age=1), titled(title))


def test_rule_2_titles_are_compared_best_against_best():
    assert outranks(titled("Major", "Duke"), titled("Duke", "Captain", "Captain"))


def test_rule_2_a_further_title_is_better_than_none_even_of_equal_rank():
    assert outranks(titled("Duke", "Lieutenant"), titled("Duke", estates=9))
    assert outranks(titled("Count", "Earl"), titled("Count", "Viscount"))
    assert outranks(titled("Count", "Count"), titled("Count"))


def test_rule_2_then_come_estates_centuries_and_age():
    assert outranks(titled("Lieutenant"), {"estates": 9})
    assert outranks({"estates": 1}, {"centuries": 9})
    assert outranks({"centuries": 1}, {"age": 99})
    assert outranks({"age": 1}, {})


def test_rule_2_ruling_the_lowest_seat_breaks_a_tie():
    assert opener({}, {"age": 0}) == 0
    assert opener({}, titled("Baron"), titled("Baroness")) == 1


def test_rule_2_an_unknown_title_is_shown_but_not_compared():
    assert not outranks(titled("Duke", "Wizard"), titled("Duke"))
    game = Script("munchausen", 3).play(0, "introduce", titles=["Wizard"])
    assert game.characters[0]["titles"] == ["Wizard"]


@pytest.mark.parametrize("first", [0, 2])
def test_rule_2_option_first_overrides_rank(first):
    assert opener({}, titled("Pope"), first=first) == first
