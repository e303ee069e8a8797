"""Typed, pasted and opened text, and what the page says about it."""

import re
from pathlib import Path

import pytest
from driver import CLASSICS, HOSTILE, OPERA_FEN, SAMPLES, Page, classic


def test_the_start_page_says_what_the_site_does_and_its_examples_work(page: Page) -> None:
    assert f"Search {page.total()} chess games" in page.texts("h1")[0]
    for example in page.texts(".example"):
        page.click(example, ".start")
        assert page.texts(".error") == [], example
        page.back()


@pytest.mark.parametrize(
    ("text", "heading"),
    [
        ("e4 c6 d4 d5 Nc3", "Like Unnamed game"),
        ("1. e4 e5 2. Sf3 Sc6 3. Lb5", "Like Unnamed game"),
        ("A game to look at:\n\n" + classic("Bauer"), "Like Lasker"),
        (f"FEN: {OPERA_FEN}", "Like this position"),
        (f'[FEN "{OPERA_FEN}"]', "Like this position"),
    ],
    ids=["bare", "German", "after prose", "labelled", "tag"],
)
def test_pasted_text_goes_through_the_readers_first(page: Page, text: str, heading: str) -> None:
    page.transfer("paste", text)
    assert page.texts(".reference h2")[0].startswith(heading)


def test_words_that_look_like_moves_are_still_words(page: Page) -> None:
    page.search("1-0 Bxh7")
    assert (page.all(".reference"), len(page.chips()) >= 2) == ([], True)


def test_a_dropped_position_finds_its_game(page: Page) -> None:
    page.transfer("drop", OPERA_FEN)
    page.click("The very position")
    assert page.total() == 1
    assert page.one(".hit .board").get_attribute("data-fen") == f"{OPERA_FEN} k - 0 16"


@pytest.mark.parametrize("note", ["mine", "long " * 20_000 + "mine"], ids=["short", "long"])
def test_a_pasted_game_is_downloaded_with_its_notes(page: Page, note: str) -> None:
    page.transfer("paste", f'[Annotator "Coach"]\n\n1. f3? {{[%clk 0:03:00] {note}}} e5 (1... d5) 2. g4 Qh4# 0-1')
    page.click("Open this game")
    pgn = page.download("PGN", ".story")
    assert [part for part in ["Coach", "$2", "%clk 0:03:00", "mine", "d5"] if part not in pgn] == []


def test_a_game_that_is_in_no_index_opens_alone(page: Page) -> None:
    page.transfer("paste", '[White "Pupil"]\n[Black "Coach"]\n\n1. f3 {?} e5 2. g4 Qh4# 0-1')
    page.click("Open this game")
    assert page.texts(".pane h2") == ["Pupil – Coach"]
    page.click("End")
    assert page.texts(".caption b") == ["2...Qh4#"]
    assert "Qh4#" in page.download("PGN", ".story")


def test_a_file_of_one_game_is_the_reference(page: Page) -> None:
    page.one("#file").send_keys(str(SAMPLES / "opera.pgn"))
    page.sees(".reference", "Like Morphy")


def test_a_large_file_offers_a_choice(page: Page, tmp_path: Path) -> None:
    copies = 3_000_000 // len(CLASSICS)
    last = '[White "Müller, Jürgen"]\n[Black "Last"]\n\n1. b3 b6 *\n'
    (tmp_path / "club.pgn").write_bytes(
        (CLASSICS + "\n").encode("latin-1", "replace") * copies + last.encode("latin-1")
    )
    page.one("#file").send_keys(str(tmp_path / "club.pgn"))
    page.sees("dialog h2", f"{copies * CLASSICS.count('[Event ') + 1:,} games")
    page.press("muller last")
    assert len(page.texts("dialog li")) == 1
    page.click("Open", "dialog")
    assert page.texts(".pane h2") == ["Müller, Jürgen – Last"]
    page.click("Another game of the file")
    page.fill("Find a game", "bauer")
    page.click("Games like it", "dialog")
    page.sees(".reference", "Like Lasker")


def test_no_message_speaks_of_flags_or_commands(page: Page) -> None:
    messages = []
    for words in ["Alekhine", "game.pgn", "1-0 0-1", "xyzzy", "x " * 61, "Lasker", "Tarrasch wins"]:
        page.open()
        page.search(words)
        messages += page.texts("#messages p")
    for query in ["min-elo=2700&max-elo=9", "year=60", "open=0123456789", "like=x", "motif=x", "pattern=Nz9"]:
        page.open(query)
        assert page.texts(".error"), query
        messages += page.texts("#messages p")
    page.transfer("paste", "e4 e5 Nf3 Nc6")
    page.open(**page.address(), by="endgame")
    messages += page.texts("#messages p")
    assert len(messages) > 12
    assert [text for text in messages if re.search(r"--[a-z]{2,}|`|pgnlike |\\'", text)] == []


def test_suggestions_can_be_clicked(page: Page) -> None:
    page.search("Tarrasch")
    assert page.chips() == ["Opening: Tarrasch"]
    page.click("The player Tarrasch")
    assert page.chips() == ["Tarrasch"]
    page.open(player="Lasker")
    page.click("Lasker, Edward", "#messages")
    assert page.texts(".hit h3") == ["Lasker, Edward – Thomas, George"]
    page.open(player="Morpy")
    page.click("Morphy, Paul", "#messages")
    assert (page.chips(), page.total() > 0) == (["Morphy, Paul"], True)


def test_a_player_named_script_stays_text(page: Page) -> None:
    page.click("<script>", ".hit")
    page.sees(".pane h2", HOSTILE)
    assert page.browser.title != "run"
    assert page.all("main script, main img") == []


def complaint(page: Page) -> str:
    page.sees(".error")
    [text] = page.texts("#messages p")
    assert (page.all("dialog[open]"), re.findall(r"invalid|illegal|understand|--[a-z]|`|os error", text)) == ([], [])
    page.run("document.querySelector('#messages').replaceChildren()")
    return text


def test_a_link_or_a_faulty_fen_is_told_what_it_is_however_it_comes(page: Page) -> None:
    ranks = OPERA_FEN.split("/")
    told = {
        "https://lichess.org/q7ZvsdUF/black#31": "link to Lichess",
        "lichess.org/study/XtFCFYlM/GCUTf2Jk": "Share & export",
        "Check out this game: https://www.chess.com/game/live/12345": "game on Chess.com",
        "https://www.example.test/perl/chessgame?gid=1233404": "link to a web page",
        "/".join(ranks[1:]): "needs 8 ranks",
        "/".join(ranks[:5]): "and has 5",
        OPERA_FEN.replace("4q3", "4q2"): 'rank 6, "4q2", needs 8 squares and has 7',
        OPERA_FEN.replace("4q3", "4d3"): 'rank 6 has "d"',
        OPERA_FEN.replace("2KR4", "3R4"): "a king is missing",
    }
    for text, words in told.items():
        for way in ("paste", "drop"):
            page.transfer(way, text)
            assert words in complaint(page), (way, text)
        page.run("document.querySelector('#words').value = arguments[0]", text)
        page.click("Search", "#search")
        assert words in complaint(page), text


def test_a_file_that_is_no_pgn_is_named_with_what_to_do_whatever_its_size(page: Page, tmp_path: Path) -> None:
    for name, start, filling, words in (
        ("diagram.png", b"\x89PNG\r\n", b"\x01\x02", "a picture; give the moves"),
        ("book.pdf", b"%PDF-1.4\n", b"stream\n", "a PDF document; copy the moves"),
        ("saved.pgn", b"<!doctype html>", b"<p>", "an HTML page; download"),
        ("base.cbh", b"", b"\x00\x01\x02\x03", "a binary file; export"),
        ("diary.txt", b"", b"see /usr/share/doc/chess and https://www.example.test\n", "holds no game and no position"),
    ):
        for size in (2000, 1_200_000):
            (tmp_path / name).write_bytes(start + filling * (size // len(filling)))
            page.one("#file").send_keys(str(tmp_path / name))
            text = complaint(page)
            assert (name in text.lower(), words in text) == (True, True), text
    (tmp_path / "new.pgn").touch()
    page.one("#file").send_keys(str(tmp_path / "new.pgn"))
    assert "new.pgn is empty" in complaint(page)
