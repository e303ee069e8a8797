"""Words, clicks and pasted games edit one set of filters."""

import pytest
from driver import OPERA_FEN, Page, classic

# Follows each filter that has a count. In the browser, since there are hundreds.
CLICK_EVERY_COUNT = """
const offered = [...document.querySelectorAll(".facet a:not([aria-current])")];
const skipped = offered.filter((it) => it.dataset.key.startsWith("motif")).filter((_, place) => place % 16 > 0);
const number = (text) => Number(text.replace(/\\D/g, ""));
return (async () => {
  const outcomes = [];
  for (const link of offered.filter((it) => !skipped.includes(it))) {
    const promised = number(link.querySelector(".games").textContent);
    // It is put back on the page, which is far quicker than going back to it.
    document.querySelector("main").appendChild(link).click();
    await settled();
    outcomes.push([link.dataset.key, promised, number(document.querySelector("#total").textContent)]);
  }
  return outcomes;
})();
"""


@pytest.mark.parametrize(
    "steps",
    [
        ["Fischer"],
        ["Morphy queen sacrifice wins"],
        ["Sicilian"],
        ["two sacrifices 1925-1964"],
        ["checkmate by black"],
        [classic("Bauer"), "sacrifice by the winner 1880-1915"],
        [OPERA_FEN, "before 1900"],
    ],
    ids=lambda steps: steps[-1],
)
def test_the_count_beside_a_filter_is_the_total_after_clicking_it(page: Page, steps: list[str]) -> None:
    for text in steps:
        if "/" in text or "[" in text:
            page.transfer("paste", text)
        else:
            page.search(text)
    outcomes = page.run(CLICK_EVERY_COUNT)
    assert len(outcomes) > 3
    assert [outcome for outcome in outcomes if outcome[1] != outcome[2]] == []


def test_words_become_filters_that_can_be_removed_one_by_one(page: Page) -> None:
    everything = page.total()
    page.search("Morphy queen sacrifice wins")
    assert page.chips() == ["Morphy", "Queen sacrifice", "Morphy wins", "Sacrificed by Morphy"]
    assert page.texts(".facet [aria-current] span:first-child") == ["Morphy wins", "Queen"]
    with_queen = page.total()
    page.click("Remove: Morphy")
    assert page.chips() == ["Queen sacrifice"]
    assert with_queen < page.total() < everything
    page.click("Queen", ".facet")
    assert (page.chips(), page.total()) == ([], everything)


def test_words_narrow_a_players_list_and_can_stand_alone(page: Page) -> None:
    page.open(view="players", name="Fischer")
    page.click("Games", ".profile")
    page.search("as black")
    assert page.chips() == ["Fischer, Robert James as Black"]
    page.search("draws")
    assert page.chips() == ["Fischer, Robert James as Black", "Drawn"]
    page.click('Search for "draws" alone')
    assert page.chips() == ["Drawn"]


def test_later_words_overrule_earlier_ones(page: Page) -> None:
    page.search("sharp French 1950s")
    page.search("quiet Sicilian 1970s")
    assert page.address().keys() == {"opening", "year", "max-middlegame-tension", "min-moves"}
    assert {"Opening: Sicilian", "1970 to 1979"} < set(page.chips())


def test_the_controls_edit_the_same_filters(page: Page) -> None:
    page.fill("Player", "Fischer")
    page.pick("Colour", "As Black")
    page.fill("Rating from", "2300")
    page.fill("Years from", "1975")
    page.fill("Years to", "1970")
    page.pick("How many", "None")
    assert page.chips() == ["Fischer as Black", "Both rated 2300 or more", "1970 to 1975", "No sacrifices"]
    assert page.texts(".hit h3") == ["Amateur, Ann – Fischer, Robert James"]
    page.click("Clear all")
    page.click("Tactics", ".filters")
    page.click("Double bishop sacrifice")
    page.pick("Played by", "Black")
    assert page.texts(".hit h3 a") == ["Nimzowitsch, Aron – Tarrasch, Siegbert"]
    page.click("Clear all")
    page.pick("Measured", "By an engine")
    page.fill("Sharpness from", "1")
    assert page.total() > 0
    assert all("Morphy" in hit and "~" not in hit for hit in page.texts(".hit"))


@pytest.mark.parametrize("style", ["Quiet", "Sharp", "Wild"])
def test_the_styles_have_the_bounds_of_their_words(page: Page, style: str) -> None:
    page.search(style.lower())
    assert page.one("select[data-key=Middlegame] :checked").text == style
    of_the_word = page.address()
    page.pick("Middlegame", "Any")
    assert page.chips() == []
    page.pick("Middlegame", style)
    assert page.address() == of_the_word


def test_a_win_stays_the_same_persons_when_a_chip_is_removed(page: Page) -> None:
    page.search("Kieseritzky loses to Anderssen")
    page.click("Remove: Kieseritzky")
    assert page.chips() == ["Anderssen", "Anderssen wins"]


def test_a_player_takes_the_colour_of_another(page: Page) -> None:
    page.search("Morphy as white")
    page.search("Fischer as white")
    assert page.chips() == ["Fischer as White"]
    page.search("as black")
    assert page.chips() == ["Fischer as Black"]


def test_filters_that_contradict_each_other_are_named(page: Page) -> None:
    page.search("queen sacrifice")
    page.pick("How many", "None")
    page.sees(".note", '"Queen sacrifice" and "No sacrifices" contradict each other')


def test_a_bad_position_haunts_no_later_search(page: Page) -> None:
    page.transfer("paste", "8/8/8/8/8/8/8/8 w")
    page.sees(".error", "not a position")
    page.search("Morphy")
    assert page.chips() == ["Morphy"]
    page.open(fen="8/8/8/8/8/8/8/8 w")
    page.sees(".error", "not a position")
    page.search("Morphy")
    assert (page.chips(), page.texts(".error")) == (["Morphy"], [])
