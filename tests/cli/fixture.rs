//! An index that a release wrote must open, whole, in every later one. Never rewrite a fixture; add one.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::support::*;

fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures")
}

fn desk_with(fixture: &str) -> Desk {
    let desk = Desk::new();
    copy_folder(&fixtures().join(fixture), &desk.path("index"));
    desk.write("opera.pgn", OPERA);
    desk
}

fn desk_with_format_1() -> Desk {
    desk_with("format-1")
}

fn every_byte(desk: &Desk) -> Vec<(Vec<u8>, PathBuf)> {
    desk.files("index").into_iter().map(|file| (fs::read(&file).unwrap(), file)).collect()
}

/// Before an upgrade and after it. Gives the upgraded index.
fn assert_opens_whole(fixture: &str) -> Desk {
    let desk = desk_with(fixture);
    let expected: Vec<serde_json::Value> =
        serde_json::from_slice(&fs::read(fixtures().join(fixture).with_extension("json")).unwrap()).unwrap();
    for command in ["check", "upgrade"] {
        desk.run(command).ok();
        assert_eq!(desk.count(""), expected.len() as u64);
        for game in &expected {
            let found = desk.json(&format!("show {}", game["id"].as_str().unwrap())).remove(0);
            game.as_object().unwrap().iter().for_each(|(field, value)| assert_eq!(&found[field], value, "{field}"));
        }
        assert_eq!(
            (desk.count("--measured"), desk.count("--player Korchnoi"), desk.count("--sound Morphy")),
            (2, 2, 1)
        );
        assert!(desk.run("query --format pgn --limit 0").ok().out.contains("$1 { best by test } ( 1. d4 )"));
        assert_eq!(
            desk.feed("query --like - --by tactics --format json", &classics()[9]).ok().lines()[0]["black"],
            "Tarrasch, Siegbert"
        );
    }
    desk
}

#[test]
fn an_index_of_format_1_opens_whole() {
    assert_opens_whole("format-1");
}

#[test]
fn an_index_of_format_2_opens_whole_with_its_copies_versions_and_marks() {
    for desk in [desk_with("format-2"), assert_opens_whole("format-2")] {
        assert_eq!(desk.json("stats")[0]["set_aside"], 1);
        assert_eq!(desk.column("query --motif double-bishop-sacrifice --side black", "black"), ["Tarrasch, Siegbert"]);
        assert_eq!(desk.column("query --sacrifice queen --sacrificed-by white", "white"), ["Morphy, Paul"]);

        // The game has a round from one copy and a rating from the other, which came through a pipe.
        let joined = || desk.json("query --white Joined").remove(0);
        assert_eq!(joined()["white_elo"], 2400);
        desk.run("remove --source -").ok();
        assert!(joined()["white_elo"].is_null());
    }
}

#[test]
fn an_old_index_answers_untouched_with_one_note() {
    let desk = desk_with_format_1();
    let before = every_byte(&desk);
    let id = &desk.column("query", "id")[0];
    for command in [
        "query",
        "query --like opera.pgn",
        "query --like opera.pgn --by tactics",
        "query --like opera.pgn --move 3",
        "query --motif checkmate --min-sacrifices 1 --sort beauty",
        "query --motif checkmate",
        "query Morphy wins",
        "players Morphy",
        "players",
        "stats",
        "check",
        &format!("show {id}"),
    ] {
        let notes = desk.run(command).ok().err;
        assert_eq!(notes.matches("pgnlike upgrade").count(), 1, "{command}: {notes}");
    }
    assert_eq!(desk.json("stats")[0]["format"], 1);
    assert!(every_byte(&desk) == before);
}

#[test]
fn only_what_needs_new_data_refuses_until_the_upgrade() {
    let desk = desk_with_format_1();
    let questions = [
        "query --motif pin",
        "query --motif checkmate --side white",
        "query --min-middlegame-tension 0 --count",
        "query --sort middlegame-tension --format json",
        "players Morphy --sort middlegame-tension",
    ];
    questions.iter().for_each(|question| desk.run(question).fails_with("`pgnlike upgrade` adds it"));
    desk.run("upgrade").ok();
    questions.iter().for_each(|question| assert_eq!(desk.run(question).ok().err, ""));
}

/// The old index has no pins, and other clues, so its derived data cannot pass for new.
#[test]
fn any_write_brings_an_old_index_up_to_date() {
    let upgraded = desk_with_format_1();
    upgraded.run("upgrade").ok();
    let id = &upgraded.column("query --no-motif pin", "id")[0];
    for write in ["index new.pgn", "merge other", &format!("remove {id}")] {
        let desk = desk_with_format_1();
        desk.write("new.pgn", "[White \"New\"]\n\n1. a3 a6 *");
        desk.run("index new.pgn --index other").ok();
        assert!(desk.run(write).ok().err.contains("upgrading it first"));

        assert_eq!(desk.run("check").ok().err, "");
        assert_eq!(desk.json("stats")[0]["format"], 2);
        assert!(fs::read_to_string(desk.path("index/pgnlike.json")).unwrap().contains("\"format\":2"));
        assert_eq!(desk.column("query --motif pin", "id"), upgraded.column("query --motif pin", "id"));
        assert_eq!(desk.count("").abs_diff(upgraded.count("")), 1);
    }
}

#[test]
fn an_upgrade_that_fails_leaves_the_old_index_whole() {
    let desk = desk_with_format_1();
    let before = desk.contents("index");
    desk.limited("-f 8", "upgrade").fails_with("cannot write");
    assert_eq!(desk.json("stats")[0]["format"], 1);
    assert_eq!(desk.contents("index"), before);
    desk.run("check").ok();

    // So does a kill between the new marker and the commit.
    desk.write("index/pgnlike.json", "{\"format\":2}");
    assert_eq!(desk.json("stats")[0]["format"], 1);
    assert_eq!(desk.contents("index"), before);
}

#[test]
fn an_old_commit_that_miscounts_its_removed_games_is_damage() {
    let desk = desk_with_format_1();
    let commit = fs::read_to_string(desk.path("index/meta.json")).unwrap();
    desk.write("index/meta.json", commit.replace("\"num_deleted_docs\": 4", "\"num_deleted_docs\": 0"));
    desk.run("check").fails_with("meta.json");
    desk.run("upgrade").fails_with("meta.json");
}

#[test]
fn words_that_release_1_answered_still_answer_on_its_index() {
    let desk = desk_with_format_1();
    for (words, flags) in [
        ("sharp", "--min-sharpness 340"),
        ("quiet", "--max-tension 6"),
        ("sharpest", "--sort sharpness"),
        ("positional exchange sacrifice", "--max-sharpness 220 --sacrifice exchange"),
        ("fork", "--motif knight-fork"),
        ("Morphy checkmate", "--player Morphy --motif checkmate"),
        ("endgame sacrifice", "--min-sacrifices 1 --endgame any"),
    ] {
        let outcome = desk.run(&format!("query --count {words}"));
        assert!(outcome.status < 2 && outcome.err.contains(&format!("read as: {flags}\n")), "{}", outcome.err);
    }
    assert!(desk.run("query Morphy checkmate").err.contains("motifs of either side"));
    desk.run("query unsound sacrifices").fails_with("upgrade");
}

#[test]
fn an_old_commit_that_has_lost_its_removals_is_damage() {
    let desk = desk_with_format_1();
    let mut commit: serde_json::Value =
        serde_json::from_slice(&fs::read(desk.path("index/meta.json")).unwrap()).unwrap();
    commit["segments"][0]["deletes"].take();
    desk.write("index/meta.json", commit.to_string());
    let before = desk.files("index");
    ["check", "upgrade", "query"].iter().for_each(|command| desk.run(command).fails_with("meta.json"));
    assert!(before.iter().all(|file| file.exists()));
}
