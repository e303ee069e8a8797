"""The page in a real browser. PGNLIKE names the binary, which `cargo test` gives, and PGNLIKE_BROWSER the browser."""

import os
import subprocess
from collections.abc import Iterator

import pytest
from browsers import BROWSERS, Browser
from driver import DESKTOP, HOSTILE, SAMPLES, Page

# What the samples lack: ratings, a fast game, a blunder, and a name that is markup.
MORE_GAMES = f"""
[White "{HOSTILE}"]
[Event "{HOSTILE}"]
[Date "2020"]

1. a3 a6 *

[White "Fischer, Robert James"]
[Black "Amateur, Ann"]
[WhiteElo "2780"]
[BlackElo "2100"]
[Event "Blitz"]
[Date "1971"]

1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6 6. Bc4 e6 1-0

[White "Amateur, Ann"]
[Black "Fischer, Robert James"]
[WhiteElo "2400"]
[BlackElo "2780"]
[Date "1972"]

1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6 6. Bg5 e6 1/2-1/2

[White "sharp"]
[Black "careless"]
[Date "2021"]

1. e4 e5 2. Nf3 Qh4 3. Nxh4 1-0
"""


@pytest.fixture(scope="session")
def browser() -> Iterator[Browser]:
    started = BROWSERS[os.environ.get("PGNLIKE_BROWSER", "chromium")]()
    with started.driver:
        yield started


@pytest.fixture(scope="session")
def site(browser: Browser, tmp_path_factory: pytest.TempPathFactory) -> Iterator[Page]:
    binary, index = os.environ["PGNLIKE"], ["--index", str(tmp_path_factory.mktemp("index"))]
    subprocess.run([binary, "index", *index, SAMPLES, "-"], input=MORE_GAMES, text=True, check=True)
    subprocess.run([binary, "enrich", *index, "--player", "Morphy", "--depth", "4"], check=True)
    # The server searches any other game for mistakes whenever it is opened, and these two are opened most.
    for loser in ("Bauer", "Nimzowitsch"):
        subprocess.run([binary, "enrich", *index, "--mistakes", "--player", loser], check=True)
    # A busy machine must not turn an answer into a refusal.
    serve = [binary, "serve", *index, "--port", "0", "--time-limit", "120000"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield Page(browser, server.stdout.readline().strip() if server.stdout else "")
        finally:
            server.kill()


@pytest.fixture
def page(site: Page) -> Iterator[Page]:
    site.resize(*DESKTOP)
    site.load()
    yield site
    site.run("localStorage.clear(); sessionStorage.clear()")
    assert site.take_errors() == []
