//! What can still happen in a game, told without replaying it. It may allow too much, but never too little.

use shakmaty::{Bitboard, Color, File, Role};

use super::{
    condition::{Operand, Predicate},
    pieces::{PieceSet, Roles},
};
use crate::{
    derived::{IdeaMark, SacrificeMark},
    game::{Cursor, Ply, QuickPosition},
};

/// A game's sacrifices and ideas, as the index keeps them.
#[derive(Default)]
pub struct Marks {
    pub sacrifices: Vec<SacrificeMark>,
    pub ideas: Vec<IdeaMark>,
}

impl Marks {
    /// For another game.
    pub fn set(&mut self, sacrifices: impl Iterator<Item = SacrificeMark>, ideas: impl Iterator<Item = IdeaMark>) {
        self.sacrifices.splice(.., sacrifices);
        self.ideas.splice(.., ideas);
    }

    /// The plies at which a fact about sacrifices or motifs holds.
    pub(super) fn plies(&self, fact: Predicate) -> impl Iterator<Item = Ply> {
        let is_offer = move |mark: &&SacrificeMark| matches!(fact, Predicate::Sacrifice(offered) if offered.is(mark));
        let is_idea = move |mark: &&IdeaMark| fact == Predicate::Motif { side: mark.side, motif: mark.motif };
        let sacrifices = self.sacrifices.iter().filter(is_offer).map(|mark| mark.ply);
        sacrifices.chain(self.ideas.iter().filter(is_idea).map(|mark| mark.ply))
    }
}

pub(super) struct Outlook<'a> {
    /// The first ply that has not been tested.
    pub next_ply: usize,
    /// The squares to which a piece may yet move.
    pub arrivals: Bitboard,
    position: &'a QuickPosition,
    marks: &'a Marks,
}

/// The squares that these pawns can come to, by moves and captures.
fn pawn_reach(pawns: Bitboard, side: Color) -> Bitboard {
    let step = |front: Bitboard| {
        let ahead = front.shift(side.fold_wb(8, -8));
        ahead | ahead.without(File::A).shift(-1) | ahead.without(File::H).shift(1)
    };
    (0..5).fold(step(pawns), |reach, _| reach | step(reach))
}

impl<'a> Outlook<'a> {
    pub fn new(cursor: &'a Cursor, next_ply: usize, marks: &'a Marks) -> Outlook<'a> {
        Outlook { next_ply, arrivals: cursor.arrivals(), position: &cursor.position, marks }
    }

    /// The squares on which such pieces stand, or may come to stand.
    pub fn reach(&self, pieces: &PieceSet) -> Bitboard {
        if pieces.or_nobody {
            return pieces.squares;
        }
        let mut open = Bitboard::EMPTY;
        for side in Color::ALL {
            let own = self.position.by_color(side);
            let pawns = own & self.position.by_role(Role::Pawn);
            let non_pawns = pieces.roles[side].without(Role::Pawn);
            let may_promote = non_pawns != Roles::NONE && pawns.any();
            if may_promote || non_pawns.on(self.position).intersects(own) {
                open = Bitboard::FULL;
            } else if pieces.roles[side].has(Role::Pawn) {
                open |= pawn_reach(pawns, side);
            }
        }
        pieces.on(self.position) | (open & self.arrivals & pieces.squares)
    }

    pub fn allows(&self, fact: &Predicate) -> bool {
        match fact {
            Predicate::Stands(pieces) => self.reach(pieces).any(),
            Predicate::Compares { left: Operand::Count(pieces), comparison, right: Operand::Number(least) }
                if !comparison.less =>
            {
                self.reach(pieces).count() as i32 >= *least
            }
            Predicate::Attacks { attackers, targets } => self.reach(attackers).any() && self.reach(targets).any(),
            Predicate::Castles { side, .. } => self.position.castling().intersects(side.backrank()),
            Predicate::Sacrifice(_) | Predicate::Motif { .. } => {
                self.marks.plies(*fact).any(|ply| ply.index() >= self.next_ply)
            }
            Predicate::Compares { .. } | Predicate::Check | Predicate::Mate | Predicate::Stalemate => true,
        }
    }
}
