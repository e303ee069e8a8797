"""Drives the page as a user would."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlencode, urlsplit
from urllib.request import urlopen

from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains, Chrome, ChromeOptions, ChromeService, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

Point = dict[str, float]

SAMPLES = Path(__file__).parents[2] / "samples"
CLASSICS = (SAMPLES / "classics.pgn").read_text(encoding="utf-8")
# The Opera Game, before 16.Qb8+.
OPERA_FEN = "4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w"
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


def classic(name: str) -> str:
    return "[Event " + next(game for game in CLASSICS.split("[Event ") if name in game)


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

    def run(self, script: str, *arguments: object) -> Any:  # noqa: ANN401
        return self.browser.execute_script(script, *arguments)

    def resize(self, width: int, height: int) -> None:
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def until(self, holds: Callable[[], object]) -> None:
        WebDriverWait(self.browser, 30, 0.02, [StaleElementReferenceException]).until(lambda _: holds())

    def settle(self) -> None:
        self.until(lambda: not self.all("[aria-busy]"))

    def load(self, query: str = "") -> None:
        self.browser.get(f"{self.home}?{query}")
        self.settle()

    def open(self, query: str = "", **parameters: object) -> None:
        """Arrives as by the history, which is far quicker than loading the page again."""
        address = f"?{query}{urlencode(parameters, doseq=True)}"
        self.run("history.pushState(null, '', arguments[0]); dispatchEvent(new PopStateEvent('popstate'))", address)
        self.settle()

    def back(self) -> None:
        self.run("return new Promise((done) => { addEventListener('popstate', () => done()); history.back() })")
        self.settle()

    def address(self) -> dict[str, list[str]]:
        return parse_qs(urlsplit(self.browser.current_url).query)

    def all(self, selector: str) -> list[WebElement]:
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def one(self, selector: str) -> WebElement:
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector: str) -> list[str]:
        return self.run("return [...document.querySelectorAll(arguments[0])].map((it) => it.textContent)", selector)

    def sees(self, selector: str, text: str = "") -> None:
        self.until(lambda: not self.all("[aria-busy]") and any(text in own for own in self.texts(selector)))

    def chips(self) -> list[str]:
        return self.texts(".chip")

    def total(self) -> int:
        return int(self.texts("#total")[0].split()[-2].replace(",", ""))

    def find(self, text: str, within: str = "body") -> WebElement:
        """The first link, button or fold in sight that has this text or label."""
        found = self.run(
            """const [text, within] = arguments;
            return [...document.querySelectorAll(`:is(a, button, summary):is(${within}, ${within} *)`)].find(
              (it) => it.checkVisibility() && (it.textContent.includes(text) || it.ariaLabel === text))""",
            text,
            within,
        )
        assert found, f"nothing to click has {text!r}"
        return found

    def click(self, text: str, within: str = "body") -> None:
        self.find(text, within).click()
        self.settle()

    def pick(self, name: str, option: str) -> None:
        Select(self.one(f"select[data-key='{name}']")).select_by_visible_text(option)
        self.settle()

    def fill(self, name: str, text: str) -> None:
        self.one(f"input[aria-label='{name}']").send_keys(Keys.CONTROL, "a", Keys.NULL, text, Keys.ENTER)
        self.settle()

    def press(self, *keys: str) -> None:
        ActionChains(self.browser).send_keys(*keys).perform()

    def search(self, words: str) -> None:
        self.one("#words").send_keys(Keys.CONTROL, "a", Keys.NULL, words, Keys.ENTER)
        self.settle()

    def transfer(self, event: str, text: str) -> None:
        self.run(
            """const [kind, text] = arguments, data = new DataTransfer();
            data.setData("text", text);
            document.dispatchEvent(kind === "paste"
              ? new ClipboardEvent(kind, { clipboardData: data }) : new DragEvent(kind, { dataTransfer: data }));""",
            event,
            text,
        )
        self.settle()

    def download(self, text: str, within: str = "body") -> str:
        with urlopen(self.find(text, within).get_attribute("href") or "") as answer:
            return answer.read().decode()

    def box(self, selector: str) -> dict[str, float]:
        """Where an element is in the window."""
        return self.run("return document.querySelector(arguments[0]).getBoundingClientRect().toJSON()", selector)

    def middle_of(self, square: str) -> Point:
        box = self.box(f".hand [data-square={square}] rect")
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def drag_between(self, start: Point, end: Point) -> None:
        for kind, point in (("mousePressed", start), ("mouseMoved", end), ("mouseReleased", end)):
            event = {"type": kind, "button": "left", "clickCount": 1, **point}
            self.browser.execute_cdp_cmd("Input.dispatchMouseEvent", event)
        self.settle()

    def swipe_between(self, start: Point, end: Point) -> None:
        for kind, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
            self.browser.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        self.settle()

    def drag(self, start: str, end: str) -> None:
        self.drag_between(self.middle_of(start), self.middle_of(end))

    def tap(self, *squares: str) -> None:
        for square in squares:
            self.drag(square, square)

    def swipe(self, start: str, end: str) -> None:
        self.swipe_between(self.middle_of(start), self.middle_of(end))
