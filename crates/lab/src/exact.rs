//! Compares `--exact` and `--material` with a plain replay of every game.

use rayon::prelude::*;
use shakmaty::{Chess, EnPassantMode, Position, fen::Fen};

use super::{features, games_by_id, searches};
use crate::{
    error::Result,
    features::{Material, Replay},
    query::parse_flags,
    store::{Address, Store},
};

const POSITIONS: usize = 200;

enum Question {
    Position(Chess),
    Material(Material),
}

impl Question {
    /// Every other position is an early one, which many games share.
    fn both_from(replay: &Replay, number: usize) -> [Question; 2] {
        let end = replay.plies();
        let ply = if number.is_multiple_of(2) { (number / 8).min(end) } else { end * number / POSITIONS };
        [Question::Position(replay.positions()[ply].clone()), Question::Material(replay.steps[end].material)]
    }

    fn flags(&self) -> Vec<String> {
        match self {
            Question::Position(position) => {
                vec![format!("--fen={}", Fen::from_position(position, EnPassantMode::Legal)), "--exact".into()]
            }
            Question::Material(material) => vec![format!("--material={}", material.signature())],
        }
    }

    fn is_answered_by(&self, replay: &Replay) -> bool {
        match self {
            Question::Position(wanted) => replay.positions().iter().any(|position| is_the_same(wanted, position)),
            Question::Material(wanted) => {
                let stretches = replay.piece_stretches.iter();
                let lasting = stretches.filter(|stretch| stretch.plies() > 1 || stretch.last == replay.plies());
                let mut steps = lasting.flat_map(|stretch| &replay.steps[stretch.first..=stretch.last]);
                steps.any(|step| step.material.either_way() == wanted.either_way())
            }
        }
    }
}

fn is_the_same(wanted: &Chess, position: &Chess) -> bool {
    position.board() == wanted.board()
        && position.turn() == wanted.turn()
        && position.castles().castling_rights() == wanted.castles().castling_rights()
        && position.legal_ep_square() == wanted.legal_ep_square()
}

pub(super) fn check(store: &Store) -> Result<bool> {
    let games = games_by_id(store)?;
    let mut questions = Vec::new();
    for (number, &address) in games.iter().take(POSITIONS).enumerate() {
        questions.extend(Question::both_from(&features(store, address)?.replay, number));
    }
    let answered_by = |&address: &Address| {
        let replay = features(store, address)?.replay;
        let numbers = (0..questions.len()).filter(|&number| questions[number].is_answered_by(&replay));
        Ok(numbers.collect::<Vec<_>>())
    };
    let mut expected = vec![Vec::new(); questions.len()];
    for (&address, numbers) in games.iter().zip(games.par_iter().map(answered_by).collect::<Result<Vec<_>>>()?) {
        numbers.into_iter().for_each(|number| expected[number].push(address));
    }
    let mut wrong = 0;
    for (question, expected) in questions.iter().zip(&mut expected) {
        expected.sort_unstable();
        if searches::all(store, &parse_flags(question.flags())?)? != *expected {
            println!("differs: {}", question.flags().join(" "));
            wrong += 1;
        }
    }
    let hits: usize = expected.iter().map(Vec::len).sum();
    println!("{} queries with {hits} hits in all: {wrong} differ from a plain replay", questions.len());
    Ok(wrong == 0)
}
