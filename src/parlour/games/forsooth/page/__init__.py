"""What Forsooth's templates need beyond the view."""

from parlour.core.events import Event
from parlour.games.forsooth.analysis.knowledge import known_to
from parlour.games.forsooth.analysis.ledger import ledger_of, suggest
from parlour.games.forsooth.events import Answered, Guessed, Revealed
from parlour.games.forsooth.moves import CENTS, MOST_CENTS, PLACES, SETUPS
from parlour.games.forsooth.text.wording import AT
from parlour.games.forsooth.view import View

__all__ = [
    "AT",
    "CENTS",
    "MOST_CENTS",
    "PLACES",
    "SETUPS",
    "known_to",
    "ledger_of",
    "stream_of",
    "suggest",
]


def stream_of(event: Event) -> str | None:
    """Answers are listed under whoever gave them, and wrong guesses under the region."""
    if isinstance(event, Answered):
        return f"said-{event.seat}-{event.question.to}"
    if isinstance(event, Guessed) and not event.right:
        return f"guessed-{1 - event.seat}"
    return None


def disclosed(view: View, seat: int) -> tuple[tuple[str, str], ...]:
    """Each place of a seat's region, with whoever has been shown to live there, if anyone."""
    shown = {place: who for who, place in view.disclosed[seat].items()}
    return tuple((place, shown.get(place, "")) for place in PLACES)


def was_a_lie(event: Answered, view: View) -> bool:
    """False for every answer, until the end shows which were."""
    return any(isinstance(e, Revealed) and event.turn in e.lies for e in view.log[-2:])
