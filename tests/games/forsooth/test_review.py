import pytest

import parlour
from parlour.core import moments, records
from parlour.core.bots import BOT_NAMES
from parlour.core.document import Fold, Heading, LineChart, Paragraph, Passage
from parlour.core.reviewing import Annotations
from parlour.games import find
from parlour.games.forsooth import AskWealth, Guess, Resign
from parlour.games.forsooth.analysis.review import review
from tests.games.forsooth.hunting import IDLE, REGION, TELLING, played, take_turns, unopposed


def blocks(match, kind, advised=()):
    referee = records.load(match.record(), find)
    document = review(referee.state, referee.view(None), Annotations(advised=advised))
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


def test_the_chart_and_the_notes_count_what_is_left():
    match = unopposed(*TELLING)
    (chart,) = blocks(match, LineChart)
    assert chart.series[0].points == ((0, 486), (1, 324), (3, 162), (5, 8), (7, 2))
    assert {left for _, left in chart.series[1].points} == {486}
    assert "Left: 4 ways for the coins to lie." in notes(match, 5)
    assert "Better: Ask the person by the mountain" in notes(match, 5)


def test_the_moments_are_in_order_of_play_and_have_different_lessons_if_they_can():
    match = unopposed(IDLE, IDLE, IDLE, *TELLING[:3], TELLING[2])
    found = moments.of(records.load(take_turns(match, Guess(REGION.coins)).record(), find), 0)
    assert [(m.view.turns + 1, m.verdict.lesson, bool(m.verdict.better)) for m in found] == [
        (5, "First get away from the king", True),
        (13, "Hunt one coin at a time", True),
        (15, "When few ways are left, guess", False),
    ]


def test_a_move_of_ones_own_is_praised_before_one_that_was_advised():
    referee = records.load(unopposed(*TELLING[:2], IDLE, TELLING[2]).record(), find)
    praised, *_ = moments.of(referee, 0)
    assert [moment.view.turns + 1 for moment in moments.of(referee, 0)] == [3, 5, 7]
    advised = Annotations(advised=frozenset({(0, len(praised.view.log))}))
    assert [moment.view.turns + 1 for moment in moments.of(referee, 0, advised)] == [1, 5, 7]


@pytest.mark.parametrize(("bots", "coached"), [((), [BOT_NAMES[0], "Bo"]), ((1,), [BOT_NAMES[0]])])
def test_it_opens_with_the_moments_of_all_but_known_bots_whatever_their_names(bots, coached):
    referee = records.load({**unopposed(IDLE).record(), "players": [BOT_NAMES[0], "Bo"]}, find)
    whole = review(referee.state, referee.view(None))
    *first, rest = moments.put_first(whole, referee, Annotations(bots=frozenset(bots))).blocks
    assert [each.text for each in first if isinstance(each, Heading)] == [
        f"{name}’s moments" for name in coached
    ]
    assert rest == Fold("The whole game", whole.blocks)


def test_it_says_which_moves_were_advised():
    match = unopposed(TELLING[0])
    advised = {(0, len(match.view(0).log)), (1, 2)}  # Bo's was not his turn
    take_turns(match, TELLING[1])
    marked = [
        "Ada had asked for advice." in each.margin for each in blocks(match, Passage, advised)
    ]
    assert marked == [False, False, True]


def test_resigning_during_set_up_leaves_nothing_to_judge():
    match = parlour.new("forsooth", ["Ada", "Bo"])
    match.play(0, REGION)
    match.play(1, Resign())
    assert "Ada wins by resignation." in prose(match)
    assert "Bo did not set up." in prose(match)


@pytest.mark.parametrize("levels", [("easy", "hard"), ("random", "normal")])
def test_a_game_can_be_reviewed_at_every_point(levels):
    record = played(*levels, turn_limit=12).record()
    for length in range(len(record["moves"]) + 1):
        match = parlour.load({**record, "moves": record["moves"][:length]})
        view = match.view(None)
        assert len(blocks(match, Passage)) == view.turns + (view.phase in ("answer", "disclose"))
        assert ("This game is unfinished." in prose(match)) == (match.outcome is None)
