"""The page on a phone, upright and on its side."""

from collections.abc import Iterator
from itertools import pairwise

import pytest
from driver import OPERA_FEN, Page, classic

WIDTH, HEIGHT = 360, 640
ON_ITS_SIDE = [(568, 320), (640, 360), (740, 360), (844, 390), (932, 430)]


@pytest.fixture
def phone(page: Page) -> Iterator[Page]:
    page.resize(WIDTH, HEIGHT)
    yield page


def fits(page: Page) -> bool:
    return page.run("return document.documentElement.scrollWidth <= document.documentElement.clientWidth")


def test_nothing_overflows(phone: Page) -> None:
    for view in (
        {},
        {"fen": OPERA_FEN, "q": "Morphy queen sacrifice"},
        {"pgn": classic("Bauer"), "move": "20-24"},
        {"pgn": classic("Bauer"), "open": "reference"},
        {"view": "board", "line": "e4"},
        {"view": "pattern", "draft": "Nd5", "start": OPERA_FEN},
        {"view": "players"},
        {"view": "players", "name": ["Fischer", "Morphy"]},
        {"view": "solve", "sacrifice": "queen"},
    ):
        phone.open(**view)
        phone.run("for (const fold of document.querySelectorAll('details')) fold.open = true")
        assert (phone.texts(".error"), fits(phone)) == ([], True), view


def test_both_games_are_in_sight_with_their_names_and_the_buttons_stay_put(phone: Page) -> None:
    phone.transfer("paste", classic("Bauer"))
    phone.click("Nimzowitsch, Aron – Tarrasch")
    buttons = phone.box("[aria-label=Forward]")
    assert buttons["height"] >= 44 and HEIGHT - 100 < buttons["top"] < buttons["bottom"] <= HEIGHT
    for number in (1, 2):
        board = phone.box(f".pane:nth-of-type({number}) .board")
        assert board["top"] >= 0 and board["bottom"] < buttons["top"] and board["width"] > 150
    assert phone.run(
        "return [...document.querySelectorAll('.pane h2')].every((it) => it.scrollWidth <= it.clientWidth)"
    )
    for _ in range(4):
        phone.click("Forward")
        assert phone.box("[aria-label=Forward]") == buttons
    phone.run("scrollTo(0, 300)")
    assert phone.box("[aria-label=Forward]") == buttons
    assert fits(phone)


def test_a_table_keeps_its_first_column_in_view(phone: Page) -> None:
    phone.open(view="players")
    name, figure = phone.box("tbody th"), phone.box("tbody td")
    phone.run("document.querySelector('.table').scrollLeft = 300")
    assert phone.box("tbody th") == name
    assert phone.box("tbody td")["left"] < figure["left"]


def test_the_sections_keep_apart_at_any_width(page: Page) -> None:
    page.click("+ Lesson")
    for size in [(width, 700) for width in range(320, 1001, 40)] + ON_ITS_SIDE:
        page.resize(*size)
        boxes = page.run(
            "return [...document.querySelectorAll('#sections a')].map((it) => it.getBoundingClientRect().toJSON())"
        )
        assert (min(right["left"] - left["right"] for left, right in pairwise(boxes)) >= 8, fits(page)) == (
            True,
            True,
        ), size


def test_on_its_side_every_board_is_whole_and_uncovered(page: Page) -> None:
    page.resize(*ON_ITS_SIDE[0])
    for view, least_share in (
        ({"view": "board", "line": "e4", "player": "Fischer"}, 0.8),
        ({"view": "pattern", "draft": "Nd5", "start": OPERA_FEN}, 0.8),
        ({"view": "solve", "fen": OPERA_FEN, "exact": "true"}, 0.8),
        ({"black": "Bauer", "open": 1}, 0.8),
        ({"pgn": classic("Bauer"), "open": 1}, 0.5),
    ):
        page.open(**view)
        for width, height in ON_ITS_SIDE:
            page.resize(width, height)
            boards = page.run(
                """return [...document.querySelectorAll(".frame")].map((frame) => {
                  const { left, right, top, bottom, width } = frame.getBoundingClientRect();
                  const corners = [left + 4, right - 4].flatMap((x) => [top + 4, bottom - 4].map((y) => [x, y]));
                  return [width, corners.every(([x, y]) => frame.contains(document.elementFromPoint(x, y)))];
                })"""
            )
            assert boards and fits(page), (view, width)
            assert all(side >= least_share * height and is_whole for side, is_whole in boards), (view, width, boards)


def test_the_sorted_column_stays_in_sight_when_the_phone_is_turned(page: Page) -> None:
    page.resize(*ON_ITS_SIDE[0])
    page.open(view="players", sort="sacrifices")
    for size in ((WIDTH, HEIGHT), ON_ITS_SIDE[0], (WIDTH, HEIGHT)):
        page.resize(*size)
        page.until(lambda: page.box("th.sorted")["right"] <= page.box(".table")["right"] + 1)
        assert page.box("th.sorted")["left"] >= page.box("thead th")["right"] - 1
