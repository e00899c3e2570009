"""Solves a puzzle as a person would: a few answers at a time, keeping nothing but marks.

The marks say where each person and coin may still be. A step either trusts answers whose speakers
are known, or supposes where someone lives and follows answers to a contradiction.
"""

from collections.abc import Iterator, Sequence
from functools import cache, reduce
from operator import or_

from msgspec import Struct

from parlour.games.forsooth import moves
from parlour.games.forsooth.analysis import knowledge
from parlour.games.forsooth.analysis.knowledge import ANYTHING, IS_AT, LIVES, Knowledge, Marks
from parlour.games.forsooth.moves import PLACES, Inhabitant, Place, Question

MOST_AT_ONCE = 3

Home = tuple[Inhabitant, Place]


class Exchange(Struct, frozen=True):
    """A question, and the answer that it got."""

    question: Question
    yes: bool


class Step(Struct, frozen=True):
    supposed: Home | None
    lines: tuple[int, ...]
    """Their places in the testimony, in the order in which they are used."""
    speakers: tuple[Inhabitant, ...]
    before: Knowledge
    after: Knowledge


@cache
def shown_by(line: Exchange) -> Knowledge:
    return knowledge.if_answered(line.question, line.yes)


def known_from(marks: Marks) -> Knowledge:
    known = ANYTHING
    for piece, places in marks.items():
        known &= reduce(or_, (IS_AT[piece, at] for at in places), 0)
    return known


def effort(step: Step, testimony: Sequence[Exchange]) -> int:
    """What must be held in the head: answers, a supposition, and sums that are only bounded."""
    questions = [testimony[at].question for at in step.lines]
    bounds = sum(isinstance(q, moves.AskWealth) and q.comparison != "equal" for q in questions)
    held = len(questions) ** 2 + bounds
    if not step.supposed:
        return held
    # It is natural to wonder who is speaking, and less so to wonder about somebody else.
    is_roundabout = step.supposed != (step.speakers[0], questions[0].to)
    return held + 2 * len(set(step.speakers)) * (len(questions) - 1) + 3 * is_roundabout


def solve(testimony: Sequence[Exchange], most_at_once: int = MOST_AT_ONCE) -> list[Step] | None:
    """The easiest steps to the coins, or None if so few answers at once do not reach them."""
    steps, known = [], ANYTHING
    while knowledge.count_placements(known) > 1:
        for length in range(1, most_at_once + 1):
            if found := list(_steps(testimony, known, length)):
                break
        else:
            return None
        steps.append(min(found, key=lambda s: (effort(s, testimony), s.after.bit_count())))
        known = steps[-1].after
    for at in reversed(range(len(steps))):  # some turn out to have led nowhere
        steps = _retraced(testimony, steps[:at] + steps[at + 1 :]) or steps
    return steps


def _steps(testimony: Sequence[Exchange], known: Knowledge, length: int) -> Iterator[Step]:
    open_homes = [home for home, lives in LIVES.items() if known & lives not in (0, known)]
    for supposed in (None, *open_homes):
        start = known & LIVES[supposed] if supposed else known
        for lines, speakers, end in _trails(testimony, start, length):
            if (after := _concluded(known, supposed, end)) != known:
                yield Step(supposed, lines, speakers, known, after)


def _trails(
    testimony: Sequence[Exchange], known: Knowledge, length: int
) -> Iterator[tuple[tuple[int, ...], tuple[Inhabitant, ...], Knowledge]]:
    """Each way to follow so many answers, every one of them news and from a known speaker."""
    speakers = {place: _speaker(known, place) for place in PLACES}
    for at, line in enumerate(testimony):
        speaker = speakers[line.question.to]
        if speaker and (left := known & shown_by(line)) != known:
            if length == 1:
                yield (at,), (speaker,), left
            elif left:
                for lines, others, end in _trails(testimony, left, length - 1):
                    yield (at, *lines), (speaker, *others), end


def _speaker(known: Knowledge, place: Place) -> Inhabitant | None:
    """Who is known to live there, unless it is the king, whose word is worth nothing."""
    if known & LIVES["queen", place] == known:
        return "queen"
    return "tax_collector" if known & LIVES["tax_collector", place] == known else None


def _concluded(known: Knowledge, supposed: Home | None, end: Knowledge) -> Knowledge:
    if supposed and end:
        return known
    left = known & ~LIVES[supposed] if supposed else end
    for cell in IS_AT.values():
        if not left & cell:
            known &= ~cell
    return known


def _retraced(testimony: Sequence[Exchange], steps: Sequence[Step]) -> list[Step] | None:
    """The same steps taken afresh, if each still holds and together they reach the coins."""
    taken, known = [], ANYTHING
    for step in steps:
        end = known & LIVES[step.supposed] if step.supposed else known
        for at, speaker in zip(step.lines, step.speakers, strict=True):
            if _speaker(end, testimony[at].question.to) != speaker:
                return None
            end &= shown_by(testimony[at])
        after = _concluded(known, step.supposed, end)
        taken.append(Step(step.supposed, step.lines, step.speakers, known, after))
        known = after
    return taken if knowledge.count_placements(known) == 1 else None
