"""The page at 360 pixels."""

from collections.abc import Iterator

import pytest
from driver import OPERA_FEN, Page, classic

WIDTH, HEIGHT = 360, 640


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
