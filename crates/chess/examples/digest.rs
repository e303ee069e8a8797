//! Prints a digest of each golden game's derived data, so that builds with different optimisations can be compared.

use pgnlike_chess::{
    derived::{Derived, Deriver},
    testing::golden_games,
};
use xxhash_rust::xxh3::xxh3_64;

fn main() {
    let lines = Deriver::default().derive(&golden_games(), |game, derived| {
        let Derived { facts, sacrifices, ideas, clues, lookups, terms } = derived;
        let text = format!("{facts:?} {sacrifices:?} {ideas:?} {clues:?} {lookups:?} {terms:?}");
        format!("{:016x} {}", xxh3_64(text.as_bytes()), game.players())
    });
    println!(
        "{}",
        lines.join(
            "
"
        )
    );
}
