"""Forsooth: find the other's coins by questioning people who may lie."""

from parlour.core.game import Game as _Game
from parlour.core.messages import msg
from parlour.core.moves import Resign
from parlour.core.parts import Parts
from parlour.games.forsooth import events, moves, rules, state, view
from parlour.games.forsooth.moves import (
    Answer,
    AskHome,
    AskWealth,
    Coins,
    Disclose,
    Guess,
    Homes,
    Setup,
)
from parlour.games.forsooth.text import wording
from parlour.games.forsooth.view import View

__all__ = [
    "Answer",
    "AskHome",
    "AskWealth",
    "Coins",
    "Disclose",
    "Guess",
    "Homes",
    "Resign",
    "Setup",
    "View",
]

GAME = _Game(
    name="forsooth",
    title=msg("Forsooth"),
    blurb=msg(
        "Hunt four hidden coins by questioning an honest queen, a lying tax collector "
        "and a king who pleases himself."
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
    every_move=moves.EVERY_MOVE,
)
