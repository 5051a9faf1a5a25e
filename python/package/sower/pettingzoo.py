"""Any variant as a PettingZoo environment, in which the agents take turns."""

import os
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from . import _environment
from ._sower import Variant, load

__all__ = ["GameEnv", "env"]

Observation = dict[str, NDArray[Any]]


class GameEnv(AECEnv[str, Observation, int | None]):
    """The agents are `player_0`, `player_1` and so on. `game` is the game in progress.

    An extra move, or a question in mid-move, selects the same agent again. An action that is not
    legal raises `MoveError`, and changes nothing.
    """

    metadata = {  # noqa: RUF012
        "name": "sower_v0",
        "render_modes": _environment.RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        variant: str | os.PathLike[str] | Variant,
        *,
        options: dict[str, str] | None = None,
        settings: dict[str, Any] | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.variant = load(variant, options=options, settings=settings)
        self.render_mode = _environment.checked_render_mode(render_mode)
        self.possible_agents = [f"player_{seat}" for seat in range(self.variant.players)]
        # Each agent has spaces of its own, so that each can be seeded.
        self.observation_spaces = {agent: self._new_space() for agent in self.possible_agents}
        self.action_spaces = {
            agent: _environment.action_space(self.variant) for agent in self.possible_agents
        }
        self.state_space = _environment.observation_space(self.variant)
        self._random = np.random.default_rng()

    def _new_space(self) -> spaces.Space[Any]:
        return spaces.Dict(
            observation=_environment.observation_space(self.variant),
            action_mask=spaces.Box(0, 1, (self.variant.action_count,), np.int8),
        )

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts a game, from `options["position"]` if that is given."""
        if seed is not None:
            self._random = np.random.default_rng(seed)
        self.game = _environment.start(self.variant, self._random, options)
        self.agents = self.possible_agents.copy()
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._follow_the_game()

    def step(self, action: int | None) -> None:
        if self.game.is_over:
            self._was_dead_step(action)
        elif action is None:
            raise TypeError(f"{self.agent_selection} needs an action, since the game is not over")
        else:
            self.game.play_action(action)
            self._follow_the_game()

    def _follow_the_game(self) -> None:
        self.rewards = dict(zip(self.agents, self.game.rewards, strict=True))
        self.terminations = dict.fromkeys(self.agents, self.game.is_over)
        self.agent_selection = self.agents[self.game.to_move or 0]
        # Only the last move has a reward, so there is never an earlier one to clear.
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        seat = self.possible_agents.index(agent)
        mask = self.game.legal_mask() & (seat == self.game.to_move)
        return {"observation": self.game.observation(seat), "action_mask": mask.view(np.int8)}

    def state(self) -> NDArray[np.float32]:
        return self.game.observation(0)

    def render(self) -> str | None:
        return _environment.render(self.game, self.render_mode)

    def close(self) -> None:
        pass


def env(
    variant: str | os.PathLike[str] | Variant,
    *,
    options: dict[str, str] | None = None,
    settings: dict[str, Any] | None = None,
    render_mode: str | None = None,
) -> AECEnv[str, Observation, int | None]:
    """A `GameEnv` that says so if it is used before `reset`."""
    raw = GameEnv(variant, options=options, settings=settings, render_mode=render_mode)
    return OrderEnforcingWrapper(raw)
