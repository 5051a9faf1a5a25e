import copy

import pytest

import sower


def play_on(session):
    while move := session.computers_move():
        session.play(move)
    return session.game


@pytest.mark.parametrize("variant", ["oware", "mefuvha"])
def test_the_computer_plays_as_in_the_terminal(variant, command, tmp_path):
    seats = ["level-2", "random"]
    ran = command("play", variant, "--players", ",".join(seats), "--seed", "7", "--save", "a.sower")
    assert ran.returncode == 0, ran.stderr
    (saved,) = sower.read_records(tmp_path / "a.sower")
    start = sower.load(variant).start()
    assert play_on(sower.Session(start, seats, seed=7)).moves == saved.game.moves
    assert play_on(sower.Session(start, seats, seed=8)).moves != saved.game.moves
    assert start.moves == []


def test_undo_goes_back_to_a_persons_move():
    session = sower.Session(sower.load("oware").start(), ["human", "level-1"], seed=1, depth=2)
    assert session.computers_move() is None
    session.play(session.hint())
    assert len(play_on(session).moves) == 2
    session.resign()
    assert (session.game.winner, session.hint()) == (1, None)
    assert [session.undo() for _ in range(3)] == [True, True, False]
    assert session.game.moves == []


def test_a_record_or_a_copy_keeps_the_seats():
    session = sower.Session(sower.load("oware").start(), ["human", "random"], seed=3)
    session.play("C")
    others = [copy.deepcopy(session), sower.Session(session.record, seed=3)]
    moves = play_on(session).moves
    assert len(moves) == 2
    assert [play_on(other).moves for other in others] == [moves, moves]


def test_no_program_takes_a_seat():
    start = sower.load("kalah").start()
    with pytest.raises(sower.Error, match="a program cannot take a seat"):
        sower.Session(start, ["human", "exec:true"])
    with pytest.raises(sower.Error, match="one for each player: 2, not 1"):
        sower.Session(start, ["human"])
    record = sower.Record(start, tags={"Seat1": "exec:true"})
    assert repr(sower.Session(record)) == "<sower.Session kalah, human v human>"
