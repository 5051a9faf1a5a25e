import os
import subprocess
import sys
from pathlib import Path

import pytest

# One lap; relays; rounds; three players; a solitaire; a ring; a random start; a phase; a question
# in mid-move; a script with reserves; a script with values.
UNLIKE_VARIANTS = [
    "kalah",
    "ayo",
    "congkak",
    "raja-pasu-mandiri",
    "tchuka-ruma",
    "sat-gol",
    "lib-al-aqil",
    "abalalae",
    "mefuvha",
    "bao",
    "space-walk",
]


@pytest.fixture(params=UNLIKE_VARIANTS)
def name(request):
    return request.param


@pytest.fixture
def script():
    return str(Path(sys.executable).with_name("sower"))


@pytest.fixture
def command(script, tmp_path):
    def run(*arguments, typed=""):
        return subprocess.run(
            [script, *arguments],
            input=typed,
            capture_output=True,
            text=True,
            cwd=tmp_path,
            env=os.environ | {"XDG_STATE_HOME": str(tmp_path)},
            check=False,
        )

    return run
