"""The calls give what the command prints, and fail as Python's own do."""

import pickle
import subprocess
import sys
import typing
from pathlib import Path

import pgnlike
import pytest
from conftest import CLUB, COMMAND, OPERA, SAMPLES, command


def test_a_search_gives_the_commands_json(classics: pgnlike.Index) -> None:
    hits = classics.search("queen sacrifice", like=OPERA, min_sharpness=10, limit=3)
    flags = ["--like", str(SAMPLES / "opera.pgn"), "--min-sharpness", "10", "--limit", "3"]
    assert list(hits) == command("query", "queen sacrifice", *flags, "--index", *classics.folders)
    assert len(hits) == 3 and hits[-1] == hits[2] == hits[1:][1]
    assert hits[0].white == hits[0]["white"] and hits[0].score is not None and 0 < hits[0].score <= 1
    assert "queen" in [sacrifice.kind for sacrifice in hits[0].sacrifices]
    assert hits.reading == "--sacrifice queen"
    with pytest.raises(IndexError):
        hits[3]


def test_a_reference_is_a_text_a_file_an_id_or_a_game(classics: pgnlike.Index) -> None:
    game = classics.search(white="Morphy", year=1858, limit=1)[0]
    assert game.score is None
    references: list[str | pgnlike.Game] = [game, game.id, game.pgn]
    found = [[hit.id for hit in classics.search(like=like, limit=2)] for like in references]
    assert found[0] == found[1] == found[2] and game.id not in found[0]
    assert classics.search(like=SAMPLES / "opera.pgn", limit=1)[0] == classics.search(like=OPERA, limit=1)[0]


def test_keywords_take_pythons_values(club: pgnlike.Index) -> None:
    assert club.count(year=range(2021, 2023)) == 2
    assert club.count(player=["Adler", "Zweig"], min_elo=None) == 1
    assert club.count(min_moves=3.0) == 1
    assert [hit.date[:4] for hit in club.search(sort="date", reverse=True)] == ["2021", "2022", "2023"]
    assert [hit.date[:4] for hit in club.search(reverse=False, offset=1, limit=1)] == ["2022"]


def test_adding_counts_and_lists_problems_and_is_seen_by_others(tmp_path: Path) -> None:
    index = pgnlike.Index.create(tmp_path)
    other = pgnlike.Index.open(tmp_path)
    added = index.add(CLUB, year="-2022")
    assert (added.seen, added.indexed, len(other)) == (4, 2, 2)
    with pytest.warns(pgnlike.Note):
        added = index.add(CLUB)
    assert (added.indexed, added.duplicates, added.skipped) == (1, 2, 1) and "Lost, Lou" in added.problems[0]
    assert index.stats().games == 3


def test_explore_players_and_review_give_the_commands_json(club: pgnlike.Index) -> None:
    where = ["--index", *club.folders]
    explored = club.explore(moves="1. f3")
    assert [explored] == command("explore", "--moves", "1. f3", *where)
    assert [(move.san, move.games) for move in explored.moves] == [("e5", 2)]
    assert club.players("Adler") == command("players", "Adler", *where)
    ranking = club.players(min_games=1)
    assert ranking == command("players", "--min-games", "1", *where)
    assert list(ranking.to_pandas().loc[0, ["name", "games"]]) == ["Adler, Ann", 2]
    review = club.review("Brandt")
    assert [review] == command("review", "Brandt", *where)
    assert review.habits[0].examples[0].ply == 3


def test_analyze_needs_no_index(tmp_path: Path) -> None:
    fools_mate = "1. f3 e5 2. g4 Qh4# 0-1"
    (tmp_path / "game.pgn").write_text(fools_mate)
    [game] = pgnlike.analyze(fools_mate)
    assert [game] == command("analyze", tmp_path / "game.pgn")
    assert [mistake.san for mistake in game.mistakes or []] == ["g4"]
    assert pgnlike.analyze(tmp_path / "game.pgn", no_mistakes=True)[0].mistakes is None


def test_the_declared_fields_are_those_of_the_json(club: pgnlike.Index) -> None:
    [hit] = club.search(like=OPERA, each=True, white="Adler")
    [analysed] = pgnlike.analyze(hit.pgn)
    only_with_an_engine = {"position_sharpness", "position_tension"}
    assert set(typing.get_type_hints(pgnlike.Game)) == {*hit, *analysed, *vars(hit), *only_with_an_engine}
    for record in [hit.sacrifices[0], hit.ideas[0], hit.key_moments[0], *(analysed.mistakes or [])]:
        assert set(typing.get_type_hints(type(record))) == set(record)
    for summary in [club.explore(), club.review("Brandt"), club.players("Adler", similar=True, min_games=1)[0]]:
        assert set(typing.get_type_hints(type(summary))) <= set(summary)
    with pytest.raises(AttributeError, match="whit"):
        _ = hit.whit


def test_results_can_go_to_another_process(club: pgnlike.Index) -> None:
    index, hit = pickle.loads(pickle.dumps((club, club.search(white="Adler")[0])))
    assert (len(index), hit.sacrifices[0].san, hit.tags["WhiteTitle"]) == (3, "Nxe5", "WCM")


def test_errors_are_exceptions_of_fitting_classes(club: pgnlike.Index, tmp_path: Path) -> None:
    with pytest.raises(TypeError, match="min-elo"):
        club.search(min_ello=2000)
    with pytest.raises(ValueError, match="high"):
        club.search(min_elo="high")
    with pytest.raises(pgnlike.QueryError, match="xyzzy"):
        club.search("xyzzy")
    with pytest.raises(pgnlike.UnknownIdError):
        club.search(id="4f7kq2m9xa")
    with pytest.raises(FileNotFoundError, match=r"missing\.pgn"):
        club.add(tmp_path / "missing.pgn")
    with pytest.raises(pgnlike.NoIndexError):
        pgnlike.Index.open(tmp_path / "nothing")
    with pytest.raises(pgnlike.UnusableIndexError):
        pgnlike.Index.create(SAMPLES)
    with pytest.raises(pgnlike.EngineError):
        pgnlike.analyze(OPERA, engine_path=tmp_path / "no-engine")
    (tmp_path / "cut.pgn.gz").write_bytes(b"\x1f\x8b\x08\x00")
    with pytest.raises(pgnlike.InputError, match=r"cut\.pgn\.gz"):
        club.add(tmp_path / "cut.pgn.gz")
    with pytest.warns(pgnlike.Note, match="no player is called"):
        assert not club.search(player="Nobody")


def test_a_damaged_index_is_an_exception(club: pgnlike.Index) -> None:
    folder = Path(club.folders[0])
    for file in folder.glob("*.lines"):
        with file.open("r+b") as lines:
            lines.write(b"\xff" * 12)
    with pytest.raises(pgnlike.DamagedIndexError):
        list(pgnlike.Index.open(folder).search())


def test_a_notebook_gets_a_board_and_text_stays_text(club: pgnlike.Index) -> None:
    hits = club.search(year=2022)
    card = hits[0]._repr_html_()
    assert card == hits._repr_html_() and card.count("<img") == 1 and "data:image/svg+xml;base64," in card
    assert "&lt;img src=x onerror=alert(1)&gt; <span>$</span>x<span>$</span>" in card


def test_the_command_keeps_its_exit_status(club: pgnlike.Index) -> None:
    def status(*arguments: str) -> int:
        return subprocess.run([COMMAND, *arguments, "--index", *club.folders], check=False).returncode

    assert [status("stats"), status("query", "--year", "1800"), status("query", "--no-such-flag")] == [0, 1, 2]


def test_the_example_ranks_and_plots(classics: pgnlike.Index, tmp_path: Path) -> None:
    example = Path(__file__).parents[1] / "examples" / "sacrifices.py"
    arguments: list[str | Path] = [sys.executable, example, *classics.folders, tmp_path / "plot.png", "1"]
    printed = subprocess.run(arguments, capture_output=True, check=True, encoding="utf-8").stdout
    rates = [float(line.split()[-1]) for line in printed.splitlines()[1:]]
    assert len(rates) == 15 and rates == sorted(rates, reverse=True) and rates[0] > rates[-1]
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


def test_a_value_is_never_read_in_part_or_dropped(club: pgnlike.Index) -> None:
    with pytest.raises(ValueError, match="one year"):
        club.add(SAMPLES, year=[2020, 2021])  # type: ignore[arg-type]
    for years in [range(1900, 2000, 10), range(2000, 2000)]:
        with pytest.raises(ValueError, match="no step"):
            club.count(year=years)
    for name in ["id", "player", "like"]:
        with pytest.raises(ValueError, match=f"`{name}` is an empty list"):
            club.count(**{name: []})
