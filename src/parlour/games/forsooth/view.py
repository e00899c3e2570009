"""What a seat may know of a game of Forsooth."""

from parlour.core import game
from parlour.games.forsooth.moves import INHABITANTS, Inhabitant, Place, Question, Setup
from parlour.games.forsooth.state import Options, Phase, State


class View(game.View, frozen=True, kw_only=True):
    """Forsooth, from one seat."""

    phase: Phase
    options: Options
    turns: int
    """Complete turns, both players' together."""
    regions: tuple[Setup | None, ...]
    """One a seat: your own once it is set up, and the other only at the end."""
    disclosed: tuple[dict[Inhabitant, Place], ...]
    """The homes that each seat has had to make public."""
    question: Question | None
    """The question that awaits its answer."""


def see(state: State, seat: int | None) -> dict[str, object]:
    over = state.phase == "over"
    return {
        "phase": state.phase,
        "options": state.options,
        "turns": state.turns,
        "regions": tuple(state.regions[s] if over or s == seat else None for s in (0, 1)),
        "disclosed": tuple(
            {who: state.region(s).homes.of(who) for who in INHABITANTS if who in state.disclosed[s]}
            for s in (0, 1)
        ),
        "question": state.question,
    }
