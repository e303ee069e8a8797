"""The board to move on, and the explorer beside it."""

import pytest
from driver import OPERA_FEN, Page
from selenium.webdriver import Keys


def line(page: Page) -> str:
    page.settle()
    return " ".join(page.texts(".moves button"))


def test_moves_are_made_by_mouse_touch_and_keyboard(page: Page) -> None:
    page.click("Board", "header")
    page.tap("e2", "e5")
    page.drag("e7", "e5")
    assert line(page) == ""
    page.drag("e2", "e4")
    page.tap("e7", "e5")
    page.swipe("g1", "f3")
    page.swipe("b8", "b8")
    page.swipe("c6", "c6")
    page.one(".hand").send_keys(Keys.LEFT, Keys.ENTER, Keys.UP, Keys.UP, Keys.ENTER)
    page.settle()
    page.fill("Type a move", "ed4")
    assert line(page) == "1.e4 e5 2.Nf3 Nc6 3.d4 exd4"
    page.click("Back")
    page.click("Flip")
    page.drag("c6", "d4")
    page.until(lambda: page.address().get("line") == ["e4 e5 Nf3 Nc6 d4 Nxd4"])
    page.browser.refresh()
    assert line(page).endswith("3.d4 Nxd4")


def test_castling_and_promotion(page: Page) -> None:
    page.click("Board", "header")
    page.transfer("paste", "8/1P5k/8/8/8/8/8/4K2R b K")
    page.tap("h7", "g7", "e1", "g1", "g7", "g6", "b7", "b8")
    page.click("white knight")
    assert line(page) == "1...Kg7 2.O-O Kg6 3.b8=N"


def test_the_explorers_moves_and_plans_lead_to_their_games(page: Page) -> None:
    page.open(view="board")
    games = page.texts(".beside tbody tr:first-child td")[0]
    page.click("e4", ".beside tbody")
    assert (line(page), page.texts("#reached")) == ("1.e4", [f"{games} games"])
    page.click(f"{games} games")
    assert page.total() == int(games)
    page.back()
    page.one(".plans li > a").click()
    page.sees(".chip", "plan")
    assert page.total() > 0
    page.back()
    page.one(".beside td:last-child a").click()
    page.sees(".caption", "1...")
    page.click("‹ Board")
    page.sees("#reached")
    assert line(page) == "1.e4"


def test_words_narrow_the_explorer(page: Page) -> None:
    page.open(view="board", line="e4")
    page.search("Fischer as black since 1970")
    assert page.texts(".beside tbody th") == ["c5"]
    page.click("c5", ".beside")
    page.click("Flip")
    page.click("Remove: Fischer as Black")
    assert (line(page), page.chips()) == ("1.e4 c5", ["From 1970"])
    assert page.all(".hand .board[data-flipped]")


@pytest.mark.parametrize("section", ["Games", "Players", "Lesson"])
def test_the_line_is_kept_during_a_visit_to_another_section(page: Page, section: str) -> None:
    page.open(view="board", line="e4 e5 Nf3", at=2, **{"board-flip": "true"})
    page.click(section, "header")
    page.reload()
    page.click("Board", "header")
    assert (line(page), page.texts(".moves [aria-current]")) == ("1.e4 e5 2.Nf3", ["e5"])
    assert page.all(".hand .board[data-flipped]")


def test_the_line_gives_way_only_to_a_position_from_elsewhere(page: Page) -> None:
    page.open(view="board", line="e4 e5")
    page.one("#reached a").click()
    page.sees("#total")
    page.click("Board", "header")
    assert line(page) == "1.e4 e5"
    page.click("Games", "header")
    page.transfer("paste", OPERA_FEN)
    page.click("Board", "header")
    assert (line(page), len(page.all(".hand .piece"))) == ("", 21)
    page.click("Clear the board")
    assert len(page.all(".hand .piece")) == 32


@pytest.mark.parametrize("route", ["line", "explore"])
def test_the_board_goes_on_after_a_failed_request(page: Page, route: str) -> None:
    page.open(view="board")
    page.fail_once(route)
    page.drag("e2", "e4")
    if route == "explore":
        page.click("Try again")
    page.sees(".beside tbody", "c5")
    page.drag("c7", "c5")
    assert (line(page), page.all(".error")) == ("1.e4 c5", [])


def test_the_board_is_drawn_though_its_games_cannot_be_counted(page: Page) -> None:
    page.fail_once("explore")
    page.open(view="board", line="d4")
    page.sees(".beside .error")
    page.drag("d7", "d5")
    assert (line(page), page.all(".error")) == ("1.d4 d5", [])
