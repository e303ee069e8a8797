//! The pieces that make a pattern hold, to be marked on a diagram.

use shakmaty::{Bitboard, Role};

use super::{
    Marks, Pattern, PatternMatch,
    block::{Moment, PlyBlock},
    condition::{Expression, Operand, Predicate},
    trial::{RunningTest, attacked_from},
};
use crate::game::Cursor;

/// A game up to a match.
struct MatchedGame<'a> {
    line: &'a [u8],
    marks: &'a Marks,
    /// By ply.
    moments: Vec<Moment>,
}

/// Shows `visit` one block after another, as far as the one with `last_ply`.
fn for_each_block(line: &[u8], last_ply: usize, mut visit: impl FnMut(&PlyBlock)) {
    let mut cursor = Cursor::new(line);
    let mut block = PlyBlock::default();
    while !block.is_final && block.end() <= last_ply {
        block.advance(&mut cursor);
        visit(&block);
    }
}

impl MatchedGame<'_> {
    /// The last ply, up to this one, at which a condition held.
    fn last_held(&self, condition: &Expression, last_ply: usize) -> Option<usize> {
        let mut test = RunningTest::new(condition);
        let mut last = None;
        for_each_block(self.line, last_ply, |block| {
            let plies = test.holds(block, block.all(), self.marks).places().map(|place| block.first_ply + place);
            last = plies.filter(|&ply| ply <= last_ply).last().or(last);
        });
        last
    }

    /// Where the pieces that stood on some squares are at a later ply, unless they were taken.
    fn followed(&self, mut squares: Bitboard, from_ply: usize, to_ply: usize) -> Bitboard {
        squares &= self.moments[from_ply].position.occupied();
        for Moment { position, played } in &self.moments[from_ply + 1..=to_ply] {
            if let Some(played) = played {
                squares.set(played.to, squares.contains(played.from));
                squares &= position.occupied();
            }
        }
        squares
    }

    fn of_predicate(&self, predicate: &Predicate, ply: usize) -> Bitboard {
        let Moment { position, played } = &self.moments[ply];
        let counted = |amount: &Operand| match amount {
            Operand::Count(pieces) => pieces.on(position),
            Operand::Number(_) | Operand::Lead(_) => Bitboard::EMPTY,
        };
        match predicate {
            Predicate::Stands(pieces) => pieces.on(position),
            Predicate::Compares { left, right, .. } => counted(left) | counted(right),
            Predicate::Attacks { attackers, targets } => {
                let with_targets = |attacker| {
                    let attacked = attacked_from(attacker, position) & targets.on(position);
                    if attacked.any() { attacked.with(attacker) } else { attacked }
                };
                attackers.on(position).into_iter().flat_map(with_targets).collect()
            }
            Predicate::Check | Predicate::Mate | Predicate::Stalemate => {
                position.by_role(Role::King) & position.by_color(position.turn)
            }
            Predicate::Sacrifice(offered) => {
                let meant = self.marks.sacrifices.iter().filter(|mark| mark.ply.index() == ply && offered.is(mark));
                meant.map(|mark| mark.square).collect()
            }
            Predicate::Castles { .. } | Predicate::Motif { .. } => played.iter().map(|played| played.to).collect(),
        }
    }

    /// For a condition that holds at the ply.
    fn of(&self, condition: &Expression, ply: usize) -> Bitboard {
        match condition {
            Expression::Is(predicate) => self.of_predicate(predicate, ply),
            Expression::Path(_) => self.moments[ply].played.iter().map(|played| played.to).collect(),
            Expression::Not(_) => Bitboard::EMPTY,
            Expression::All(parts) => parts.iter().flat_map(|part| self.of(part, ply)).collect(),
            Expression::Any(parts) => {
                let holding = parts.iter().filter(|part| self.last_held(part, ply) == Some(ply));
                holding.flat_map(|part| self.of(part, ply)).collect()
            }
            Expression::For { held, .. } => self.of(held, ply),
            Expression::Then { first, second, .. } => {
                let earlier = ply.checked_sub(1).and_then(|before| self.last_held(first, before));
                let still_there = earlier.map(|earlier| self.followed(self.of(first, earlier), earlier, ply));
                self.of(second, ply) | still_there.unwrap_or_default()
            }
        }
    }
}

impl Pattern {
    /// The squares of the pieces that it matched, in the position of the match.
    pub fn matched_squares(&self, line: &[u8], marks: &Marks, found: PatternMatch) -> Bitboard {
        let ply = found.ply.index();
        let mut moments = Vec::new();
        for_each_block(line, ply, |block| moments.extend_from_slice(&block.moments));
        let evidence = MatchedGame { line, marks, moments };
        if found.side.is_white() {
            evidence.of(&self.condition, ply)
        } else {
            evidence.of(&self.condition.mirrored(), ply)
        }
    }
}
