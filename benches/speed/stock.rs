//! What tantivy's own postings and columns would cost in the place of the index's `.clues` and `.columns` files.

use std::{hint::black_box, time::Instant};

use tantivy::{
    Index, TantivyDocument,
    schema::{FAST, INDEXED, NumericOptions, Schema},
};

use crate::Result;

const GAMES: u32 = 100_000;
/// About as many clues and lookups as a game has, and about as many different ones as a segment has.
const KEYS_A_GAME: usize = 140;
const KEYS: u64 = 100_000;

/// An index whose games have so many values of one field, and the seconds that it took to make.
fn index(options: NumericOptions, values: usize) -> Result<(Index, f64)> {
    let mut schema = Schema::builder();
    let field = schema.add_u64_field("value", options);
    let mut rng = fastrand::Rng::with_seed(1);
    let started = Instant::now();
    let index = Index::create_in_ram(schema.build());
    let mut writer = index.writer_with_num_threads(1, 500 << 20)?;
    for _ in 0..GAMES {
        let mut game = TantivyDocument::new();
        (0..values).for_each(|_| game.add_u64(field, rng.u64(..KEYS)));
        writer.add_document(game)?;
    }
    writer.commit()?;
    Ok((index, started.elapsed().as_secs_f64()))
}

/// In nanoseconds a game.
fn scan(value_of: impl Fn(u32) -> u64) -> f64 {
    const PASSES: u32 = 100;
    let started = Instant::now();
    for _ in 0..PASSES {
        black_box((0..GAMES).filter(|&game| value_of(black_box(game)) > KEYS / 2).count());
    }
    1e9 * started.elapsed().as_secs_f64() / f64::from(PASSES * GAMES)
}

pub fn run() -> Result<()> {
    let (_, seconds) = index(INDEXED.into(), KEYS_A_GAME)?;
    println!("tantivy's postings: {:.1} µs a game for {KEYS_A_GAME} keys", 1e6 * seconds / f64::from(GAMES));

    let (index, _) = index(FAST.into(), 1)?;
    let column = index.reader()?.searcher().segment_reader(0).fast_fields().u64("value")?.values;
    let plain: Vec<u32> = column.iter().map(|value| value as u32).collect();
    let stock = scan(|game| column.get_val(game));
    let own = scan(|game| plain[game as usize].into());
    println!("tantivy's column: {stock:.1} ns a value, {:.1} times plain numbers", stock / own);
    Ok(())
}
