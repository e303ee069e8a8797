//! An index that a release wrote must open, whole, in every later one. Never rewrite a fixture; add one.

use std::path::Path;

use crate::support::*;

#[test]
fn an_index_of_format_1_opens_whole() {
    let (desk, fixtures) = (Desk::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures"));
    copy_folder(&fixtures.join("format-1"), &desk.path("index"));
    let expected: Vec<serde_json::Value> =
        serde_json::from_slice(&std::fs::read(fixtures.join("format-1.json")).unwrap()).unwrap();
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
}
