import copy

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, render_test, seed_test

import sower

# PettingZoo's tests advise against the form of observation that its own board games have.
pytestmark = [
    pytest.mark.filterwarnings("ignore:Observation is not a NumPy array"),
    pytest.mark.filterwarnings("ignore:Observation space for each agent probably should be"),
]


@pytest.mark.parametrize("name", sower.variants())
def test_every_variant_passes_pettingzoos_api_test(name):
    api_test(sower.pettingzoo.env(name), num_cycles=10)


def test_pettingzoos_longer_tests_pass(name):
    api_test(sower.pettingzoo.env(name), num_cycles=500)
    seed_test(lambda: sower.pettingzoo.env(name), num_cycles=50)
    render_test(lambda render_mode: sower.pettingzoo.env(name, render_mode=render_mode))


def test_an_extra_move_selects_the_same_agent():
    env = sower.pettingzoo.env("kalah")
    env.reset()
    env.step(2)
    assert env.agent_selection == "player_0"
    assert env.observe("player_0")["action_mask"].tolist() == [1, 1, 0, 1, 1, 1]
    assert not env.observe("player_1")["action_mask"].any()
    with pytest.raises(sower.MoveError, match="action 2 is not legal"):
        env.step(2)
    env.step(0)
    assert env.agent_selection == "player_1"


def test_a_question_is_put_to_the_mover_and_shows_in_the_observation():
    env, random = sower.pettingzoo.env("mefuvha"), np.random.default_rng(1)
    env.reset()
    raw = env.unwrapped
    while "question=" not in raw.game.position:
        mover = env.agent_selection
        env.step(random.choice(raw.game.legal_actions()))
    assert env.agent_selection == mover
    seen = env.observe(mover)
    offered = seen["observation"][raw.variant.observation_fields["ask"]]
    assert offered.sum() == seen["action_mask"].sum() > 0


def test_each_agent_is_told_the_result():
    env = sower.pettingzoo.env("kalah")
    env.reset(options={"position": "0,0,0,0,0,1/1,0,0,0,0,0 20,26 1"})
    env.step(5)
    told = {}
    for agent in env.agent_iter():
        told[agent] = env.last()[1:3]
        env.step(None)
    assert told == {"player_0": (-1, True), "player_1": (1, True)}


def test_a_seed_fixes_a_random_start_and_those_after_it():
    def starts(seed):
        env = sower.pettingzoo.env("lib-al-aqil")
        env.reset(seed=seed)
        first = env.state().tolist()
        env.reset()
        return first, env.state().tolist()

    assert starts(1) == starts(1) != starts(2)
    assert starts(1)[0] != starts(1)[1]


@pytest.mark.filterwarnings("error")
def test_gymnasiums_checker_passes(name):
    check_env(gymnasium.make(sower.gymnasium.ID, variant=name, opponent="level-2").unwrapped)


def test_the_learner_keeps_its_seat_and_loses_to_a_high_level():
    env, rewards = sower.gymnasium.env("kalah", "level-6", seat=1), []
    for seed in range(5):
        _, info = env.reset(seed=seed)
        env.action_space.seed(seed)
        done = False
        while not done:
            assert env.game.to_move == 1
            _, reward, done, _, info = env.step(env.action_space.sample(info["action_mask"]))
        rewards.append(reward)
    assert sum(rewards) < -2


def test_an_illegal_action_loses_and_says_why():
    env = sower.gymnasium.env("kalah", seat=0)
    env.reset(seed=1)
    env.step(2)
    twin = copy.deepcopy(env)
    _, reward, done, _, info = env.step(2)
    assert (reward, done) == (-1, True)
    assert "action 2 is not legal" in info["illegal"]
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    assert not twin.step(0)[2]


def test_what_cannot_be_played_is_refused():
    with pytest.raises(sower.Error, match="seats 0 to 1, not 2"):
        sower.gymnasium.env("kalah", seat=2)
    with pytest.raises(sower.Error, match="not a render mode"):
        sower.pettingzoo.env("kalah", render_mode="film")
    with pytest.raises(sower.Error, match="before the learner's first move"):
        sower.gymnasium.env("kalah", seat=1).reset(options={"position": "0,0,0,0,0,1/1,0,0,0,0,0"})
