import doctest
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import sower

PACKAGE = Path(__file__).parent.parent


def test_the_command_is_installed_and_gives_its_statuses(command):
    assert command("--version").stdout == f"sower {sower.__version__}\n"
    statuses = [command("show", *rest).returncode for rest in [["ayo"], ["nothing"], ["--no"]]]
    assert statuses == [0, 1, 2]


def test_the_command_plays_a_game(command):
    position = "0,0,0,0,0,1/1,0,0,0,0,0 26,20 1"
    assert "wins" in command("play", "kalah", "--position", position, typed="6\n").stdout


def test_ctrl_c_ends_the_command(script):
    arguments = [script, "studio", "--port", "0", "--no-open"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE) as child:
        try:
            assert b"http://" in child.stdout.readline()
            child.send_signal(signal.SIGINT)
            assert child.wait(timeout=60) in (130, -signal.SIGINT)
        finally:
            child.kill()


def test_the_example_learns_to_beat_random():
    output = subprocess.check_output([sys.executable, PACKAGE / "examples/learn.py"], text=True)
    before, after = map(int, re.findall(r"(\d+)%", output))
    assert before < 60
    assert after > 75


def test_the_docs_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (PACKAGE.parent / "docs/python.md").read_text(encoding="utf-8")
    test = doctest.DocTestParser().get_doctest(page.replace("```", ""), {}, "python.md", None, 0)
    for results in [doctest.DocTestRunner().run(test), doctest.testmod(sower)]:
        assert results.attempted > 0
        assert results.failed == 0


def test_an_unknown_name_is_no_module():
    with pytest.raises(AttributeError, match="no attribute 'spiel'"):
        _ = sower.spiel
