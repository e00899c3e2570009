"""Puzzles, checked by brute force against the referee's rules."""

import re
from functools import cache

import pytest

from parlour import InvalidInput, to_json
from parlour.games.forsooth import GAME, rules
from parlour.games.forsooth.analysis import puzzles
from parlour.games.forsooth.moves import CENTS, INHABITANTS, PLACES, SETUPS

SAMPLE = [(str(seed), grade) for grade in puzzles.GRADES for seed in range(10)]


@cache
def fitting(line):
    return {region for region in SETUPS if line.yes in rules.answers(region, line.question)}


def regions(testimony):
    return set.intersection(*map(fitting, testimony))


def place_of(piece, region):
    return region.homes.of(piece) if piece in INHABITANTS else getattr(region.coins, piece)


def test_one_placing_fits_and_no_line_can_be_left_out():
    made = [puzzles.make(*each) for each in SAMPLE]
    assert len(set(made)) == len(SAMPLE)
    for puzzle, (_, grade) in zip(made, SAMPLE, strict=True):
        lines = puzzle.testimony
        assert puzzle.grade == grade
        assert {region.coins for region in regions(lines)} == {puzzle.coins}
        for at, line in enumerate(lines):
            assert GAME.read_move(to_json(line.question)) == line.question
            assert len({region.coins for region in regions(lines[:at] + lines[at + 1 :])}) > 1


def test_each_step_follows_from_the_lines_that_it_cites_and_the_marks_before_it():
    for each in SAMPLE:
        puzzle, possible = puzzles.make(*each), set(SETUPS)
        chain = puzzles.chain(puzzle)
        assert len(chain) <= 12
        for step in chain:
            marked = {r for r in SETUPS if all(place_of(p, r) in step.marks[p] for p in step.marks)}
            assert possible & regions([puzzle.testimony[at] for at in step.lines]) <= marked
            assert marked < possible
            cited = re.findall(r"Answer (\d)", step.argument)
            assert cited == [str(at + 1) for at in step.lines]
            possible = marked
        assert {region.coins for region in possible} == {puzzle.coins}


def test_the_easiest_take_one_answer_at_a_time_and_the_hardest_never_do():
    def widest(seed, grade):
        return max(len(step.lines) for step in puzzles.chain(puzzles.make(str(seed), grade)))

    assert {widest(seed, 1) for seed in range(10)} == {1}
    assert min(widest(seed, 6) for seed in range(10)) > 1


def test_hints_lead_to_the_answer_a_step_at_a_time_and_say_nothing_of_coins_at_first():
    for each in SAMPLE[::5]:
        puzzle, marks = puzzles.make(*each), {}
        assert not re.search("|".join(CENTS), puzzles.hint(puzzle, marks).nudge)
        for step in puzzles.chain(puzzle):
            assert puzzles.hint(puzzle, marks) == step
            marks = step.marks
        assert puzzles.is_right(puzzle, {coin: marks[coin][0] for coin in CENTS})
        assert "Check your answer" in puzzles.hint(puzzle, marks).nudge


def test_a_wrong_mark_is_pointed_out_before_any_step():
    puzzle = puzzles.make("0", 1)
    hint = puzzles.hint(puzzle, {"dime": [at for at in PLACES if at != puzzle.coins.dime]})
    assert "the dime" in hint.nudge
    assert hint.marks == {"dime": PLACES}
    with pytest.raises(InvalidInput):
        puzzles.hint(puzzle, {"florin": []})


def test_a_days_puzzle_and_its_reasoning_are_the_same_everywhere():
    puzzle = puzzles.make("2025-01-06", 1)
    assert puzzles.prompt(puzzle).splitlines()[2:] == [
        "1. The person by the mountain was asked: Is the wealth by the river exactly 15 cents? "
        "Answer: Yes.",
        "2. The person in the valley was asked: Does the king live by the mountain? Answer: Yes.",
        "3. The person in the valley was asked: Is the wealth by the mountain less than 1 cent? "
        "Answer: No.",
        "4. The person by the river was asked: Does the queen live by the river? Answer: No.",
    ]
    assert [f"{step.argument} {step.conclusion}" for step in puzzles.chain(puzzle)] == [
        "Suppose that the queen is by the river. Answer 4 is the queen’s, so the queen is not by "
        "the river. But that goes against what we supposed. So the queen is not by the river.",
        "Suppose that the tax collector is by the river. Answer 4 is the tax collector’s lie, so "
        "really the queen is by the river. But nobody shares a place, or lives in two. So the tax"
        " collector is not by the river. By elimination, the king is by the river.",
        "Suppose that the queen is in the valley. Answer 2 is the queen’s, so the king is by the "
        "mountain. But you already know that the king is by the river. So the queen is not in the"
        " valley. By elimination, the queen is by the mountain and the tax collector is in the "
        "valley.",
        "Answer 1 is the queen’s, so the wealth by the river is exactly 15¢. So the dime (10¢) "
        "and the nickel (5¢) are by the river. And the quarter (25¢) and the penny (1¢) are not "
        "by the river.",
        "Answer 3 is the tax collector’s lie, so really the wealth by the mountain is less than "
        "1¢. You already know that the quarter (25¢) and the penny (1¢) are not by the river. So "
        "the quarter (25¢) and the penny (1¢) are in the valley.",
    ]
    assert to_json(puzzles.make("2025-01-11", 6).coins) == {
        "quarter": "mountain",
        "dime": "river",
        "nickel": "valley",
        "penny": "mountain",
    }
