"""Drives the page as a user would."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlencode, urlsplit
from urllib.request import urlopen

from browsers import Browser
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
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
DESKTOP = (1200, 900)
PATIENCE_SECONDS = 60
# Every script can call it. It waits, at no cost, until nothing is busy and something more holds.
SETTLED = """
const settled = (more = () => true) => new Promise((done) => {
  const check = () => !document.querySelector("[aria-busy]") && more() && done(observer.disconnect());
  const observer = new MutationObserver(check);
  observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  check();
});
"""


def classic(name: str) -> str:
    return "[Event " + next(game for game in CLASSICS.split("[Event ") if name in game)


class Page:
    def __init__(self, browser: Browser, home: str) -> None:
        self.browser, self.resize, self.take_errors = browser.driver, browser.resize, browser.take_errors
        self.home = home
        self.browser.set_script_timeout(PATIENCE_SECONDS)

    def run(self, script: str, *arguments: object) -> Any:  # noqa: ANN401
        return self.browser.execute_script(SETTLED + script, *arguments)

    def until(self, holds: Callable[[], object]) -> None:
        WebDriverWait(self.browser, PATIENCE_SECONDS, 0.05, [StaleElementReferenceException]).until(lambda _: holds())

    def settle(self) -> None:
        self.sees("main")

    def load(self, query: str = "") -> None:
        self.browser.get(f"{self.home}?{query}")
        self.settle()

    def open(self, query: str = "", **parameters: object) -> None:
        """Arrives as by the history, which is far quicker than loading the page again."""
        address = f"?{query}{urlencode(parameters, doseq=True)}"
        arrive = "history.pushState(null, '', arguments[0]); dispatchEvent(new PopStateEvent('popstate'))"
        self.run(f"{arrive}; return settled()", address)

    def back(self) -> None:
        self.run("return new Promise((done) => { addEventListener('popstate', () => done()); history.back() })")
        self.settle()

    def reload(self) -> None:
        self.browser.refresh()
        self.settle()

    @contextmanager
    def another_tab(self, query: str = "") -> Iterator[None]:
        first = self.browser.current_window_handle
        self.browser.switch_to.new_window("tab")
        try:
            self.resize(*DESKTOP)
            self.load(query)
            yield
        finally:
            self.browser.close()
            self.browser.switch_to.window(first)

    def address(self) -> dict[str, list[str]]:
        # The page may hold back a change of address for up to 150 ms. Timers fire in order, so this one comes after.
        self.run("return new Promise((done) => setTimeout(done, 150))")
        return parse_qs(urlsplit(self.browser.current_url).query)

    def all(self, selector: str) -> list[WebElement]:
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def one(self, selector: str) -> WebElement:
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector: str) -> list[str]:
        return self.run("return [...document.querySelectorAll(arguments[0])].map((it) => it.textContent)", selector)

    def sees(self, selector: str, text: str = "") -> None:
        self.run(
            """const [selector, text] = arguments;
            const has = (element) => element.textContent.includes(text);
            return settled(() => [...document.querySelectorAll(selector)].some(has))""",
            selector,
            text,
        )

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

    def type_over(self, selector: str, *keys: str) -> None:
        script = "const it = document.querySelector(arguments[0]); it.focus(); it.select(); return it"
        self.run(script, selector).send_keys(*keys)

    def fill(self, name: str, text: str) -> None:
        self.type_over(f"input[aria-label='{name}']", text, Keys.ENTER)
        self.settle()

    def press(self, *keys: str) -> None:
        ActionChains(self.browser).send_keys(*keys).perform()

    def search(self, words: str) -> None:
        self.type_over("#words", words, Keys.ENTER)
        self.settle()

    def transfer(self, event: str, text: str) -> None:
        self.run(
            """const [kind, text] = arguments, data = new DataTransfer();
            data.setData("text", text);
            document.dispatchEvent(Object.assign(new Event(kind), { clipboardData: data, dataTransfer: data }));""",
            event,
            text,
        )
        self.settle()

    def fail_once(self, route: str) -> None:
        """The next request for a route gets no answer."""
        self.run(
            """const [route] = arguments, real = window.fetch;
            window.fetch = (target, request) => {
              if (!target.includes(`/${route}?`)) return real.call(window, target, request);
              window.fetch = real;
              return Promise.reject(new TypeError("offline"));
            }""",
            route,
        )

    def download(self, text: str, within: str = "body") -> str:
        with urlopen(self.find(text, within).get_attribute("href") or "") as answer:
            return answer.read().decode()

    def box(self, selector: str) -> dict[str, float]:
        """Where an element is in the window."""
        return self.run("return document.querySelector(arguments[0]).getBoundingClientRect().toJSON()", selector)

    def middle_of(self, square: str) -> Point:
        box = self.box(f".hand [data-square={square}] rect")
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def point_along(self, kind: str, *strokes: tuple[Point, Point]) -> None:
        """Presses the mouse or a finger at the start of each stroke, and lifts it at the end."""
        actions = ActionBuilder(self.browser, PointerInput(kind, kind), duration=0)
        for start, end in strokes:
            actions.pointer_action.move_to_location(start["x"], start["y"]).pointer_down()
            actions.pointer_action.move_to_location(end["x"], end["y"]).pointer_up()
        actions.perform()
        self.settle()

    def drag_between(self, start: Point, end: Point) -> None:
        self.point_along("mouse", (start, end))

    def swipe_between(self, start: Point, end: Point) -> None:
        self.point_along("touch", (start, end))

    def drag(self, start: str, end: str) -> None:
        self.drag_between(self.middle_of(start), self.middle_of(end))

    def tap(self, *squares: str) -> None:
        for square in squares:
            self.drag(square, square)

    def swipe(self, start: str, end: str) -> None:
        self.swipe_between(self.middle_of(start), self.middle_of(end))
