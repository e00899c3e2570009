"""What the house says: its tales, its grammar and its stock."""

from collections import Counter
from itertools import pairwise, repeat
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour.games.munchausen import moves
from parlour.games.munchausen.bots import casting, choices, prose, stock, suggesting, topics
from parlour.games.munchausen.bots.phrasing import SLOT, fill, occurs
from parlour.games.munchausen.bots.plots import shape_of
from parlour.games.munchausen.bots.things import Thing, mentioned
from parlour.games.munchausen.hosting import deck
from tests.games.munchausen.evenings import evening, finished_tales, seated, series, slips
from tests.games.munchausen.scenes import begin, defeat, introduced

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
        for event in referee.unveiled():
            assert not slips(getattr(event, "text", None) or ""), event


@pytest.mark.parametrize(
    "subjects", [(), TYPED, repeat(CAMEL), repeat(deck.BUILT_IN[0]), repeat("如何偷月亮")]
)
def test_five_games_at_a_table_repeat_no_sentence_and_no_shape_twice_running(subjects):
    games = series(3, subjects=subjects)
    tales = ["\n".join(tale) for game in games for tale in finished_tales(game)]
    said = Counter(sentence for tale in tales for sentence in prose.sentences(tale))
    assert said.most_common(1)[0][1] == 1, said.most_common(1)
    shapes = [shape_of(tale) for tale in tales]
    assert len(shapes) >= 18
    assert len(set(shapes) - {"errand", None}) >= 5
    assert all(one != other for one, other in pairwise(shapes))


def test_a_bot_that_is_shown_how_earlier_games_ended_carries_on_as_if_it_had_played_them():
    first, second = series(4, games=2)
    restarted = seated(4, 4)
    for seat, bot in enumerate(restarted):
        bot.choose(first.view(seat))
    assert evening(4, bots=restarted).entries == second.entries
    assert second.state.characters == first.state.characters


def test_every_built_in_subject_has_a_crux_of_its_own():
    assert sorted(crux.subject for crux in stock.CRUXES) == sorted(deck.BUILT_IN)
    assert all(topics.read(subject).shape != "quotation" for subject in deck.BUILT_IN)


def test_every_need_has_a_plot_in_each_of_six_shapes():
    shapes = {(plot.need, plot.shape) for plot in stock.PLOTS}
    shapes |= {(errand.need, "errand") for errand in stock.ERRANDS}
    needs = Counter(need for need, _ in shapes)
    assert all(needs[crux.need] >= 6 for crux in stock.CRUXES + stock.FRAMES + stock.RIDDLES)


def test_the_house_gives_no_ground_for_an_objection(evenings):
    protests = stock.LINES.against_magic + stock.LINES.against_death + stock.LINES.reminders
    wagers = [e.text for game in evenings for e in game.unveiled() if e.type == "interrupted"]
    assert [wager for wager in wagers if any(occurs(line, wager) for line in protests)] == []


def test_a_whole_plot_gives_each_part_something_to_do_to_the_end():
    for plot in (plot for plot in stock.PLOTS if not (plot.need or plot.cue or plot.mood)):
        text = " ".join([plot.opening, *plot.middle, plot.climax, plot.coda])
        assert min(text.count("{who}"), text.count("{what}")) >= 3, plot.opening
        assert text.count("{where}") + text.count("{there}") >= 2, plot.opening
        assert "{do}" in text
        assert "{how}" in text


def test_each_part_is_recognised_when_filled_and_mistaken_for_no_other():
    cruxes = stock.CRUXES + stock.FRAMES + stock.RIDDLES
    parts = [
        *(text for crux in cruxes for text in (crux.predicament, crux.triumph)),
        *(text for errand in stock.ERRANDS for text in (errand.remedy, errand.consequence)),
        *(t for plot in stock.PLOTS for t in (plot.opening, *plot.middle, plot.climax, plot.coda)),
        *(text for gambit in stock.GAMBITS for text in (gambit.answer, gambit.echo)),
        *(text for way in stock.ANSWERS + stock.WALK_ONS for text in (way.text, way.echo)),
        *(trick.text for trick in stock.METHODS),
    ]
    parts = list(filter(None, parts))
    slots = dict.fromkeys(SLOT.findall("".join(parts)), "Zed") | {"how": "Thus."}
    filled = [fill(part, Thing("the owl"), **slots) for part in parts]
    assert not slips("\n".join(filled))
    sentences = Counter(prose.sentences("\n".join(filled)))
    assert [sentence for sentence, times in sentences.items() if times > 1] == ["Thus."]
    for at, part in enumerate(parts):
        assert occurs(part, filled[at]), part
        assert not occurs(part, "\n".join(filled[:at] + filled[at + 1 :])), part
    for gambit in stock.GAMBITS:
        assert [other for other in stock.GAMBITS if occurs(gambit.text, other.text)] == [gambit]


@pytest.mark.parametrize(("subject", "words"), TYPED.items())
def test_a_typed_subject_is_told_in_the_first_person(subject, words):
    assert topics.read(subject).words == words
    assert not slips(told(asked(subject), seated(len(subject), 2)[1]))


@pytest.mark.parametrize(
    ("subject", "do"),
    [
        ("How you invited and tamed a wolf", "invite and tame a wolf"),
        ("How you kidnapped the Doge, and why", "kidnap the Doge"),
        ("The time you were eaten by a bear", "be eaten by a bear"),
        ("Why the Sultan owes you a hat", "prove that the Sultan owes me a hat"),
        ("your duel with the Moon", "survive my duel with the Moon"),
        ("camel, cathedral, Lisbon", "balance the camel on top of the cathedral"),
    ],
)
def test_a_subject_becomes_a_deed(subject, do):
    topic = topics.read(subject)
    assert casting.deed(topic, casting.named_in(topic.gist))["do"] == do


@pytest.mark.parametrize(
    ("subject", "names"),
    [
        (CAMEL, ["camel", "cathedral", "Lisbon"]),
        ("A toaster, a walrus, Napoleon, a harp and Paris", ["toaster", "walrus", "harp", "Paris"]),
        ("Why the Sultan owes you a hat", ["the Sultan", "the hat"]),
        ("your duel with Mars", ["Mars"]),
        ("eels", ["eels"]),
        ("What became of your left leg?", ["my left leg"]),
    ],
)
def test_all_that_a_typed_subject_names_runs_through_the_plot(subject, names):
    words = topics.read(subject).words.removeprefix("how I ")
    for seed in range(4):
        tale = told(asked(subject), seated(seed, 2)[1]).replace(words, "", 1)
        assert all(tale.count(name) >= 2 for name in names), tale


@pytest.mark.parametrize(
    ("wager", "answer", "echo"),
    [
        ("Camels cannot swim", "walked the camel across", "swimming lessons"),
        ("But camels don't dance!", "teach the camel to dance", "can dance"),
        ("I'll wager the bridge was guarded by bees", "I asked the bees", "the bees will"),
        ("I bet the bridge was made of spaghetti", "old spaghetti", "left of the spaghetti"),
        ("I bet you were drunk", "that I was drunk", "sobered up"),
        ("But Baron, you had no saddle.", "lack of saddle", "lack of saddle"),
        ("I bet you a coin that Napoleon turned up", "that Napoleon turned up", "Napoleon"),
        ("<b>you</b> forgot my sister", "I forgot your sister", "lost it a third time"),
        (
            "I’ll wager that your boots had a bad case of woodworm.",
            "worm in my boots",
            "woodworm in my boots",
        ),
    ],
)
def test_a_conceded_wager_is_met_on_its_point_and_comes_back_at_the_end(wager, answer, echo):
    game = asked(CAMEL).play(1, "narrate", text="I crossed the bridge.")
    game.play(2, "interrupt", kind="wager", text=wager).play(1, "concede")
    assert not slips(told(game, seated(1, 2)[1]))
    _, first, *_, last = (event["text"] for event in game.events("narrated"))
    assert answer in first.partition("\n")[0]
    assert echo in last.partition("\n")[0]


@pytest.mark.parametrize("wager", ["Ich wette, es hat geregnet", "ラクダは泳げません"])
def test_a_wager_in_another_language_is_granted_and_not_garbled(wager):
    game = asked(CAMEL).play(2, "interrupt", kind="wager", text=wager).play(1, "concede")
    assert told(game, seated(1, 2)[1]).startswith(stock.LINES.unread)


@pytest.mark.parametrize(
    ("subject", "shape", "cast"),
    [
        ("How you won a war with a wheel of cheese", "bluff", {"what": "the cheese"}),
        ("The night you were mistaken for the Pope's cook", "imposture", {"thing": "the cook"}),
        ("Why you are no longer allowed in Belgium", "banishment", {"thing": "Belgium"}),
        ("How you taught the bears of Finland to ski", "lesson", {"where": "Finland"}),
        ("How did you manage to sell the Alps to a penguin?", "sale", {"who": "the penguin"}),
        ("How you stopped a volcano using only a cork", None, {"to_act": "stop a volcano"}),
        ("How you sold a harp to a bishop for a goat", "deed", {}),
        ("The day your moustache was arrested", "event", {"chief": "my moustache"}),
        ("Why all the cats in Venice bow to you", "state", {"chief": "the cats"}),
    ],
)
def test_a_subject_is_told_by_a_plot_for_its_form_or_else_its_mood(subject, shape, cast):
    options = choices.choices(subject, topics.read(subject), "")
    best = min(options, key=lambda choice: choice.looseness)
    assert shape in (best.plot.shape, best.plot.mood)
    assert cast.items() <= best.slots.items()


def test_a_plot_uses_no_slot_that_its_cue_or_mood_leaves_empty():
    for plot in (plot for plot in stock.PLOTS if plot.cue or plot.mood):
        text = " ".join([plot.opening, *plot.middle, plot.climax, plot.coda])
        roles = {slot.removeprefix("a_").removeprefix("to_") for slot in SLOT.findall(text)}
        common = {"all", "chief", "fact", "do", "did", "topic", "where", "there"}
        assert roles <= common | set(SLOT.findall(plot.cue)), plot.opening
        assert len(text.split()) >= 200, plot.opening


def test_nothing_follows_the_last_line_of_the_plot(evenings):
    endings = [plot.coda for plot in stock.PLOTS] + [crux.triumph for crux in stock.CRUXES]
    for tale in (tale for referee in evenings for tale in finished_tales(referee)):
        assert any(occurs(ending, tale[-1].split("\n")[-1]) for ending in endings), tale[-1]


def test_tellers_speak_of_earlier_tales_and_titles(evenings):
    tales = [" ".join(tale) for referee in evenings for tale in finished_tales(referee)]
    for lines in (stock.LINES.of_tales, stock.LINES.of_titles):
        assert sum(any(occurs(line, tale) for line in lines) for tale in tales) > len(tales) / 12


def test_a_teller_speaks_of_a_duel():
    game = defeat(begin(introduced(4)), 2, 3)
    (line,) = [line for line in told(game, seated(1, 2)[1]).split("\n") if "Player 3" in line]
    assert any(occurs(aside, line) for aside in stock.LINES.of_duels)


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


@pytest.mark.parametrize("subject", ["Why the Dead Sea is so low", CAMEL])
@pytest.mark.parametrize("first_roll", range(0, 48, 4))
def test_a_stuck_teller_is_led_through_one_plot_whatever_the_dice(subject, first_roll):
    game = asked(subject)
    for roll in range(first_roll, first_roll + 4):
        game.play(1, "narrate", text=suggesting.suggest(game.match.view(1), Random(roll)))
    tale = " ".join(event["text"] for event in game.events("narrated"))
    plots = [(plot.opening, *plot.middle, plot.coda) for plot in stock.PLOTS]
    plots += [(errand.remedy, errand.consequence) for errand in stock.ERRANDS]
    (begun,) = [parts for parts in plots if any(occurs(part, tale) for part in parts)]
    assert all(occurs(part, tale) for part in begun)


def test_a_teller_who_speaks_aloud_is_offered_a_whole_plot():
    plot = suggesting.suggest(asked(CAMEL, telling="spoken").match.view(1), Random(1))
    assert "the cathedral of Lisbon" in plot
    assert any(occurs(known.coda, plot) for known in stock.PLOTS)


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
