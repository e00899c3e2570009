import pytest

import parlour
from parlour.core import records
from parlour.core.annotations import Annotations
from parlour.core.bots import BOT_NAMES
from parlour.core.document import Grid, LineChart, Paragraph, Passage
from parlour.games import find
from parlour.games.forsooth import AskWealth, Coins, Disclose, Guess, Resign
from parlour.games.forsooth.analysis.knowledge import if_answered, kingless
from parlour.games.forsooth.analysis.ledger import suggest
from parlour.games.forsooth.analysis.review import review
from parlour.games.forsooth.page import TIP
from tests.games.forsooth.hunting import (
    IDLE,
    REGION,
    TELLING,
    begun,
    played,
    take_turns,
    unopposed,
)

WRONG = Guess(Coins("river", "river", "river", "river"))


def blocks(match, kind, advised=()):
    document = review(records.load(match.record(), find), Annotations(advised=advised))
    return [block for block in document.blocks if isinstance(block, kind)]


def prose(match):
    return " ".join(block.text for block in blocks(match, Paragraph))


def notes(match, turn):
    return " ".join(blocks(match, Passage)[turn - 1].margin)


def test_each_answer_is_shown_true_or_false_with_its_speaker():
    match = unopposed(*TELLING[:2], AskWealth("river", "river", "equal", 35))
    assert "The truth, from the queen." in notes(match, 1)
    assert "A lie, from the king." in notes(match, 3)
    assert "A lie, from the tax collector." in notes(match, 5)
    (scorecard,) = blocks(match, Grid)
    assert ("Lies heard", "2", "0") in scorecard.rows


def test_the_chart_and_the_notes_count_what_is_left():
    match = unopposed(*TELLING)
    (chart,) = blocks(match, LineChart)
    assert chart.series[0].points == ((0, 486), (1, 324), (3, 162), (5, 8), (7, 2))
    assert {left for _, left in chart.series[1].points} == {486}
    assert "Left: 4 ways for the coins to lie." in notes(match, 5)


def test_a_question_is_judged_by_its_odds_and_not_by_its_luck():
    match = unopposed(*TELLING)
    assert notes(match, 1).startswith("Best")
    assert notes(match, 5).startswith("Mistake")  # though it cut 81 placements to 4


def test_asking_the_queen_the_same_thing_twice_wastes_a_turn():
    match = unopposed(*TELLING[:3], TELLING[2])
    assert notes(match, 7).startswith("Blunder: it wasted the turn. Better was")


def test_a_hint_that_was_taken_is_never_blamed():
    match = begun()
    while not match.outcome:
        view = match.view(match.waiting_on[0])
        take_turns(match, suggest(view).move if view.phase == "turn" else view.legal_moves[0])
    assert all(passage.margin[0].startswith("Best") for passage in blocks(match, Passage))


def test_the_turn_on_which_the_coins_were_certain():
    match = take_turns(unopposed(*TELLING, IDLE), Guess(REGION.coins))
    assert "Turn 7 made the coins certain for Ada. 1 turn then went by" in prose(match)
    assert ["certain" in notes(match, turn) for turn in range(1, 12)] == [
        n == 7 for n in range(1, 12)
    ]
    assert ("Certain after turn", "7", "–") in blocks(match, Grid)[0].rows
    assert "After turn 10, Bo still had 81 possible guesses" in prose(match)


def test_a_rivals_disclosure_can_make_the_coins_certain():
    match = take_turns(unopposed(TELLING[2]), TELLING[3], WRONG, Disclose("queen"), IDLE)
    assert "Turn 4 made the coins certain for Ada" in prose(match)
    assert "Turn 4 made the coins certain for Ada" in notes(match, 4)


def test_the_tip_in_the_rules_is_true_and_is_graded_best():
    assert notes(unopposed(TIP), 1).startswith("Best")
    assert kingless(if_answered(TIP, yes=True)) == ["river"]
    assert "A yes clears" in suggest(take_turns(begun(), TIP, IDLE, king_says=False).view(0)).reason


@pytest.mark.parametrize(
    ("moves", "moral"),
    [
        ((IDLE,), "The king says what he likes"),
        ((*TELLING[:2], AskWealth("valley", "river", "less", 9)), "Once you have found someone"),
        (TELLING[:3], "Ask what you cannot foretell"),
        ((TELLING[0],), "No turn was wasted"),
    ],
)
def test_it_opens_with_the_lesson_of_a_persons_costliest_move(moves, moral):
    record = {**unopposed(*moves).record(), "players": ["Ada", BOT_NAMES[0]]}
    heading, lesson, *_ = review(records.load(record, find)).blocks
    assert heading.text == "One lesson"
    assert lesson.text.startswith(moral)


def test_it_says_which_moves_were_advised():
    match = unopposed(TELLING[0])
    advised = {(0, len(match.view(0).log)), (1, 2)}  # Bo's was not his turn
    take_turns(match, TELLING[1])
    marked = [
        "Ada had asked for advice." in each.margin for each in blocks(match, Passage, advised)
    ]
    assert marked == [False, False, True]
    assert ("Turns with advice", "1", "0") in blocks(match, Grid, advised)[0].rows


def test_a_lucky_guess_is_called_one():
    match = take_turns(begun(), Guess(REGION.coins))
    assert "Ada guessed before the coins were certain, with a chance of 1%" in prose(match)
    assert "Bo had no turn" in prose(match)


def test_a_last_chance_calls_for_a_guess():
    def cornered(*moves):
        return take_turns(unopposed(*TELLING[:-1]), TELLING[-1], *moves)

    assert "Mistake: Ada could now name the coins" in notes(cornered(TELLING[0]), 8)
    assert notes(cornered(WRONG), 8).startswith("Best")


def test_a_guess_that_was_ruled_out_is_a_blunder():
    match = take_turns(unopposed(*TELLING[:3]), WRONG)
    assert notes(match, 7).startswith("Blunder: this had already been ruled out.")


def test_resigning_during_set_up_leaves_nothing_to_judge():
    match = parlour.new("forsooth", ["Ada", "Bo"])
    match.play(0, REGION)
    match.play(1, Resign())
    assert "Ada wins by resignation. No turn was completed" in prose(match)
    assert "Bo did not set up." in prose(match)


@pytest.mark.parametrize("levels", [("easy", "hard"), ("random", "normal")])
def test_a_game_can_be_reviewed_at_every_point(levels):
    record = played(*levels, turn_limit=12).record()
    for length in range(len(record["moves"]) + 1):
        match = parlour.load({**record, "moves": record["moves"][:length]})
        view = match.view(None)
        assert len(blocks(match, Passage)) == view.turns + (view.phase == "disclose")
        assert ("This game is unfinished." in prose(match)) == (match.outcome is None)
