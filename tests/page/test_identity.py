"""Profiles and rankings in an index full of namesakes: a person stays that person, and the figures agree."""

import json
import os
import random
import re
import subprocess
from collections.abc import Iterator
from typing import Any
from urllib.request import urlopen

import pytest
from driver import Page

# Each player's name, games and first year. Each plays for ten years.
CAREERS = [
    ("Kasparov, Gary", 220, 1985),
    ("Kasparov, Sergey", 4, 2020),
    ("Lasker, Emanuel", 40, 1900),
    ("Lasker, Edward", 12, 1920),
    ("Henry Edward Bird", 30, 1870),
    ("Polgar, Judit", 30, 1990),
    ("Polgar, Sofia", 20, 2005),
]
# Each opening, with the player's chance to win it.
OPENINGS = [("1. e4 c5", 0.9)] * 6 + [("1. e4 e6", 0.1)] * 4 + [("1. d4 f5", 0.5), ("1. c4 e5", 0.5)]


def games() -> Iterator[str]:
    rng = random.Random(7)
    for name, count, first_year in CAREERS:
        for number in range(count):
            moves, chance = rng.choice(OPENINGS)
            is_white = rng.random() < 0.5
            decided = "1-0" if (rng.random() < chance) == is_white else "0-1"
            result = rng.choices([decided, "1/2-1/2", "*"], [16, 3, 1])[0]
            players = [name, f"rival{first_year}x{number}"][:: 1 if is_white else -1]
            tags = {"White": players[0], "Black": players[1], "Date": first_year + number % 10}
            if rng.random() < 0.6:
                tags |= {"WhiteElo": rng.randrange(2400, 2600), "BlackElo": rng.randrange(2400, 2600)}
            yield "".join(f'[{tag} "{value}"]\n' for tag, value in tags.items()) + f"\n{moves} {result}\n\n"


@pytest.fixture(scope="module")
def address_of_crowd(tmp_path_factory: pytest.TempPathFactory) -> Iterator[str]:
    binary, index = os.environ["PGNLIKE"], ["--index", str(tmp_path_factory.mktemp("namesakes"))]
    subprocess.run([binary, "index", *index, "-"], input="".join(games()), text=True, check=True)
    serve = [binary, "serve", *index, "--port", "0", "--time-limit", "120000"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        yield server.stdout.readline().strip() if server.stdout else ""
        server.kill()


@pytest.fixture
def crowd(page: Page, address_of_crowd: str) -> Iterator[Page]:
    home, page.home = page.home, address_of_crowd
    page.load("view=players")
    yield page
    page.home = home


def answer(page: Page, route: str) -> Any:  # noqa: ANN401
    with urlopen(f"{page.home}api/v1/{route}") as response:
        return json.load(response)


def rows(page: Page, table: str) -> list[list[str]]:
    return page.run(
        """for (const more of document.querySelectorAll(".more")) more.click();
        return [...document.querySelectorAll(`${arguments[0]} tbody tr`)].map(
          (row) => [...row.cells].map((cell) => cell.textContent))""",
        table,
    )


def number(text: str) -> float:
    return float(text.replace("−", "-").rstrip("%"))


@pytest.mark.parametrize(
    ("typed", "name"),
    [("Kasparov", "Kasparov, Gary"), ("Lasker", "Lasker, Emanuel"), ("Polgar", "Polgar, Judit")]
    + [(name, name) for name, _, _ in CAREERS],
)
def test_no_filter_swaps_a_profile_for_a_namesakes(crowd: Page, typed: str, name: str) -> None:
    crowd.search(typed)
    crowd.until(lambda: crowd.address().get("name") == [f"={name}"])
    last_year = next(first + min(count, 10) - 1 for own, count, first in CAREERS if own == name)
    for year in (1921, 2006, 2021):
        crowd.fill("Years from", str(year))
        shown = crowd.texts(".profile h2" if year <= last_year else ".empty")
        assert [text.startswith(name) for text in shown] == [True], year
        assert bool(crowd.all("table")) == (year <= last_year)


@pytest.mark.parametrize(("typed", "name"), [("Lasker", "Lasker, Emanuel"), ("Polgar", "Polgar, Judit")])
def test_no_words_swap_the_player_of_a_search_for_a_namesake(crowd: Page, typed: str, name: str) -> None:
    crowd.open()
    crowd.search(typed)
    crowd.search(f"{typed} as black")
    assert crowd.chips() == [f"{name} as Black"]
    crowd.search("since 2005" if typed == "Polgar" else "since 1920")
    assert (crowd.chips()[0], crowd.total()) == (f"{name} as Black", 0)


@pytest.mark.parametrize(("view", "parameter"), [("players", "name"), ("review", "name"), ("", "player")])
def test_a_namesake_that_a_note_offers_can_be_taken(crowd: Page, view: str, parameter: str) -> None:
    crowd.open(view=view, **{parameter: "Polgar"})
    crowd.until(lambda: crowd.address().get(parameter) == ["=Polgar, Judit"])
    crowd.click("Polgar, Sofia", "#messages")
    crowd.until(lambda: crowd.address().get(parameter) == ["=Polgar, Sofia"])


@pytest.mark.parametrize("scope", [{}, {"colour": "black"}, {"year": "1990-"}])
def test_figures_that_stand_together_agree(crowd: Page, scope: dict[str, str]) -> None:
    crowd.open(view="players", name=["Kasparov", "Polgar"], **scope)
    figures = {row[0]: row[1:] for row in rows(crowd, ".comparison")}
    titles = ["… score in these", "… expected from the ratings", "… difference"]
    triples = [*zip(*(figures[title] for title in titles), strict=True)]
    for _, count, score, _, _, *rated, _, _ in rows(crowd, ".topics"):
        triples.append(tuple(rated))
        assert "%" not in score or int(count) >= 10
    for scored, expected, difference in triples:
        if "%" in scored:
            assert number(difference) == pytest.approx(number(scored) - number(expected))
        else:
            assert (expected, difference) == ("–", "–")
    assert {"%" in scored for scored, _, _ in triples} == {True, False}
    counts = [int(figures[title][0]) for title in ("Won", "Drawn", "Lost", "Unfinished")]
    assert sum(counts) == int(figures["Games"][0])
    year = f"&year={scope['year']}" if "year" in scope else ""
    assert int(figures["Unfinished"][-1]) == answer(crowd, f"search?result=*&limit=1{year}")["total"]
    assert all(int(text) < 10 for text in crowd.texts("tr:has(.few) td:nth-child(2)"))


@pytest.mark.parametrize(("colour", "won"), [("white", "1-0"), ("black", "0-1")])
def test_the_archive_has_the_players_colour(crowd: Page, colour: str, won: str) -> None:
    crowd.open(view="players", name="Kasparov", colour=colour)
    assert crowd.texts(".comparison thead th")[-1] == f"Archive, as {colour.title()}"
    archive = {row[0]: row[-1] for row in rows(crowd, ".comparison")}
    assert int(archive["Won"]) == answer(crowd, f"search?result={won}&limit=1")["total"]


def test_a_finding_opens_on_the_games_that_it_counts(crowd: Page) -> None:
    crowd.search("Kasparov")
    assert crowd.texts(".finding > a")[-1] == "French Defense, with either colour"
    links = crowd.run("return [...document.querySelectorAll('.finding p a')].map((it) => [it.search, it.textContent])")
    assert len(links) >= 4
    for search, text in links:
        assert [str(answer(crowd, f"search{search}&limit=1")["total"])] == re.findall(r"\d+", text), search
    crowd.click("French Defense, with either colour")
    crowd.until(lambda: crowd.address().get("result") == ["loss"])


@pytest.mark.parametrize("size", [(360, 740), (740, 360), (1200, 900)])
def test_a_ranking_shows_the_column_and_the_heading_of_its_order(crowd: Page, size: tuple[int, int]) -> None:
    crowd.resize(*size)
    scope = {"view": "players", "name": "Kasparov", "similar": "true", "min-games": 4}
    crowd.open(**scope)
    assert crowd.texts("#field")[0].startswith("Most like Kasparov, Gary")
    for key in ("games", "score", "draws", "moves", "endgames", "middlegame-tension", "tension", "sacrifices"):
        crowd.open(**scope, sort=key)
        assert f"by {key.replace('-', ' ')}" in crowd.texts("#field")[0]
        assert "Most like" not in crowd.texts("#field")[0]
        names, column = crowd.box("thead th"), crowd.box("th.sorted")
        assert names["right"] - 1 <= column["left"] < column["right"] <= crowd.box(".table")["right"] + 1, key
