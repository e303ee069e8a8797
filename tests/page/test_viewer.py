"""An open game, alone and beside its reference."""

from driver import Page, classic
from selenium.webdriver import Keys

VALUES = {"q": 9, "r": 5, "b": 3, "n": 3, "p": 1}


def open_pair(page: Page) -> None:
    page.transfer("paste", classic("Bauer"))
    page.click("Nimzowitsch, Aron – Tarrasch")


def test_a_hit_opens_beside_the_pasted_game_at_the_matching_moves(page: Page) -> None:
    open_pair(page)
    assert page.texts(".caption b") == ["19...Bxh2+", "15.Bxh7+"]
    for story, moves in enumerate((["Bxh2+", "20.Kxh2"], ["15.Bxh7+", "Kxh7"]), 3):
        assert page.texts(f".story:nth-of-type({story}) .moves .selected")[:2] == moves
    page.press(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT, Keys.ARROW_LEFT)
    assert page.texts(".caption b") == ["20.Kxh2", "15...Kxh7"]
    page.click("17.Bxg7", ".moves")
    assert page.texts(".caption b") == ["21...Bxg2", "17.Bxg7"]
    page.click("1.f4", ".moves")
    assert page.texts(".caption b") == ["21...Bxg2", "1.f4"]
    page.click("Bxh2+", ".reasons")
    assert page.texts(".caption b") == ["19...Bxh2+", "15.Bxh7+"]


def test_the_buttons_step_both_boards_and_keep_their_offset_past_an_end(page: Page) -> None:
    open_pair(page)
    page.click("Forward")
    start = page.texts(".caption b")
    assert start == ["20.Kxh2", "15...Kxh7"]
    page.press(Keys.ARROW_RIGHT * 35)
    assert page.texts(".caption b")[0] == "32...Bb5#"
    page.press(Keys.ARROW_LEFT * 34)
    page.click("Back")
    assert page.texts(".caption b") == start
    page.one(".controls input").click()
    page.all(".pane .frame")[1].click()
    page.click("Forward")
    assert page.texts(".caption b") == ["20.Kxh2", "16.Qxh5+"]


def test_ideas_offers_and_the_curve_lead_to_their_moves(page: Page) -> None:
    page.open(black="Fischer", year=1956)
    page.click("Byrne", ".hit")
    assert not page.one(".remarks a").is_displayed()
    page.click("All ideas")
    assert {"sacrifice", "offer", "idea"} <= {link.get_attribute("class") for link in page.all(".remarks a")}
    for link in page.all(".remarks a"):
        link.click()
        assert link.text.startswith(page.texts(".caption b")[0])
    page.browser.get(page.find("Offer", ".remarks").get_attribute("href") or "")
    page.sees(".remarks [aria-current]", "Offer")
    page.one(".chart").click()
    assert page.texts(".caption b")[0].startswith("21.")
    assert page.texts("figcaption .evaluation")[0].startswith("Evaluation ≈ −")


def test_a_measured_game_shows_the_engines_figures(page: Page) -> None:
    page.open(measured="true")
    page.click("Morphy", ".hit")
    assert "Sharpness (engine)" in page.texts("figcaption span")
    assert "≈" not in page.texts("figcaption .evaluation")[0]


def test_the_charts_material_agrees_with_the_board(page: Page) -> None:
    page.open(white="Morphy")
    page.click("Morphy", ".hit")
    seen = page.run(
        """return [...document.querySelectorAll(".moves button")].map((move) => {
          move.click();
          const { fen } = document.querySelector(".pane .board").dataset;
          return [fen, document.querySelector("span.material").textContent];
        })"""
    )
    assert len({text for _, text in seen}) > 3
    for fen, text in seen:
        lead = sum(VALUES.get(piece.lower(), 0) * (1 if piece.isupper() else -1) for piece in fen.split()[0])
        assert int(text.split()[1].replace("−", "-")) == lead, fen


def test_each_game_leads_with_its_key_moments_and_folds_the_rest(page: Page) -> None:
    def in_sight(selector: str) -> list[int]:
        return page.run(
            """return [...document.querySelectorAll(".story")].map((story) =>
              [...story.querySelectorAll(arguments[0])].filter((it) => it.checkVisibility()).length)""",
            selector,
        )

    page.open(pgn=classic("Hamppe"), open=1)
    assert (in_sight(".moments li")[1], in_sight(".remarks li, .chart")) == (2, [0, 0])
    assert page.box(".moments")["bottom"] <= page.box(".moves")["top"]
    page.click("More key moments", ".story:last-child")
    assert in_sight(".moments li")[1] == len(page.all(".story:last-child .moments li")) > 2
    page.click("Evaluation, material")
    assert in_sight(".chart") == [1, 0]
    page.click("Next game")
    assert in_sight(".chart") == [1, 1]
