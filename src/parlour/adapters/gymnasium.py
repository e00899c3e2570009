"""The coin games as Gymnasium environments: one learner against a house bot."""

from random import Random
from typing import Any, SupportsIndex

from parlour.adapters.numbered import PLAYERS, RENDER_MODES, Numbered, Watch, checked_render_mode
from parlour.core.bots import HOUSE_LEVEL, house_bot
from parlour.core.errors import needs_extra
from parlour.core.match import checked_seat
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
    opponent: str = HOUSE_LEVEL,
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
        self, numbered: Numbered, opponent: str, seat: int | None, render_mode: str | None
    ) -> None:
        self._numbered, self._level = numbered, opponent
        self._fixed_seat = None if seat is None else checked_seat(seat, len(PLAYERS))
        self.render_mode = checked_render_mode(render_mode)
        self.metadata = {"render_modes": RENDER_MODES, "render_fps": 1}
        self.action_space = gymnasium.spaces.Discrete(len(numbered.moves))
        self.observation_space = gymnasium.spaces.Box(0, 1, (numbered.encoding.SIZE,), np.float32)
        self._deal()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Starts a game against a new bot. The house rules are those given to `env`."""
        super().reset(seed=seed)
        self._deal()
        return self._look()

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        """Plays the learner's move, and the bot's until the learner is awaited again.

        Gymnasium lets a learner take any action in the space, so one outside the mask resigns.
        """
        numbered, referee = self._numbered, self._referee
        move = numbered.move(action)
        illegal = move not in referee.legal_moves(self._seat)
        referee.play(self._seat, Resign() if illegal else move, self._dice)
        self._await_learner()
        observation, info = self._look()
        reward, info["illegal_action"] = numbered.rewards(referee)[self._seat], illegal
        return observation, reward, *numbered.ending(referee), info

    def action_masks(self) -> NDArray[np.bool_]:
        """The learner's legal actions, under the name that maskable learners ask for."""
        return self._numbered.mask(self._referee.legal_moves(self._seat)).astype(bool)

    def render(self) -> Any:
        return self._numbered.render(self._referee, self.render_mode)

    def _deal(self) -> None:
        self._dice = dice = Random(self.np_random.bytes(16))
        self._seat = dice.randrange(len(PLAYERS)) if self._fixed_seat is None else self._fixed_seat
        self._bot = house_bot(self._numbered.game, self._level, dice.getrandbits(128))
        self._referee = self._numbered.referee()
        self._watch = Watch(self._numbered, self._seat)
        self._await_learner()

    def _await_learner(self) -> None:
        referee, other = self._referee, 1 - self._seat
        while referee.state.waiting_on[:1] == (other,):
            move = self._bot.choose(referee.view(other))
            assert move, "an awaited bot always moves"
            referee.play(other, move, self._dice)

    def _look(self) -> tuple[Observation, Info]:
        if self.render_mode == "human":
            self.render()
        seen = self._watch.observe(self._referee)
        return seen["observation"], {"action_mask": seen["action_mask"], "seat": self._seat}
