"""The clock on a tale. It never ends one, but lets the listeners hand it to the house."""

from parlour.games.munchausen.state import Options, State


def on_clock(state: State) -> int | None:
    under_way = state.tale and state.phase not in ("prompting", "invited")
    return state.present_tale.teller if under_way else None


def is_paused(state: State) -> bool:
    """A wager is part of the tale, but a motion or a quarrel holds it up."""
    return state.phase in ("motion", "challenged", "duel")


def time_allowed(options: Options) -> float | None:
    return options.tale_minutes and options.tale_minutes * 60


def is_listening(state: State, seat: int) -> bool:
    return seat not in state.retired
