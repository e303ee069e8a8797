//! Games and positions for unit tests.

use shakmaty::{CastlingMode, Chess, EnPassantMode, Position, fen::Fen};

use crate::{
    features::Features,
    game::{Game, Line, LineBuilder, Played, Tag, Turn, position_from_setup},
    ingest::{IngestOptions, Reporter, ingest},
    pgn::ReadOptions,
    source::{Source, read_text},
    store::{Store, Writer},
    watcher::Warnings,
};

pub(crate) const CLASSICS: &str = include_str!("../samples/classics.pgn");

pub(crate) fn games(pgn: &str) -> Vec<Game> {
    let read = |entry: crate::pgn::Entry| {
        assert!(entry.problem.is_none(), "{:?}", entry.problem.map(|problem| problem.cause));
        entry.game.unwrap()
    };
    read_text(&Source::Text("test".into(), pgn.into()), ReadOptions::default()).map(Result::unwrap).map(read).collect()
}

pub(crate) fn game(pgn: &str) -> Game {
    games(pgn).remove(0)
}

pub(crate) fn features(pgn: &str) -> Features {
    Features::of(&game(pgn))
}

pub(crate) fn position(fen: &str) -> Chess {
    fen.parse::<Fen>().unwrap().into_position(CastlingMode::Chess960).unwrap()
}

pub(crate) fn store(pgn: &str) -> Store {
    let mut writer = Writer::in_memory().unwrap();
    let sources = [Source::Text("test".into(), pgn.into())];
    ingest(&mut writer, &sources, IngestOptions::default(), &mut Reporter::new(&Warnings::default(), 0)).unwrap();
    writer.searchable().unwrap()
}

/// Random play from the usual start, a Chess960 start, or a position full of promotions and queens.
pub(crate) fn random_turns(seed: u64) -> (Chess, Vec<Turn>) {
    let start = match seed % 4 {
        0 => position("rk2r3/pppppppp/8/8/8/8/PPPPPPPP/RK2R3 w KQkq - 0 1"),
        1 => position("7k/PPP3pp/Q1Q5/8/Q1Q5/8/ppp3PP/4N1NK b - - 0 30"),
        _ => Chess::default(),
    };
    let mut dice = fastrand::Rng::with_seed(seed);
    let mut position = start.clone();
    let mut turns = Vec::new();
    for _ in 0..dice.usize(1..200) {
        let Some(chosen) = dice.choice(position.legal_moves()) else { break };
        let turn = if seed.is_multiple_of(7) && dice.u8(..40) == 0 && !position.is_check() {
            Turn::Pass
        } else {
            Turn::Move(chosen)
        };
        turn.play(&mut position);
        turns.push(turn);
    }
    (start, turns)
}

/// The sample game whose White and Black tags start so.
pub(crate) fn classic(white: &str, black: &str) -> Game {
    let has = |game: &Game, tag, name| game.tags.get(tag).is_some_and(|own| own.starts_with(name));
    games(CLASSICS).into_iter().find(|game| has(game, Tag::White, white) && has(game, Tag::Black, black)).unwrap()
}

/// The same game with the colours reversed.
pub(crate) fn twin(game: &Game) -> Game {
    let mut cursor = game.line.cursor();
    let mut setup = game.line.start().to_setup(EnPassantMode::Legal);
    setup.mirror();
    let mut line = LineBuilder::new(position_from_setup(setup, game.line.castling_mode()).unwrap());
    while let Some(turn) = cursor.advance().map(Played::turn) {
        line.push(if let Turn::Move(played) = turn { Turn::Move(played.to_mirrored()) } else { turn });
    }
    let mut twin = Game { line: line.finish(), ..game.clone() };
    twin.tags.set(
        Tag::Result,
        game.tags.result().winner().map_or(game.tags.result().text(), |winner| winner.fold_wb("0-1", "1-0")),
    );
    twin
}

/// The same game as `random_turns` gives.
pub(crate) fn random_line(seed: u64) -> Line {
    let (start, turns) = random_turns(seed);
    let mut line = LineBuilder::new(start);
    turns.into_iter().for_each(|turn| line.push(turn));
    line.finish()
}
