"""Tables of games, moves, sacrifices and ideas."""

import zipfile
from pathlib import Path

import pandas
import pgnlike
import polars
import pytest
from conftest import CLUB, OPERA, SAMPLES


def test_a_games_row_agrees_with_its_json(classics: pgnlike.Index) -> None:
    hits = classics.search(like=OPERA, limit=5)
    for row, hit in zip(hits.to_arrow().to_pylist(), hits, strict=True):
        shared = row.keys() & hit.keys() - {"site", "event"}
        assert len(shared) >= 20 and {name: row[name] for name in shared} == {name: hit[name] for name in shared}
        assert row["white_sacrifices"] + row["black_sacrifices"] + row["pawn_sacrifices"] == len(hit.sacrifices)
        assert {name: value for name, value in row.items() if name[0].isupper() and value is not None} == hit.tags


def test_the_index_and_a_fresh_analysis_give_the_same_table(classics: pgnlike.Index) -> None:
    stored = classics.search(limit=0).to_pandas().sort_values("number_in_file", ignore_index=True)
    analysed = pgnlike.analyze((SAMPLES / "classics.pgn").resolve()).to_pandas()
    assert list(stored["number_in_file"]) == list(range(1, len(classics) + 1))
    pandas.testing.assert_frame_equal(stored, analysed)


def test_every_tag_has_a_column(club: pgnlike.Index) -> None:
    games = club.search(reverse=True).to_arrow().to_pydict()
    assert games["WhiteTitle"] == ["WCM", None, None]
    assert games["Annotator"][0] == "Tal\nKeres"
    assert (games["score"][0], games["score tag"][0]) == (None, "high")
    assert [games[name][0] for name in ["round", "time_control", "termination"]] == ["3", "180+2", "Normal"]
    assert "White" not in club.search().to_pandas(tags=False)


def test_countless_tags_are_refused() -> None:
    games = pgnlike.analyze("".join(f'[Tag{number} "x"]\n\n1. e4 *\n\n' for number in range(1001)))
    with pytest.raises(pgnlike.QueryError, match="tags=False"):
        games.to_pandas()


def test_a_place_counts_unreadable_games_and_follows_the_file(club: pgnlike.Index, club_file: Path) -> None:
    def places() -> list[tuple[str | None, int | None]]:
        return [(row["file"], row["number_in_file"]) for row in club.search(reverse=True).to_arrow().to_pylist()]

    assert places() == [(str(club_file), 1), (str(club_file), 3), (str(club_file), 4)]
    club_file.write_text(OPERA + "\n" + CLUB.replace("Brandt, Bo", "Other, Otto"))
    assert [number for _, number in places()] == [2, 4, None]
    club_file.unlink()
    assert places() == [(None, None)] * 3
    assert "file" not in club.search().to_pandas(places=False)


def test_games_that_differ_only_in_their_link_have_places_of_their_own(tmp_path: Path) -> None:
    game = '[White "ann"]\n[Black "bo"]\n[Link "https://www.chess.com/game/daily/{}"]\n\n1. e4 e5 1-0\n\n'
    (tmp_path / "games.pgn").write_text(game.format(1) + game.format(2))
    index = pgnlike.Index.create(tmp_path / "index")
    index.add(tmp_path / "games.pgn")
    games = index.search().to_pandas().sort_values("Link")
    assert list(games["number_in_file"]) == [1, 2]


def test_each_member_of_an_archive_is_counted_from_one(tmp_path: Path) -> None:
    with zipfile.ZipFile(tmp_path / "games.zip", "w") as archive:
        archive.writestr("a.pgn", "1. e4 *\n\n1. d4 *\n")
        archive.writestr("b.pgn", "1. c4 *\n")
    games = pgnlike.analyze(tmp_path / "games.zip").to_pandas()
    assert [(file[-5:], number) for file, number in zip(games["file"], games["number_in_file"], strict=True)] == [
        ("a.pgn", 1),
        ("a.pgn", 2),
        ("b.pgn", 1),
    ]


def test_a_row_a_move(club: pgnlike.Index) -> None:
    moves = club.search(reverse=True).to_pandas("moves")
    assert list(moves.groupby("game").size()) == [13, 4, 4]
    second = moves.iloc[1]
    assert list(second[["ply", "move", "side", "player", "san", "uci"]]) == [2, 1, "black", "Zweig, Zoe", "e5", "e7e5"]
    assert second["fen"] == "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2"
    assert list(moves["clock"].dropna()) == [180, 178]
    assert (moves["material"][9], moves["evaluation"][12]) == (-8, 100)


def test_a_row_a_sacrifice_or_idea(classics: pgnlike.Index) -> None:
    hits = classics.search(min_sacrifices=2, limit=3)
    for table, kind in [(hits.to_arrow("sacrifices"), "sacrifices"), (hits.to_arrow("ideas"), "ideas")]:
        expected = [
            {"game": place, "id": hit.id, "player": hit[part.side], **part}
            for place, hit in enumerate(hits)
            for part in hit[kind]
        ]
        assert len(expected) >= 6 and table.to_pylist() == expected


def test_no_games_still_give_the_columns(club: pgnlike.Index) -> None:
    nothing = club.search(year=1800)
    assert nothing.to_pandas().empty and "sharpness" in nothing.to_pandas()
    assert "san" in nothing.to_pandas("moves")
    with pytest.raises(ValueError, match="sacrifices"):
        nothing.to_pandas("pieces")  # type: ignore[arg-type]


def test_polars_and_parquet_take_the_table(club: pgnlike.Index, tmp_path: Path) -> None:
    hits = club.search()
    hits.to_pandas().to_parquet(tmp_path / "games.parquet")
    for frame in [polars.DataFrame(hits), polars.read_parquet(tmp_path / "games.parquet")]:
        assert frame["year"].to_list() == [2023, 2022, 2021]
