import subprocess
import sys

import numpy as np
import pytest

import sower


def test_a_batch_plays_as_its_games_would_alone(name):
    batch = sower.Batch(name, 4, seed=1)
    games = list(batch)
    for _ in range(150):
        assert np.array_equal(batch.legal_mask(), [game.legal_mask() for game in games])
        assert np.array_equal(batch.observations(), [game.observation() for game in games])
        assert batch.to_move().tolist() == [game.to_move for game in games]
        actions = batch.random_actions()
        rewards, done = batch.step(actions)
        for index, game in enumerate(games):
            game.play_action(actions[index])
            assert (done[index], rewards[index].tolist()) == (game.is_over, game.rewards)
            if game.is_over:
                assert batch.final_scores()[index].tolist() == game.scores
                games[index] = batch[index]


def test_a_finished_game_starts_again():
    batch = sower.Batch("kalah", 1)
    while not batch.step(batch.legal_mask().argmax(axis=1))[1][0]:
        pass
    assert batch[0] == batch[-1] == batch.variant.start()


def test_a_seed_fixes_random_starts():
    def starts(seed):
        return [game.position for game in sower.Batch("lib-al-aqil", 8, seed=seed)]

    assert starts(1) == starts(1) != starts(2)
    assert len(set(starts(1))) > 1


@pytest.mark.parametrize("ids", [[0, 1], (0, 1), np.uint8([0, 1]), np.array([0, 5, 1])[::2]])
def test_any_integers_will_do(ids):
    batch = sower.Batch("kalah", 2)
    batch.step(ids)
    assert [game.pits[0].argmin() for game in batch] == [0, 1]


@pytest.mark.parametrize(
    ("ids", "error", "message"),
    [
        ([0, 6], sower.MoveError, "in game 1 of the batch, action 6 is not legal"),
        ([0, -1], sower.MoveError, "in game 1 of the batch, action -1 is not legal"),
        ([0], sower.MoveError, "has 2 games, but was given 1 action"),
        ([0.5, 1], TypeError, "not float64"),
        (["1", "2"], TypeError, "one integer for each game"),
        ([[0], [1]], TypeError, r"of shape \(2, 1\)"),
    ],
)
def test_a_refused_step_moves_no_game(ids, error, message):
    batch = sower.Batch("kalah", 2)
    with pytest.raises(error, match=message):
        batch.step(ids)
    assert set(batch) == {batch.variant.start()}


@pytest.mark.parametrize("size", [0, -1, 10**12])
def test_a_size_out_of_bounds_is_refused(size):
    with pytest.raises(sower.Error, match=f"games, not {size}"):
        sower.Batch("kalah", size)


TEN_MILLION_STEPS = """
import resource, sower
batch = sower.Batch({name!r}, 1000, seed=1)
for steps in [2000, 10_000]:
    for _ in range(steps):
        batch.step(batch.random_actions())
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


@pytest.mark.parametrize("name", ["kalah", "oware"])
def test_memory_stays_flat(name):
    code = TEN_MILLION_STEPS.format(name=name)
    warm, last = map(int, subprocess.check_output([sys.executable, "-c", code]).split())
    assert last < 1.1 * warm
