"""The coin games as PettingZoo AEC environments."""

from random import Random
from typing import Any, SupportsIndex

from parlour.adapters.numbered import PLAYERS, RENDER_MODES, Numbered, Watch, require_render_mode
from parlour.adapters.sparring import ending, rewards
from parlour.core.data import checked_seed
from parlour.core.errors import needs_extra
from parlour.games import find

with needs_extra("research"):
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv

__all__ = ["env"]


def env(game: str, render_mode: str | None = None, **options: object) -> "Environment":
    """An environment for `game` under its `options`. Raises `InvalidInput`."""
    return Environment(Numbered(find(game), options), render_mode)


class Environment(AECEnv):  # type: ignore[misc]
    """Seats that may move in either order are asked lowest first."""

    def __init__(self, numbered: Numbered, render_mode: str | None) -> None:
        super().__init__()
        self._numbered = numbered
        self._dice = Random()
        self.render_mode = require_render_mode(render_mode)
        self.metadata = {
            "name": f"parlour_{numbered.game.name}_v0",
            "render_modes": RENDER_MODES,
            "is_parallelizable": False,
        }
        self.possible_agents = list(PLAYERS)
        actions = len(numbered.moves)
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in PLAYERS}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (numbered.encoding.SIZE,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in PLAYERS
        }
        self.reset()

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """Starts a game. `options` is ignored: the house rules are those given to `env`."""
        if seed is not None:
            self._dice = Random(checked_seed(seed))
        self._referee = self._numbered.referee()
        self._watches = {agent: Watch(self._numbered, at) for at, agent in enumerate(PLAYERS)}
        self.agents = list(PLAYERS)
        self.agent_selection = PLAYERS[self._referee.state.waiting_on[0]]
        self.rewards = dict.fromkeys(PLAYERS, 0.0)
        self._cumulative_rewards = dict.fromkeys(PLAYERS, 0.0)
        self.terminations = dict.fromkeys(PLAYERS, False)
        self.truncations = dict.fromkeys(PLAYERS, False)
        self.infos: dict[str, dict[str, object]] = {agent: {} for agent in PLAYERS}

    def observe(self, agent: str) -> dict[str, Any]:
        seen = self._watches[agent].observe(self._referee)
        if agent != self.agent_selection:
            seen["action_mask"].fill(0)
        return seen

    def step(self, action: SupportsIndex) -> None:
        """Raises `IllegalMove` or `InvalidInput`, and changes nothing, if it is not in the mask."""
        referee = self._referee
        if referee.state.outcome:
            if self.agents:
                self._was_dead_step(action)
            return
        referee.play(referee.state.waiting_on[0], self._numbered.move(action), self._dice)
        if referee.state.outcome:
            terminated, truncated = ending(referee)
            self.terminations = dict.fromkeys(PLAYERS, terminated)
            self.truncations = dict.fromkeys(PLAYERS, truncated)
            self.rewards = dict(zip(PLAYERS, rewards(referee), strict=True))
            self._accumulate_rewards()
        else:
            self.agent_selection = PLAYERS[referee.state.waiting_on[0]]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        return self._numbered.render(self._referee, self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""
