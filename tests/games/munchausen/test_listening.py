"""What the house makes of a person's tale: its wagers, its objections and its vote."""

import re
from random import Random

import pytest

from parlour.games.munchausen.bots import judging
from parlour.games.munchausen.text import lines
from parlour.games.munchausen.text.lines import OF_DEATH
from tests.games.munchausen.evenings import choices
from tests.games.munchausen.scenes import begin, introduced, telling
from tests.games.munchausen.visitors import GOOD, PLAIN, SUBJECT, TALES, mash, visit

WHOLE = " ".join(GOOD)
NONSENSE = [
    "banana banana, I died",
    "asdf qwer zxcv uiop hjkl vbnm rtyu fghj",
    "I rode the walrus to the moon. " * 30,
    "walrus moon bishop ladder comet tail goose cheese hat kettle trombone " * 2,
    " ".join(Random(1).sample(WHOLE.split(), k=len(WHOLE.split()))),
    "バナナバナナバナナ、バナナ",
    *(mash(seed) for seed in range(3)),
    "Blorp the fnarg of walrus wibbo and the moon zarp glim rode the "
    + "".join(f"{a}o{b}u " for a in "bdgkz" for b in "lmnrp"),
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


@pytest.mark.parametrize("language", ["French", "Polish", "Japanese"])
def test_wagers_on_a_tale_in_another_language_are_cards(language):
    wagers = heard(TALES[language][1])
    assert wagers
    assert set(wagers) <= set(lines.WAGERS)


@pytest.mark.parametrize(
    ("passage", "quote"),
    [
        ("banana banana, I died", "“I died”"),
        ("The bear rose up and killed me outright.", "“killed me outright”"),
        ("So I cast a spell on the gate.", "“I cast a spell”"),
        ("I flew there on a magic carpet.", "“a magic carpet”"),
        ("I was a wizard at whist. I drowned in paperwork. Those boots killed me.", None),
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
        return sum("“The walrus had wolves after it”" in words for words in heard(*passages))

    assert reminders(GOOD[0], None, GOOD[2]) == 20
    assert reminders(GOOD[0], None, GOOD[2], GOOD[1]) == 0
    assert reminders(GOOD[0], None, "I fed the wolves my hat, and we went on.") == 0
    assert reminders(GOOD[0], None, TALES["French"][1]) == 0


@pytest.mark.parametrize("nonsense", NONSENSE)
def test_a_plain_tale_beats_nonsense_every_time_and_is_quoted(nonsense):
    tale = " ".join(PLAIN)
    for vote in votes(nonsense, tale):
        assert vote.target == 2
        assert re.search("“(.+?)”", vote.text)[1] in tale


@pytest.mark.parametrize("language", ["French", "Japanese", "Polish", "Swedish", "Turkish"])
def test_another_language_is_never_nonsense_and_never_quoted(language):
    assert not any(map(judging.is_nonsense, TALES[language]))
    for vote in votes(mash(1), " ".join(TALES[language])):
        assert vote.target == 2
        assert "“" not in vote.text


def test_length_and_variety_earn_nothing():
    assert {vote.target for vote in votes(f"{WHOLE} {' '.join(PLAIN)}", " ".join(PLAIN))} == {1, 2}


def test_a_vote_quotes_no_unknown_word_and_doubles_no_marks():
    tale = f"“We rode to the moon,” I said to the walrus. I took the zxqv there. {PLAIN[0]}"
    assert all(f"“{PLAIN[0][:-1]}”" in vote.text for vote in votes("No.", tale))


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


@pytest.mark.parametrize("wager", ["You drowned in paperwork.", "You said that the horse died."])
def test_a_figure_of_speech_is_not_the_tellers_death(wager):
    assert not OF_DEATH.search(wager)


def test_a_plain_tale_wins_about_half_the_time_and_mash_never():
    assert 6 <= sum(visit(seed, PLAIN) for seed in range(20)) <= 14
    assert not any(visit(seed, TALES["mash"]) for seed in range(4))


@pytest.mark.parametrize("deed", ["wager", "toast", None])
def test_among_tales_told_aloud_the_house_says_so_and_votes_by_what_it_saw(deed):
    game = introduced(3, telling="spoken")
    for teller, other in ((1, 2), (2, 1), (0, 1)):
        begin(game)
        if teller == 2 and deed == "wager":
            game.play(other, "interrupt", kind="wager").play(teller, "concede")
        if teller == 2 and deed == "toast":
            game.play(other, "toast")
        game.play(teller, "finish")
    cast = choices(game, 0, 12)
    assert {vote.target for vote in cast} == ({2} if deed else {1, 2})
    assert all("heard nothing" in vote.text for vote in cast)
