"""Any variant as a Gymnasium environment, in which the computer takes the other seats."""

import os
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from . import _environment
from ._sower import Computer, Session, Variant, load
from .errors import Error, MoveError

__all__ = ["ID", "GameEnv", "env"]

Observation = NDArray[np.float32]
ID = "sower/Game-v0"
# In some games the first turn can end play, before the learner has had one.
_STARTS_TRIED = 100


class GameEnv(gymnasium.Env[Observation, int]):
    """The learner has `seat`, or one drawn anew for each game. `game` is a copy of the game.

    `opponent` is a level, which may carry limits, as in `hard:depth=4`. An action that is not legal
    loses the game, since Gymnasium's own tools ignore masks; `info["illegal"]` then says why.
    """

    metadata = {"render_modes": _environment.RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        variant: str | os.PathLike[str] | Variant,
        opponent: str = "level-3",
        *,
        seat: int | None = None,
        options: dict[str, str] | None = None,
        settings: dict[str, Any] | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.variant = load(variant, options=options, settings=settings)
        seats = range(self.variant.players)
        if seat is not None and seat not in seats:
            raise Error(f"{self.variant.name} has seats 0 to {seats[-1]}, not {seat}")
        self._seats = list(seats) if seat is None else [seat]
        self._opponent = Computer(opponent).level
        self._is_playing = False
        self.render_mode = _environment.checked_render_mode(render_mode)
        self.observation_space = _environment.observation_space(self.variant)
        self.action_space = _environment.action_space(self.variant)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Starts a game, from `options["position"]` if that is given."""
        super().reset(seed=seed)
        for _ in range(_STARTS_TRIED):
            self.seat = int(self.np_random.choice(self._seats))
            seats = [self._opponent] * self.variant.players
            seats[self.seat] = "human"
            game = _environment.start(self.variant, self.np_random, options)
            self._session = Session(game, seats, seed=_environment.draw_seed(self.np_random))
            self._let_the_computer_move()
            if self._is_playing:
                return self.game.observation(self.seat), self._info()
        raise Error(f"{_STARTS_TRIED} games in a row were over before the learner's first move")

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not self._is_playing:
            raise gymnasium.error.ResetNeeded("no game is in progress; call `reset`")
        refusal = {}
        try:
            self._session.play_action(action)
        except MoveError as error:
            refusal["illegal"] = str(error)
            self._session.resign()
        self._let_the_computer_move()
        reward = -1.0 if refusal else self.game.rewards[self.seat]
        info = self._info() | refusal
        return self.game.observation(self.seat), reward, self.game.is_over, False, info

    def _let_the_computer_move(self) -> None:
        while move := self._session.computers_move():
            self._session.play(move)
        self.game = self._session.game
        self._is_playing = not self.game.is_over
        if self.render_mode == "human":
            self.render()

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self.action_masks().view(np.int8), "seat": self.seat}

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action is legal, under the name that sb3-contrib looks for."""
        return self.game.legal_mask()

    def render(self) -> str | None:
        return _environment.render(self.game, self.render_mode)


env = GameEnv
gymnasium.register(ID, entry_point=f"{__name__}:GameEnv")
