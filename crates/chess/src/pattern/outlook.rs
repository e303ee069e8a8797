//! What can still happen in a game, told without replaying it. It may allow too much, but never too little.

use shakmaty::{Bitboard, ByColor, Color, File, Role};

use super::{
    condition::{Operand, Predicate},
    pieces::{PieceSet, Roles},
};
use crate::{
    derived::{IdeaMark, SacrificeMark},
    game::{Arrivals, Cursor, Ply, QuickPosition},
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
    arrivals: ByColor<Arrivals>,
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

    /// The squares to which a side may yet move, if the piece is of one of these roles.
    fn arrivals_of(&self, side: Color, roles: Roles) -> Bitboard {
        let Arrivals { moved_to, castled_to, .. } = self.arrivals[side];
        match roles {
            Roles::NONE => Bitboard::EMPTY,
            _ if roles.has(Role::King) || roles.has(Role::Rook) => moved_to | castled_to,
            _ => moved_to,
        }
    }

    /// The squares to which pieces of these kinds may yet move, wherever they are.
    pub fn arrivals(&self, pieces: &PieceSet) -> Bitboard {
        let of_side = |side| self.arrivals_of(side, pieces.roles[side]);
        of_side(Color::White) | of_side(Color::Black)
    }

    /// The squares on which such pieces stand, or may come to stand.
    pub fn reach(&self, pieces: &PieceSet) -> Bitboard {
        if pieces.or_nobody {
            return pieces.squares;
        }
        let mut reach = Bitboard::EMPTY;
        for side in Color::ALL.into_iter().filter(|&side| pieces.roles[side] != Roles::NONE) {
            let roles = pieces.roles[side];
            let standing = roles.on(self.position) & self.position.by_color(side);
            let pawns = standing & self.position.by_role(Role::Pawn);
            let may_be_promoted_to = self.arrivals[side].may_promote && roles != Roles::only(Role::Pawn);
            let open = if may_be_promoted_to || standing != pawns { Bitboard::FULL } else { pawn_reach(pawns, side) };
            reach |= standing | (open & self.arrivals_of(side, roles));
        }
        reach & pieces.squares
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
            Predicate::Castles { side, wing } => self.arrivals[*side].castled_to.contains(wing.king_to(*side)),
            Predicate::Sacrifice(_) | Predicate::Motif { .. } => {
                self.marks.plies(*fact).any(|ply| ply.index() >= self.next_ply)
            }
            Predicate::Compares { .. } | Predicate::Check | Predicate::Mate | Predicate::Stalemate => true,
        }
    }
}
