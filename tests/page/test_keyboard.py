"""The games are within reach of the keys, and typing is never undone."""

from itertools import permutations

from driver import OPERA_FEN, Page, classic
from selenium.webdriver import Keys

MOST_TABS = 20
TYPED = {"Player": "Fischer", "Sharpness to": "9000", "Rating from": "2000", "Years from": "1950"}
# Presses "Next game" or the other for as long as it is there, and lists the games that were open.
WALK = """
const [text] = arguments;
return (async () => {
  const seen = [];
  for (;;) {
    seen.push(document.querySelector(".pane").ariaLabel.split(": ")[1]);
    const next = document.querySelector(`a[data-key='${text}']`);
    if (!next) return seen;
    next.click();
    await settled();
  }
})();
"""


def focused(page: Page, selector: str) -> bool:
    return page.run("return document.activeElement.matches(arguments[0])", selector)


def test_the_first_hit_and_the_filters_are_a_few_keys_away(page: Page) -> None:
    for search in ({}, {"q": "Morphy queen sacrifice"}, {"fen": OPERA_FEN}, {"pgn": classic("Bauer")}, {"offset": 10}):
        page.open(**search)
        page.press(Keys.TAB, Keys.ENTER)
        assert focused(page, ".hit:first-child h3 a"), search
        page.open(**search)
        page.press(Keys.TAB, Keys.TAB, Keys.ENTER)
        assert focused(page, ".filters summary"), search
        page.open(**search)
        tabs = 0
        while not focused(page, ".hit a") and tabs <= MOST_TABS:
            page.press(Keys.TAB)
            tabs += 1
        assert tabs <= MOST_TABS, search


def test_j_and_k_go_from_game_to_game(page: Page) -> None:
    page.open(sort="moves", reverse="true")
    titles = page.texts(".hit h3 a")
    page.press("jjjk", Keys.ENTER)
    page.sees(".pane h2", titles[1])
    page.press("j")
    page.sees(".pane h2", titles[2])
    page.press("k")
    page.sees(".pane h2", titles[1])


def test_next_game_walks_through_the_whole_list(page: Page) -> None:
    for count in (10, 11, 21):
        search = {"sort": "moves", "reverse": "true", "limit": count}
        titles = []
        for offset in range(0, count, 10):
            page.open(**search, offset=offset)
            titles += page.texts(".hit h3 a")
        page.open(**search, open=9)
        assert page.run(WALK, "Next game") == titles[8:]
        assert page.texts(".neighbours .facts") == [f"{count} of {count}"]
        page.until(lambda: len(page.address()["open"][0]) >= 10)
        page.click("‹ Results")
        page.sees(".hit:last-child", titles[-1])
    page.open(**search, open=12)
    assert page.run(WALK, "Previous game") == titles[11::-1]


def value(page: Page, name: str) -> str:
    return page.one(f"input[aria-label='{name}']").get_attribute("value") or ""


def test_setting_a_filter_leaves_what_was_typed_in_any_other(page: Page) -> None:
    for typed, other in permutations(TYPED, 2):
        page.open()
        page.type_over(f"input[aria-label='{typed}']", TYPED[typed])
        page.fill(other, TYPED[other])
        assert (value(page, typed), len(page.all(".entry .primary"))) == (TYPED[typed], 1), (typed, other)
        page.type_over(f"input[aria-label='{typed}']", Keys.BACKSPACE)
        assert page.all(".entry .primary") == []


def test_typed_text_outlasts_clicks_words_and_errors_until_its_filter_changes(page: Page) -> None:
    page.type_over("input[aria-label='Years from']", "1950")
    for change in (
        lambda: page.pick("How many", "None"),
        lambda: page.click("Sicilian", ".facet"),
        lambda: page.search("white wins"),
        lambda: (page.fill("Player", "Xyzzy Plugh"), page.back()),
    ):
        change()
        assert value(page, "Years from") == "1950"
    page.search("since 1960")
    assert (value(page, "Years from"), page.all(".entry .primary")) == ("1960", [])
