"""A game with no parts at all: one player names a word, and the other says if it is long."""

from types import SimpleNamespace

from parlour.core import game
from parlour.core.events import Ended, Event, Outcome
from parlour.core.moves import Menu, Move


class Name(Move, frozen=True, tag="name"):
    word: str


class Judge(Move, frozen=True, tag="judge"):
    long: bool


class Named(Event, frozen=True, tag="named"):
    word: str


class View(game.View, frozen=True, kw_only=True):
    round: int


class State(game.State, frozen=True, kw_only=True):
    phase: str = "play"


def apply(state, seat, move):
    if isinstance(move, Name):
        return State(waiting_on=(1,), news=(Named(move.word),))
    outcome = Outcome((int(move.long),), (0, 0), "judged")
    return State(waiting_on=(), outcome=outcome, news=(Ended(outcome),))


MENUS = [Menu([Name("")]), Menu([Judge(True), Judge(False)])]

TINY = game.Game(
    name="tiny",
    title="Tiny",
    blurb="Name a word.",
    package=__package__,
    seats=range(2, 3),
    options_type=game.Options,
    move_type=Name | Judge,
    event_type=Named | Ended,
    view_type=View,
    wording=SimpleNamespace(
        tell=lambda event, view: getattr(event, "word", "The end."),
        status=lambda view: "Go on.",
        label=lambda move, view: move.type.capitalize(),
    ),
    start=lambda seats, options: State(waiting_on=(0,)),
    legal_moves=lambda state, seat: MENUS[seat] if seat in state.waiting_on else Menu(),
    apply=apply,
    see=lambda state, seat: {"phase": "play", "round": 1},
)
