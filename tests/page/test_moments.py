"""Key moments, the passages that are selected, and a reference's stories."""

from driver import Page, Point, classic
from selenium.webdriver import ActionChains, Keys

FIRST_MOMENT = "15.Bxh7+"
PLIES = 75


def open_game(page: Page) -> None:
    page.open(black="Bauer")
    page.click("Lasker", ".hit")


def on_move(page: Page, move: str) -> Point:
    box = page.run("return arguments[0].getBoundingClientRect().toJSON()", page.find(move, ".moves"))
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def on_curve(page: Page, ply: int) -> Point:
    box = page.box(".chart")
    return {"x": box["x"] + box["width"] * (ply + 0.5) / (PLIES + 1), "y": box["y"] + box["height"] / 2}


def marked(page: Page) -> list[str]:
    return page.texts(".selection .chip")


def test_cards_lessons_and_the_viewer_open_on_the_first_key_moment(page: Page) -> None:
    page.open(black="Bauer")
    assert page.texts(".hit .why li")[0].startswith(FIRST_MOMENT)
    page.click("+ Lesson")
    page.click("Lesson1")
    assert page.texts(".lesson .why li")[0].startswith(FIRST_MOMENT)
    page.click("Lasker", ".lesson")
    assert page.texts(".caption b") == page.texts(".moves [data-moment='1']") == [FIRST_MOMENT]
    assert marked(page)[0].startswith(FIRST_MOMENT)
    page.click("Games like it", ".moments")
    assert page.address()["moment"] == ["1"]
    assert FIRST_MOMENT in page.texts(".reference h2")[0]
    assert page.texts(".hit h3")[0].startswith("Nimzowitsch, Aron – Tarrasch")


def test_a_passage_is_selected_by_mouse_keys_and_touch(page: Page) -> None:
    open_game(page)
    page.drag_between(on_move(page, "19.Rf3"), on_move(page, "Nxh5"))
    assert marked(page) == ["14...Nxh5 to 19.Rf3"]
    page.drag_between(on_curve(page, 0), on_curve(page, 10))
    assert marked(page) == ["1.f4 to 5...b6"]
    page.click("2.e3", ".moves")
    assert marked(page) == ["1.f4 to 5...b6"]
    ActionChains(page.browser).key_down(Keys.SHIFT).click(page.find("4.Bb2", ".moves")).perform()
    assert marked(page) == ["2.e3 to 4.Bb2"]
    ActionChains(page.browser).send_keys(Keys.ARROW_RIGHT).key_up(Keys.SHIFT).send_keys(Keys.ARROW_RIGHT).perform()
    assert (marked(page), page.texts(".caption b")) == (["2.e3 to 4...Be7"], ["5.Bd3"])
    page.click("Select from here")
    page.click("8.O-O", ".moves")
    page.click("Forward")
    assert marked(page) == ["5.Bd3 to 8.O-O"]
    page.swipe_between(on_curve(page, 40), on_curve(page, 49))
    assert marked(page) == ["20...Qh6 to 25.Qd7"]
    page.click("Unmark 20...Qh6 to 25.Qd7")
    assert page.all(".moves .selected") == []


def test_the_address_holds_a_passage_and_a_search_by_it_can_be_taken_off(page: Page) -> None:
    open_game(page)
    page.drag_between(on_curve(page, 40), on_curve(page, 49))
    page.until(lambda: page.address().get("passage") == ["20b-25w"])
    page.browser.refresh()
    page.sees(".selection .chip", "20...Qh6 to 25.Qd7")
    page.click("Search by it")
    assert page.address()["move"] == ["20b-25w"]
    assert page.texts(".reference h2")[0].endswith(": 20...Qh6 to 25.Qd7")
    assert page.texts(".stories [aria-current]") == ["Moves 20–25"]
    page.click("–", ".hit h3")
    assert marked(page)[1] == "20...Qh6 to 25.Qd7"
    page.back()
    page.click("Remove: Moves 20–25")
    assert (list(page.address()), page.texts(".stories [aria-current]")) == (["like"], ["The whole game"])


def test_a_passage_that_is_too_long_offers_no_search(page: Page) -> None:
    page.open(white="Kasparov", black="Topalov")
    page.click("Kasparov", ".hit")
    page.press(Keys.HOME)
    ActionChains(page.browser).key_down(Keys.SHIFT).send_keys(Keys.END).key_up(Keys.SHIFT).perform()
    page.sees(".selection", "at most 40 moves")
    assert page.all(".selection a") == []


def test_stories_are_tabs_and_one_takes_the_place_of_another(page: Page) -> None:
    page.transfer("paste", classic("Bauer"))
    assert page.texts(".stories [aria-current]") == ["The whole game"]
    assert FIRST_MOMENT in page.texts(".hit .shared")[0]
    page.click("+ Lesson")
    page.click("Lesson1")
    assert ["there" in text for text in page.texts(".lesson p") if text.startswith("19...Bxh2+")] == [False]
    page.back()
    for choose, chosen in (
        (lambda: page.click("The pawn structure"), {"by": ["structure"]}),
        (lambda: page.click(FIRST_MOMENT, ".stories"), {"moment": ["1"]}),
        (lambda: page.search("moves 20-24"), {"move": ["20-24"]}),
        (lambda: page.click("The ending"), {"by": ["endgame"]}),
        (lambda: page.search("moves 20-24"), {"move": ["20-24"]}),
        (lambda: page.search("moment 1"), {"moment": ["1"]}),
        (lambda: page.click("The whole game"), {}),
    ):
        choose()
        assert {name: value for name, value in page.address().items() if name != "pgn"} == chosen
        assert (page.texts(".error"), len(page.all(".stories [aria-current]"))) == ([], 1)


def test_words_for_a_passage_need_a_game_and_take_the_open_one(page: Page) -> None:
    page.search("moves 15-18")
    page.sees(".note", "Paste or open one first")
    open_game(page)
    page.search("moves 15-18")
    assert page.texts(".reference h2") == ["Like Lasker, Emanuel – Bauer, Johann: 15.Bxh7+ to 18...Kh7"]
    assert page.texts(".hit h3")[0].startswith("Nimzowitsch, Aron – Tarrasch")
    page.search("moment 9")
    page.sees(".error", "key moment")
    page.click("Remove: Key moment 9")
    page.sees(".stories [aria-current]", "The whole game")
