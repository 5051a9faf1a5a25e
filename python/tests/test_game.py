import copy
import json
import pickle
import random
from pathlib import Path
from xml.etree import ElementTree

import pytest

import sower

FAULTY = "extends = 'kalah'\nscript_text = 'fn after_move(game, move) { throw \"no\"; }'"


def after_random_moves(name, count):
    game, choices = sower.load(name).start(seed=1), random.Random(1)
    while len(game.moves) < count and not game.is_over:
        game.play(choices.choice(game.legal_moves()))
    return game


def test_a_variant_loads_by_name_path_or_text(tmp_path):
    text = "extends = 'oware'\nboard.seeds = 3"
    path = tmp_path / "mine.toml"
    path.write_text(text.replace("\n", "\r\n"), encoding="utf-8-sig")
    ways = [sower.load(path), sower.load(str(path)), sower.from_toml(text, "mine")]
    assert [variant.start().pits.tolist() for variant in ways] == [[[3] * 6] * 2] * 3
    assert ways[0] == ways[1] != sower.load("oware")
    assert sower.load("Awalé").id in sower.variants()


def test_options_and_settings_change_the_rules():
    position = "1,0,0,0,0,1/1,0,0,0,0,0 22,23 1"
    strict = sower.load("oware", options={"grand-slam": "illegal"})
    assert sower.load("oware").start(position).legal_moves() == ["A", "F"]
    assert strict.start(position).legal_moves() == ["A"]
    assert strict.options["grand-slam"] == "illegal"
    assert "illegal" in strict.choices["grand-slam"]
    settings = {"board.pits": 3, "board.labels": "letters", "turn": {"pie_rule": True}}
    game = sower.load("kalah", settings=settings).start()
    game.play("A")
    assert game.legal_moves() == ["a", "b", "c", "swap"]


def test_a_game_says_what_the_command_says(name, command):
    game = after_random_moves(name, 15)
    moves = " ".join(game.moves)
    shown = command("show", name, "--position", game.start_position, "--moves", moves, "--json")
    shown = json.loads(shown.stdout)
    assert shown["position"] == game.position
    assert shown["legal"] == game.legal_moves()
    assert shown["pits"] == game.pits.tolist()
    assert shown["over"] == game.is_over
    assert shown["to_move"] == (None if game.is_over else game.to_move + 1)
    for key in ["scores", "reserves", "hand", "round", "reason"]:
        assert shown[key] == getattr(game, key)
    for key in ["owners", "claims"]:
        assert [[it or 0 for it in row] for row in shown[key]] == (getattr(game, key) + 1).tolist()


def test_the_grid_lies_as_the_board_is_drawn():
    game = sower.load("kalah").start("1,2,3,4,5,6/7,8,9,10,11,12 0,0 1")
    assert game.grid.tolist() == [[12, 11, 10, 9, 8, 7], [1, 2, 3, 4, 5, 6]]
    ring = sower.load("sat-gol").start()
    assert sorted(ring.grid[ring.grid >= 0]) == sorted(ring.pits[0])


@pytest.mark.parametrize(
    "copied", [sower.Game.copy, copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
)
def test_a_copy_is_equal_and_goes_on_apart(name, copied):
    game = after_random_moves(name, 9)
    twin, position = copied(game), game.position
    assert (twin, hash(twin), twin.moves) == (game, hash(game), game.moves)
    assert twin.undo()
    assert twin != game
    assert game.position == position


def test_a_pickle_needs_no_file_and_keeps_options_and_a_resignation(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text("extends = 'oware'")
    variant = sower.load(path, options={"grand-slam": "illegal"}, settings={"board.seeds": 2})
    game = variant.start()
    game.play("A")
    game.resign()
    pickled = pickle.dumps((variant, game))
    path.unlink()
    assert pickle.loads(pickled) == (variant, game)
    assert (game.winner, game.reason, game.rewards) == (0, "resigned", [1, -1])


def test_the_pickles_of_release_0_2_load():
    folder = Path(__file__).parents[2] / "tests/frozen/0.2"
    found = pickle.loads((folder / "objects.pickle").read_bytes())
    expected = json.loads((folder / "unfinished.json").read_text())
    assert found["variant"].options["wind"] == "yes"
    for game in [found["game"], found["record"].game]:
        assert (game.moves, game.position) == (expected["moves"], expected["position"])
    assert found["record"].names == expected["names"]
    assert found["computer"].level == "level-3"
    assert len(found["analysis"].moves) == 6
    assert found["solution"].value == -2
    assert str(found["error"]) == "no"


def test_two_ways_to_one_position_are_one_key():
    games = [sower.load("oware").start("1,0,0,1,0,0/1,0,0,1,0,0 22,22 1") for _ in range(2)]
    for game, moves in zip(games, ["AaDd", "DdAa"], strict=True):
        for move in moves:
            game.play(move)
    assert len(set(games)) == 1
    assert sower.load("kalah").start() != sower.load("oware").start()


def test_actions_and_names_convert(name):
    game = after_random_moves(name, 3)
    actions = game.legal_actions()
    assert actions == game.legal_mask().nonzero()[0].tolist()
    assert sorted(map(game.action, game.legal_moves())) == actions
    assert sorted(map(game.action_name, actions)) == sorted(game.legal_moves())
    assert (game.action("nothing"), game.action_name(-1)) == (None, None)


def test_a_notebook_gets_a_picture_in_which_a_name_stays_text():
    game = sower.from_toml("extends = 'kalah'\nname = '<b>&'").start()
    assert ElementTree.fromstring(game._repr_svg_())[0].text == "<b>&"


@pytest.mark.parametrize(
    ("error", "call", "arguments"),
    [
        (sower.RulesError, lambda: sower.load("owarre"), ["owarre"]),
        (sower.RulesError, lambda: sower.load("gone.toml"), ["gone.toml"]),
        (sower.RulesError, lambda: sower.load("ayo", options={"a": "b"}), ["ayo", "--option=a=b"]),
        (sower.PositionError, lambda: sower.load("ayo").start("4"), ["ayo", "--position=4"]),
        (sower.MoveError, lambda: sower.load("kalah").start().play("9"), ["kalah", "--moves=9"]),
    ],
)
def test_an_error_has_the_commands_text(error, call, arguments, command):
    with pytest.raises(error) as raised:
        call()
    assert str(raised.value) in command("show", *arguments).stderr
    assert type(pickle.loads(pickle.dumps(raised.value))) is error


def test_a_refusal_changes_nothing():
    game = sower.from_toml(FAULTY).start()
    with pytest.raises(sower.ScriptError, match="it happened on `1`"):
        game.play("1")
    with pytest.raises(TypeError, match="`play_action` takes a number"):
        game.play(1)
    for action in [-1, 99]:
        with pytest.raises(sower.MoveError, match=f"action {action} is not legal"):
            game.play_action(action)
    with pytest.raises(IndexError, match="no player 2"):
        game.observation(2)
    assert game.moves == []
    with pytest.raises(sower.RulesError, match="cannot be set to None"):
        sower.load("kalah", settings={"board.seeds": None})
