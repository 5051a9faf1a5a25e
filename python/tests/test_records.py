import json
import pickle

import pytest

import sower


@pytest.fixture
def record():
    game = sower.load("oware").start()
    for move in "EcB":
        game.play(move)
    return sower.Record(
        game, names=["Adé", 'B "2"'], tags={"Event": "Club"}, comments={1: ["Good"]}
    )


def contents(record):
    return record.game.moves, record.names, record.tags["Event"], record.comments, record.result


@pytest.mark.parametrize("format", ["sower", "ogn"])
def test_a_saved_record_reads_back_here_and_in_the_command(record, format, tmp_path, command):
    record.save(tmp_path / "game", format)
    [read] = sower.read_records(tmp_path / "game")
    assert contents(read) == (["E", "c", "B"], ["Adé", 'B "2"'], "Club", {1: ["Good"]}, "*")
    assert json.loads(command("replay", "game", "--json").stdout)["moves"] == ["E", "c", "B"]


def test_a_record_survives_a_pickle_and_a_windows_editor(record, tmp_path):
    assert contents(pickle.loads(pickle.dumps(record))) == contents(record)
    (tmp_path / "game").write_text(record.to_text(), encoding="utf-16", newline="\r\n")
    assert contents(next(sower.read_records(tmp_path / "game"))) == contents(record)


def test_reading_goes_on_after_a_bad_game(record):
    text = record.to_text()
    records = sower.parse_records(text.replace("2. B", "2. b") + text)
    with pytest.raises(sower.RecordError, match=r"game 1, line \d+"):
        next(records)
    assert [contents(it) for it in records] == [contents(record)]


def test_what_cannot_be_read_or_written_is_named(record, tmp_path):
    for message, call in {
        "gone.sower: ": lambda: sower.read_records(tmp_path / "gone.sower"),
        "not an encoding": lambda: sower.read_records(tmp_path, encoding="morse"),
        "there is no game in it": lambda: list(sower.parse_records("")),
        "holds only games of togyzkumalak": lambda: record.to_text("playok"),
        "not a format": lambda: record.to_text("pgn"),
        "2 players, but was given 1 name": lambda: sower.Record(record.game, names=["A"]),
        "the name of a tag": lambda: sower.Record(record.game, tags={"Lieu é": "x"}),
        "follows move 9": lambda: sower.Record(record.game, comments={9: ["x"]}),
    }.items():
        with pytest.raises(sower.RecordError, match=message):
            call()
    with pytest.raises(OSError, match="cannot write"):
        record.save(tmp_path)
