"""Learns a small Kalah by self-play, and then plays the computer's `random`."""

import numpy as np
from numpy.typing import NDArray

import sower

GAMES, UPDATES, LEARNING_RATE, MOST_SEEDS = 512, 150, 10.0, 9

variant = sower.load("kalah", settings={"board.pits": 4, "board.seeds": 3})
pits = variant.observation_fields["pits"]
random = np.random.default_rng(1)
# The policy is linear: each pit's count of seeds speaks for or against each action.
weights = np.zeros((pits.stop * (MOST_SEEDS + 1), variant.action_count))


def features(observations: NDArray[np.float32]) -> NDArray[np.float64]:
    counts = np.minimum(observations[:, pits], MOST_SEEDS).astype(int)
    one_hot: NDArray[np.float64] = np.eye(MOST_SEEDS + 1)[counts]
    return one_hot.reshape(len(counts), -1)


def score_against_random(games: int = 400) -> float:
    opponent, points = sower.Computer("random", seed=1), 0.0
    for number in range(games):
        game, seat = variant.start(), number % 2
        while not game.is_over:
            if game.to_move == seat:
                liking = features(game.observation()[None]) @ weights
                game.play_action(np.where(game.legal_mask(), liking, -np.inf).argmax())
            else:
                game.play(opponent.choose(game))
        points += (game.rewards[seat] + 1) / 2
    return points / games


print(f"Before: {score_against_random():.0%} against random")

for _ in range(UPDATES):
    batch, moves = sower.Batch(variant, GAMES), []
    results, playing = np.zeros((GAMES, 2)), np.ones(GAMES, bool)
    while playing.any():
        seen, mover = features(batch.observations()), batch.to_move()
        chances = np.exp(seen @ weights) * batch.legal_mask()
        chances /= chances.sum(axis=1, keepdims=True)
        actions = (chances / random.exponential(size=chances.shape)).argmax(axis=1)
        surprise = np.eye(variant.action_count)[actions] - chances
        moves.append((seen, mover, surprise * playing[:, None]))
        rewards, done = batch.step(actions)
        results += rewards * playing[:, None]
        playing &= ~done
    # REINFORCE: make the winner's moves more likely, and the loser's less.
    advantages = results - results.mean(axis=0)
    for seen, mover, surprise in moves:
        advantage = advantages[np.arange(GAMES), mover, None]
        weights += LEARNING_RATE / GAMES / len(moves) * seen.T @ (surprise * advantage)

print(f"After: {score_against_random():.0%} against random")
