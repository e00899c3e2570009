"""Tales that are told aloud, for a scribe to take down."""

from parlour.games.munchausen.moves import Narrate
from parlour.games.munchausen.state import Options, State


def is_aloud(options: Options) -> bool:
    return options.telling == "spoken"


def speaker(state: State) -> int | None:
    return state.present_tale.teller if state.phase == "telling" else None


def as_move(words: str) -> Narrate:
    return Narrate(words)
