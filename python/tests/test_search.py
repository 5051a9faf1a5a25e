import copy
import dataclasses
import json
import signal
import subprocess
import sys

import pytest

import sower

SMALL = ["kalah", "--set", "board.pits=3", "--set", "board.seeds=2", "--json"]


@pytest.fixture
def small():
    return sower.load("kalah", settings={"board.pits": 3, "board.seeds": 2}).start()


def test_results_are_those_of_the_commands(small, command):
    solved = command("solve", *SMALL, "--all", "--threads", "1").stdout
    assert dataclasses.asdict(small.solve_all()) == json.loads(solved)
    analysis = command("analyze", *SMALL, "--depth", "3").stdout
    assert dataclasses.asdict(small.analyze(depth=3)) == json.loads(analysis)


def test_a_solve_that_meets_a_limit_gives_bounds():
    solution = sower.load("kalah").start().solve(nodes=1000, memory="16MB", threads=2)
    assert (solution.value, solution.exact) == (None, False)
    assert solution.lower < solution.upper


@pytest.mark.parametrize("level", ["random", "level-1", "level-8", "hard:depth=2"])
def test_a_seed_or_a_copy_gives_the_same_moves(level):
    def moves(computer):
        game = sower.load("oware").start()
        while len(game.moves) < 10:
            game.play(computer.choose(game))
        return game.moves

    computer = sower.Computer(level, seed=1)
    assert moves(computer) == moves(sower.Computer(level, seed=1))
    assert moves(copy.deepcopy(computer)) == moves(computer)


def test_hard_plays_a_small_game_to_its_value(small):
    value, computer = small.solve().value, sower.Computer("hard", nodes=10**6)
    while not small.is_over:
        small.play(computer.choose(small))
    assert small.scores[0] - small.scores[1] == value
    with pytest.raises(sower.MoveError, match="the game is over"):
        computer.choose(small)


@pytest.mark.parametrize(
    ("level", "limits", "message"),
    [
        ("human", {}, "`human` is not a level"),
        ("exec:true", {}, "is not a level"),
        ("hard:depth=0", {}, "`depth=0`: write a whole number"),
        ("hard", {"time": -1}, "`time=-1`: write a time"),
        ("hard", {"threads": 10**6}, "from 1 to 1024"),
        ("hard", {"memory": "lots"}, "write a size"),
        ("hard", {"memory": 2**26}, "give a unit"),
    ],
)
def test_a_bad_level_or_limit_is_named(level, limits, message):
    with pytest.raises(sower.Error, match=message):
        sower.Computer(level, **limits)


def test_an_unknown_limit_is_named(small):
    with pytest.raises(TypeError, match="`seconds` is not a limit"):
        small.analyze(seconds=1)


INTERRUPTED = """
import signal, sower, threading
# A shell starts a background job with Ctrl-C ignored.
signal.signal(signal.SIGINT, signal.default_int_handler)
game, computer = sower.load("oware").start(), sower.Computer("hard", time="1h")
# This thread can only print if the search has let go of the interpreter.
threading.Timer(0.5, print, ["searching"], dict(flush=True)).start()
try:
    {call}
except KeyboardInterrupt:
    print("stopped; then", game.analyze(depth=2).depth)
"""


@pytest.mark.parametrize(
    "call", ["game.solve()", "game.analyze(time=9e4)", "computer.choose(game)"]
)
def test_a_long_call_lets_threads_run_and_obeys_ctrl_c(call):
    code = INTERRUPTED.format(call=call)
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, text=True) as child:
        try:
            assert child.stdout.readline() == "searching\n"
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=60)[0] == "stopped; then 2\n"
        finally:
            child.kill()
