"""Random Kalah steps a second, beside OpenSpiel's `mancala`. It needs `pip install open_spiel`."""

import random
import statistics
import time
from collections.abc import Callable

import numpy as np
import pyspiel  # type: ignore[import-not-found, unused-ignore]

import sower

GAMES, BATCH, BATCH_STEPS, RUNS = 5_000, 4_096, 500, 9


def open_spiel() -> int:
    variant, steps = pyspiel.load_game("mancala"), 0
    for _ in range(GAMES):
        state = variant.new_initial_state()
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))
            steps += 1
    return steps


def one_game_by_names() -> int:
    variant, steps = sower.load("kalah"), 0
    for _ in range(GAMES):
        game = variant.start()
        while not game.is_over:
            game.play(random.choice(game.legal_moves()))
            steps += 1
    return steps


def one_game_by_actions() -> int:
    variant, steps = sower.load("kalah"), 0
    for _ in range(GAMES):
        game = variant.start()
        while not game.is_over:
            game.play_action(random.choice(game.legal_actions()))
            steps += 1
    return steps


def batch_chosen_in_numpy() -> int:
    batch, generator = sower.Batch("kalah", BATCH), np.random.default_rng()
    for _ in range(BATCH_STEPS):
        mask = batch.legal_mask()
        batch.step((generator.random(mask.shape) + mask).argmax(axis=1))
    return BATCH * BATCH_STEPS


def batch_chosen_by_sower() -> int:
    batch = sower.Batch("kalah", BATCH)
    for _ in range(BATCH_STEPS):
        batch.step(batch.random_actions())
    return BATCH * BATCH_STEPS


def rate(work: Callable[[], int]) -> float:
    start = time.perf_counter()
    return work() / (time.perf_counter() - start)


def main() -> None:
    works = [
        open_spiel,
        one_game_by_names,
        one_game_by_actions,
        batch_chosen_in_numpy,
        batch_chosen_by_sower,
    ]
    runs = [[rate(work) for work in works] for _ in range(RUNS)]
    rates = [statistics.median(column) for column in zip(*runs, strict=True)]
    for work, steps in zip(works, rates, strict=True):
        print(f"{work.__name__:24}{steps / 1e6:7.2f} million{steps / rates[0]:7.1f}x")


if __name__ == "__main__":
    main()
