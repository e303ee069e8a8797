//! The transposition table: what earlier searches found out about positions.

use shakmaty::{Chess, Move, Position};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::evaluator::is_mate;

/// Half a megabyte, which stays in the cache. A game's searches fill about as many entries.
const ENTRIES: usize = 1 << 15;

/// A hash of a position, the same on every machine.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct PositionKey(u64);

impl PositionKey {
    pub fn of(position: &Chess) -> PositionKey {
        let board = position.board();
        let en_passant = position.pseudo_legal_ep_square().map_or(0, |square| 1 << u32::from(square));
        let words = [
            board.white().0,
            board.pawns().0,
            board.knights().0,
            board.bishops_and_queens().0,
            board.rooks_and_queens().0,
            board.kings().0,
            position.castles().castling_rights().0 | en_passant,
        ];
        PositionKey(xxh3_64_with_seed(words.map(u64::to_le_bytes).as_flattened(), position.turn().is_white().into()))
    }

    fn slot(self) -> usize {
        (self.0 % ENTRIES as u64) as usize
    }

    fn check(self) -> u32 {
        (self.0 >> 32) as u32
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bound {
    Exact,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy)]
pub(super) struct TableEntry {
    pub best: Option<Move>,
    pub score: i16,
    pub bound: Bound,
    pub depth: i8,
    /// The net's score, unless the side to move is in check.
    pub standing: i16,
}

impl TableEntry {
    /// Its score, if that makes a search within these bounds needless.
    pub fn settles(&self, alpha: i32, beta: i32) -> Option<i32> {
        let score = i32::from(self.score);
        match self.bound {
            Bound::Exact => Some(score),
            Bound::AtLeast => (score >= beta).then_some(score),
            Bound::AtMost => (score <= alpha).then_some(score),
        }
    }

    /// The distance to a mate is stored from the entry's position, and used from the root.
    fn with_mate_nearer_by(self, plies: i32) -> TableEntry {
        let shift = if is_mate(self.score.into()) { self.score.signum() * plies as i16 } else { 0 };
        TableEntry { score: self.score + shift, ..self }
    }
}

#[derive(Clone, Copy)]
struct Slot {
    check: u32,
    entry: TableEntry,
}

pub(super) struct TranspositionTable(Vec<Option<Slot>>);

impl TranspositionTable {
    pub fn new() -> TranspositionTable {
        TranspositionTable(vec![None; ENTRIES])
    }

    /// `ply` is the position's distance from the root.
    pub fn get(&self, key: PositionKey, ply: i32) -> Option<TableEntry> {
        self.0[key.slot()].filter(|slot| slot.check == key.check()).map(|slot| slot.entry.with_mate_nearer_by(-ply))
    }

    pub fn put(&mut self, key: PositionKey, ply: i32, mut entry: TableEntry) {
        if let Some(old) = self.get(key, ply) {
            if old.depth > entry.depth + 1 {
                return;
            }
            entry.best = entry.best.or(old.best);
        }
        self.0[key.slot()] = Some(Slot { check: key.check(), entry: entry.with_mate_nearer_by(ply) });
    }
}
