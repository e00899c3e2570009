"""What the dock offers a seat."""

from random import Random
from typing import NamedTuple

from msgspec.structs import asdict

from parlour.core.moves import is_blank
from parlour.games.munchausen import moves
from parlour.games.munchausen.bots import suggesting
from parlour.games.munchausen.page.tale import under_way
from parlour.games.munchausen.text.wording import PLAIN_LABELS, label
from parlour.games.munchausen.view import View

# Each pays coins, or puts the whole purse at risk.
_COSTLY = {
    "interrupt", "raise", "remind", "pledge", "vote", "stand_firm", "challenge", "fight", "yield",
}  # fmt: skip
_RARE = ("companion", "narrate", "decline", "remind", "insult", "challenge")


class Control(NamedTuple):
    """A move's button. Like `Drawer` it can be hashed, so that a template draws it only once."""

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
    def costly(self) -> bool:
        return self.move.type in _COSTLY


class Drawer(NamedTuple):
    """The rarer moves. Each keeps its place while it is not legal, so that no choice is lost."""

    role: str | None
    turn: int
    aloud: bool
    accompanied: bool
    others: tuple[tuple[int, str], ...]
    """Their seats and names."""
    legal: frozenset[str]

    def control(self, move: moves.AnyMove) -> Control:
        return Control(move, PLAIN_LABELS[move.type], move.type in self.legal)


def control(move: moves.AnyMove, view: View) -> Control:
    return Control(move, label(move, view), bool(view.legal_moves.of(move.type)))


def drawer(view: View) -> Drawer | None:
    voting = view.told and not view.tale and view.seat not in view.retired
    if not (role(view) or voting):
        return None
    return Drawer(
        role(view),
        turn=len(view.told),
        aloud=view.options.telling == "spoken",
        accompanied=bool(view.tale and view.tale.companion),
        others=tuple((seat, view.players[seat]) for seat in others(view)),
        legal=frozenset(kind for kind in _RARE if view.legal_moves.of(kind)),
    )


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
    if view.seat is None or view.purses[view.seat] != 1 or role(view) != "listener":
        return False
    return all(told.teller != view.seat for told in view.told)


def others(view: View) -> list[int]:
    return [seat for seat in range(len(view.players)) if seat not in (view.seat, *view.retired)]


def offenders(view: View) -> list[moves.Challenge]:
    """The challenges that a grievance backs."""
    backed = (moves.Challenge(other) for seat, other in view.grievances if seat == view.seat)
    return [move for move in backed if move in view.legal_moves]


def insulted(view: View) -> list[int]:
    """The others who could start a duel now, which a shared device would not otherwise show."""
    if view.phase not in ("telling", "voting"):
        return []
    injured = {seat for seat, _ in view.grievances}
    return [seat for seat in others(view) if seat in injured]


def suggestion(view: View) -> str:
    return suggesting.suggest(view, Random()) if under_way(view) else ""


def offered(cards: list[str], page: int, count: int) -> list[str]:
    """One page of the deck, which goes round again when it is used up."""
    return [cards[(page * count + n) % len(cards)] for n in range(min(count, len(cards)))]
