//! What strong players did in the positions of a player's openings.
//!
//! One pass over their games counts all the positions, where a search for each would read the same games many times.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};
use shakmaty::{Bitboard, ByColor, Square};

use super::StrongGames;
use crate::{
    deadline::Deadline,
    error::Result,
    features::board_hash,
    game::{Cursor, Ply, QuickPosition, Turn},
    index::store::Segment,
    studies::explore::{IllustrativeGame, ResultColumns},
};

/// In plies.
pub(super) const LONGEST_OPENING: usize = 30;
/// A game that has been in none of the positions for this many plies will not transpose into one.
const LONGEST_DETOUR: usize = 8;
const GAMES_BETWEEN_CHECKS: usize = 4096;

/// Two positions with the same key have the same legal moves.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct PracticeKey {
    board: u64,
    castling: Bitboard,
    en_passant: Option<Square>,
}

impl PracticeKey {
    pub fn of(position: &QuickPosition) -> PracticeKey {
        PracticeKey {
            board: board_hash(&position.board(), position.turn),
            castling: position.castling(),
            en_passant: position.legal_en_passant(),
        }
    }
}

/// One move from a position.
#[derive(Clone, Copy)]
pub(crate) struct PlayedChoice {
    pub turn: Turn,
    pub games: u32,
    /// The best game with it for each side to learn from.
    pub models: ByColor<IllustrativeGame>,
}

#[derive(Default)]
pub(super) struct Practice(FxHashMap<PracticeKey, Vec<PlayedChoice>>);

impl Practice {
    fn add(&mut self, position: PracticeKey, new: PlayedChoice) {
        let choices = self.0.entry(position).or_default();
        match choices.iter_mut().find(|known| known.turn == new.turn) {
            Some(known) => {
                known.games += new.games;
                known.models = ByColor::new_with(|side| known.models[side].min(new.models[side]));
            }
            None => choices.push(new),
        }
    }

    fn add_game(&mut self, columns: &ResultColumns, doc: u32, wanted: &FxHashSet<PracticeKey>) {
        let mut cursor = Cursor::new(columns.segment.line(doc));
        let mut seen = Vec::new();
        let mut last_seen = 0;
        for ply in 1..=LONGEST_OPENING {
            let position = PracticeKey::of(&cursor.position);
            let Some(played) = cursor.advance().filter(|_| ply <= last_seen + LONGEST_DETOUR) else { break };
            if wanted.contains(&position) && !seen.contains(&position) {
                let models = ByColor::new_with(|side| columns.example(doc, side, Ply::at(ply)));
                self.add(position, PlayedChoice { turn: played.turn(), games: 1, models });
                seen.push(position);
                last_seen = ply;
            }
        }
    }

    pub fn of(strong: &StrongGames, wanted: &FxHashSet<PracticeKey>, deadline: Deadline) -> Result<Practice> {
        let in_segment = |segment: &Segment| {
            let columns = ResultColumns::new(segment)?;
            let mut practice = Practice::default();
            for docs in strong.docs(segment).chunks(GAMES_BETWEEN_CHECKS) {
                deadline.check()?;
                docs.iter().for_each(|&doc| practice.add_game(&columns, doc, wanted));
            }
            Ok(practice)
        };
        let mut practice = Practice::default();
        for (position, choices) in strong.store.map(in_segment)?.into_iter().flat_map(|part| part.0) {
            choices.into_iter().for_each(|choice| practice.add(position, choice));
        }
        for choices in practice.0.values_mut() {
            choices.sort_by_key(|choice| (Reverse(choice.games), choice.models.white));
        }
        Ok(practice)
    }

    /// The most played first.
    pub fn choices(&self, position: PracticeKey) -> &[PlayedChoice] {
        self.0.get(&position).map_or(&[], Vec::as_slice)
    }

    /// Those that went on from the position.
    pub fn games(&self, position: PracticeKey) -> u32 {
        self.choices(position).iter().map(|choice| choice.games).sum()
    }
}
