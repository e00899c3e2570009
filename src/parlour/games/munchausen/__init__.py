"""Baron Munchausen: tell tall tales, wager against them, duel and vote."""

from parlour.core.game import Game as _Game
from parlour.core.messages import msg
from parlour.core.parts import Parts
from parlour.games.munchausen import events, moves, rules, state, view
from parlour.games.munchausen.moves import (
    Abstain,
    Apologise,
    Arm,
    Begin,
    Challenge,
    Companion,
    Concede,
    Decline,
    Fight,
    Finish,
    Hand,
    Insult,
    Interrupt,
    Introduce,
    Narrate,
    NotKilled,
    Pledge,
    Propose,
    Raise,
    Remind,
    StandFirm,
    Toast,
    Vote,
    Yield,
)
from parlour.games.munchausen.text import wording
from parlour.games.munchausen.view import View

__all__ = [
    "Abstain", "Apologise", "Arm", "Begin", "Challenge", "Companion", "Concede", "Decline",
    "Fight", "Finish", "Hand", "Insult", "Interrupt", "Introduce", "Narrate", "NotKilled",
    "Pledge", "Propose", "Raise", "Remind", "StandFirm", "Toast", "View", "Vote", "Yield",
]  # fmt: skip

GAME = _Game(
    name="munchausen",
    title=msg("Baron Munchausen"),
    blurb=msg(
        "Tell an impossible tale with a straight face, while the company wagers that you can’t. "
        "Honour is settled by duel."
    ),
    package=__name__,
    seats=range(state.FEWEST, state.MOST + 1),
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
    asked=rules.asked,
    open_floor=rules.open_floor,
)
