"""Faspeel: signal a hidden coin, honestly or not, on a board of four squares."""

from parlour.core.game import Game as _Game
from parlour.core.messages import msg
from parlour.core.moves import Resign
from parlour.core.parts import Parts
from parlour.games.faspeel import events, moves, rules, state, view
from parlour.games.faspeel.moves import Bump, Change, Flip, Setup, Step
from parlour.games.faspeel.text import wording
from parlour.games.faspeel.view import View

__all__ = ["Bump", "Change", "Flip", "Resign", "Setup", "Step", "View"]

GAME = _Game(
    name="faspeel",
    title=msg("Faspeel"),
    blurb=msg(
        "Four squares, one hidden coin each, and a message that may mean anything. "
        "Crack their code before they change it."
    ),
    package=__name__,
    seats=range(2, 3),
    options_type=state.Options,
    move_type=moves.AnyMove,
    event_type=events.AnyEvent,
    view_type=View,
    wording=wording,
    parts=Parts[state.State, moves.AnyMove, View, state.Options].found_in(__name__),
    start=rules.start,
    legal_moves=rules.legal_moves,
    apply=rules.apply,
    see=view.see,
    chance=moves.TOSSES,
    every_move=moves.EVERY_MOVE,
    asked=rules.asked,
)
