"""Small games, and an index of them. The tests run against an installed wheel."""

import json
import subprocess
import sysconfig
from pathlib import Path
from typing import Any

import pgnlike
import pytest

SAMPLES = next(folder / "samples" for folder in Path(__file__).parents if (folder / "samples").is_dir())
OPERA = (SAMPLES / "opera.pgn").read_text()
COMMAND = Path(sysconfig.get_path("scripts")) / "pgnlike"

# The second game cannot be read, and the last two have the same moves.
CLUB = """\
[White "Adler, Ann"]
[Black "Zweig, Zoe"]
[Date "2021.03.04"]
[Round "3"]
[WhiteElo "1800"]
[TimeControl "180+2"]
[Termination "Normal"]
[WhiteTitle "WCM"]
[Annotator "Tal"]
[Annotator "Keres"]
[score "high"]
[Result "1-0"]

1. e4 { [%clk 0:03:00] } e5 { [%clk 0:02:58] } 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0

[White "Lost, Lou"]
[Black "Zweig, Zoe"]
[Result "1-0"]

1. Ke5 1-0

[White "<img src=x onerror=alert(1)> $x$"]
[Black "Adler, Ann"]
[Date "2022.01.01"]
[Result "0-1"]

1. f3 e5 2. g4 Qh4# 0-1

[White "Brandt, Bo"]
[Black "Meyer, Max"]
[Date "2023.01.01"]
[Result "0-1"]

1. f3 e5 2. g4 Qh4# 0-1
"""


def command(*arguments: str | Path) -> list[Any]:
    """The lines of JSON that the wheel's own command prints."""
    done = subprocess.run([COMMAND, *arguments, "--format", "json"], capture_output=True, check=True, encoding="utf-8")
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.fixture(scope="session")
def classics(tmp_path_factory: pytest.TempPathFactory) -> pgnlike.Index:
    index = pgnlike.Index.create(tmp_path_factory.mktemp("classics"))
    index.add([SAMPLES / "classics.pgn"])
    return index


@pytest.fixture
def club_file(tmp_path: Path) -> Path:
    file = tmp_path.resolve() / "club.pgn"
    file.write_text(CLUB)
    return file


@pytest.fixture
def club(club_file: Path) -> pgnlike.Index:
    index = pgnlike.Index.create(club_file.with_name("index"))
    with pytest.warns(pgnlike.Note, match=r"club\.pgn:\d+: Lost, Lou"):
        index.add(club_file)
    return index
