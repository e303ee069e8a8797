//! Tells a copy of a reference game from a game that is merely like it, by the positions alone: a reference may
//! come without tags, and a copy under other names is no more of an answer.

use crate::{
    features::board_hash,
    game::{Cursor, Game},
};

/// From this many positions on, a game with a typo is still known by the rest of them.
const ENOUGH_FOR_A_SLIP: usize = 40;
/// From this many on, so is a game that lacks only its last moves.
const ENOUGH_FOR_A_BEGINNING: usize = 24;
/// The percentages of the longer game's positions that a copy with a typo, a beginning and a near-copy have.
const SHARE_WITH_A_SLIP: usize = 80;
const SHARE_OF_A_BEGINNING: usize = 90;
const SHARE_OF_A_NEAR_COPY: usize = 75;

/// The distinct positions of a game, sorted.
pub(super) struct Trail(Vec<u64>);

impl Trail {
    pub fn of(line: &[u8]) -> Trail {
        let mut cursor = Cursor::new(line);
        let mut hashes = Vec::with_capacity(line.len());
        while cursor.advance().is_some() {
            hashes.push(board_hash(&cursor.position.board(), cursor.position.turn));
        }
        hashes.sort_unstable();
        hashes.dedup();
        Trail(hashes)
    }

    fn shared(&self, other: &Trail) -> usize {
        self.0.iter().filter(|hash| other.0.binary_search(hash).is_ok()).count()
    }

    /// The same game with a typo in the score, a few moves more or less, or two moves changed round.
    fn is_copy_of(&self, other: &Trail) -> bool {
        let shorter = self.0.len().min(other.0.len());
        let longer = self.0.len().max(other.0.len());
        let shared = self.shared(other);
        let has_a_slip = shorter >= ENOUGH_FOR_A_SLIP && shared * 100 >= longer * SHARE_WITH_A_SLIP;
        let is_beginning = shorter >= ENOUGH_FOR_A_BEGINNING && shared == shorter;
        has_a_slip || (is_beginning && shared * 100 >= longer * SHARE_OF_A_BEGINNING)
    }

    pub fn is_near(&self, other: &Trail) -> bool {
        self.shared(other) * 100 >= self.0.len().max(other.0.len()) * SHARE_OF_A_NEAR_COPY
    }
}

/// A reference, as far as it takes to know its copies.
pub(super) struct Original {
    trail: Trail,
    plies: usize,
    is_decisive: bool,
}

impl Original {
    pub fn of(game: &Game) -> Original {
        Original {
            trail: Trail::of(game.line.bytes()),
            plies: game.line.plies(),
            is_decisive: game.finish().result.winner().is_some(),
        }
    }

    pub fn has_copy(&self, line: &[u8]) -> bool {
        // A line has about a byte a ply, after a FEN of less than 100.
        let likely_bytes = self.plies * 2 / 3..self.plies * 3 / 2 + 100;
        if !likely_bytes.contains(&line.len()) {
            return false;
        }
        let trail = Trail::of(line);
        let positions = self.trail.0.len();
        // Some sources go on past the resignation, with the analysis that explains it.
        let goes_on = || self.is_decisive && positions >= ENOUGH_FOR_A_SLIP && self.trail.shared(&trail) == positions;
        trail.is_copy_of(&self.trail) || goes_on()
    }
}
