"""What Forsooth's templates need beyond the view."""

from collections.abc import Sequence
from functools import cache
from itertools import takewhile

from msgspec.structs import asdict

from parlour.core.events import Event
from parlour.core.messages import msg, sentences
from parlour.games.forsooth import moves
from parlour.games.forsooth.analysis import knowledge
from parlour.games.forsooth.analysis.belief import Belief
from parlour.games.forsooth.analysis.coach import DISCRETION, suggest, warning
from parlour.games.forsooth.events import Answered, Asked, Disclosed, Guessed, Revealed
from parlour.games.forsooth.moves import CENTS, INHABITANTS, PLACES, Guess, Question
from parlour.games.forsooth.page import guide
from parlour.games.forsooth.text import wording
from parlour.games.forsooth.text.wording import AT, NAME
from parlour.games.forsooth.view import View

__all__ = ["CENTS", "DISCRETION", "INHABITANTS", "guide", "knowledge", "stream_of", "suggest"]

UNARRANGED = moves.SETUPS[5]
"""Where the pieces lie until the page has shuffled them."""

_LATELY = 40  # events, which hold all that a page recalls


def stream_of(event: Event) -> str | None:
    """Answers are listed under whoever gave them, and wrong guesses under the region."""
    if isinstance(event, Answered):
        return f"said-{event.seat}-{event.question.to}"
    if isinstance(event, Guessed) and not event.right:
        return f"guessed-{1 - event.seat}"
    return None


def disclosed_at(view: View, seat: int) -> tuple[str | None, ...]:
    """Whom that seat has disclosed at each place."""
    return tuple(map({at: who for who, at in view.disclosed[seat].items()}.get, PLACES))


def threat(view: View) -> str | None:
    return warning(Belief.of(1 - (view.seat or 0), view.log))


def certain(view: View) -> dict[str, str]:
    """The notes that follow from the answers: each coin's place, and each place's person."""
    marks = knowledge.marks_of(knowledge.known_to(view.seat or 0, view.log))
    settled = ((piece, at[0]) for piece, at in marks.items() if len(at) == 1)
    return dict((piece, at) if piece in CENTS else (at, piece) for piece, at in settled)


@cache
def in_brief(asked: Question) -> str:
    if isinstance(asked, moves.AskHome):
        # Translators: a question in note form, as in "Queen by the river?"
        return msg("{person} {at}?", person=NAME[asked.who], at=AT[asked.place])
    sign = {"less": "<", "equal": "=", "greater": ">"}[asked.comparison]
    # Translators: a question in note form, about the wealth at a place, as in "River > 25¢?"
    return msg("{place} {sign}\u00a0{n}¢?", place=NAME[asked.place], sign=sign, n=asked.cents)


def fillings(view: View, move: Question | Guess) -> dict[str, object]:
    """By form and field, what brings the notes up to date and makes a move ready to send."""
    notes = certain(view) | (asdict(move.coins) if isinstance(move, Guess) else {})
    blanks = {} if isinstance(move, Guess) else asdict(move)
    return {
        **{f"guess note-{name}": value for name, value in notes.items()},
        **{f"{move.type} {name}": value for name, value in blanks.items()},
    }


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
