//! Games that must be kept, and copies that must be joined.

use std::fs;

use crate::support::*;

fn game(tags: &[(&str, &str)], moves: &str) -> String {
    let header: String = tags.iter().map(|(name, value)| format!("[{name} \"{value}\"]\n")).collect();
    format!("{header}\n{moves}\n\n")
}

fn club_game(rating: &str, moves: &str) -> String {
    game(
        &[("Event", "Club"), ("Date", "2020.01.15"), ("White", "Alder"), ("Black", "Birch"), ("WhiteElo", rating)],
        moves,
    )
}

fn change(desk: &Desk, pgn: &str) {
    desk.write("games.pgn", pgn);
    desk.run("index games.pgn").ok();
}

fn export(desk: &Desk) -> String {
    desk.run("query --limit 0 --format pgn").ok().out
}

#[test]
fn indexing_a_file_again_removes_nothing_that_it_holds() {
    let line = |moves| game(&[("Event", "Repertoire"), ("White", "Sicilian")], moves);
    let repertoire = line("1. e4 c5 {my note} *") + &line("1. e4 c5 2. Nf3 d6 *");
    let desk = Desk::new();
    change(&desk, &repertoire);
    let before = export(&desk);
    change(&desk, &format!("{repertoire}\n"));
    desk.run("index games.pgn").ok();
    assert!(desk.count("") == 2 && before.contains("my note"));
    assert_eq!(export(&desk), before);
}

#[test]
fn a_corrected_file_corrects_the_index() {
    let desk = Desk::new();
    change(&desk, &club_game("2100", "1. e4 {good} e5 1-0"));
    change(&desk, &club_game("1200", "1. e4 {best} e5 0-1"));
    assert_eq!(
        (desk.column("query", "result"), desk.column("query", "white_elo")),
        (vec!["0-1".into()], vec!["1200".into()])
    );
    assert!(export(&desk).contains("e4 { best } 1... e5"));

    // Comments that this run does not read are not taken for gone.
    desk.write("games.pgn", club_game("1200", "1. e4 {best} e5 1/2-1/2"));
    desk.run("index games.pgn").ok();
    assert!(desk.count("") == 1 && export(&desk).contains("e4 { best } 1... e5 1/2-1/2"));
}

#[test]
fn a_corrected_move_is_shown_and_the_old_one_kept() {
    let desk = Desk::with(&club_game("2100", "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. Nc3 1-0"));
    let id = desk.column("query", "id").remove(0);
    change(&desk, &club_game("2100", "1. e4 e5 2. Nf3 Nc6 3. Bc4 a6 1-0"));
    assert_eq!(desk.column("query", "plies"), ["6"]);
    assert_eq!(desk.column(&format!("show {id}"), "plies"), ["9"]);
}

#[test]
fn a_file_that_is_replaced_or_cut_short_loses_no_game() {
    let desk = Desk::with(CLASSICS);
    let before = desk.contents("index");
    change(&desk, &CLASSICS[..CLASSICS.find("12.").unwrap()]);
    assert_eq!(desk.contents("index"), before);
    change(&desk, &random_games(3, 10));
    assert_eq!(desk.count(""), classics().len() as u64 + 10);
}

#[test]
fn removing_a_file_takes_its_tags_along() {
    let desk = Desk::with(&club_game("1200", "1. e4 e5 1-0"));
    let before = export(&desk);
    desk.write("other.pgn", club_game("2100", "1. e4 {theirs} e5 1-0"));
    desk.run("index other.pgn --keep-annotations").ok();
    assert_eq!(desk.column("query", "white_elo"), ["2100"]);
    desk.run("remove other.pgn").ok();
    assert_eq!(export(&desk), before);
}

#[test]
fn each_rematch_has_an_id_of_its_own() {
    let rematch = |time| game(&[("White", "fox"), ("Black", "jay"), ("EndTime", time)], "1. f3 e5 2. g4 Qh4# 0-1");
    let desk = Desk::with(&["9:33:08", "9:41:50", "9:50:01"].map(rematch).concat());
    let ids = desk.column("query", "id");
    desk.run(&format!("remove {}", ids[0])).ok();
    assert_eq!(desk.column("query", "id"), ids[1..]);
}

/// Each sample game, and its first ten moves as a broadcast had them.
fn classics_and_their_beginnings() -> (String, usize) {
    let whole: Vec<_> = classics().into_iter().filter(|game| game.contains("12.")).take(12).collect();
    let timed = |game: &String| game.replace("[White ", "[UTCTime \"14:00:00\"]\n[White ");
    let beginning = |game: &String| {
        let (tags, moves) = game.split_once("\n\n").unwrap();
        let tags: Vec<_> = tags.lines().filter(|tag| !tag.starts_with("[Result")).collect();
        format!("{}\n\n{} *\n\n", tags.join("\n"), &moves[..moves.find("11.").unwrap()])
    };
    (whole.iter().map(timed).map(|game| format!("{}{game}\n", beginning(&game))).collect(), whole.len())
}

#[test]
fn a_cut_off_copy_stays_stored_and_fills_no_place() {
    let (pgn, games) = classics_and_their_beginnings();
    let desk = Desk::with(&pgn);
    let stats = desk.json("stats").remove(0);
    assert!(desk.count("") == games as u64 && stats["games"] == games && stats["set_aside"] == games);

    let whole = desk.column("query", "id").remove(0);
    let note = desk.run(&format!("show {whole}")).ok().err;
    let beginning = note.split_whitespace().last().unwrap();
    assert_eq!(desk.column(&format!("show {beginning}"), "plies"), ["20"]);
    desk.run("upgrade").ok();
    desk.run(&format!("remove {whole}")).ok();
    assert!(desk.count("") == games as u64 && desk.column("query --limit 0", "id").contains(&beginning.into()));
}

#[test]
fn the_same_versions_are_shown_in_any_layout_and_without_the_memo() {
    let (pgn, _) = classics_and_their_beginnings();
    let desk = Desk::with(&pgn);
    let expected = desk.contents("index");
    (1..=3).for_each(|shard| _ = desk.run(&format!("index games.pgn --shard {shard}/3 --index shards/{shard}")).ok());
    desk.run("merge shards --index merged").ok();
    assert_eq!(desk.json("stats --index merged")[0]["set_aside"], desk.json("stats")[0]["set_aside"]);

    let mut early_memo = None;
    for part in pgn.split("[Event ").skip(1).collect::<Vec<_>>().rchunks(5) {
        desk.feed("index - --index piecemeal", format!("[Event {}", part.join("[Event "))).ok();
        early_memo.get_or_insert_with(|| fs::read(desk.path("piecemeal/versions.bin")).unwrap());
    }
    ["shards", "merged", "piecemeal"].iter().for_each(|index| assert_eq!(desk.contents(index), expected, "{index}"));
    for memo in [early_memo.unwrap(), b"damaged bytes".into()] {
        desk.write("piecemeal/versions.bin", memo);
        assert_eq!(desk.contents("piecemeal"), expected);
    }
}
