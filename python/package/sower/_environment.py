"""What the PettingZoo and Gymnasium environments share."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces

from ._sower import Game, Variant
from .errors import Error

RENDER_MODES = ["ansi", "human"]
# No count, score or number of a script's lies beyond this.
_BOUND = 2**20


def observation_space(variant: Variant) -> spaces.Space[Any]:
    return spaces.Box(-_BOUND, _BOUND, (variant.observation_size,), np.float32)


def action_space(variant: Variant) -> spaces.Space[Any]:
    return spaces.Discrete(variant.action_count)


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise Error(f"`{mode}` is not a render mode; choose {' or '.join(RENDER_MODES)}")
    return mode


def draw_seed(random: np.random.Generator) -> int:
    return int(random.integers(2**63))


def start(variant: Variant, random: np.random.Generator, options: Mapping[str, Any] | None) -> Game:
    """A new game, from the `position` among a reset's options if there is one."""
    return variant.start((options or {}).get("position"), seed=draw_seed(random))


def render(game: Game, mode: str | None) -> str | None:
    if mode == "human":
        print(game)
    return str(game) if mode == "ansi" else None
