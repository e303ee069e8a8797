//! Entry points for `fuzz/`. Each panics if a promise is broken.

use std::sync::LazyLock;

use shakmaty::{ByColor, Color};

use crate::{
    Error, Index, Query,
    engine::uci::{Lines, parse_info, parse_multipv_option},
    game::{Game, Limit},
    ingest::Reporter,
    output::{Detail, Report, json_line},
    pattern::{Marks, Matcher, Pattern, plain},
    pgn::{ReadOptions, readers_agree},
    source::{Piece, Source, is_packed, read_text},
    watcher::Warnings,
};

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
    for piece in Source::Text("fuzz".into(), text.into()).chunks() {
        if let Piece::Games(_, chunk) = piece {
            assert!(readers_agree(&chunk));
        }
    }
    for game in read(text) {
        assert!(game.line.is_legal());
        let report = Report::new(game.line.id().into(), game);
        json_line(&report.json(Detail::Analysis));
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
        let samples = Source::Text(String::new(), include_bytes!("../../samples/classics.pgn").into());
        Index::in_memory(&[samples], &mut Reporter::new(&Warnings::default(), 0)).expect("the samples can be indexed")
    });
    let Ok(mut query) = Query::parse(String::from_utf8_lossy(text).lines()) else { return };
    // These name files.
    query.flags.filters.aliases = None;
    query.flags.like.clear();
    let outcome = INDEX.search(&query);
    assert!(!matches!(outcome, Err(Error::Damaged(..) | Error::Internal(_))), "{outcome:?}");
}

/// A text is a mistake, or a pattern on which the quick matcher and the plain one agree.
pub fn pattern(text: &[u8]) {
    static GAME: LazyLock<Game> = LazyLock::new(|| read(include_bytes!("../../samples/opera.pgn")).remove(0));
    let Ok(pattern) = String::from_utf8_lossy(text).parse::<Pattern>() else { return };
    let marks = Marks::default();
    let sides = ByColor { white: true, black: true };
    let found = Matcher::new(&pattern).first_match(GAME.line.bytes(), &marks, sides);
    assert_eq!(found, plain::first_match(&pattern, &GAME.line, &marks, sides));
}

/// Whatever an engine says, the lines that are kept are none or all, exact, in order and of one depth.
pub fn uci(text: &[u8]) {
    const WANTED: usize = 3;
    let mut heard = Lines::new(WANTED, Limit::Nodes(3000));
    for line in String::from_utf8_lossy(text).lines() {
        parse_multipv_option(line);
        let as_white = parse_info(line, Color::White);
        let as_black = parse_info(line, Color::Black);
        let turned = as_black.map(|info| info.score.map(|score| score.seen_by(Color::Black)));
        assert_eq!(as_white.map(|info| info.score), turned);
        as_black.into_iter().for_each(|info| heard.hear(info));
    }
    let kept = &heard.complete;
    assert!(kept.is_empty() || kept.iter().map(|info| info.line).eq(1..=WANTED));
    assert!(kept.iter().all(|info| info.score.is_some() && info.depth == kept[0].depth));
}
