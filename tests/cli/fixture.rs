//! An index that a release wrote must open, whole, in every later one. Never rewrite a fixture; add one.

use std::{
    fs,
    io::Read,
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

/// After the upgrade that any command makes, and after a second. Gives the index.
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
    let desk = assert_opens_whole("format-2");
    assert_eq!(desk.json("stats")[0]["set_aside"], 1);
    assert_eq!(desk.column("query --motif double-bishop-sacrifice --side black", "black"), ["Tarrasch, Siegbert"]);
    assert_eq!(desk.column("query --sacrifice queen --sacrificed-by white", "white"), ["Morphy, Paul"]);

    // The game has a round from one copy and a rating from the other, which came through a pipe.
    let joined = || desk.json("query --white Joined").remove(0);
    assert_eq!(joined()["white_elo"], 2400);
    desk.run("remove --source -").ok();
    assert!(joined()["white_elo"].is_null());
}

#[test]
fn an_index_of_format_3_opens_whole_with_its_clocks_depths_and_mistakes() {
    let desk = assert_opens_whole("format-3");
    assert_eq!(desk.json("stats")[0]["set_aside"], 1);
    assert_eq!(desk.count("--white Removed"), 0);
    let export = desk.run("query --white Clocks --format pgn").ok().out.replace('\n', " ");
    for kept in ["[%clk 0:02:59]", "[%eval 0.31,18]", "Qh4 $4"] {
        assert!(export.contains(kept), "{kept}: {export}");
    }
}

#[test]
fn any_command_upgrades_an_old_index_once_and_says_so() {
    let upgraded = desk_with_format_1();
    upgraded.run("upgrade").ok();
    let pins = upgraded.column("query --motif pin", "id");
    let id = &upgraded.column("query --no-motif pin", "id")[0];
    let show = format!("show {id}");
    let remove = format!("remove {id}");
    for command in [
        "query --motif pin",
        "explore",
        "players Morphy",
        "stats",
        "check",
        "index new.pgn",
        "merge other",
        "merge index --index other",
        &show,
        &remove,
    ] {
        let desk = desk_with_format_1();
        desk.write("new.pgn", "[White \"New\"]\n\n1. a3 a6 *");
        desk.run("index new.pgn --index other").ok();
        assert_eq!(desk.run(command).ok().err.matches("upgrading it first").count(), 1, "{command}");

        assert_eq!(desk.run("check").ok().err, "");
        assert_eq!(fs::read_to_string(desk.path("index/pgnlike.json")).unwrap().trim(), "{\"format\":3}");
        // Format 1 knew no pins, so its derived data cannot pass for new.
        assert_eq!(desk.column("query --motif pin", "id"), pins);
    }
}

#[test]
fn the_library_upgrades_an_old_index() {
    let desk = desk_with("format-2");
    let games = pgnlike::Index::open(desk.path("index")).unwrap().games();
    assert_eq!(desk.run("check").ok().err, "");
    assert_eq!(desk.count(""), games);
}

/// Rewrites the commit as a release would have written it whose derivation was an earlier one.
fn set_back_the_derivation(desk: &Desk) {
    let text = fs::read(desk.path("index/meta.json")).unwrap();
    let mut commit: serde_json::Map<String, serde_json::Value> = serde_json::from_slice(&text).unwrap();
    let mut payload: serde_json::Value = serde_json::from_str(commit["payload"].as_str().unwrap()).unwrap();
    payload["derivation"] = 2.into();
    commit["payload"] = payload.to_string().into();
    commit.remove("checksum");
    let checksum = xxhash_rust::xxh3::xxh3_64(&serde_json::to_vec(&commit).unwrap());
    commit.insert("checksum".into(), format!("{checksum:016x}").into());
    desk.write("index/meta.json", serde_json::to_vec(&commit).unwrap());
}

#[test]
fn an_index_whose_derivation_alone_is_behind_is_derived_afresh() {
    let desk = desk_with("format-2");
    let before = desk.contents("index");
    set_back_the_derivation(&desk);
    let is_derived = |file: &PathBuf| file.extension().is_some_and(|it| it == "clues" || it == "columns");
    desk.files("index").into_iter().filter(is_derived).for_each(|file| fs::write(file, "outdated").unwrap());

    let notes = desk.run("query --count fork").err;
    assert!(notes.contains("upgrading it first") && notes.contains("read as: --motif fork\n"), "{notes}");
    assert_eq!(desk.json("stats")[0]["set_aside"], 1);
    assert_eq!(desk.contents("index"), before);
}

#[test]
fn readers_that_open_an_old_index_at_once_all_succeed() {
    let desk = desk_with("format-2");
    // Whoever holds the lock keeps every reader waiting, so that they all start together.
    let lock = fs::File::create(desk.path("index/.pgnlike.lock")).unwrap();
    lock.lock().unwrap();
    let mut readers: Vec<_> = (0..3).map(|_| desk.command("query --count").spawn().unwrap()).collect();
    for reader in &mut readers {
        let mut start = [0; 20];
        reader.stderr.as_mut().unwrap().read_exact(&mut start).unwrap();
        assert!(String::from_utf8_lossy(&start).contains("waiting"));
    }
    drop(lock);

    let mut upgrades = 0;
    for output in readers.into_iter().map(|reader| reader.wait_with_output().unwrap()) {
        assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), desk.count("").to_string());
        upgrades += String::from_utf8_lossy(&output.stderr).matches("upgrading it first").count();
    }
    assert_eq!(upgrades, 1);
}

#[test]
#[cfg(unix)]
fn an_upgrade_that_fails_leaves_the_old_index_whole() {
    let desk = desk_with_format_1();
    let is_of_the_games = |(_, file): &(Vec<u8>, PathBuf)| !file.ends_with(".managed.json");
    let before: Vec<_> = every_byte(&desk).into_iter().filter(is_of_the_games).collect();
    for command in ["upgrade", "query"] {
        desk.limited("-f 8", command).fails_with("upgrade --out DIR");
        let after = every_byte(&desk);
        assert!(before.iter().all(|file| after.contains(file)));
    }

    // So does a kill between the new marker and the commit.
    desk.write("index/pgnlike.json", "{\"format\":3}");
    assert_eq!(desk.contents("index"), desk_with_format_1().contents("index"));
}

#[test]
fn an_index_that_cannot_be_written_is_upgraded_into_another_folder() {
    let desk = desk_with("format-2");
    let before = every_byte(&desk);
    // Permissions would not stop root.
    fs::create_dir(desk.path("index/.pgnlike.lock")).unwrap();
    desk.run("query").fails_with("upgrade --out DIR");
    desk.run("upgrade --out copy").ok();
    desk.run("upgrade --out copy").fails_with("not empty");
    desk.run("upgrade --out index").fails_with("not empty");
    fs::remove_dir(desk.path("index/.pgnlike.lock")).unwrap();
    assert!(every_byte(&desk) == before);

    assert_eq!(desk.run("check --index copy").ok().err, "");
    assert_eq!(fs::read(desk.path("copy/aliases.txt")).unwrap(), fs::read(desk.path("index/aliases.txt")).unwrap());
    assert_eq!(desk.contents("copy"), desk.contents("index"));
}

#[test]
fn a_copy_of_a_folder_of_shards_is_one_too() {
    let desk = Desk::with(CLASSICS);
    (1..=2).for_each(|shard| _ = desk.run(&format!("index games.pgn --shard {shard}/2 --index shards/{shard}")).ok());
    desk.run("upgrade --index shards --out copy").ok();
    assert_eq!(desk.contents("copy"), desk.contents("index"));
    fs::remove_dir_all(desk.path("copy/2")).unwrap();
    desk.run("query --index copy").fails_with("shard 2/2 is missing");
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
