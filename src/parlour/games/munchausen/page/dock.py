"""What the dock offers a seat."""

from collections.abc import Mapping
from random import Random

from msgspec.structs import asdict

from parlour.core.moves import Menu, Move, is_blank
from parlour.games.munchausen import moves
from parlour.games.munchausen.bots import telling
from parlour.games.munchausen.text.wording import is_unsaid
from parlour.games.munchausen.view import View

OFFERED = 3
_COSTLY = {"interrupt", "raise", "remind", "pledge"}
_GRAVE = {"decline", "finish", "stand_firm", "challenge", "fight", "yield", "vote"}

Menus = Mapping[int, Menu[Move]]
"""The legal moves of each seat that a device holds."""


def request(move: Move) -> dict[str, object]:
    """The move, less the blanks that a form fills."""
    given = {name: value for name, value in asdict(move).items() if not is_blank(value)}
    return {"type": move.type, **given}


def weight(move: Move) -> str:
    """A grave move can be taken back for a moment. So can a costly one, on a shared device."""
    return "data-grave" if move.type in _GRAVE else "data-costly" if move.type in _COSTLY else ""


def role(view: View) -> str | None:
    """`teller` or `listener`. It lasts the whole tale, so that others' moves shift no control."""
    if view.tale is None or view.phase in ("prompting", "invited") or view.seat in view.retired:
        return None
    return "teller" if view.seat == view.tale.teller else "listener"


def is_called_away(view: View) -> bool:
    """Whether something besides the tale needs this seat."""
    duelling = view.duel is not None and view.seat in view.duel.seats
    return duelling or (view.phase != "telling" and view.seat in view.waiting_on)


def is_cued(view: View, menus: Menus) -> bool:
    """Whether to prompt an unsaid wager. A device that must also reply did so at the tap."""
    is_both = view.wager and view.wager.seat in menus and view.seat in view.waiting_on
    return is_unsaid(view) and not is_both


def is_going_broke(view: View) -> bool:
    """Whether this seat may spend its last coin now, with its own tale still to come."""
    if view.seat is None or view.options.coins or role(view) != "listener":
        return False
    return view.purses[view.seat] == 1 and all(told.teller != view.seat for told in view.told)


def may(menus: Menus, kind: str) -> bool:
    return any(menu.of(kind) for menu in menus.values())


def all_but(view: View, menus: Menus, other: int) -> list[int]:
    """Those of the company who are at this device, less one."""
    return sorted(menus.keys() - {other, *view.retired})


def listeners(view: View, menus: Menus) -> list[int]:
    return all_but(view, menus, view.tale.teller) if view.tale else []


def rivals(menus: Menus) -> set[int]:
    """Those with whom someone here may quarrel now."""
    legal = (move for menu in menus.values() for move in menu)
    return {move.target for move in legal if isinstance(move, moves.Insult | moves.Challenge)}


def redress(view: View, menus: Menus) -> list[tuple[int, moves.Challenge]]:
    """The challenges that a grievance backs, each with the seat that may make it."""
    backed = ((seat, moves.Challenge(other)) for seat, other in view.grievances)
    return [(seat, move) for seat, move in backed if move in menus.get(seat, ())]


def suggestion(view: View) -> str:
    return telling.suggest(view, Random()) if role(view) else ""


def offered(cards: list[str], page: int) -> list[str]:
    """One page of the deck, which goes round again when it is used up."""
    return [cards[(page * OFFERED + n) % len(cards)] for n in range(min(OFFERED, len(cards)))]
