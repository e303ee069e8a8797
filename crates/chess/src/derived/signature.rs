//! A game's signature: a set of coarse facts, by which a search for a pattern skips most games without a replay.
//!
//! Stability: the numbers of the facts are stored.
//!
//! | Facts | What they say |
//! | --- | --- |
//! | 12 × 16 | A piece of one side and role stood in a zone, which is a square of four squares |
//! | 4 × 9 | The sides had so many knights at one time: none, one or more each. So too for bishops, rooks and queens |
//! | 1 | The game ends in mate or stalemate |

use shakmaty::{ByColor, Piece, Role, Square};

use crate::features::Replay;

const ZONES: usize = 16;
const COUNTS: usize = GameSignature::MANY as usize + 1;
const FIRST_OF_COUNTS: usize = 2 * Role::ALL.len() * ZONES;
const NO_MOVE_LEFT: usize = FIRST_OF_COUNTS + GameSignature::COUNTED.len() * COUNTS * COUNTS;

/// A bit for each fact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GameSignature(pub [u64; 4]);

impl GameSignature {
    pub const FACTS: usize = NO_MOVE_LEFT + 1;
    pub(crate) const COUNTED: [Role; 4] = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];
    /// Stands for any greater count too.
    pub(crate) const MANY: i32 = 2;

    pub(crate) fn of(replay: &Replay) -> GameSignature {
        let mut signature = GameSignature::default();
        replay.board(0).iter().for_each(|(square, piece)| signature.add_piece(piece, square));
        for (ply, step) in replay.steps.iter().enumerate().skip(1) {
            // A pawn that promotes comes to the last rank too.
            signature.add_piece(step.role.of(step.side), step.to);
            if let Some(role) = step.promotion {
                signature.add_piece(role.of(step.side), step.to);
            } else if step.is_castling() {
                let rook = Role::Rook.of(step.side);
                replay.board(ply).by_piece(rook).for_each(|square| signature.add_piece(rook, square));
            }
        }
        for stretch in &replay.piece_stretches {
            let material = replay.steps[stretch.first].material;
            for role in GameSignature::COUNTED {
                signature.add_counts(role, ByColor::new_with(|side| material.count(side, role)));
            }
        }
        if replay.mate.is_some() || replay.ends_in_stalemate() {
            signature.add_no_move_left();
        }
        signature
    }

    fn add(&mut self, fact: usize) {
        self.0[fact / 64] |= 1 << (fact % 64);
    }

    pub(crate) fn add_piece(&mut self, piece: Piece, square: Square) {
        let kind = 2 * (piece.role as usize - Role::Pawn as usize) + piece.color as usize;
        let zone = 4 * (square.rank() as usize / 2) + square.file() as usize / 2;
        self.add(kind * ZONES + zone);
    }

    /// For a role that is `COUNTED`.
    pub(crate) fn add_counts(&mut self, role: Role, counts: ByColor<i32>) {
        let ByColor { white, black } = counts.map(|count| count.min(GameSignature::MANY) as usize);
        let place_of_role = role as usize - Role::Knight as usize;
        self.add(FIRST_OF_COUNTS + (place_of_role * COUNTS + white) * COUNTS + black);
    }

    pub(crate) fn add_no_move_left(&mut self) {
        self.add(NO_MOVE_LEFT);
    }

    #[inline]
    pub(crate) fn overlaps(&self, other: &GameSignature) -> bool {
        self.0.iter().zip(other.0).fold(0, |shared, (own, others)| shared | own & others) != 0
    }
}
