"""What a search finds. The names are those of the command line's JSON.

A value is the mover's final lead in the present round. Where scores do not decide, an exact value
is 1, 0 or -1.
"""

from __future__ import annotations

import json
from dataclasses import dataclass


@dataclass(frozen=True)
class RankedMove:
    """A move and its value, which is `exact` if proven, and `outright` if no scores decide it."""

    move: str
    value: int
    exact: bool
    outright: bool


@dataclass(frozen=True)
class Analysis:
    """Every legal move, the best first, and the play that is expected."""

    best: str | None
    line: list[str]
    moves: list[RankedMove]
    depth: int
    nodes: int

    @classmethod
    def _from_json(cls, text: str) -> Analysis:
        keys = json.loads(text)
        return cls(moves=[RankedMove(**move) for move in keys.pop("moves")], **keys)


@dataclass(frozen=True)
class _Bounds:
    value: int | None
    exact: bool
    outright: bool
    lower: int
    upper: int


@dataclass(frozen=True)
class SolvedMove(_Bounds):
    """A move, with the proven bounds on its value. `value` is None unless they meet."""

    move: str


@dataclass(frozen=True)
class Solution(_Bounds):
    """The proven bounds on a position's value. `value` is None unless they meet."""

    estimate: int | None
    line: list[str]
    moves: list[SolvedMove]
    nodes: int

    @classmethod
    def _from_json(cls, text: str) -> Solution:
        keys = json.loads(text)
        return cls(moves=[SolvedMove(**move) for move in keys.pop("moves")], **keys)
