"""What the house says: its tales, its grammar and its stock."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour.games.munchausen import moves
from parlour.games.munchausen.bots import stock, suggesting, topics
from parlour.games.munchausen.bots.answers import answer
from parlour.games.munchausen.bots.phrasing import fill, occurs
from parlour.games.munchausen.bots.things import Thing, mentioned
from parlour.games.munchausen.hosting import deck
from tests.games.munchausen.evenings import evening, finished_tales, long_sentences, seated, slips
from tests.games.munchausen.scenes import introduced

TYPED = {
    "How you sank Belgium": "how I sank Belgium",
    "Why the Sultan owes you a hat": "why the Sultan owes me a hat",
    "Tell us about the time you were eaten by a bear": "the time I was eaten by a bear",
    "Tell us, Baron, the story of how you and the Pope were jailed": (
        "how the Pope and I were jailed"
    ),
    "your duel with the Moon": "my duel with the Moon",
    "Cheese": "cheese",
    "Napoleon": "Napoleon",
    "penguins": "penguins",
    "Portugal": "Portugal",
    "How did you steal the Alps?": "how I stole the Alps",
    "Why were you banned from Bath?": "why I was banned from Bath",
    "Did you ever marry a swan?": "whether I ever married a swan",
    "What did you do with my wife's ferret?": "what I did with your wife’s ferret",
    "How the Queen made you eat your own wig": "how the Queen made me eat my own wig",
    "The day you fell in and were mistaken for a seal": (
        "the day I fell in and was mistaken for a seal"
    ),
    "How you, a mere child, were elected Doge": "how I, a mere child, was elected Doge",
    "The goose that followed you home": "the goose that followed me home",
    "How Charles I knighted you": "how Charles I knighted me",
    "How I invented the sandwich": "how I invented the sandwich",
    "You stole the moon.": "how I stole the moon",
    "HOW YOU DIED": "how I died",
    "<b>How you</b> **tamed** a [dragon](x)": "how I tamed a dragon",
    "Where is your horse?": "“Where is your horse?”",
    "Steal the moon": "“Steal the moon”",
    "Wie du den Mond gestohlen hast": "“Wie du den Mond gestohlen hast”",
    "如何偷月亮": "“如何偷月亮”",
}


def asked(subject, **options):
    """Seat 1 has begun on `subject`."""
    return introduced(3, **options).play(0, "propose", subject=subject).play(1, "begin")


def told(game, bot):
    """Lets the bot in seat 1 tell to the end, uninterrupted."""
    while game.waiting_on == [1] and game.phase == "telling":
        game.match.play(1, bot.choose(game.match.view(1)))
    return " ".join(event["text"] for event in game.events("narrated"))


@pytest.fixture(scope="module")
def evenings():
    """Six-player games that between them take up every built-in subject."""
    hands = [deck.BUILT_IN[start::34] for start in range(34)]
    return [evening(seed, 6, subjects=hand) for seed, hand in enumerate(hands)]


def test_a_tale_is_several_passages_of_200_to_450_words(evenings):
    tales = [tale for referee in evenings for tale in finished_tales(referee)]
    assert len(tales) > 190
    for tale in tales:
        assert len(tale) >= 5
        assert 200 <= len(" ".join(tale).split()) <= 450


def test_nothing_said_has_an_unfilled_slot_or_a_wrong_article(evenings):
    assert len(slips("a owl ate the the {thing}")) == 4
    for referee in evenings:
        for event in referee.unveiled():
            assert not slips(getattr(event, "text", None) or ""), event


def test_no_long_sentence_comes_twice_in_a_game_even_on_one_subject(evenings):
    harping = [evening(1, 6, subjects=[subject] * 6) for subject in (deck.BUILT_IN[0], "cheese")]
    for referee in evenings + harping:
        texts = [getattr(event, "text", None) or "" for event in referee.unveiled()]
        said = Counter(sentence for text in texts for sentence in long_sentences(text))
        assert said.most_common(1)[0][1] == 1, said.most_common(1)


def test_every_built_in_subject_has_a_crux_of_its_own():
    assert sorted(crux.subject for crux in stock.CRUXES) == sorted(deck.BUILT_IN)
    assert all(topics.read(subject).shape != "quotation" for subject in deck.BUILT_IN)


def test_every_crux_has_errands_for_its_need():
    errands = Counter(errand.need for errand in stock.ERRANDS)
    assert all(errands[crux.need] >= 4 for crux in stock.CRUXES + stock.FRAMES + stock.RIDDLES)


def test_each_part_is_recognised_when_filled_and_mistaken_for_no_other():
    cruxes = stock.CRUXES + stock.FRAMES + stock.RIDDLES
    parts = [
        *(text for crux in cruxes for text in (crux.predicament, crux.triumph)),
        *(text for errand in stock.ERRANDS for text in (errand.remedy, errand.consequence)),
        *(text for snag in stock.SNAGS for text in (snag.plant, snag.trouble)),
        *(gambit.answer for gambit in stock.GAMBITS),
        *(answer.text for answer in stock.ANSWERS),
    ]
    slots = {"cargo": "the hint", "party": "the Pope", "news": "I won"}
    filled = [fill(part, Thing("the owl"), **slots) for part in parts]
    assert not slips("\n".join(filled))
    for at, part in enumerate(parts):
        assert occurs(part, filled[at]), part
        assert not occurs(part, "\n".join(filled[:at] + filled[at + 1 :])), part
    for gambit in stock.GAMBITS:
        assert [other for other in stock.GAMBITS if occurs(gambit.text, other.text)] == [gambit]


@pytest.mark.parametrize(("subject", "words"), TYPED.items())
def test_a_typed_subject_is_told_in_the_first_person(subject, words):
    assert topics.read(subject).words == words
    tale = told(asked(subject), seated(len(subject), 2)[1])
    assert words in tale
    assert not slips(tale)


@pytest.mark.parametrize(
    ("subject", "name"),
    [
        ("Why the Sultan owes you a hat", "the hat"),
        ("your duel with Mars", "Mars"),
        ("eels", "eels"),
        ("What became of your left leg?", "my left leg"),
    ],
)
def test_a_typed_subject_runs_through_the_plot(subject, name):
    assert told(asked(subject), seated(1, 2)[1]).count(name) >= 3


@pytest.mark.parametrize(
    ("wager", "name"),
    [
        ("I'll wager the bridge was guarded by bees", "the bees"),
        ("But Baron, your wife was watching the whole time!", "my wife"),
        ("I wager that the King of Spain's daughter objected", "the King of Spain’s daughter"),
        ("I bet you a coin that Napoleon turned up", "Napoleon"),
        ("<b>you</b> forgot my sister", "your sister"),
        ("I bet the bridge was made of spaghetti", "the spaghetti"),
        ("I bet you were drunk", "“Drunk”"),
        ("Ich wette, es hat geregnet", "“Geregnet”"),
    ],
)
def test_a_conceded_wager_is_dealt_with_by_name(wager, name):
    game = asked("How you sank Belgium").play(1, "narrate", text="I crossed the bridge.")
    game.play(2, "interrupt", kind="wager", text=wager).play(1, "concede")
    passage = seated(1, 2)[1].choose(game.match.view(1)).text
    assert name.lower() in passage.partition("\n")[0].lower()
    assert wager not in passage
    assert not slips(passage)


def test_a_wager_of_the_houses_own_gets_the_answer_written_for_it():
    gambit = next(gambit for gambit in stock.GAMBITS if "{was}" in gambit.answer)
    wager = fill(gambit.text, Thing("your boots", plural=True))
    expected = fill(gambit.answer, Thing("my boots", plural=True))
    assert answer(wager, "", "", 99, Random(1)) == expected


def test_things_are_named_without_their_verbs_or_their_similes():
    text = "Then my old horse bolted like a rabbit, and an angry Duke of Kent fell on two geese."
    assert [(thing.name, thing.plural) for thing in mentioned(text)] == [
        ("my old horse", False),
        ("the angry Duke of Kent", False),
        ("the geese", True),
    ]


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
    assert suggesting.suggest(game.match.view(2), Random(1))
    assert 200 <= len(told(game, seated(1, 2)[1]).split()) <= 450


def test_a_stuck_teller_is_led_through_one_plot_whatever_the_dice():
    game = asked("Why the Dead Sea is so low")
    for roll in range(5):
        game.play(1, "narrate", text=suggesting.suggest(game.match.view(1), Random(roll)))
    tale = " ".join(event["text"] for event in game.events("narrated"))
    (errand,) = [errand for errand in stock.ERRANDS if errand.remedy in tale]
    (snag,) = [snag for snag in stock.SNAGS if snag.plant in tale]
    assert errand.release in tale
    assert fill(snag.trouble, cargo=errand.cargo) in tale
    assert tale.endswith("why the Dead Sea is so low.")


def test_a_stuck_listener_is_offered_a_wager_on_something_mentioned():
    game = asked("How you sank Belgium").play(1, "narrate", text="I saddled my walrus at once.")
    assert "your walrus" in suggesting.suggest(game.match.view(2), Random(1)).lower()


def test_a_whispered_subject_is_not_given_away_by_a_suggestion():
    game = introduced(3).play(0, "propose", subject="the walrus")
    assert suggesting.suggest(game.match.view(2), Random(1)) == ""
    assert "walrus" in suggesting.suggest(game.match.view(1), Random(1))


def test_the_longest_subject_and_wagers_still_make_a_legal_passage():
    game = asked("How you " + "x" * (moves.LONGEST_SUBJECT - 8), purse=100)
    for _ in range(90):
        game.play(2, "interrupt", kind="wager", text="the Yy " * 280).play(1, "concede")
    assert told(game, seated(1, 2)[1])
    assert game.phase == "prompting"
