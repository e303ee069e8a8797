//! `PARSER` chooses what is fuzzed: pgn (the default), query or pattern.

#![no_main]

mod checks;

use std::sync::LazyLock;

static PARSER: LazyLock<fn(&[u8])> = LazyLock::new(|| match std::env::var("PARSER").as_deref() {
    Ok("query") => checks::query,
    Ok("pattern") => checks::pattern,
    _ => checks::pgn,
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| PARSER(bytes));
