"""A player's games are reviewed, and their mistakes solved."""

from driver import Page


def test_a_profile_leads_to_a_review_and_its_examples_to_their_games(page: Page) -> None:
    page.open(view="players", name="careless")
    page.click("Review")
    page.sees("#review", "careless")
    assert page.texts(".habit h3")[0].startswith("Leaves a piece hanging")
    assert "Qh4" in page.texts(".review tbody th b")
    assert "( 2... Nc6" in page.download("Openings as PGN").replace("\n", " ")
    page.click("careless", ".examples")
    assert page.texts(".caption b") == ["2...Qh4"]
    page.click("‹ Review")
    page.sees("#review", "careless")


def test_any_good_move_mends_a_mistake(page: Page) -> None:
    page.open(view="review", name="careless")
    page.click("Practise")
    page.sees("#task", "Black to play and hold")
    page.drag("d8", "h4")
    page.sees(".verdict", "the mistake of the game")
    page.drag("d8", "g5")
    page.sees(".verdict", "2...Qg5 is not it")
    page.drag("d8", "e7")
    page.sees(".verdict", "That does as well as")


def test_an_open_game_is_reviewed_for_its_loser(page: Page) -> None:
    page.open(player="careless")
    page.click("careless", ".hit")
    page.click("Review", ".story")
    page.sees("#review", "careless 1 game")
    page.click("Solve the mistakes")
    page.sees("#task", "1 of 1: Black")
