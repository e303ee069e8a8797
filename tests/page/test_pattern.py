"""Patterns that are set up on the board, and the pieces that they mark."""

import pytest
from driver import OPERA_FEN, Page
from selenium.webdriver import Keys

FIELD = "input[aria-label=Pattern]"
SQUARES = "return [...document.querySelectorAll(arguments[0])].map((it) => it.closest('[data-square]').dataset.square)"


def text(page: Page) -> str:
    return page.one(FIELD).get_attribute("value") or ""


def squares(page: Page, selector: str) -> list[str]:
    return sorted(page.run(SQUARES, selector))


def placed(page: Page, colour: str = "") -> list[str]:
    return squares(page, f".hand [data-square] .piece{colour}:not(.faint)")


def test_a_pattern_is_set_up_with_pieces_and_moves(page: Page) -> None:
    page.click("Set up a pattern on the board")
    page.click("white bishop")
    page.tap("d3", "a1", "a1")
    page.click("black king")
    page.tap("g8")
    page.click("Then a move")
    page.drag("d3", "h7")
    assert text(page) == "Bd3 kg8 then Bd3--h7"
    promised = page.texts(".found .primary")[0]
    page.click("Show", ".found")
    assert page.chips() == ["Pattern: Bd3 kg8 then Bd3--h7"]
    assert promised == f"Show {page.texts('#total')[0]}"
    assert {"Lasker, Emanuel – Bauer, Johann", "Nimzowitsch, Aron – Tarrasch, Siegbert"} <= set(page.texts(".hit h3 a"))


def test_a_pattern_is_picked_from_a_position_and_its_text_can_be_edited(page: Page) -> None:
    page.open(view="board", start=OPERA_FEN)
    page.click("Make a pattern of it")
    page.tap("g5", "d1", "d7", "e8")
    page.one(FIELD).send_keys(" then sacrifice qeen")
    page.sees(".found .error")
    page.one(FIELD).send_keys(Keys.BACKSPACE * 3, "ueen")
    page.sees(".previews", "Morphy")
    assert len(page.all(".hand .piece:not(.faint)")) == 4


@pytest.mark.parametrize(
    ("pattern", "shown", "with_knight"),
    [
        ("Bd3 kg8 #Q == 0", "d3 g8", "Bd3 kg8 Na1 #Q == 0"),
        ("#Q == 0 and Bd3", "d3", "#Q == 0 and Bd3 Na1"),
        ("#Q == 0", "", "Na1 #Q == 0"),
        ("(Bd3 #Q == 0) for 12 then Bxh7+ within 4", "d3", "(Bd3 Na1 #Q == 0) for 12 then Bxh7+ within 4"),
        ("Bd3 for 4 kg8 not Nf3", "d3 g8", "Bd3 for 4 kg8 Na1 not Nf3"),
        ("Bd3 Qh5 attacks ph7 P[c4, e4]", "d3", "Bd3 Na1 Qh5 attacks ph7 P[c4, e4]"),
        ("Bd3 sacrifice Bh7", "d3", "Bd3 Na1 sacrifice Bh7"),
        ("Bxh7+ then N--g5 within 4", "", "Na1 then Bxh7+ then N--g5 within 4"),
        ("(Bd3 or Bc2) kg8", "g8", "(Bd3 or Bc2) kg8 Na1"),
    ],
)
def test_a_click_changes_one_piece_of_any_pattern(page: Page, pattern: str, shown: str, with_knight: str) -> None:
    page.open(pattern=pattern)
    total = page.total()
    page.click("Edit", ".chips")
    assert (text(page), placed(page), page.chips()) == (pattern, shown.split(), [])
    assert total == 0 or page.texts(".found .primary") == [f"Show {total} game{'s' * (total > 1)}"]
    page.tap("a1")
    assert (text(page), page.all(".error")) == (with_knight, [])
    page.tap("a1")
    assert text(page) == pattern


def test_the_board_keeps_its_pieces_while_more_is_typed(page: Page) -> None:
    page.open(view="pattern", draft="Nd5 pd6")
    for key in " #Q == 0":
        page.one(FIELD).send_keys(key)
        assert placed(page) == ["d5", "d6"]
    page.pick("Duration", "for 3 moves")
    assert text(page) == "(Nd5 pd6) for 6 #Q == 0"
    page.pick("Duration", "at any moment")
    assert text(page) == "Nd5 pd6 #Q == 0"


def test_taking_the_last_piece_off_leaves_a_pattern(page: Page) -> None:
    page.open(view="pattern", draft="(Nd5) for 4 then Bxh7+ within 4 then mate")
    page.tap("d5")
    assert (text(page), page.all(".error")) == ("Bxh7+ then mate", [])


def test_blacks_pattern_is_shown_and_edited_as_blacks(page: Page) -> None:
    page.open(pattern="Kg1 kg8 Bxh7+", side="black", year=1914)
    assert "Black's pattern: Kg8 kg1 Bxh2+" in page.chips()
    assert page.texts(".hit .why li")[0] == "Kg8 kg1 Bxh2+, for Black: after 19...Bxh2+"
    page.click("Edit", ".chips")
    assert (text(page), placed(page, ".black"), placed(page, ".white")) == ("Kg8 kg1 Bxh2+", ["g8"], ["g1"])
    page.click("black pawn")
    page.tap("h7")
    page.reload()
    assert (text(page), placed(page, ".black")) == ("Kg8 kg1 Ph7 Bxh2+", ["g8", "h7"])
    page.pick("Whose", "White")
    assert (text(page), placed(page, ".white")) == ("Kg1 kg8 Ph2 Bxh7+", ["g1", "h2"])
    page.pick("Whose", "Black")
    page.click("Show 1 game")
    assert page.texts(".hit h3 a") == ["Nimzowitsch, Aron – Tarrasch, Siegbert"]


@pytest.mark.parametrize("pattern", ["Ne5 pf7", "Kg1 Pf2 Pg2 #Q == 5 or Kc1 kg8", "Bd3 kg8 for 4"])
def test_the_matched_pieces_are_marked_on_each_hit_and_in_the_viewer(page: Page, pattern: str) -> None:
    page.open(pattern=pattern)
    for_white = sorted(word[1:] for word in pattern.split(" or ")[-1].split()[:2])
    for_black = sorted(f"{file}{9 - int(rank)}" for file, rank in for_white)
    reasons = page.texts(".hit .why li:first-child")
    marked = [squares(page, f".hit:nth-child({place + 1}) .matched") for place in range(len(reasons))]
    assert marked == [for_white if "for White" in reason else for_black for reason in reasons]
    page.one(".hit h3 a").click()
    page.sees(".caption")
    assert squares(page, ".pane .matched") == marked[0]
    page.press(Keys.LEFT)
    assert squares(page, ".pane .matched") == []
