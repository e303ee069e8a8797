"""The page in a real Chromium. PGNLIKE names the binary; `cargo test` gives it."""

import os
import shutil
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains, Chrome, ChromeOptions, ChromeService, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

SAMPLES = Path(__file__).parents[2] / "samples"
HOSTILE = "<script>document.title='run'</script><img src=x>"
FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def start_browser() -> Chrome:
    options = ChromeOptions()
    options.binary_location = shutil.which("chromium") or ""
    for flag in FLAGS + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return Chrome(options, ChromeService(shutil.which("chromedriver")))


class Page:
    def __init__(self, browser: Chrome, home: str) -> None:
        self.browser, self.home = browser, home

    def until(self, holds: Callable[[], object]) -> None:
        WebDriverWait(self.browser, 30, 0.05, [StaleElementReferenceException]).until(lambda _: holds())

    def all(self, selector: str) -> list[WebElement]:
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def texts(self, selector: str) -> list[str]:
        return [element.text for element in self.all(selector)]

    def sees(self, selector: str, text: str) -> None:
        self.until(lambda: not self.all("[aria-busy]") and any(text in own for own in self.texts(selector)))

    def click(self, text: str) -> None:
        self.browser.find_element(By.PARTIAL_LINK_TEXT, text).click()

    def press(self, *keys: str) -> None:
        ActionChains(self.browser).send_keys(*keys).perform()

    def search(self, words: str) -> None:
        self.all("#words")[0].clear()
        self.all("#words")[0].send_keys(words, Keys.ENTER)

    def transfer(self, event: str, text: str) -> None:
        self.browser.execute_script(
            """const [kind, text] = arguments, data = new DataTransfer();
            data.setData("text", text);
            document.dispatchEvent(kind === "paste"
              ? new ClipboardEvent(kind, { clipboardData: data }) : new DragEvent(kind, { dataTransfer: data }));""",
            event,
            text,
        )


@pytest.fixture(scope="module")
def site(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Page]:
    binary, index = os.environ["PGNLIKE"], ["--index", str(tmp_path_factory.mktemp("index"))]
    hostile = f'[White "{HOSTILE}"]\n[Event "{HOSTILE}"]\n[Date "2020"]\n\n1. a3 a6 *\n'
    subprocess.run([binary, "index", *index, SAMPLES, "-"], input=hostile, text=True, check=True)
    with subprocess.Popen([binary, "serve", *index, "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            with start_browser() as browser:
                yield Page(browser, server.stdout.readline().strip() if server.stdout else "")
        finally:
            server.kill()


@pytest.fixture
def page(site: Page) -> Iterator[Page]:
    site.browser.set_window_size(1200, 1400)
    site.browser.get(site.home)
    site.sees("#total", "games")
    yield site
    assert [entry for entry in site.browser.get_log("browser") if entry["source"] != "network"] == []


def test_words_filters_paging_and_back(page: Page) -> None:
    page.search("black wins")
    page.sees(".reading", "--result 0-1")
    total, first = page.texts("#total"), page.texts(".hit h3")
    page.click("Next")
    page.sees(".pages", "11–")
    assert not set(first) & set(page.texts(".hit h3"))
    decade = page.browser.find_element(By.PARTIAL_LINK_TEXT, "1910s")
    count = decade.text.split()[-1]
    decade.click()
    page.sees("#total", f"{count} games")
    assert all(", 191" in facts for facts in page.texts(".hit .facts"))
    download = page.browser.find_element(By.LINK_TEXT, "PGN").get_attribute("href")
    text = page.browser.execute_script("return fetch(arguments[0]).then((answer) => answer.text())", download)
    assert text.count("[Event ") == int(count)
    page.browser.back()
    page.browser.back()
    page.until(lambda: (page.texts("#total"), page.texts(".hit h3")) == (total, first))
    page.search("xyzzy")
    page.sees(".error", '"xyzzy"')


def test_a_pasted_game_opens_beside_its_hit_at_the_matching_moves(page: Page) -> None:
    games = (SAMPLES / "classics.pgn").read_text(encoding="utf-8").split("[Event ")
    page.transfer("paste", "[Event " + next(game for game in games if "Bauer" in game))
    page.sees(".reference", "Like Lasker")
    page.click("Tactics")
    page.sees(".reference [aria-current]", "Tactics")
    page.browser.refresh()
    page.sees(".hit h3", "Tarrasch")
    page.click("Tarrasch")
    page.sees(".caption", "Bxh2+")
    assert [text.split()[0] for text in page.texts(".caption")] == ["19...Bxh2+", "15.Bxh7+"]
    assert "Bxh2+" in page.texts(".moves .sacrifice")
    page.press(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT, Keys.ARROW_LEFT)
    assert page.texts(".caption") == ["20.Kxh2", "15...Kxh7"]
    corner = page.all(".board > g")[0].get_attribute("transform")
    page.press("f")
    assert page.all(".board > g")[0].get_attribute("transform") != corner
    page.all(".chart")[0].click()
    assert page.texts(".caption")[0].startswith("16")
    page.press(Keys.ESCAPE)
    page.sees(".reference", "Like Lasker")
    page.click("More like this")
    page.sees(".reference", "Like Nimzowitsch")


def test_a_dropped_position_and_an_opened_file(page: Page) -> None:
    page.transfer("drop", "4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w")
    page.sees(".reference", "Like this position")
    page.click("The very position")
    page.sees("#total", "1 game")
    assert (
        page.all(".hit .board")[0].get_attribute("data-fen")
        == "4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 0 16"
    )
    page.all("#file")[0].send_keys(str(SAMPLES / "opera.pgn"))
    page.sees(".reference", "Like Morphy")


def test_players_side_by_side(page: Page) -> None:
    page.click("Players")
    page.sees("table", "Fischer")
    page.search("Fischer; Morphy")
    page.sees("table", "Morphy, Paul")
    page.sees(".profile", "Most spectacular")
    page.click("Byrne")
    page.sees(".pane", "Fischer")


def test_a_player_named_script_stays_text(page: Page) -> None:
    page.sees(".hit h3", HOSTILE)
    page.click("<script>")
    page.sees(".pane h3", HOSTILE)
    assert page.browser.title != "run"
    assert page.all("main script, main img") == []


def test_nothing_overflows_a_phone(page: Page) -> None:
    metrics = {"width": 360, "height": 740, "deviceScaleFactor": 1, "mobile": False}
    page.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    page.search("Morphy")
    page.sees(".reading", "Morphy")
    for link, selector in (("Morphy", ".pane"), ("More like this", ".reference"), ("Players", "table")):
        page.click(link)
        page.sees(selector, "")
        assert page.browser.execute_script("return document.documentElement.scrollWidth") <= metrics["width"]
    page.browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
