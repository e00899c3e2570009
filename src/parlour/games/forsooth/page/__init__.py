"""What Forsooth's templates need beyond the view."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import asdict

from parlour.core.events import Event
from parlour.core.messages import msg, sentences
from parlour.games.forsooth import moves
from parlour.games.forsooth.analysis import knowledge
from parlour.games.forsooth.analysis.coach import suggest
from parlour.games.forsooth.events import Answered, Asked, Disclosed, Guessed, Revealed
from parlour.games.forsooth.moves import CENTS, INHABITANTS, PLACES, Guess, Place, Question
from parlour.games.forsooth.page import guide
from parlour.games.forsooth.text import wording
from parlour.games.forsooth.text.wording import AT, NAME
from parlour.games.forsooth.view import View

__all__ = ["CENTS", "INHABITANTS", "guide", "knowledge", "stream_of", "suggest"]

UNARRANGED = moves.SETUPS[5]
"""Where the pieces lie until the page has shuffled them."""
TIP = moves.AskHome("valley", "queen", "mountain")
"""The first question that the rules recommend."""
SUMS = {cents: cents for cents in range(1, moves.MOST_CENTS + 1)}
SUMS_OF_COINS = {n: n for n in SUMS if any(c.wealth("river") == n for c in moves.PLACEMENTS)}
"""Those worth a button of their own."""

_LATELY = 40  # events, which hold all that a page recalls


class Site(NamedTuple):
    """A place, as far as the reader may know it."""

    place: Place
    who: str | None
    coins: tuple[str, ...] = ()
    wealth: int | None = None
    disclosed: bool = False
    asked: bool = False


def stream_of(event: Event) -> str | None:
    """Answers are listed under whoever gave them, and wrong guesses under the region."""
    if isinstance(event, Answered):
        return f"said-{event.seat}-{event.question.to}"
    if isinstance(event, Guessed) and not event.right:
        return f"guessed-{1 - event.seat}"
    return None


def sites(view: View, seat: int) -> tuple[Site, ...]:
    # A player's own script marks who is asked, so that their board need not be sent again.
    asked = view.question.to if view.question and view.seat is None else None
    asked = asked if seat in view.waiting_on else None
    return sites_of(view.regions[seat], tuple(view.disclosed[seat].items()), asked)


@lru_cache(1024)
def sites_of(
    region: moves.Setup | None,
    disclosed: tuple[tuple[str, Place], ...] = (),
    asked: Place | None = None,
) -> tuple[Site, ...]:
    shown = {place: who for who, place in disclosed}
    if region is None:
        return tuple(Site(at, shown.get(at), asked=at == asked) for at in PLACES)
    homes, coins = region.homes, region.coins
    return tuple(
        Site(at, homes.at(at), tuple(coins.at(at)), coins.wealth(at), at in shown, at == asked)
        for at in PLACES
    )


@cache
def in_brief(asked: Question) -> str:
    if isinstance(asked, moves.AskHome):
        # Translators: a question in note form, as in "Queen by the river?"
        return msg("{person} {at}?", person=NAME[asked.who], at=AT[asked.place])
    sign = {"less": "<", "equal": "=", "greater": ">"}[asked.comparison]
    # Translators: a question in note form, about the wealth at a place, as in "River > 25¢?"
    return msg("{place} {sign}\u00a0{n}¢?", place=NAME[asked.place], sign=sign, n=asked.cents)


def fields_of(move: Question | Guess) -> dict[str, object]:
    """What its form would hold, to make a move."""
    if isinstance(move, Guess):
        return {f"coins.{coin}": at for coin, at in asdict(move.coins).items()}
    return asdict(move)


def was_a_lie(event: Answered, view: View) -> bool:
    """False for every answer, until the end shows which were."""
    return any(isinstance(e, Revealed) and event.turn in e.lies for e in view.log[-2:])


def headline(view: View) -> str | None:
    """What onlookers need besides the answers: the open question, or a guess and its price."""
    latest = takewhile(lambda e: not isinstance(e, Answered), reversed(view.log[-3:]))
    told = [e for e in latest if isinstance(e, Asked | Guessed | Disclosed)][:2]
    return sentences(*(wording.tell(event, view) for event in reversed(told)))


def news(view: View) -> list[str]:
    """What the other has done since this seat's last turn, but for asking a question."""
    told: list[str] = []
    for event in reversed(view.log[-_LATELY:]):
        if isinstance(event, Asked | Guessed) and event.seat == view.seat:
            break
        if isinstance(event, Answered) and event.seat != view.seat:
            answer = msg("The answer was yes.") if event.yes else msg("The answer was no.")
            told.append(sentences(you_asked(event.question), answer))
        elif isinstance(event, Guessed | Disclosed) and event.seat != view.seat:
            told.append(wording.tell(event, view))
    return told[::-1]


@cache
def you_asked(asked: Question) -> str:
    return msg(
        "You asked the person {at}: “{question}”", at=AT[asked.to], question=wording.question(asked)
    )


def to_announce(events: Sequence[Event], view: View) -> Answered | Guessed | None:
    """The latest guess, or answer that the reader did not give."""
    for event in reversed(events):
        if isinstance(event, Guessed) or (isinstance(event, Answered) and event.seat != view.seat):
            return event
    return None
