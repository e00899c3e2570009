"""The company, as the table and the television show it."""

from typing import NamedTuple

from parlour.games.munchausen.page.tale import length_of
from parlour.games.munchausen.text.titles import called
from parlour.games.munchausen.view import View

MOST_STYLED, LONGEST_STYLE = 6, 50


class Noble(NamedTuple):
    seat: int
    name: str
    style: str
    purse: int | None  # with real coins, nobody counts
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
            _style(view, seat),
            None if view.options.coins else view.purses[seat],
            view.bounties[seat],
            awaited=seat in view.waiting_on,
            telling=view.tale is not None and view.tale.teller == seat,
            retired=seat in view.retired,
            owes_a_round=seat in dry,
        )
        for seat, name in enumerate(view.players)
    ]


def _style(view: View, seat: int) -> str:
    """Only where there is room for all of it. The manuscript announces everyone in full."""
    character = view.characters[seat]
    style = called(character) if character and len(view.players) <= MOST_STYLED else ""
    return style if len(style) <= LONGEST_STYLE else ""


def is_crowd(view: View) -> bool:
    """Whether a phone needs more than two or three rows for the names."""
    return length(view) != "short"


def length(view: View) -> str:
    """That of all the names together, each with room for a purse."""
    return length_of("".join(f"{name} (00) " for name in view.players))
