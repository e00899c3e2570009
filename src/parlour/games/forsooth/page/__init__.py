"""What Forsooth's templates need beyond the view."""

from parlour.core.events import Event
from parlour.games.forsooth.events import Answered, Guessed, Revealed
from parlour.games.forsooth.ledger import ledger, suggest
from parlour.games.forsooth.moves import CENTS, INHABITANTS, MOST_CENTS, PLACES, SETUPS
from parlour.games.forsooth.view import View

__all__ = ["CENTS", "INHABITANTS", "MOST_CENTS", "PLACES", "SETUPS", "ledger", "suggest"]


def stream_of(event: Event) -> str | None:
    """Answers are listed under whoever gave them, and wrong guesses under the region."""
    if isinstance(event, Answered):
        return f"said-{event.seat}-{event.question.to}"
    if isinstance(event, Guessed) and not event.right:
        return f"guessed-{1 - event.seat}"
    return None


def was_a_lie(event: Answered, view: View) -> bool:
    """False for every answer, until the end shows which were."""
    return any(isinstance(e, Revealed) and event.turn in e.lies for e in view.log[-2:])
