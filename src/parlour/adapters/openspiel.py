"""Importing this registers the coin games with OpenSpiel, each as `parlour_` and its name."""

from collections.abc import Callable
from random import Random
from typing import Any, ClassVar, NoReturn

from msgspec import UNSET
from msgspec.structs import asdict

from parlour.adapters.numbered import PLAYERS, Numbered, pick
from parlour.adapters.sparring import rewards
from parlour.core.data import encode
from parlour.core.errors import InvalidInput, needs_extra
from parlour.core.game import Game, View
from parlour.core.moves import Move
from parlour.games import CATALOGUE

with needs_extra("research"):
    import numpy as np
    import pyspiel

__all__: list[str] = []

_ENDLESS = 2**30 - 1  # OpenSpiel counts moves, and as many again for chance, in 32 bits
_Type = pyspiel.GameType
_NO_TENSOR = (
    "There is no information state tensor, since a seat's log has no useful bound. "
    "Use observation_tensor or information_state_string."
)


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    game: ClassVar[Game]

    def __init__(self, params: dict[str, object] | None = None) -> None:
        options = dict(params or {})
        limit = Numbered(self.game).encoding.LIMIT
        for name in (limit, *_switched_off(self.game)):
            if options.get(name) == 0:  # OpenSpiel's parameters have no null
                options[name] = None
        self.numbered = numbered = Numbered(self.game, options)
        limited = getattr(numbered.options, limit)
        longest = numbered.encoding.longest(numbered.options) if limited else _ENDLESS
        info = pyspiel.GameInfo(
            num_distinct_actions=len(numbered.moves),
            max_chance_outcomes=len(self.game.chance),
            num_players=len(PLAYERS),
            min_utility=0.0 if numbered.cooperative else -1.0,
            max_utility=1.0,
            utility_sum=None if numbered.cooperative else 0.0,
            max_game_length=min(longest, _ENDLESS),
        )
        super().__init__(_game_type(self.game, numbered.cooperative), info, params or {})

    def new_initial_state(self) -> "SpielState":
        return SpielState(self)

    def information_state_tensor_shape(self) -> NoReturn:
        raise InvalidInput(_NO_TENSOR)

    information_state_tensor_size = information_state_tensor_shape

    def make_py_observer(self, kind: Any = None, params: object = None) -> "SpielObserver":
        kind = kind or pyspiel.IIGObservationType(perfect_recall=False)
        one_seat = kind.public_info and kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        if params or not one_seat:
            raise InvalidInput("The only observation is one player's view, with no parameters.")
        return SpielObserver(self.numbered, kind.perfect_recall)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.get_parameters(),)


class SpielState(pyspiel.State):  # type: ignore[misc]
    """Seats that may move in either order are asked lowest first."""

    def __init__(self, game: SpielGame) -> None:
        super().__init__(game)
        self._numbered = game.numbered
        self._referee = game.numbered.referee()

    def view(self, player: int | None) -> View:
        """What `player` may know, as Parlour's own bots take it."""
        return self._referee.view(player)

    def action_for(self, move: object) -> int:
        """The number of a typed move or its JSON form."""
        numbered = self._numbered
        if (number := numbered.numbers.get(numbered.game.read_move(move))) is None:
            raise InvalidInput("That move is not one of this game's actions.")
        return number

    def current_player(self) -> object:
        state = self._referee.state
        if state.waiting_on:
            return state.waiting_on[0]
        return pyspiel.PlayerId.TERMINAL if state.outcome else pyspiel.PlayerId.CHANCE

    def is_terminal(self) -> bool:
        return self._referee.state.outcome is not None

    def is_chance_node(self) -> bool:
        return not (self._referee.state.waiting_on or self._referee.state.outcome)

    def legal_actions(self, player: int | None = None) -> list[int]:
        # OpenSpiel's own would carry a thousand numbers into C++ and back, one at a time.
        waiting_on = self._referee.state.waiting_on
        if waiting_on and player in (None, waiting_on[0]):
            return self._legal_actions(waiting_on[0])
        actions: list[int] = super().legal_actions(*() if player is None else (player,))
        return actions

    def information_state_tensor(self, player: int | None = None) -> NoReturn:
        raise InvalidInput(_NO_TENSOR)

    def returns(self) -> list[float]:
        return rewards(self._referee)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        count = len(self._referee.game.chance)
        return [(action, 1 / count) for action in range(count)]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "SpielState":
        """A state that `player` cannot tell from this one, made from that player's view alone."""
        numbered, state = self._numbered, SpielState(self.get_game())
        for seat, move in numbered.encoding.imagine(self.view(player), Random(sampler())):
            chance = numbered.game.chance
            state.apply_action(chance.index(move) if seat is None else numbered.numbers[move])
        return state

    def _legal_actions(self, player: int) -> list[int]:
        return self._numbered.legal(self._referee.legal_moves(player))

    def _apply_action(self, action: int) -> None:
        waiting_on = self._referee.state.waiting_on
        seat = waiting_on[0] if waiting_on else None
        self._referee.enter(seat, self._move(seat, action))

    def _action_to_string(self, player: int, action: int) -> str:
        seat = None if player == pyspiel.PlayerId.CHANCE else player
        return self._referee.game.wording.label(self._move(seat, action), self.view(None))

    def _move(self, seat: int | None, action: int) -> Move:
        return pick(self._referee.game.chance if seat is None else self._numbered.moves, action)

    def __str__(self) -> str:
        referee, view = self._referee, self.view(None)
        return "\n".join(referee.game.wording.tell(event, view) for event in referee.full_log())


class SpielObserver:
    """With perfect recall, a seat's whole log. Without, the present position and a summary."""

    def __init__(self, numbered: Numbered, perfect_recall: bool) -> None:
        self._encoding = numbered.encoding
        self._perfect_recall = perfect_recall
        self.tensor = None if perfect_recall else np.zeros(self._encoding.SIZE, np.float32)
        self.dict = {} if perfect_recall else {"observation": self.tensor}

    def set_from(self, state: SpielState, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = self._encoding.Observer().observe(state.view(player))

    def string_from(self, state: SpielState, player: int) -> str:
        view = state.view(player)
        if self._perfect_recall:
            return encode({"seat": player, "log": view.log}).decode()
        dropped = ("game", "players", "options", "legal_moves", "log", "log_from")
        return encode({k: v for k, v in asdict(view).items() if k not in dropped}).decode()


def _game_type(game: Game, cooperative: bool = False) -> object:
    chance = _Type.ChanceMode
    return _Type(
        short_name=f"parlour_{game.name}",
        long_name=game.title,
        dynamics=_Type.Dynamics.SEQUENTIAL,
        chance_mode=chance.EXPLICIT_STOCHASTIC if game.chance else chance.DETERMINISTIC,
        information=_Type.Information.IMPERFECT_INFORMATION,
        utility=_Type.Utility.IDENTICAL if cooperative else _Type.Utility.ZERO_SUM,
        reward_model=_Type.RewardModel.TERMINAL,
        max_num_players=len(PLAYERS),
        min_num_players=len(PLAYERS),
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=asdict(game.read_options(None)) | _switched_off(game),
    )


def _switched_off(game: Game) -> dict[str, int]:
    """The options that are absent unless they are asked for."""
    return {name: 0 for name, value in asdict(game.read_options(None)).items() if value is UNSET}


def _register(game: Game) -> None:
    # OpenSpiel takes a class, and pickle must be able to find it by name.
    name = f"{game.name.title()}Game"
    globals()[name] = type(name, (SpielGame,), {"game": game, "__module__": __name__})
    pyspiel.register_game(_game_type(game), globals()[name])


for _game in CATALOGUE.values():
    if _game.parts.encoding():
        _register(_game)
