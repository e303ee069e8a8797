//! What a pattern says. At each ply of a game, a condition holds or does not.

use std::cmp::Ordering;

use shakmaty::{Bitboard, CastlingSide, Color, Role};

use super::pieces::PieceSet;
use crate::{derived::SacrificeMark, features::sacrifice::Kind, ideas::Motif};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Condition {
    Is(Fact),
    /// One piece has just made the last of these moves.
    Path(Path),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
    For {
        held: Box<Condition>,
        plies: u16,
    },
    Then {
        first: Box<Condition>,
        second: Box<Condition>,
        within: Option<u16>,
    },
}

/// What can be told from one ply, with no memory of those before it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Fact {
    Stands(PieceSet),
    Compares { left: Amount, comparison: Comparison, right: Amount },
    Attacks { attackers: PieceSet, targets: PieceSet },
    Check,
    Mate,
    Stalemate,
    Castles { side: Color, wing: CastlingSide },
    Sacrifice(Offered),
    Motif { side: Color, motif: Motif },
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Path {
    /// The piece, and where he starts.
    pub mover: PieceSet,
    /// For each move, its square and what stood there.
    pub steps: Vec<PieceSet>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Amount {
    Number(i32),
    Count(PieceSet),
    /// In material, by this side.
    Lead(Color),
}

/// Which ways the left amount may stand to the right one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Comparison {
    pub less: bool,
    pub equal: bool,
    pub greater: bool,
}

impl Comparison {
    #[inline(always)]
    pub fn holds(self, left: i32, right: i32) -> bool {
        match left.cmp(&right) {
            Ordering::Less => self.less,
            Ordering::Equal => self.equal,
            Ordering::Greater => self.greater,
        }
    }
}

/// What a sacrifice must be like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Offered {
    pub side: Color,
    pub kind: Option<Kind>,
    pub role: Option<Role>,
    pub must_capture: bool,
    pub squares: Bitboard,
}

impl Offered {
    pub fn is(&self, mark: &SacrificeMark) -> bool {
        let wants_pawns = self.kind == Some(Kind::Pawn) || self.role == Some(Role::Pawn);
        mark.side == self.side
            && (wants_pawns || mark.kind != Kind::Pawn)
            && self.kind.is_none_or(|kind| kind == mark.kind)
            && self.role.is_none_or(|role| role == mark.role)
            && (mark.captures || !self.must_capture)
            && self.squares.contains(mark.square)
    }
}

impl Amount {
    fn mirrored(self) -> Amount {
        match self {
            Amount::Number(_) => self,
            Amount::Count(pieces) => Amount::Count(pieces.mirrored()),
            Amount::Lead(side) => Amount::Lead(!side),
        }
    }
}

impl Fact {
    fn mirrored(self) -> Fact {
        match self {
            Fact::Stands(pieces) => Fact::Stands(pieces.mirrored()),
            Fact::Compares { left, comparison, right } => {
                Fact::Compares { left: left.mirrored(), comparison, right: right.mirrored() }
            }
            Fact::Attacks { attackers, targets } => {
                Fact::Attacks { attackers: attackers.mirrored(), targets: targets.mirrored() }
            }
            Fact::Check | Fact::Mate | Fact::Stalemate => self,
            Fact::Castles { side, wing } => Fact::Castles { side: !side, wing },
            Fact::Sacrifice(offered) => {
                Fact::Sacrifice(Offered { side: !offered.side, squares: offered.squares.flip_vertical(), ..offered })
            }
            Fact::Motif { side, motif } => Fact::Motif { side: !side, motif },
        }
    }
}

impl Condition {
    /// The same for the other colour, on a board that is turned over.
    pub fn mirrored(&self) -> Condition {
        let boxed = |part: &Condition| Box::new(part.mirrored());
        match self {
            Condition::Is(fact) => Condition::Is(fact.mirrored()),
            Condition::Path(Path { mover, steps }) => Condition::Path(Path {
                mover: mover.mirrored(),
                steps: steps.iter().map(|step| step.mirrored()).collect(),
            }),
            Condition::Not(denied) => Condition::Not(boxed(denied)),
            Condition::All(parts) => Condition::All(parts.iter().map(Condition::mirrored).collect()),
            Condition::Any(parts) => Condition::Any(parts.iter().map(Condition::mirrored).collect()),
            Condition::For { held, plies } => Condition::For { held: boxed(held), plies: *plies },
            Condition::Then { first, second, within } => {
                Condition::Then { first: boxed(first), second: boxed(second), within: *within }
            }
        }
    }

    pub fn needs_marks(&self) -> bool {
        match self {
            Condition::Is(fact) => matches!(fact, Fact::Sacrifice(_) | Fact::Motif { .. }),
            Condition::Path(_) => false,
            Condition::Not(part) | Condition::For { held: part, .. } => part.needs_marks(),
            Condition::All(parts) | Condition::Any(parts) => parts.iter().any(Condition::needs_marks),
            Condition::Then { first, second, .. } => first.needs_marks() || second.needs_marks(),
        }
    }
}
