"""What Faspeel's templates need beyond the view."""

from collections.abc import Sequence

from msgspec.structs import asdict

from parlour.core.events import Event
from parlour.core.messages import msg, sentences
from parlour.core.moves import Move
from parlour.games.faspeel.analysis.coach import suggest
from parlour.games.faspeel.analysis.odds import bumper_chance
from parlour.games.faspeel.events import Bumped, Changed, Flipped, Scored, Stepped, Tossed
from parlour.games.faspeel.moves import SQUARES, Bump, Change, Flip, Square, Step
from parlour.games.faspeel.page import guide
from parlour.games.faspeel.state import has_showdown
from parlour.games.faspeel.text import wording
from parlour.games.faspeel.view import View

__all__ = ["SQUARES", "bumper_chance", "guide", "has_showdown", "stream_of", "suggest"]

_MOST_TALLIED = 20
_LATELY = 8  # events, which is more than a turn can make

_Play = Stepped | Flipped | Changed | Bumped | Tossed | Scored


def stream_of(event: Event) -> str | None:
    """A bump is listed under the player whose secret it showed."""
    return f"shown-{1 - event.seat}" if isinstance(event, Bumped) else None


def near_hand(view: View) -> object:
    return view.coins[view.seat or 0], view.scores[view.seat or 0]


def far_hand(view: View) -> object:
    return view.coins[1 - (view.seat or 0)], view.scores[1 - (view.seat or 0)]


def tapping(square: Square, squares: tuple[Square, ...], own: int | None) -> Move:
    """The move that the seat `own` means by a tap on a square."""
    if square not in squares:
        return Step(square)
    return Flip() if squares.index(square) == own else Bump()


def board(view: View, every_view: Sequence[View]) -> tuple[object, ...]:
    """What the macro `cross` is drawn from. A replay has `every_view`, and hides no coin."""
    coins = [own.coins[seat] for seat, own in enumerate(every_view)] or view.coins
    shows, legal = tuple(each and each.show for each in coins), view.legal_moves
    moves = (*legal.of("move"), *legal.of("flip"), *legal.of("bump"))
    return view.squares, shows, view.players, moves, view.seat, view.waiting_on


def note(view: View, is_told_elsewhere: bool) -> tuple[str | None, str | None]:
    return None if is_told_elsewhere else latest(view) or "", wording.countdown(view)


def has_form(view: View, guided: bool) -> bool:
    return view.phase != "setup" and (not guided or guide.step(view).needs_form)


def task(view: View, guided: bool) -> tuple[str | None, bool, Move | None]:
    """The phase in which this seat is awaited, whether it may change, and the bump to offer."""
    phase, legal = view.phase if view.seat in view.waiting_on else None, view.legal_moves
    return phase, bool(legal.of("change")), Bump() if legal.of("bump") and not guided else None


def fillings(view: View, change: Change) -> dict[str, object]:
    return {f"message {coin}": face for coin, face in asdict(change).items()}


def tally(score: int) -> list[int]:
    """The strokes in each gate of five."""
    return [min(5, left) for left in range(score, 0, -5)] if score <= _MOST_TALLIED else []


def latest(view: View) -> str | None:
    """A line under the board, since a change that changes nothing would otherwise pass unseen."""
    match view.log[-2:]:
        case [Bumped() | Tossed() as before, Scored() as scored]:
            verdict = msg("A match.") if isinstance(before, Bumped) else wording.ruling(before)
            return sentences(verdict, wording.tell(scored, view))
        case [_, Stepped(seat) | Flipped(seat) | Changed(seat) as last] if seat != view.seat:
            held_back = view.near and view.seat is not None and not view.legal_moves.of("bump")
            wait = msg("At this table you must wait a turn to bump.") if held_back else None
            return sentences(wording.tell(last, view), wait)
    return None


def account(view: View) -> list[tuple[int, _Play]]:
    """The latest events of play, each with its place in the log."""
    start = max(0, len(view.log) - _LATELY)
    return [
        (at, each) for at, each in enumerate(view.log[start:], start) if isinstance(each, _Play)
    ]


def news(view: View) -> list[str]:
    """What has happened since this seat last moved. Its own bump is told, for what came of it."""
    told: list[str] = []
    for _, event in account(view):
        if isinstance(event, Stepped | Flipped | Changed) and event.seat == view.seat:
            told = []
        else:
            told = [*([] if isinstance(event, Bumped) else told), wording.tell(event, view)]
    return told


def to_reveal(events: Sequence[Event]) -> tuple[Bumped, Tossed | None, Scored] | None:
    """The last bump among `events`, with what came of it."""
    for at in reversed(range(len(events))):
        match events[at : at + 3]:
            case [Bumped() as bump, Tossed() as toss, Scored() as scored]:
                return bump, toss, scored
            case [Bumped() as bump, Scored() as scored, *_]:
                return bump, None, scored
    return None
