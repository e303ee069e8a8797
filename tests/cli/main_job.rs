//! What every system must be able to do. `.ci/cross` runs it on Windows and on ARM.

use std::{fs, path::Path};

use crate::support::*;

#[test]
fn games_are_indexed_found_exported_and_removed() {
    let desk = Desk::new();
    desk.write("Partien für später/classics.pgn.zst", zstd::encode_all(CLASSICS.as_bytes(), 1).unwrap());
    assert_eq!(desk.json("index Partien_für_später")[0]["indexed"], classics().len());
    let piped = desk.feed("index - --format json", CLASSICS.replace('\n', "\r\n").repeat(3)).ok();
    assert_eq!(piped.lines()[0]["duplicates"], 3 * classics().len());

    assert_eq!(desk.column("query Lasker Bauer 1889", "id"), ["qm9apvadc6"]);
    let like = desk.column("query --like qm9apvadc6 --min-sacrifices 2 --limit 1", "black");
    assert_eq!(like, ["Chigorin, Mikhail"]);

    desk.run("query --moves 1._f4 --exact --white Lasker --out found.pgn").ok();
    assert!(fs::read_to_string(desk.path("found.pgn")).unwrap().contains("Bxh7+"));

    desk.run("remove qm9apvadc6").ok();
    assert_eq!(desk.json("check")[0]["games"], classics().len() - 1);
}

#[test]
fn an_index_that_a_release_wrote_on_another_system_is_upgraded() {
    let desk = Desk::new();
    copy_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-2"), &desk.path("index"));
    assert!(desk.run("query --count").ok().err.contains("upgrading it first"));
    desk.run("check").ok();
}
