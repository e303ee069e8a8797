//! Fails when the golden games give other derived data than they did when `derived::VERSION` was last raised.
//!
//! After raising it, write the new version's file with `PGNLIKE_NEW_GOLDEN=1 cargo test golden`.
//! The games hold every motif, which a test beside the motifs checks.

use std::{fmt::Debug, fs, path::Path};

use xxhash_rust::xxh3::xxh3_64;

use super::{
    column,
    document::GameDocument,
    marks, sealed,
    table::{TableRow, TableWriter},
};
use crate::{
    derived::{Derived, Deriver, VERSION},
    game::Game,
    testing::golden_games,
};

fn digest(value: impl Debug) -> String {
    format!("{:08x}", xxh3_64(format!("{value:?}").as_bytes()) as u32)
}

/// Each column by its id, and a digest of each longer part.
fn describe(game: &Game, derived: Derived) -> String {
    let cell = |column: &&dyn column::AnyColumn| format!("{}={:x}", column.id(), column.number(&derived.facts));
    let columns = column::WRITTEN.iter().map(cell).collect::<Vec<_>>().join(" ");
    let marks = digest(marks::WRITTEN.map(|list| (list.encode)(&derived)));
    let terms = digest(&derived.terms);
    let mut postings = GameDocument::new(game, derived).unwrap().postings;
    postings.sort_unstable();
    format!("{}: {columns} marks={marks} terms={terms} clues={}", game.players(), digest(postings))
}

#[test]
fn the_golden_games_give_the_derived_data_of_this_version() {
    let games = golden_games();
    let mut table = TableWriter::default();
    let mut lines = Deriver::default().derive(&games, |game, derived| {
        table.push(&TableRow::of(&derived)).unwrap();
        describe(game, derived)
    });
    lines.push(format!("sums={}", digest(sealed::encode(&table.into_sums(), 0).unwrap())));
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/golden/derived-{VERSION}.txt"));
    // A version's file is written once, so that new data cannot pass under an old number.
    if std::env::var_os("PGNLIKE_NEW_GOLDEN").is_some() && !path.exists() {
        fs::write(&path, lines.join("\n") + "\n").unwrap();
    }
    let golden = fs::read_to_string(&path).expect("this version has no golden file: see store/golden.rs");
    assert_eq!(golden.lines().count(), lines.len());
    for (line, golden) in lines.iter().zip(golden.lines()) {
        assert_eq!(line, golden, "the derived data has changed: raise derived::VERSION");
    }
}
