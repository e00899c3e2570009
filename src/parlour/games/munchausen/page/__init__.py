"""What Baron Munchausen's templates need beyond the view."""

from random import Random
from typing import NamedTuple

from parlour.core.events import Event
from parlour.games.munchausen import moves
from parlour.games.munchausen.bots import suggesting
from parlour.games.munchausen.bots.characters import roll
from parlour.games.munchausen.text.death import OF_DEATH
from parlour.games.munchausen.text.wording import style
from parlour.games.munchausen.view import View

__all__ = ["OF_DEATH", "moves", "stream_of"]

_UNWRITTEN = {"threw", "polled", "proposed", "ended"}


class Noble(NamedTuple):
    seat: int
    name: str
    style: str
    purse: int
    bounty: int
    awaited: bool
    telling: bool
    retired: bool
    owes_a_round: bool


def nobles(view: View) -> list[Noble]:
    dry = {told.teller for told in view.told if told.ending == "declined"}
    return [
        Noble(
            seat,
            name,
            style(view.characters[seat]),
            view.purses[seat],
            view.bounties[seat],
            awaited=seat in view.waiting_on,
            telling=view.tale is not None and view.tale.teller == seat,
            retired=seat in view.retired,
            owes_a_round=seat in dry,
        )
        for seat, name in enumerate(view.players)
    ]


def stream_of(event: Event) -> str | None:
    return None if event.type in _UNWRITTEN else "manuscript"


def rolled_character() -> moves.Introduce:
    return roll(Random())


def suggestion(view: View) -> str:
    """Empty when no tale is under way."""
    return suggesting.suggest(view, Random()) if view.tale and view.tale.subject else ""


def offered(cards: list[str], page: int, count: int) -> list[str]:
    """One page of the deck, which goes round again when it is used up."""
    return [cards[(page * count + n) % len(cards)] for n in range(min(count, len(cards)))]
