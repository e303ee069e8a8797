"""No edit, tab, reload or failed request loses any of a lesson."""

import json
import random
from urllib.request import urlopen

import pytest
from driver import OPERA_FEN, Page
from selenium.webdriver import ActionChains

MOST_GAMES = 50
# The last exercise of the Opera Game.
QUEEN_SACRIFICE = {"view": "solve", "fen": OPERA_FEN, "exact": "true", "exercise": 99}
# The games in the lesson's list, in its order.
LISTED = """return [...document.querySelectorAll(".lesson > li:not(.removed) [data-key^=Remove]")].map(
  (it) => it.dataset.key.split(" ")[1])"""
# Each row's title, picture and reason.
ROWS = """return [...document.querySelectorAll(".lesson > li")].map((row) =>
  [row.querySelector("h3").textContent, row.querySelector(".diagram").innerHTML,
   row.querySelector(".reason")?.textContent])"""


def short_games(page: Page, count: int) -> list[str]:
    """The shortest ones, whose exercises are found soonest."""
    with urlopen(f"{page.home}api/v1/search?sort=moves&reverse=true&limit={count}") as answer:
        return [hit["id"] for hit in json.load(answer)["hits"]]


def store(page: Page, ids: list[str]) -> None:
    """The page hears nothing of it."""
    page.run("localStorage['pgnlike.lesson'] = JSON.stringify(arguments[0].map((id) => ({ id })))", ids)


def stock(page: Page, ids: list[str]) -> None:
    store(page, ids)
    page.open(view="lesson")


def press(page: Page, name: str, game: str) -> None:
    page.run("document.querySelector(`[data-key='${arguments[0]}']`).click()", f"{name} {game}")
    page.settle()


def test_edits_in_two_tabs_add_up(page: Page) -> None:
    rng = random.Random(1)
    ids = short_games(page, 8)
    expected, unpicked = ids[:3], ids[3:]
    stock(page, expected)
    first = page.browser.current_window_handle
    with page.another_tab("view=lesson"):
        tabs = [first, page.browser.current_window_handle]
        for step in range(20):
            page.browser.switch_to.window(tabs[step % 2])
            page.until(lambda: page.run(LISTED) == expected)
            edit = "pick" if unpicked and step % 3 == 0 else rng.choice(["Earlier", "Later", "Later", "Remove"])
            place = rng.randrange(len(expected))
            if edit == "pick":
                expected.append(unpicked.pop())
                page.open(view="lesson", id=expected[-1])
                page.click("Add to my lesson")
            elif edit == "Remove" and len(expected) > 2:
                press(page, edit, expected.pop(place))
            elif edit != "Remove":
                press(page, edit, expected[place])
                to = max(place - 1, 0) if edit == "Earlier" else place + 1
                expected.insert(to, expected.pop(place))
            assert page.run(LISTED) == expected, (step, edit)
    page.reload()
    assert (page.run(LISTED), unpicked) == (expected, [])


def test_a_tab_that_has_not_heard_of_a_pick_keeps_it(page: Page) -> None:
    first, second, unheard = short_games(page, 3)
    for edit, expected in (("Later", [second, first, unheard]), ("Remove", [second, unheard])):
        stock(page, [first, second])
        store(page, [first, second, unheard])
        press(page, edit, first)
        assert page.run(LISTED) == expected


@pytest.mark.parametrize("size", [(1200, 900), (360, 640)], ids=["desktop", "phone"])
def test_two_clicks_remove_one_game_and_it_can_be_put_back(page: Page, size: tuple[int, int]) -> None:
    page.resize(*size)
    ids = short_games(page, 3)
    stock(page, ids)
    for game in ids:
        selector = f"[data-key='Remove {game}']"
        page.run("document.querySelector(arguments[0]).scrollIntoView({ block: 'center' })", selector)
        box = page.box(selector)
        middle = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        page.point_along("mouse", (middle, middle), (middle, middle))
        # However slow the second click is.
        page.run("document.elementFromPoint(arguments[0].x, arguments[0].y).click()", middle)
        page.settle()
        assert page.run(LISTED) == [other for other in ids if other != game]
        page.click("Put back")
        assert page.run(LISTED) == ids


def test_an_emptied_lesson_comes_back_even_after_a_reload(page: Page) -> None:
    ids = short_games(page, 3)
    stock(page, ids)
    ActionChains(page.browser, duration=0).double_click(page.find("Empty the lesson")).perform()
    page.sees("#lesson", "0 games")
    page.click("Put them all back")
    assert page.run(LISTED) == ids
    page.click("Empty the lesson")
    page.reload()
    page.click("Removed earlier (3)")
    for game in reversed(ids):
        press(page, "Put back", game)
    assert page.run(LISTED) == ids


def test_a_game_that_does_not_fit_is_named(page: Page) -> None:
    wanted = short_games(page, 3)
    fillers = [f"{number:010}" for number in range(MOST_GAMES)]
    for room in (0, 2, 3):
        store(page, fillers[room:])
        page.open(view="lesson", id=wanted)
        titles = page.texts(".lesson h3")
        page.click("Add to my lesson")
        assert page.texts("#sections .count") == [str(MOST_GAMES)]
        assert [title for title in titles if title in " ".join(page.texts(".error"))] == titles[room:]
    assert page.run(LISTED) == fillers[3:] + wanted
    page.open(black="Bauer")
    page.click("+ Lesson")
    assert page.texts(".pick") == [f"A lesson holds {MOST_GAMES} games"]


def test_a_sent_link_shows_a_stranger_what_it_showed_the_sender(page: Page) -> None:
    for search in (
        {"black": "Bauer", "pattern": "P--b3"},
        {"fen": OPERA_FEN, "exact": "true"},
        {"white": "Nimzowitsch", "sacrifice": "piece"},
    ):
        page.open(**search)
        page.click("+ Lesson", ".hit")
    page.open(player="careless")
    page.click("careless", ".hit")
    page.click("End")
    page.click("+ Lesson")
    page.click("Lesson4")

    def seen() -> tuple[object, list[str]]:
        rows, moves = page.run(ROWS), page.texts(".lesson .diagram")
        page.click("–", ".lesson h3")
        for number, move in enumerate(moves):
            assert page.texts(".caption b") == [move]
            if number + 1 < len(moves):
                page.click("Next game")
        page.click("‹ Lesson")
        page.sees("#lesson")
        return rows, moves

    own = seen()
    assert (own[1][0], own[1][3]) == ("3.b3", "3.Nxh4")
    link = (page.find("A link to send").get_attribute("href") or "").split("?", 1)[1]
    page.run("localStorage.clear()")
    page.load(link)
    assert seen() == own
    page.click("Add to my lesson")
    assert page.run(ROWS) == own[0]


def test_the_best_mark_of_an_exercise_outlasts_a_reload(page: Page) -> None:
    def marks() -> list[int]:
        page.reload()
        return [len(page.all(f".progress .{mark}")) for mark in ("shown", "helped", "solved")]

    def play() -> None:
        page.drag("b3", "b8")
        page.sees(".moves", "Nxb8")
        page.drag("d1", "d8")
        page.sees(".verdict", "Solved")

    page.open(**QUEEN_SACRIFICE)
    page.click("Show the solution")
    assert marks() == [1, 0, 0]
    page.click("Hint")
    play()
    assert marks() == [0, 1, 0]
    play()
    assert marks() == [0, 0, 1]
    page.click("Show the solution")
    assert marks() == [0, 0, 1]
    page.click("Clear the marks")
    assert marks() == [0, 0, 0]


def test_a_browser_that_keeps_nothing_still_has_a_lesson_and_says_so(page: Page) -> None:
    page.run("for (const name of ['getItem', 'setItem']) Storage.prototype[name] = () => { throw new Error(name) }")
    page.click("Board", "header")
    page.open(black="Bauer")
    page.click("+ Lesson")
    page.click("Lesson1")
    page.sees("main .note", "does not keep the lesson")
    assert len(page.run(LISTED)) == 1


def test_an_exercise_goes_on_after_any_failed_request(page: Page) -> None:
    for route in ("exercises", "line"):
        page.fail_once(route)
        page.open(**QUEEN_SACRIFICE)
        page.sees(".error", "does not answer")
    page.click("Try again")
    page.fail_once("line")
    page.drag("b3", "b8")
    page.sees(".verdict", "Play the move again")
    page.drag("b3", "b8")
    page.sees(".moves", "Nxb8")
    page.drag("d1", "d8")
    page.sees(".progress .solved")
