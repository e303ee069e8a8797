"""A link leads to exactly what it counts, and a hit shows what was asked for."""

import os
import re
import subprocess
from collections.abc import Iterator
from itertools import product

import pytest
from browsers import Browser
from driver import OPERA_FEN, SAMPLES, Page

# Follows each link that a selector finds, and comes back. In the browser, since there are many.
FOLLOW_EACH = """
const [selector] = arguments;
const texts = (selector) => [...document.querySelectorAll(selector)].map((it) => it.textContent);
return (async () => {
  const outcomes = [];
  for (let place = 0; place < texts(selector).length; place++) {
    const link = document.querySelectorAll(selector)[place];
    const beside = link.closest("li, tr");
    const promise = { name: beside.firstChild.textContent, text: link.textContent, facts: beside.textContent };
    link.click();
    await settled();
    outcomes.push({ ...promise, total: texts("#total")[0], moves: texts(".hit .diagram"), chips: texts(".chip") });
    await new Promise((done) => { addEventListener("popstate", done, { once: true }); history.back(); });
    await settled();
  }
  return outcomes;
})();
"""
# A position that most games reach, one that they transpose to, and two that draw their plans from similar ones.
BOARDS = ["line=e4&motif=pin&side=winner", "line=d4+e6+c4+Nf6", "line=e4+e5+Nf3+d6", "line=Nf3+d5+g3+c5&year=1900-"]


def number(text: str) -> int:
    return int(re.sub(r"\D", "", text))


@pytest.mark.parametrize("board", BOARDS[:3])
def test_a_moves_count_leads_to_its_own_games(page: Page, board: str) -> None:
    page.open(f"view=board&{board}")
    outcomes = page.run(FOLLOW_EACH, ".beside tbody td:nth-child(2) a")
    assert outcomes
    for outcome in outcomes:
        assert number(outcome["total"]) == number(outcome["text"])
        assert {move.split(".")[-1] for move in outcome["moves"]} == {outcome["name"]}


@pytest.mark.parametrize("board", BOARDS)
def test_a_plan_leads_to_its_own_games_each_at_the_plans_move(page: Page, board: str) -> None:
    page.open(f"view=board&{board}")
    filters = set(page.chips())
    outcomes = page.run(FOLLOW_EACH, ".plans li:nth-child(odd) > a")
    assert len(outcomes) > 3
    for outcome in outcomes:
        assert f"({outcome['total']})" in outcome["facts"]
        assert filters < set(outcome["chips"])
        squares = re.findall(r"[a-h][1-8]", outcome["name"])
        # A similar position may have the colours reversed, which keeps the file.
        assert (
            not squares
            or "sacrifice" in outcome["name"]
            or "giving up" in outcome["name"]
            or all(re.findall(r"[a-h][1-8]", move)[-1][0] == squares[-1][0] for move in outcome["moves"])
        )
    page.one(".plans li > a").click()
    page.settle()
    pictured = page.texts(".hit .diagram")[0]
    page.one(".hit h3 a").click()
    page.sees(".caption")
    assert page.texts(".caption b") == [pictured]


def test_the_games_that_transposed_are_told_from_those_that_came_by_the_move(page: Page) -> None:
    told = 0
    for line in ["d4 Nf6 c4 e6 Nc3 d5", "d4 d5 c4 e6 Nc3 Nf6", "c4 Nf6 d4", "e4 e5", "Nf3 e5 e4"]:
        *before, last = line.split()
        page.open(view="board", line=" ".join(before))
        counts = dict(zip(page.texts(".beside tbody th"), page.texts(".beside tbody td:nth-child(2)"), strict=True))
        page.fill("Type a move", last)
        direct, reached = int(counts.get(last, 0)), number(page.texts("#reached")[0])
        sentence = "".join(page.texts("#transposed"))
        if direct == reached:
            assert sentence == ""
        else:
            assert sentence.startswith(f"{direct or 'None'} came by")
            assert direct == 0 or sentence.endswith(
                f"The other {'one' if reached - direct == 1 else reached - direct} transposed."
            )
            told += 1
    assert told >= 3


def test_no_plans_are_offered_after_mate(page: Page) -> None:
    page.open(view="board", line="f3 e5 g4")
    assert page.all(".plans")
    page.fill("Type a move", "Qh4")
    assert not page.all(".plans")


@pytest.mark.parametrize(
    ("search", "said"),
    [
        ("q=pawn+sacrifice", "pawn sacrifice"),
        ("q=Morphy+queen+sacrifice", "queen sacrifice"),
        ("q=exchange+sacrifice", "exchange sacrifice"),
        ("sacrifice=piece&sacrificed-by=black", "..."),
        ("sound=true&measured=true", "; sound"),
        ("q=rook+endgame", "rook ending"),
        ("endgame=rook-and-minor", "rook and minor piece ending"),
        ("motif=fork", "fork"),
        ("pattern=mate", "#"),
        ("outcome=resignation", "sacrifice"),
    ],
)
def test_a_card_its_diagram_and_the_viewer_show_what_was_asked_for(page: Page, search: str, said: str) -> None:
    page.open(search)
    reasons, moves = page.texts(".hit .why li:first-child"), page.texts(".hit .diagram")
    assert reasons
    for reason, move in zip(reasons, moves, strict=True):
        assert said in reason
        assert move in reason
    page.one(".hit h3 a").click()
    page.sees(".caption")
    assert page.texts(".caption b") == moves[:1]


def test_among_the_games_of_one_position_a_card_shows_what_else_was_asked_for(page: Page) -> None:
    page.open(moves="e4 e5", exact="true", sacrifice="queen", player="Morphy")
    moves = page.texts(".hit .diagram")
    assert "16.Qb8+" in moves
    assert all(mark.endswith("queen") for move in moves for mark in page.texts(".mark") if mark.startswith(move))
    page.one(".hit h3 a").click()
    page.sees(".caption")
    assert page.texts(".caption b") == moves[:1]


@pytest.fixture(scope="module")
def large_site(browser: Browser, tmp_path_factory: pytest.TempPathFactory) -> Iterator[Page]:
    """More games than are worth counting beside a reference."""
    steps = [f"{file}{rank}" for file in "abcdfgh" for rank in "34"]
    games = "".join(
        f'[White "{white}"]\n\n1. e4 e5 2. {white} {black[0]}{9 - int(black[1])} *\n\n'
        for white, black in product(steps, steps)
    )
    binary, index = os.environ["PGNLIKE"], ["--index", str(tmp_path_factory.mktemp("large"))]
    subprocess.run([binary, "index", *index, SAMPLES, "-"], input=games, text=True, check=True)
    serve = [binary, "serve", *index, "--port", "0", "--time-limit", "120000"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield Page(browser, server.stdout.readline().strip() if server.stdout else "")
        finally:
            server.kill()


@pytest.mark.parametrize("reference", [OPERA_FEN, "1. e4 e5 2. a3 a6 3. Nf3 Nc6 *"], ids=["position", "game"])
def test_beside_a_reference_only_numbers_that_tell_something_are_shown(large_site: Page, reference: str) -> None:
    page = large_site
    page.load()
    assert page.all(".facet .games")
    page.transfer("paste", reference)
    assert (page.texts("#total"), page.all(".facet .games")) == (["The closest games first"], [])
    page.pick("Order", "Newest")
    assert (page.texts("#total"), page.all(".facet .games")) == (["The closest 100 games"], [])
    page.click("White wins", ".facet")
    assert page.texts(".facet [aria-current] .games") == [str(page.total())]


def test_a_list_that_is_cut_short_has_no_counts_beside_it(page: Page) -> None:
    page.open(limit=3)
    assert (page.total(), page.all(".facet .games")) == (3, [])
    assert page.all(".facet a")


def test_no_move_is_given_a_capital(page: Page) -> None:
    texts = ["b6+ forks", "bxc3 wins", "b-pawn", "pd6, for White", "e5 cannot be played", "a pin", "the break b5"]
    script = "return import('./format.js').then(({ capitalised }) => arguments[0].map(capitalised))"
    assert page.run(script, texts) == [*texts[:5], "A pin", "The break b5"]
    page.open(view="board", line="e4 b4")
    assert page.one(".error").text.startswith("b4 cannot")
