"""What the house says: its tales, its answers and its stock."""

import re
from itertools import repeat
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour.games.munchausen import bots, moves
from parlour.games.munchausen.bots import english, stock, subjects
from parlour.games.munchausen.bots.phrasing import SLOT, fill, occurs
from parlour.games.munchausen.bots.plots import plot_of
from parlour.games.munchausen.text import deck, lines
from tests.games.munchausen.evenings import evening, finished_tales, seated, series, slips
from tests.games.munchausen.scenes import begin, defeat, introduced

TYPED = {
    "How you fixed the clock": {"do": "fix the clock", "did": "fixed the clock"},
    "How did you steal the Alps?": {"do": "steal the Alps", "event": "I stole the Alps"},
    "<b>How you</b> **tamed** your [dragon](x)": {"do": "tame my dragon"},
    "Tell us about the time you were eaten by a bear": {"event": "I was eaten by a bear"},
    "How you came to be banned from Bath": {"event": "I was banned from Bath"},
    "Why are you banned from Bath?": {"fact": "I am banned from Bath"},
    "Why the Sultan owes you a hat": {"fact": "the Sultan owes me a hat"},
    "Why you always carry a turnip": {"fact": "I always carry a turnip"},
}
QUOTED = [
    "How you got our Dave to do the washing up", "How the Baron lost his hat", "Napoleon",
    "The day you knitted a railway please", "How I invented the sandwich", "Why the long face",
    "How you and the Pope were jailed", "The day you fell in and were mistaken for a seal",
    "How Charles I knighted you", "Where is your horse?", "Steal the moon", "Your wife hates you",
    "How you spent your summer", "The night you spent in prison", "How you felt about the goose",
    "How came you by that scar?", "How You Stole The Moon", "How you won the race Dennis",
    "How you beat the Sultan and stole his hat", "Wie du den Mond gestohlen hast", "如何偷月亮",
]  # fmt: skip
CAMEL = "How you rode a camel up the cathedral of Lisbon"


def asked(subject, **options):
    """Seat 1 has begun on `subject`."""
    return introduced(3, **options).play(0, "propose", subject=subject).play(1, "begin")


def told(game, bot):
    """Lets the bot in seat 1 tell to the end, uninterrupted."""
    while game.waiting_on == [1] and game.phase == "telling":
        game.match.play(1, bot.choose(game.match.view(1)))
    words = game.events("narrated") + game.events("tale_ended")
    return "\n".join(filter(None, (event.get("text") for event in words)))


@pytest.fixture(scope="module")
def evenings():
    """Six-player games that between them take up every built-in subject."""
    hands = [deck.BUILT_IN[start::34] for start in range(34)]
    return [evening(seed, 6, subjects=hand) for seed, hand in enumerate(hands)]


def test_a_tale_is_several_passages_of_200_to_450_words(evenings):
    tales = [tale for referee in evenings for tale in finished_tales(referee)]
    assert len(tales) > 190
    for tale in tales:
        assert len(tale) >= 4
        assert 200 <= len(" ".join(tale).split()) <= 450


def test_nothing_said_has_an_unfilled_slot_or_a_wrong_article(evenings):
    assert len(slips("a owl ate the the {thing}")) == 4
    for referee in evenings:
        for event in referee.full_log():
            assert not slips(getattr(event, "text", None) or ""), event


@pytest.mark.parametrize("dealt", [(), [*TYPED, *QUOTED[:8]], repeat(CAMEL)])
def test_five_games_at_a_table_repeat_no_plot(dealt):
    games = series(3, subjects=dealt)
    plots = [plot_of("\n".join(tale)).name for game in games for tale in finished_tales(game)]
    assert len(set(plots)) == len(plots) >= 18


def test_plots_heard_at_other_tables_wait_until_the_rest_are_used():
    heard = ()
    for seed in range(21):
        bot = seated(seed, 2)[1]
        bot.used_earlier = heard
        heard += (plot_of(told(asked("Why you always carry a turnip"), bot)).name,)
    assert len(set(heard)) == 18
    assert heard[18:] == heard[:3]


def test_a_bot_that_is_shown_how_earlier_games_ended_carries_on_as_if_it_had_played_them():
    first, second = series(4, games=2)
    restarted = seated(4, 4)
    for seat, bot in enumerate(restarted):
        bot.choose(first.view(seat))
    assert evening(4, bots=restarted).entries == second.entries
    assert second.state.characters == first.state.characters


def test_every_built_in_subject_has_a_crux_of_its_own():
    assert sorted(crux.subject for crux in stock.CRUXES) == sorted(deck.BUILT_IN)


def test_the_house_gives_no_ground_for_an_objection(evenings):
    protests = (
        stock.LINES["against_magic"] + stock.LINES["against_death"] + stock.LINES["reminders"]
    )
    wagers = [e.text for game in evenings for e in game.full_log() if e.type == "interrupted"]
    assert [wager for wager in wagers if any(occurs(line, wager) for line in protests)] == []


def test_each_part_is_recognised_when_filled_and_mistaken_for_no_other():
    cruxes = stock.CRUXES + stock.FRAMES + stock.RIDDLES
    ways = sum(stock.ANSWERS.values(), ())
    parts = [
        *(text for crux in cruxes for text in (crux.predicament, crux.triumph)),
        *(t for plot in stock.PLOTS for t in (plot.opening, *plot.middle, plot.climax, plot.coda)),
        *(text for gambit in stock.GAMBITS for text in (gambit.answer, gambit.echo)),
        *(text for way in ways for text in (way.text, way.echo)),
    ]
    parts = list(filter(None, parts))
    slots = dict.fromkeys(SLOT.findall("".join(parts)), "Zed") | {"how": "Thus."}
    whole = "\n".join(fill(part, **slots) for part in parts)
    assert not slips(whole)
    for part in parts:
        assert occurs(part, whole), part
        assert not occurs(part, whole.replace(fill(part, **slots), "", 1)), part


def test_every_plot_can_be_told():
    anywhere = {"quote", "fact", "event", "do", "did", "how"}
    for plot in stock.PLOTS:
        text = " ".join([plot.opening, *plot.middle, plot.climax, plot.coda])
        roles = {slot.removeprefix("a_") for slot in SLOT.findall(text)}
        assert all(r in anywhere or r in plot.extras or "{" + r in plot.cue for r in roles), text


@pytest.mark.parametrize(("subject", "slots"), TYPED.items())
def test_a_subject_of_a_sure_shape_is_told_in_the_first_person(subject, slots):
    assert slots.items() <= subjects.read(subject).items()
    assert not slips(told(asked(subject), seated(len(subject), 2)[1]))


@pytest.mark.parametrize("subject", QUOTED)
def test_any_other_subject_is_only_ever_quoted_whole(subject):
    assert subjects.read(subject) == {"quote": f"“{subject}”"}
    assert f"“{subject}”" in told(asked(subject), seated(len(subject), 2)[1])


@pytest.mark.parametrize(
    "subject",
    [
        "How you ate a hot dog",
        "How you escaped Colin",
        "Pirates",
        "Prison",
        "how you sold france",
        "How you taught the piano to bears",
        "How you convinced the Pope that night",
        "How you sold a harp to a bishop for a goat",
    ],
)
def test_a_cue_takes_no_words_that_may_mean_something_else(subject):
    cues = [part.cue for part in (*stock.PLOTS, *stock.FRAMES) if part.cue]
    assert [cue for cue in cues if subjects.cast(cue, subjects.topic(subject)) is not None] == []


def test_every_built_in_subject_is_announced_in_the_first_person():
    for subject in deck.BUILT_IN:
        topic = subjects.topic(subject)
        assert len(topic.split()) == len(subject.split())
        assert not re.search(r"\byour?\b|\b(?:I|and) (?:are|were)\b|\bme (?:had|did|were)\b", topic)


@pytest.mark.parametrize(
    ("subject", "words"),
    [
        ("How you won a war with a cheese", "They sent a cheese"),
        ("Why you are no longer allowed in Belgium", "shut out of Belgium"),
        ("How you taught a bear to ski", "the bear marched in"),
        ("How you managed to sell the Alps to a penguin", "the Alps went to the penguin"),
    ],
)
def test_a_subject_that_fits_a_cue_from_end_to_end_gets_its_own_plot(subject, words):
    assert words in told(asked(subject), seated(1, 2)[1])


def conceded(wager, seed=1):
    """The teller's answer, and the last passage."""
    game = asked(CAMEL).play(1, "narrate", text="I crossed the bridge.")
    game.play(2, "interrupt", kind="wager", text=wager).play(1, "concede")
    assert not slips(told(game, seated(seed, 2)[1]))
    _, first, *_, last = (event["text"] for event in game.events("narrated"))
    return first.partition("\n")[0], last


@pytest.mark.parametrize(
    ("wager", "claim"),
    [
        ("you fell in a well", "I fell in a well"),
        ("Your mother-in-law came along", "“Your mother-in-law came along”"),
        ("you had to fire your cook", "“you had to fire your cook”"),
        ("you had lost a bet", "“you had lost a bet”"),
        ("you were only six", "“you were only six”"),
        ("You were a bit late", "“You were a bit late”"),
        ("The bridge had been eaten by wolves", "The bridge had been eaten by wolves"),
        ("you forgot your allergic to feathers", "“you forgot your allergic to feathers”"),
        ("it was to dark to see", "“it was to dark to see”"),
        ("you fell of the horse", "“you fell of the horse”"),
        ("But Baron, you had no saddle.", "I had no saddle"),
        ("I bet you a coin that the King thanked you", "The King thanked me"),
        ("I bet you were drunk under the table", "I was drunk under the table"),
        ("<b>you</b> forgot my sister", "“you forgot my sister”"),
        ("you knew you were late", "“you knew you were late”"),
        ("The Baron was afraid of ducks", "“The Baron was afraid of ducks”"),
        ("You held it upside down dear", "“You held it upside down dear”"),
        ("the map was a towel wasnt it", "“the map was a towel wasnt it”"),
        ("i bet a dinosor ate it", "“i bet a dinosor ate it”"),
        ("A jug of ale says you fell", "“A jug of ale says you fell”"),
        ("he ate the map", "“he ate the map”"),
        ("You were late Dave", "“You were late Dave”"),
        ("They thought you were dead", "“They thought you were dead”"),
    ],
)
def test_a_claim_is_said_back_whole_and_got_round_as_a_fact(wager, claim):
    answer, last = conceded(wager)
    (way,) = [way for way in stock.ANSWERS["claims"] if answer.endswith(way.text)]
    assert claim in answer
    assert way.echo in last


@pytest.mark.parametrize(
    ("wager", "ways"),
    [
        ("How did you breathe?", stock.ANSWERS["questions"]),
        ("I bet you two coins", stock.ANSWERS["remarks"]),
        ("Prove it", stock.ANSWERS["remarks"]),
        ("I don’t believe you", stock.ANSWERS["remarks"]),
        ("wasnt the goose in on it", stock.ANSWERS["remarks"]),
        ("your barking up the wrong tree", stock.ANSWERS["remarks"]),
        ("Ich wette, es hat geregnet", stock.ANSWERS["remarks"]),
        ("ラクダは泳げません", stock.ANSWERS["remarks"]),
    ],
)
def test_what_may_be_no_claim_is_quoted_and_not_called_true(wager, ways):
    answer, last = conceded(wager)
    assert answer.startswith(f"“{wager}”")
    assert any(occurs(way.text, answer) and way.echo in last for way in ways)


@pytest.mark.parametrize(
    ("wager", "answer", "echo"),
    [
        ("I bet you were drunk the whole time", "two of everything", "sobered up"),
        ("I’ll wager that your hat had a bad case of woodworm.", "worm in my hat", "in my hat"),
        *((card, *reply) for card, reply in list(lines.WAGERS.items())[::13]),
    ],
)
def test_a_card_or_a_sure_cue_has_an_answer_of_its_own(wager, answer, echo):
    first, last = conceded(str(wager))
    assert answer in first
    assert echo in last


def test_a_quotation_within_a_wager_keeps_both_its_marks():
    assert conceded('"Army" my foot')[0].startswith("“‘Army’ my foot”")


def test_nothing_follows_the_last_line_of_the_plot(evenings):
    endings = [plot.coda for plot in stock.PLOTS] + [crux.triumph for crux in stock.CRUXES]
    for tale in (tale for referee in evenings for tale in finished_tales(referee)):
        assert any(occurs(ending, tale[-1].split("\n")[-1]) for ending in endings), tale[-1]


def test_tellers_speak_of_earlier_tales_and_titles(evenings):
    tales = [" ".join(tale) for referee in evenings for tale in finished_tales(referee)]
    for allusions in (stock.LINES["of_tales"], stock.LINES["of_titles"]):
        assert (
            sum(any(occurs(line, tale) for line in allusions) for tale in tales) > len(tales) / 12
        )


def test_a_teller_speaks_of_a_duel():
    game = defeat(begin(introduced(4)), 2, 3)
    (line,) = [line for line in told(game, seated(1, 2)[1]).split("\n") if "Player 3" in line]
    assert any(occurs(aside, line) for aside in stock.LINES["of_duels"])


def test_only_a_known_noun_that_stands_alone_is_wagered_on():
    text = "My horse bolted like the rabbit, past the train of thought, the goose pie and the Pope."
    assert english.things(text) == ["your horse", "the Pope"]


AWKWARD = "how did you I the of and were to , ? ’s {thing} <b> * Tell us King"
scraps = st.lists(
    st.sampled_from(AWKWARD.split())
    | st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"), max_size=8),
    max_size=10,
).map(" ".join)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(scraps.filter(str.strip), scraps.filter(str.strip))
def test_any_subject_and_any_wager_get_a_whole_tale(subject, wager):
    game = asked(subject).play(2, "interrupt", kind="wager", text=wager).play(1, "concede")
    assert bots.suggest(game.match.view(2), Random(1))
    assert 200 <= len(told(game, seated(1, 2)[1]).split()) <= 500


@pytest.mark.parametrize("subject", ["Why the Dead Sea is so low", CAMEL])
@pytest.mark.parametrize("first_roll", range(0, 48, 4))
def test_a_stuck_teller_is_led_through_one_plot_whatever_the_dice(subject, first_roll):
    game = asked(subject)
    for roll in range(first_roll, first_roll + 4):
        game.play(1, "narrate", text=bots.suggest(game.match.view(1), Random(roll)))
    tale = " ".join(event["text"] for event in game.events("narrated"))
    plots = [(plot.opening, *plot.middle, plot.coda) for plot in stock.PLOTS]
    (begun,) = [parts for parts in plots if any(occurs(part, tale) for part in parts)]
    assert all(occurs(part, tale) for part in begun if part)


def test_a_teller_who_speaks_aloud_is_offered_a_whole_plot():
    plot = bots.suggest(asked(CAMEL, telling="spoken").match.view(1), Random(1))
    assert "the cathedral of Lisbon" in plot
    assert occurs(plot_of(plot).coda, plot)


def test_a_stuck_listener_is_offered_a_wager_on_something_mentioned():
    game = asked("How you sank Belgium").play(1, "narrate", text="I saddled my walrus at once.")
    assert "your walrus" in bots.suggest(game.match.view(2), Random(1)).lower()


def test_a_whispered_subject_is_not_given_away_by_a_suggestion():
    game = introduced(3).play(0, "propose", subject="the walrus")
    assert bots.suggest(game.match.view(2), Random(1)) == ""
    assert "walrus" in bots.suggest(game.match.view(1), Random(1))


def test_the_longest_subject_and_wagers_still_make_a_legal_passage():
    game = asked("How you " + "x" * (moves.LONGEST_SUBJECT - 8), purse=100)
    for _ in range(90):
        game.play(2, "interrupt", kind="wager", text="the Yy " * 280).play(1, "concede")
    assert told(game, seated(1, 2)[1])
    assert game.phase == "prompting"
