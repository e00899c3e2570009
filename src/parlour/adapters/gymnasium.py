"""The coin games as Gymnasium environments: one learner against a bot."""

from random import Random
from typing import Any, SupportsIndex

from parlour.adapters.numbered import RENDER_MODES, Numbered, Watch, require_render_mode
from parlour.adapters.sparring import Sparring, ending, rewards
from parlour.core.bots import HOUSE_LEVEL, Bot
from parlour.core.errors import needs_extra
from parlour.core.moves import Resign
from parlour.games import find

with needs_extra("research"):
    import gymnasium
    import numpy as np
    from gymnasium.envs.registration import EnvSpec
    from numpy.typing import NDArray

__all__ = ["env"]

Observation = NDArray[np.float32]
Info = dict[str, Any]


def env(
    game: str,
    opponent: str | Bot = HOUSE_LEVEL,
    *,
    seat: int | None = None,
    render_mode: str | None = None,
    **options: object,
) -> "Environment":
    """The learner takes `seat`, or one drawn for each game. Raises `InvalidInput`."""
    made = Environment(Numbered(find(game), options), opponent, seat, render_mode)
    terms = {"game": game, "opponent": opponent, "seat": seat, "render_mode": render_mode}
    made.spec = EnvSpec(f"parlour_{game}-v0", f"{__name__}:env", kwargs=terms | options)
    return made


class Environment(gymnasium.Env[Observation, np.int64]):
    def __init__(
        self, numbered: Numbered, opponent: str | Bot, seat: int | None, render_mode: str | None
    ) -> None:
        self._numbered, self._opponent, self._seat = numbered, opponent, seat
        self.render_mode = require_render_mode(render_mode)
        self.metadata = {"render_modes": RENDER_MODES, "render_fps": 1}
        self.action_space = gymnasium.spaces.Discrete(len(numbered.moves))
        self.observation_space = gymnasium.spaces.Box(0, 1, (numbered.encoding.SIZE,), np.float32)
        self._deal()

    def reset(self, *, seed: int | None = None, options: object = None) -> tuple[Observation, Info]:
        """Starts a game. `options` is ignored: the house rules are those given to `env`."""
        super().reset(seed=seed)
        self._deal()
        return self._look()

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        """Plays the learner's move, and the bot's until the learner is awaited again.

        Gymnasium lets a learner take any action in the space, so one outside the mask resigns.
        """
        move, referee, seat = self._numbered.move(action), self._game.referee, self._game.seat
        illegal = move not in referee.legal_moves(seat)
        referee.play(seat, Resign() if illegal else move, self._game.dice)
        self._game.let_opponent_move()
        observation, info = self._look()
        info["illegal_action"] = illegal
        return observation, rewards(referee)[seat], *ending(referee), info

    def action_masks(self) -> NDArray[np.bool_]:
        """The learner's legal actions, under the name that maskable learners ask for."""
        return self._numbered.mask(self._game.referee.legal_moves(self._game.seat)).astype(bool)

    def render(self) -> Any:
        return self._numbered.render(self._game.referee, self.render_mode)

    def _deal(self) -> None:
        referee, dice = self._numbered.referee(), Random(self.np_random.bytes(16))
        self._game = Sparring(referee, self._opponent, self._seat, dice)
        self._watch = Watch(self._numbered, self._game.seat)
        self._game.let_opponent_move()

    def _look(self) -> tuple[Observation, Info]:
        if self.render_mode == "human":
            self.render()
        seen = self._watch.observe(self._game.referee)
        return seen["observation"], {"action_mask": seen["action_mask"], "seat": self._game.seat}
