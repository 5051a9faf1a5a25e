"""Sowing (mancala) games: hundreds built in, and any that you write.

>>> import sower
>>> game = sower.load("kalah").start()
>>> game.play("3")
>>> game.scores
[1, 0]

`sower.pettingzoo` and `sower.gymnasium` have environments, and `Batch` steps many games at once.
"""

import importlib
from types import ModuleType
from typing import TYPE_CHECKING

from ._sower import (
    Batch,
    Computer,
    Game,
    Record,
    Records,
    Session,
    Variant,
    __version__,
    from_toml,
    load,
    parse_records,
    read_records,
    variants,
)
from .errors import Error, MoveError, PositionError, RecordError, RulesError, ScriptError
from .results import Analysis, RankedMove, Solution, SolvedMove

__all__ = [
    "Analysis",
    "Batch",
    "Computer",
    "Error",
    "Game",
    "MoveError",
    "PositionError",
    "RankedMove",
    "Record",
    "RecordError",
    "Records",
    "RulesError",
    "ScriptError",
    "Session",
    "Solution",
    "SolvedMove",
    "Variant",
    "__version__",
    "from_toml",
    "load",
    "parse_records",
    "read_records",
    "variants",
]

if TYPE_CHECKING:
    from . import gymnasium as gymnasium
    from . import pettingzoo as pettingzoo
else:

    def __getattr__(name: str) -> ModuleType:
        # They take many times as long to import as all the rest.
        if name in ("gymnasium", "pettingzoo"):
            return importlib.import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
