"""What is known of a region: the set of set-ups still possible, as one integer.

Bit `i` stands for `SETUPS[i]`, so `&` combines two pieces of knowledge and `bit_count()` counts
the set-ups. The bits lie in six rows of 81 placements, one row for each way of housing the people.
Only public events go in, so anyone can work out what either seat knows.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache

from parlour.core.events import Event
from parlour.games.forsooth import moves
from parlour.games.forsooth.events import Answered, Disclosed, Guessed
from parlour.games.forsooth.moves import INHABITANTS, PLACEMENTS, PLACES, SETUPS, Coins, Place

Knowledge = int

ROW_LENGTH = len(PLACEMENTS)
ROW = (1 << ROW_LENGTH) - 1
ROW_STARTS = range(0, len(SETUPS), ROW_LENGTH)
ANYTHING: Knowledge = (1 << len(SETUPS)) - 1

LIVES: dict[tuple[moves.Inhabitant, Place], Knowledge] = {
    (who, place): sum(ROW << start for start in ROW_STARTS if SETUPS[start].homes.at(place) == who)
    for who in INHABITANTS
    for place in PLACES
}
"""The set-ups in which someone lives at a place."""

_COLUMN = sum(1 << start for start in ROW_STARTS)
PLACED: dict[Coins, Knowledge] = {coins: _COLUMN << at for at, coins in enumerate(PLACEMENTS)}
"""The set-ups in which the coins lie just so."""

PIECES = (*INHABITANTS, *moves.CENTS)
IS_AT: dict[tuple[str, Place], Knowledge] = {
    (piece, place): LIVES[piece, place]
    if piece in INHABITANTS
    else sum(known for coins, known in PLACED.items() if piece in coins.at(place))
    for piece in PIECES
    for place in PLACES
}

Marks = Mapping[str, Sequence[Place]]
"""Where each person and coin may still be."""


def known_to(seat: int, log: Iterable[Event]) -> Knowledge:
    """All that `seat` can infer about the other region."""
    known = ANYTHING
    for event in log:
        known &= shown_by(event, seat)
    return known


def shown_by(event: Event, seat: int) -> Knowledge:
    """The set-ups of `seat`'s opponent that agree with `event`."""
    if isinstance(event, Answered) and event.seat != seat:
        return if_answered(event.question, event.yes)
    if isinstance(event, Disclosed) and event.seat != seat:
        return LIVES[event.who, event.place]
    if isinstance(event, Guessed) and event.seat == seat:
        return PLACED[event.coins] if event.right else ANYTHING ^ PLACED[event.coins]
    return ANYTHING


@cache
def if_answered(question: moves.Question, yes: bool) -> Knowledge:
    """The set-ups in which `question` could get this answer. The king could give either."""
    if isinstance(question, moves.AskHome):
        true = LIVES[question.who, question.place]
    else:
        holds, by_wealth = moves.COMPARE[question.comparison], _by_wealth(question.place)
        true = sum(known for wealth, known in by_wealth.items() if holds(wealth, question.cents))
    honest, to = true if yes else ~true, question.to
    return LIVES["king", to] | LIVES["queen", to] & honest | LIVES["tax_collector", to] & ~honest


def setups(known: Knowledge) -> list[moves.Setup]:
    return [SETUPS[at] for at in bits(known)]


def placements(known: Knowledge) -> list[Coins]:
    return [PLACEMENTS[at] for at in bits(_flattened(known))]


def count_placements(known: Knowledge) -> int:
    return _flattened(known).bit_count()


def marks_of(known: Knowledge) -> Marks:
    return {piece: [at for at in PLACES if known & IS_AT[piece, at]] for piece in PIECES}


def who_may_live(known: Knowledge, place: Place) -> tuple[moves.Inhabitant, ...]:
    return tuple(who for who in INHABITANTS if known & LIVES[who, place])


def kingless(known: Knowledge) -> list[Place]:
    """The places where the king cannot live, and so where every answer means something."""
    return [place for place in PLACES if not known & LIVES["king", place]]


@cache
def distinct_questions() -> dict[moves.Question, tuple[Knowledge, Knowledge]]:
    """One wording of each question that differs in effect, with what yes and no would show."""
    wordings: dict[tuple[Knowledge, Knowledge], moves.Question] = {}
    for question in moves.QUESTIONS:
        yes, no = if_answered(question, True), if_answered(question, False)
        is_plain = isinstance(question, moves.AskHome) or question.cents in moves.SUMS
        if is_plain and (no, yes) not in wordings:
            wordings.setdefault((yes, no), question)
    return {question: shown for shown, question in wordings.items()}


def bits(number: int) -> Iterator[int]:
    while number:
        lowest = number & -number
        yield lowest.bit_length() - 1
        number ^= lowest


def _flattened(known: Knowledge) -> int:
    """The six rows laid on top of one another."""
    known |= known >> 3 * ROW_LENGTH
    return (known | known >> ROW_LENGTH | known >> 2 * ROW_LENGTH) & ROW


@cache
def _by_wealth(place: Place) -> dict[int, Knowledge]:
    by_wealth: dict[int, Knowledge] = {}
    for coins, known in PLACED.items():
        wealth = coins.wealth(place)
        by_wealth[wealth] = by_wealth.get(wealth, 0) | known
    return by_wealth
