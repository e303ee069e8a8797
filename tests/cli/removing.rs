//! `remove`, with files that are gone or renamed, and what comes back afterwards.

use std::fs;

use crate::{
    copies::{club_game, game},
    support::*,
};

fn rename(desk: &Desk, from: &str, to: &str) {
    fs::rename(desk.path(from), desk.path(to)).unwrap();
}

fn desk_with_a_folder() -> Desk {
    let desk = Desk::with(OPERA);
    desk.write("old/a.pgn", random_games(1, 3));
    desk.write("old/deep/b.pgn", random_games(2, 4));
    desk.write("older/c.pgn", random_games(3, 5));
    desk.run("index old older").ok();
    desk
}

#[test]
fn a_folder_is_removed_though_it_is_gone_or_renamed() {
    for name in ["old", "new", "--source old/"] {
        let desk = desk_with_a_folder();
        rename(&desk, "old", "new");
        assert_eq!(desk.json(&format!("remove {name}"))[0]["removed"], 7, "{name}");
        assert_eq!(desk.count(""), 6);
        desk.run("remove never.pgn").fails_with("no game in the index came from there");
    }
    let desk = desk_with_a_folder();
    fs::remove_file(desk.path("old/a.pgn")).unwrap();
    // Release 2 kept no catalog.
    fs::remove_file(desk.path("index/files.json")).unwrap();
    assert_eq!(desk.json("remove old")[0]["removed"], 7);
}

#[test]
fn a_renamed_file_goes_on_as_the_same_file_and_frees_its_old_name() {
    let desk = Desk::with(&club_game("2100", "1. e4 e5 1-0"));
    rename(&desk, "games.pgn", "club.pgn");
    desk.run("index club.pgn").ok();
    assert_eq!(desk.json("remove games.pgn")[0]["removed"], 0);
    desk.write("games.pgn", OPERA);
    desk.write("club.pgn", club_game("2100", "1. e4 e5 0-1"));
    assert_eq!(desk.json("index games.pgn club.pgn")[0]["corrected"], 1);
    desk.run("remove club.pgn").ok();
    assert_eq!(desk.column("query", "white"), ["Morphy, Paul"]);
}

#[test]
fn a_download_that_was_renamed_takes_no_other_download_of_its_name_along() {
    let desk = Desk::with(&random_games(1, 3));
    rename(&desk, "games.pgn", "january.pgn");
    for (seed, games) in [(2, 4), (3, 5)] {
        desk.write("games.pgn", random_games(seed, games));
        desk.run("index games.pgn").ok();
    }
    rename(&desk, "games.pgn", "march.pgn");
    let removed =
        ["march.pgn", "january.pgn", "games.pgn"].map(|name| desk.column(&format!("remove {name}"), "removed"));
    assert_eq!(removed, [["5"], ["3"], ["4"]]);
}

#[test]
fn a_removed_game_stays_out_until_its_file_is_removed() {
    let games = random_games(1, 3);
    let desk = Desk::with(&games);
    desk.run(&format!("remove {}", desk.column("query", "id")[0])).ok();
    assert!(desk.run("index games.pgn").ok().out.contains("1 skipped (1 removed earlier)"));
    desk.write("games.pgn", games + &random_games(2, 1));
    desk.run("index games.pgn").ok();
    rename(&desk, "games.pgn", "moved.pgn");
    desk.run("merge index --index merged").ok();
    desk.run("index moved.pgn --index merged").ok();
    assert_eq!([desk.count(""), desk.count("--index merged")], [3, 3]);

    desk.run("remove moved.pgn").ok();
    desk.run("index moved.pgn").ok();
    assert_eq!(desk.count(""), 4);
}

#[test]
fn a_file_that_is_read_afresh_keeps_its_measurements() {
    let desk = Desk::with(&club_game("2100", "1. e4 1-0"));
    let id = desk.column("query", "id").remove(0);
    let search = |ply| format!(r#"{{"ply":{ply},"scores":[{{"Centipawns":30}}],"best_target":28}}"#);
    let searches = [search(0), search(1)].join(",");
    let measurement = format!(r#"{{"engine":"E","limit":{{"Depth":8}},"whole_game":true,"searches":[{searches}]}}"#);
    desk.write("measured.jsonl", format!("{{\"id\":\"{id}\",\"measurement\":{measurement}}}\n"));
    desk.run("enrich --apply measured.jsonl").ok();
    for _ in 0..2 {
        desk.run("remove games.pgn").ok();
        assert_eq!(desk.count(""), 0);
        desk.run("index games.pgn").ok();
        assert_eq!(desk.count("--measured"), 1);
    }
}

#[test]
fn a_renamed_file_corrects_its_games_whenever_its_old_name_is_read() {
    for runs in [&["z"][..], &["z/round1.pgn z/latest.pgn"], &["z/round1.pgn", "z"], &["z/latest.pgn", "z"]] {
        let desk = Desk::new();
        for rating in ["2000", "2100"] {
            desk.write("z/latest.pgn", club_game(rating, "1. e4 e5 1-0"));
            desk.run("index z/latest.pgn").ok();
        }
        rename(&desk, "z/latest.pgn", "z/round1.pgn");
        desk.write("z/latest.pgn", OPERA);
        runs.iter().for_each(|paths| _ = desk.run(&format!("index {paths}")).ok());
        desk.write("z/round1.pgn", club_game("2100", "1. e4 e5 0-1"));
        assert_eq!(desk.json("index z")[0]["corrected"], 1, "{runs:?}");
        assert_eq!(desk.column("query --player Alder", "result"), ["0-1"], "{runs:?}");
        desk.run("remove z/round1.pgn").ok();
        assert_eq!(desk.column("query", "white"), ["Morphy, Paul"], "{runs:?}");
    }
}

fn in_round(round: &str, black: &str, result: &str) -> String {
    let tags = [("Event", "Club"), ("Date", "2020.01.15"), ("Round", round), ("White", "Alder"), ("Black", black)];
    game(&tags, &format!("1. e4 e5 {result}"))
}

#[test]
fn the_corrections_of_a_removed_game_stay_out() {
    let desk = Desk::with(&in_round("1", "Brich, Bo", "1-0"));
    desk.run(&format!("remove {}", desk.column("query", "id")[0])).ok();
    for (round, black) in [("1", "Brich, Bo"), ("1", "Birch, Bo"), ("2", "Birch, Bo")] {
        desk.write("games.pgn", in_round(round, black, "0-1"));
        for _ in 0..2 {
            let summary = &desk.json("index games.pgn")[0];
            assert_eq!(["indexed", "duplicates", "removed_earlier"].map(|it| &summary[it]), [0, 0, 1], "{black}");
            assert_eq!(desk.count(""), 0);
        }
    }
    desk.write("games.pgn", in_round("2", "Cedar, Zoe", "0-1"));
    desk.run("index games.pgn").ok();
    assert_eq!(desk.count(""), 1);
}

#[test]
fn a_game_that_its_file_held_beside_a_removed_one_is_not_kept_out() {
    let desk = Desk::with(&in_round("1", "Birch", "1-0"));
    desk.run(&format!("remove {}", desk.column("query", "id")[0])).ok();
    desk.write("games.pgn", in_round("2", "Birch", "1-0") + &in_round("1", "Birch", "1-0"));
    desk.run("index games.pgn").ok();
    assert_eq!(desk.column("query", "result"), ["1-0"]);
    desk.write("games.pgn", in_round("2", "Birch", "0-1"));
    desk.run("index games.pgn").ok();
    assert_eq!(desk.column("query", "result"), ["0-1"]);
}
