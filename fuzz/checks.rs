//! Each check panics if a promise is broken.

use std::sync::LazyLock;

use pgnlike::{Detail, Error, Index, Query, Report, Reporter, Source, Warnings, is_packed, read_text};
use pgnlike_chess::{
    game::Game,
    pattern::{Marks, Matcher, Pattern, plain},
    pgn::{Chunk, ReadOptions, readers_agree},
};
use shakmaty::ByColor;

fn read(text: &[u8]) -> Vec<Game> {
    read_text(&Source::Text("fuzz".into(), text.into()), ReadOptions::default())
        .filter_map(|entry| entry.ok()?.game)
        .collect()
}

/// Each short way agrees with the careful reader, every game is legal, and it reads back from its own PGN.
pub fn pgn(text: &[u8]) {
    if is_packed(text) {
        return;
    }
    assert!(readers_agree(&Chunk { text: String::from_utf8_lossy(text).into(), first_line: 1, oversized: false }));
    for game in read(text) {
        assert!(game.line.is_legal());
        let report = Report::of_game(game);
        report.hit(Detail::Analysis);
        let exported = report.pgn();
        let [again] = &read(exported.as_bytes())[..] else { panic!("not one game: {exported}") };
        let game = &report.game;
        assert_eq!(again.line, game.line, "{exported}");
        assert_eq!(again.truncated, game.truncated, "{exported}");
        assert!(game.extras().evals.iter().all(|eval| again.extras().evals.contains(eval)), "{exported}");
        assert!(game.extras().clocks.iter().all(|clock| again.extras().clocks.contains(clock)), "{exported}");
        assert_eq!(again.tags.date(), game.tags.date(), "{exported}");
    }
}

/// Words and flags, one to a line, give hits or an error.
pub fn query(text: &[u8]) {
    static INDEX: LazyLock<Index> = LazyLock::new(|| {
        let samples = Source::Text(String::new(), include_bytes!("../samples/classics.pgn").into());
        Index::in_memory(&[samples], &mut Reporter::new(&Warnings::default(), 0)).expect("the samples can be indexed")
    });
    let Ok(mut query) = Query::parse(String::from_utf8_lossy(text).lines()) else { return };
    // These name files.
    query.filters.aliases = None;
    query.like.clear();
    let outcome = INDEX.search(&query);
    assert!(!matches!(outcome, Err(Error::Damaged(..) | Error::Internal(_))), "{outcome:?}");
}

/// A text is a mistake, or a pattern on which the quick matcher and the plain one agree.
pub fn pattern(text: &[u8]) {
    static GAME: LazyLock<Game> = LazyLock::new(|| read(include_bytes!("../samples/opera.pgn")).remove(0));
    let Ok(pattern) = String::from_utf8_lossy(text).parse::<Pattern>() else { return };
    let marks = Marks::default();
    let sides = ByColor { white: true, black: true };
    let found = Matcher::new(&pattern).first_match(GAME.line.bytes(), &marks, sides);
    assert_eq!(found, plain::first_match(&pattern, &GAME.line, &marks, sides));
}
