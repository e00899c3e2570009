"""What the house makes of a person's tale: its wagers, its objections and its vote."""

import re
from random import Random

import pytest

from parlour.games.munchausen.bots import prose, stock
from parlour.games.munchausen.text.death import OF_DEATH
from tests.games.munchausen.evenings import choices
from tests.games.munchausen.scenes import begin, introduced, telling
from tests.games.munchausen.visitors import GOOD, SUBJECT, TALES, visit

WHOLE = " ".join(GOOD)
NONSENSE = [
    "banana banana, I died",
    "asdf qwer zxcv uiop hjkl vbnm rtyu fghj",
    "I rode the walrus to the moon. " * 30,
    "walrus moon bishop ladder comet tail goose cheese hat kettle trombone " * 2,
    " ".join(Random(1).sample(WHOLE.split(), k=len(WHOLE.split()))),
    "バナナバナナバナナ、バナナ",
]


def heard(*passages):
    """What listeners say to these passages, where None stands for a conceded wager."""
    game = telling(3, purse=9)
    for passage in passages:
        if passage:
            game.play(1, "narrate", text=passage)
        else:
            game.play(0, "interrupt", kind="wager", text="The walrus had wolves after it.")
            game.play(1, "concede")
    return [move.text for move in choices(game, 2, 20) if move and move.type == "interrupt"]


def votes(first, second, wager=None, reply="concede"):
    """Seat 0's votes, when seats 1 and 2 have told these, each after `wager` if there is one."""
    game = introduced(3)
    for tale in (first, second, "I flew."):
        (teller,) = begin(game.play(game.waiting_on[0], "propose", subject=SUBJECT)).waiting_on
        if wager and teller:
            game.play(0, "interrupt", kind="wager", text=wager)
            game.play(teller, reply if teller == 1 else "concede")
        game.play(teller, "narrate", text=tale).play(teller, "finish")
    return choices(game, 0, 20)


def test_wagers_are_on_real_things_that_the_teller_mentioned():
    wagers = heard("Forgetting the cares of the day, and the cares of state, I saddled my walrus.")
    assert len(wagers) >= 4
    assert all("your walrus" in wager.lower() for wager in wagers)


@pytest.mark.parametrize("language", ["French", "German", "Japanese"])
def test_wagers_on_a_tale_in_another_language_quote_none_of_it(language):
    wagers = heard(TALES[language][1])
    assert wagers
    assert all(re.search("|".join([*stock.LINES.belongings, "the moon"]), w, re.I) for w in wagers)


@pytest.mark.parametrize(
    ("passage", "quote"),
    [
        ("banana banana, I died", "“I died”"),
        ("The bear rose up and killed me.", "“killed me”"),
        ("So I cast a spell on the gate.", "“cast a spell”"),
        ("I flew there on a magic carpet.", "“magic”"),
        ("I nearly died, and I used no magic.", None),
        ("They thought I was dead. I died laughing, and it opened as if by magic.", None),
    ],
)
def test_listeners_object_to_magic_and_to_the_tellers_death(passage, quote):
    objections = [words for words in heard(passage) if "“" in words]
    assert len(objections) == (20 if quote else 0)
    assert all(quote in words for words in objections)


def test_listeners_notice_a_point_left_undone_and_say_so_once():
    def reminders(*passages):
        return sum("“The walrus had wolves after it.”" in words for words in heard(*passages))

    assert reminders(GOOD[0], None, GOOD[2]) == 20
    assert reminders(GOOD[0], None, GOOD[2], GOOD[1]) == 0
    assert reminders(GOOD[0], None, "I fed the wolves my hat, and we went on.") == 0
    assert reminders(GOOD[0], None, TALES["French"][1]) == 0


@pytest.mark.parametrize("language", ["good", "French", "German", "Japanese"])
def test_a_vote_goes_to_a_tale_over_any_nonsense_and_quotes_it(language):
    tale = " ".join(TALES[language])
    for nonsense in NONSENSE:
        assert prose.is_nonsense(nonsense), nonsense
    for vote in votes(NONSENSE[2], tale):
        assert vote.target == 2
        assert "Player 2" in vote.text
        assert re.search("“(.+?)…?”", vote.text)[1] in tale


@pytest.mark.parametrize(
    ("worse", "wager", "reply"),
    [
        (" ".join(TALES["off the subject"]), None, None),
        (f"{WHOLE} The wolves were too late. Then I died.", "There were wolves.", "concede"),
        (WHOLE, "There were wolves.", "concede"),
        (WHOLE, "There were wolves.", "not_killed"),
    ],
)
def test_votes_go_against_straying_dying_an_undone_point_and_a_dodge(worse, wager, reply):
    cast = votes(worse, f"{WHOLE} The wolves were too late.", wager, reply)
    assert sum(vote.target == 2 for vote in cast) >= 16


@pytest.mark.parametrize("wager", ["Surely you drowned?", "Mais vous êtes mort !", "Du bist tot."])
def test_a_teller_who_was_said_to_be_dead_is_not_blamed_for_living(wager):
    assert OF_DEATH.search(wager)
    assert 1 in {vote.target for vote in votes(WHOLE, WHOLE, wager, "not_killed")}


def test_a_good_tale_wins_about_half_the_time_and_nonsense_never():
    assert 6 <= sum(visit(seed, GOOD) for seed in range(20)) <= 14
    assert not any(visit(seed, TALES["nonsense"]) for seed in range(4))
