//! Games that must be kept, and copies that must be joined.

use std::fs;

use crate::support::*;

pub fn game(tags: &[(&str, &str)], moves: &str) -> String {
    let header: String = tags.iter().map(|(name, value)| format!("[{name} \"{value}\"]\n")).collect();
    format!("{header}\n{moves}\n\n")
}

pub fn club_game(rating: &str, moves: &str) -> String {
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
fn a_copy_that_is_read_again_with_its_notes_is_no_correction() {
    let desk = Desk::new();
    desk.write("games.pgn", club_game("2100", "1. e4 {[%clk 0:05:00] [%eval 0.3] good} e5 1-0"));
    desk.run("index games.pgn --no-annotations").ok();
    assert_eq!(desk.json("index games.pgn")[0]["corrected"], 0);
    assert!(export(&desk).contains("good") && desk.count("--set-aside") == 0);
}

#[test]
fn a_download_that_was_cut_off_leaves_no_trace_in_the_export() {
    for tags in [&[("Result", "1-0"), ("White", "Alder"), ("Black", "Birch")][..], &[("Result", "1-0")]] {
        let whole = game(tags, "1. e4 e5 2. Nf3 Nc6 1-0");
        let desk = Desk::new();
        for cut in ["c6 1-0", "f3 Nc6", "-0\n"] {
            change(&desk, &whole[..whole.find(cut).unwrap()]);
        }
        change(&desk, &whole);
        assert_eq!(export(&desk), export(&Desk::with(&whole)));
    }
}

#[test]
fn the_summary_counts_what_is_corrected_or_set_aside_and_a_flag_lists_it() {
    let desk = Desk::with(&club_game("2100", "1. e4 e5 2. Nf3 1-0"));
    desk.write("games.pgn", club_game("1200", "1. e4 e5 2. Nf3 0-1"));
    assert!(desk.run("index games.pgn").ok().out.contains("; 1 corrected (`pgnlike query --set-aside`"));
    let summary = desk.feed("index - --format json", club_game("1500", "1. e4 e5 *")).ok().lines().remove(0);
    assert_eq!([&summary["corrected"], &summary["set_aside"]], [0, 1]);

    assert_eq!(desk.column("query", "white_elo"), ["1200"]);
    assert_eq!(desk.column("query --set-aside --sort moves", "white_elo"), ["2100", "1500"]);
    assert_eq!(desk.column("query --set-aside --result 1-0", "white_elo"), ["2100"]);
    let id = desk.column("query", "id").remove(0);
    assert_eq!(desk.column(&format!("show {id} --copies"), "white_elo"), ["1200", "2100"]);
    let heading = "duplicates,indexed,seen,skipped,truncated,filtered,";
    assert!(desk.run("index games.pgn --format csv").ok().out.starts_with(heading));
}

#[test]
fn lines_that_one_file_held_side_by_side_all_stay_when_its_name_is_used_again() {
    let line = |moves| game(&[("Event", "Repertoire"), ("White", "Sicilian")], moves);
    let desk = Desk::with(&(line("1. e4 c5 *") + &line("1. e4 c5 2. Nf3 d6 *")));
    change(&desk, &club_game("2100", "1. d4 d5 1-0"));
    assert_eq!(desk.count(""), 3);
    change(&desk, &club_game("2100", "1. d4 d5 2. c4 e6 3. Nc3 Nf6 0-1"));
    assert_eq!(desk.count(""), 4);
}

#[test]
fn notes_on_a_copy_that_is_set_aside_show_as_far_as_the_moves_agree() {
    let start = "1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 8. Nc3 c6 9. Bg5 b5";
    let desk = Desk::new();
    let copy = |moves: &str| format!("[Round \"1\"]\n{}", club_game("2100", &format!("{start} 10. Nxb5 {moves} 1-0")));
    change(&desk, &(copy("{[%eval 2.5] mine} cxb5 11. Bd5 {astray}") + &copy("cxb5 11. Bxb5+ Nbd7")));
    let pgn = export(&desk);
    assert!(desk.count("") == 1 && pgn.contains("Nbd7") && !pgn.contains("astray"), "{pgn}");
    assert!(pgn.contains("mine") && pgn.contains("2.5"), "{pgn}");

    // They are only lent, also in a merged index.
    desk.run("merge index --index merged").ok();
    let annotated = desk.column("query --set-aside", "id").remove(0);
    desk.run(&format!("remove {annotated} --index merged")).ok();
    assert!(!desk.run("query --format pgn --index merged").ok().out.contains("mine"));
}

#[test]
fn an_export_that_the_default_limit_cuts_short_says_so() {
    let desk = Desk::with(&random_games(5, 11));
    let cut = desk.run("query --format json").ok();
    assert!(cut.lines().len() == 10 && cut.err.contains("--limit 0"), "{}", cut.err);
    assert!(desk.run("query --format pgn").ok().err.contains("--limit 0"));
    for whole in ["query --format pgn --limit 10", "query --format csv --offset 1"] {
        assert_eq!(desk.run(whole).ok().err, "");
    }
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
