"""What Baron Munchausen's templates need beyond the view."""

from random import Random

from parlour.core.events import Event
from parlour.games.munchausen import house, moves
from parlour.games.munchausen.characters import roll
from parlour.games.munchausen.view import View

__all__ = ["moves"]

_UNWRITTEN = {"threw", "polled", "proposed", "ended"}


def stream_of(event: Event) -> str | None:
    return None if event.type in _UNWRITTEN else "manuscript"


def rolled_character() -> moves.Introduce:
    return roll(Random())


def suggestion(view: View) -> str:
    """Empty when no tale is under way."""
    return house.suggest(view, Random()) if view.tale and view.tale.subject else ""


def offered(cards: list[str], page: int, count: int) -> list[str]:
    """One page of the deck, which goes round again when it is used up."""
    return [cards[(page * count + n) % len(cards)] for n in range(min(count, len(cards)))]
