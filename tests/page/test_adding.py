"""The first visit under `pgnlike open`, with a stand-in for the services."""

import io
import os
import subprocess
import threading
import zipfile
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from browsers import Browser
from driver import CLASSICS, DESKTOP, HOSTILE, Page

GO_ON = threading.Event()


def game(number: int, white: str = "Alder77") -> str:
    tags = f'[White "{white}"]\n[Black "rival{number}"]\n[UTCDate "2024.05.0{number}"]\n[UTCTime "12:00:00"]\n'
    return f'{tags}[Result "1-0"]\n\n1. e4 e5 2. Nf3 Nc6 3. {"abcdefgh"[number]}3 1-0\n\n\n'


def zipped(pgn: str) -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as file:
        file.writestr("games.pgn", pgn)
    return archive.getvalue()


class Services(BaseHTTPRequestHandler):
    """Lichess pauses after Alder77's second game, until it is told to go on."""

    def do_GET(self) -> None:
        parts = {
            "/api/games/user/alder77": [(game(1) + game(2)).encode(), game(3).encode()],
            "/twic": [b'<a href="/zips/twic1600g.zip">'],
            "/zips/twic1600g.zip": [zipped(game(7, "Master"))],
        }.get(self.path.split("?")[0], [])
        self.send_response(200 if parts else 404)
        self.end_headers()
        for place, part in enumerate(parts):
            if place == 0 or GO_ON.wait(120):
                self.wfile.write(part)


@pytest.fixture
def page(browser: Browser, tmp_path: Path) -> Iterator[Page]:
    GO_ON.clear()
    services = ThreadingHTTPServer(("127.0.0.1", 0), Services)
    threading.Thread(target=services.serve_forever, daemon=True).start()
    names = ("LICHESS", "CHESSCOM", "TWIC", "LICHESS_DATABASE")
    urls = {f"PGNLIKE_{name}_URL": f"http://127.0.0.1:{services.server_port}" for name in names}
    flags = ["--index", str(tmp_path / "index"), "--port", "0", "--no-browser", "--time-limit", "120000"]
    command = [os.environ["PGNLIKE"], "open", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | urls) as server:
        try:
            home, secret = (server.stdout.readline().strip() if server.stdout else "").split("#")
            opened = Page(browser, home)
            opened.resize(*DESKTOP)
            opened.load(f"#{secret}")
            yield opened
            assert opened.take_errors() == []
        finally:
            server.kill()
            GO_ON.set()
            services.shutdown()


def drop(page: Page, files: dict[str, bytes]) -> None:
    page.run(
        """const data = new DataTransfer();
        for (const [name, bytes] of arguments[0]) data.items.add(new File([new Uint8Array(bytes)], name));
        document.dispatchEvent(Object.assign(new Event("drop"), { dataTransfer: data }));""",
        [[name, list(content)] for name, content in files.items()],
    )


def test_a_first_visit_explains_three_ways_and_offers_the_samples(page: Page) -> None:
    assert page.texts(".adding > ul h3") == ["Your own games", "Files", "Recent master games"]
    assert "secret" not in page.run("return location.href")
    page.click("Try the samples")
    count = CLASSICS.count("[Event ")
    page.sees(".jobs .done", f"{count} games added")
    page.reload()
    page.click(f"Search {count} games")
    assert page.total() == count


def test_an_account_shows_its_progress_and_leads_to_games_like_its_last(page: Page) -> None:
    page.fill("Account", HOSTILE)
    page.sees(".jobs .failed", f"no account named {HOSTILE}")
    page.fill("Account", "Alder77")
    page.sees(".jobs .running", "1 game, up to 2024.05.01")
    page.type_over("input[aria-label=Account]", "an-opponent")
    assert not page.one("#me").is_selected()
    page.click("Fetch master games")
    page.sees(".jobs .waiting", "The Week in Chess")
    GO_ON.set()
    page.sees(".next", "Search 4 games")
    page.sees(".jobs .done", "personal use only")
    page.click("Games like my last one")
    page.sees(".reference", "rival3")


def test_a_fetch_that_is_stopped_keeps_its_games_and_can_be_brought_up_to_date(page: Page) -> None:
    page.fill("Account", "alder77")
    page.sees(".jobs .running", "1 game")
    page.click("Stop")
    page.sees(".jobs .stopped", "1 game added")
    GO_ON.set()
    page.click("Fetch what is new")
    page.sees(".next", "Search 3 games")
    page.search("my last game")
    page.sees(".pane", "rival3")
    page.load()
    page.search("my wins")
    assert (page.address()["player"], page.total()) == (["me"], 3)


def test_dropped_files_are_added_but_one_game_among_the_results_is_first_a_reference(page: Page) -> None:
    drop(page, {"a.zip": zipped(game(1)), "book.pdf": b"%PDF-1.7", "b.pgn": game(2).encode()})
    page.sees(".next", "Search 2 games")
    page.sees(".jobs .failed", "book.pdf: this is not PGN")
    page.click("Search 2 games")
    drop(page, {"c.pgn": game(3).encode()})
    page.sees(".reference", "rival3")
    page.click("Add it")
    page.sees(".next", "Search 3 games")


def test_without_the_secret_the_page_only_reads(page: Page) -> None:
    page.run("localStorage.clear()")
    page.load("view=add")
    page.sees(".error", "only reads")
    assert "Add" not in page.texts("#sections a")
