//! Games and positions for unit tests.

use shakmaty::{CastlingMode, Chess, EnPassantMode, Position, fen::Fen};

use crate::{
    features::Features,
    game::{Game, Line, LineBuilder, Played, Tag, Turn, position_from_setup},
    pgn::{Chunk, Entry, ReadOptions, read_chunk},
};

pub const CLASSICS: &str = include_str!("../../../samples/classics.pgn");

pub fn entries(text: &[u8], options: ReadOptions) -> Vec<Entry> {
    read_chunk(&Chunk { text: String::from_utf8_lossy(text).into(), first_line: 1, oversized: false }, options)
}

pub fn games(pgn: &str) -> Vec<Game> {
    let read = |entry: Entry| {
        assert!(entry.problem.is_none(), "{:?}", entry.problem.map(|problem| problem.cause));
        entry.game.unwrap()
    };
    entries(pgn.as_bytes(), ReadOptions::default()).into_iter().map(read).collect()
}

/// The classics, and enough other games and positions that every motif occurs.
pub fn golden_games() -> Vec<Game> {
    [CLASSICS, include_str!("../data/motif-games.pgn")].into_iter().flat_map(games).collect()
}

pub fn game(pgn: &str) -> Game {
    games(pgn).remove(0)
}

pub fn features(pgn: &str) -> Features {
    Features::of(&game(pgn))
}

pub fn position(fen: &str) -> Chess {
    fen.parse::<Fen>().unwrap().into_position(CastlingMode::Chess960).unwrap()
}

/// Random play from the usual start, a Chess960 start, or a position full of promotions and queens.
pub fn random_turns(seed: u64) -> (Chess, Vec<Turn>) {
    let start = match seed % 4 {
        0 => position("rk2r3/pppppppp/8/8/8/8/PPPPPPPP/RK2R3 w KQkq - 0 1"),
        1 => position("7k/PPP3pp/Q1Q5/8/Q1Q5/8/ppp3PP/4N1NK b - - 0 30"),
        _ => Chess::default(),
    };
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut position = start.clone();
    let mut turns = Vec::new();
    for _ in 0..rng.usize(1..200) {
        let Some(chosen) = rng.choice(position.legal_moves()) else { break };
        let turn = if seed.is_multiple_of(7) && rng.u8(..40) == 0 && !position.is_check() {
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
pub fn classic(white: &str, black: &str) -> Game {
    let has = |game: &Game, tag, name| game.tags.get(tag).is_some_and(|own| own.starts_with(name));
    games(CLASSICS).into_iter().find(|game| has(game, Tag::White, white) && has(game, Tag::Black, black)).unwrap()
}

/// The same game with the colours reversed.
pub fn twin(game: &Game) -> Game {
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
pub fn random_line(seed: u64) -> Line {
    let (start, turns) = random_turns(seed);
    let mut line = LineBuilder::new(start);
    turns.into_iter().for_each(|turn| line.push(turn));
    line.finish()
}
