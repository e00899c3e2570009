"""The coin games as PettingZoo AEC environments."""

from functools import cache
from random import Random
from typing import Any

from parlour.core.errors import InvalidInput
from parlour.core.extras import needs_extra
from parlour.core.match import checked_seed
from parlour.core.messages import either
from parlour.core.reading import shown
from parlour.games import find

with needs_extra("research"):
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv

from parlour.adapters.numbered import PLAYERS, Numbered

__all__ = ["env"]

RENDER_MODES = ["ansi", "human"]


def env(game: str, render_mode: str | None = None, **options: Any) -> "Environment":
    """An environment for `game` under its `options`. Raises `InvalidInput`."""
    if render_mode is not None and render_mode not in RENDER_MODES:
        raise InvalidInput(
            f"There is no render mode {shown(render_mode)}; choose {either(RENDER_MODES)}."
        )
    return Environment(Numbered(find(game), options), render_mode)


class Environment(AECEnv):  # type: ignore[misc]
    """Seats that may move in either order are asked lowest first."""

    def __init__(self, numbered: Numbered, render_mode: str | None) -> None:
        super().__init__()
        self._numbered = numbered
        self._dice = Random()
        self.render_mode = render_mode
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
        self._observers = [self._numbered.encoding.Observer() for _ in PLAYERS]
        self._observed = [0] * len(PLAYERS)
        self.agents = list(PLAYERS)
        self.agent_selection = PLAYERS[self._referee.state.waiting_on[0]]
        self.rewards = dict.fromkeys(PLAYERS, 0.0)
        self._cumulative_rewards = dict.fromkeys(PLAYERS, 0.0)
        self.terminations = dict.fromkeys(PLAYERS, False)
        self.truncations = dict.fromkeys(PLAYERS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in PLAYERS}

    def observe(self, agent: str) -> dict[str, Any]:
        seat = PLAYERS.index(agent)
        view = self._referee.view(seat, self._observed[seat])
        self._observed[seat] = self._referee.log_length
        legal = self._numbered.legal(view.legal_moves) if agent == self.agent_selection else ()
        mask = _mask(legal, len(self._numbered.moves)).copy()
        numbers = self._observers[seat].observe(view)
        return {"observation": np.array(numbers, np.float32), "action_mask": mask}

    def step(self, action: Any) -> None:
        """Raises `IllegalMove` or `InvalidInput`, and changes nothing, if it is not in the mask."""
        referee = self._referee
        if referee.state.outcome:
            if self.agents:
                self._was_dead_step(action)
            return
        referee.play(referee.state.waiting_on[0], self._numbered.move(action), self._dice)
        if outcome := referee.state.outcome:
            cut_short = outcome.reason == self._numbered.encoding.LIMIT
            self.truncations = dict.fromkeys(PLAYERS, cut_short)
            self.terminations = dict.fromkeys(PLAYERS, not cut_short)
            self.rewards = dict(zip(PLAYERS, self._numbered.rewards(referee), strict=True))
            self._accumulate_rewards()
        else:
            self.agent_selection = PLAYERS[referee.state.waiting_on[0]]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The game as a watcher sees it, so with no secret until the end."""
        text = self._numbered.story(self._referee.view(None))
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""


@cache
def _mask(legal: tuple[int, ...], actions: int) -> Any:
    mask = np.zeros(actions, np.int8)
    mask.put(legal, 1)
    return mask
