"""What a seat may know of a game of Faspeel."""

from parlour.core import game
from parlour.games.faspeel.moves import DIAGONAL, Square
from parlour.games.faspeel.state import Coins, Options, Phase, State


class View(game.View, frozen=True, kw_only=True):
    """Faspeel, from one seat. Each tuple has one entry a seat."""

    phase: Phase
    options: Options
    squares: tuple[Square, ...]
    coins: tuple[Coins | None, ...]
    """None for coins that are not yet set up, or not yet in view."""
    scores: tuple[int, ...]
    quiet_turns: int
    """Turns in a row without a bump."""

    @property
    def near(self) -> bool:
        return self.squares[0] != DIAGONAL[self.squares[1]]


def coins_of(view: View, seat: int) -> Coins:
    coins = view.coins[seat]
    assert coins is not None, "both have set up"
    return coins


def see(state: State, seat: int | None) -> dict[str, object]:
    return {
        "phase": state.phase,
        "options": state.options,
        "squares": state.squares,
        "coins": (_coins(state, 0, seat), _coins(state, 1, seat)),
        "scores": state.scores,
        "quiet_turns": state.quiet_turns,
    }


def _coins(state: State, owner: int, seat: int | None) -> Coins | None:
    if owner == seat or state.phase == "over":
        return state.coins[owner]
    if state.phase == "setup":
        return None
    just_shown = state.phase == "rearrange" and owner in state.waiting_on
    return state.coins_of(owner) if just_shown else state.coins_of(owner).covered()
