"""What the dock offers a seat."""

from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from msgspec.structs import asdict

from parlour.core.moves import Menu, Move, is_blank
from parlour.games.munchausen import moves
from parlour.games.munchausen.bots import telling
from parlour.games.munchausen.page.tale import under_way
from parlour.games.munchausen.text.wording import label
from parlour.games.munchausen.view import View

_COSTLY = {"interrupt", "raise", "pledge"}
_GRAVE = {"decline", "stand_firm", "fight", "yield", "vote"}

Menus = Mapping[int, Menu[Move]]
"""The legal moves of each seat that a device holds."""


class Control(NamedTuple):
    """A move's button. It can be hashed, so that a template draws it only once."""

    move: moves.AnyMove
    label: str
    legal: bool

    @property
    def request(self) -> dict[str, object]:
        """The move, less the blanks that a form fills."""
        given = {name: value for name, value in asdict(self.move).items() if not is_blank(value)}
        return {"type": self.move.type, **given}

    @property
    def id(self) -> str:
        return "-".join(["do", *map(str, self.request.values())])

    @property
    def weight(self) -> str | None:
        """A `grave` move can be taken back for a moment. So can a `costly` one, in a crowd."""
        if self.move.type in _GRAVE or self.move == moves.Finish():
            return "grave"
        return "costly" if self.move.type in _COSTLY else None


def control(move: moves.AnyMove, view: View, worded: str | None = None) -> Control:
    return Control(move, worded or label(move, view), bool(view.legal_moves.of(move.type)))


def role(view: View) -> str | None:
    """`teller` or `listener`. It lasts the whole tale, so that others' moves shift no control."""
    tale = under_way(view)
    if tale is None or view.seat in view.retired:
        return None
    return "teller" if view.seat == tale.teller else "listener"


def is_called_away(view: View) -> bool:
    """Whether something besides the tale needs this seat."""
    duelling = view.duel is not None and view.seat in view.duel.seats
    return duelling or (view.phase != "telling" and view.seat in view.waiting_on)


def is_going_broke(view: View) -> bool:
    """Whether this seat may spend its last coin now, with its own tale still to come."""
    if (
        view.seat is None
        or view.purses[view.seat] != 1
        or role(view) != "listener"
        or view.options.coins
    ):
        return False
    return all(told.teller != view.seat for told in view.told)


def others(view: View, but: int) -> list[int]:
    return [seat for seat in range(len(view.players)) if seat not in (but, *view.retired)]


def listeners(view: View, menus: Menus) -> list[int]:
    tale = under_way(view)
    return [seat for seat in others(view, tale.teller) if seat in menus] if tale else []


def wagers_aloud(view: View) -> bool:
    return view.phase == "telling" and view.options.telling == "spoken" and not view.options.coins


def rivals(menus: Menus) -> set[int]:
    """Those with whom someone here may quarrel now."""
    legal = (move for menu in menus.values() for move in menu)
    return {move.target for move in legal if isinstance(move, moves.Insult | moves.Challenge)}


def redress(view: View, menus: Menus) -> list[tuple[int, moves.Challenge]]:
    """The challenges that a grievance backs, each with the seat that may make it."""
    backed = ((seat, moves.Challenge(other)) for seat, other in view.grievances)
    return [(seat, move) for seat, move in backed if move in menus.get(seat, ())]


def suggestion(view: View) -> str:
    return telling.suggest(view, Random()) if under_way(view) else ""


def offered(cards: list[str], page: int, count: int) -> list[str]:
    """One page of the deck, which goes round again when it is used up."""
    return [cards[(page * count + n) % len(cards)] for n in range(min(count, len(cards)))]
