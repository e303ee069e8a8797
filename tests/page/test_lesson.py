"""Games are picked, ordered, solved, printed and sent on."""

import re

from driver import OPERA_FEN, Page


def pick(page: Page, **search: object) -> None:
    page.open(**search)
    page.click("+ Lesson", ".hit")


def test_a_lesson_keeps_its_order_in_its_downloads_and_its_link(page: Page) -> None:
    pick(page, fen=OPERA_FEN, exact="true")
    pick(page, black="Bauer")
    pick(page, black="Fischer", year=1956)
    page.click("Lesson3")
    page.click("Earlier", ".lesson li:last-child")
    page.browser.refresh()
    page.sees("#lesson", "3 games")
    whites = [title.split(" – ")[0] for title in page.texts(".lesson h3")]
    assert [name.split(",")[0] for name in whites] == ["Morphy", "Byrne", "Lasker"]
    assert re.findall(r'\[White "(.*)"\]', page.download("Games as PGN")) == whites
    assert f'[FEN "{OPERA_FEN}' in page.download("Exercises as PGN")
    assert "Qb8+" in page.download("Print the exercises")
    page.click("Morphy", ".lesson")
    page.click("Next game")
    page.sees(".pane h2", "Byrne")
    page.click("‹ Lesson")
    page.sees("#lesson")

    page.click("A link to send")
    sent = page.browser.current_url
    page.back()
    page.click("Remove")
    assert len(page.texts(".lesson li:not(.removed) h3")) == 2
    page.browser.get(sent)
    page.sees("#lesson", "A lesson of 3 games")
    page.click("Add to my lesson")
    assert page.texts(".lesson h3")[2].startswith("Morphy")


def test_a_lesson_remembers_why_and_at_which_move_a_game_was_picked(page: Page) -> None:
    pick(page, black="Bauer", pattern="P--b3")
    page.click("Lesson1")
    page.sees(".lesson", "P--b3, for White")
    page.click("Lasker", ".lesson")
    assert page.texts(".caption b") == ["3.b3"]


def test_an_exercise_is_solved_on_the_board(page: Page) -> None:
    pick(page, fen=OPERA_FEN, exact="true")
    page.click("Lesson1")
    page.click("Solve")
    page.all(".progress a")[-1].click()
    page.sees("#task", "White")
    assert (page.one(".frame").get_attribute("data-fen") or "").startswith(OPERA_FEN)
    assert "Morphy" not in page.one("main").text
    page.drag("b3", "e6")
    page.sees(".verdict", "16.Qxe6+ is not it")
    page.click("Hint")
    page.sees(".verdict", "queen sacrifice")
    page.drag("b3", "b8")
    page.sees(".moves", "Nxb8")
    page.tap("d1", "d8")
    page.sees(".verdict", "Solved")
    page.click("See the game")
    assert page.texts(".caption b") == ["16.Qb8+"]


def test_a_search_gives_exercises_whose_solutions_can_be_shown(page: Page) -> None:
    page.search("queen sacrifice")
    page.click("Exercises")
    assert page.texts(".moves button") == []
    page.click("Show the solution")
    assert page.texts(".moves button")
    page.click("Next exercise")
    assert page.texts("#task")[0].startswith("2 of")
    assert page.texts(".progress .shown") == ["1"]


def test_a_game_that_left_the_index_does_not_spoil_the_lesson(page: Page) -> None:
    pick(page, black="Bauer")
    page.run("""const key = "pgnlike.lesson";
        localStorage[key] = JSON.stringify([...JSON.parse(localStorage[key]), { id: "0123456789" }])""")
    page.load("view=lesson")
    page.click("Later")
    page.reload()
    assert ["does not have the game" in row for row in page.texts(".lesson > li")] == [True, False]
    assert page.download("Games as PGN").count("[Event ") == 1
