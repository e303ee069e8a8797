//! What a pattern says. At each ply of a game, a condition holds or does not.

use shakmaty::{Bitboard, CastlingSide, Color, Role};

use super::pieces::PieceSet;
use crate::{derived::SacrificeMark, features::sacrifice::Kind, ideas::Motif};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Expression {
    Is(Predicate),
    /// One piece has just made the last of these moves.
    Path(PiecePath),
    Not(Box<Expression>),
    All(Vec<Expression>),
    Any(Vec<Expression>),
    For {
        held: Box<Expression>,
        plies: u16,
    },
    Then {
        first: Box<Expression>,
        second: Box<Expression>,
        within: Option<u16>,
    },
}

/// What can be told from one ply, with no memory of those before it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Predicate {
    Stands(PieceSet),
    Compares { left: Operand, comparison: Comparator, right: Operand },
    Attacks { attackers: PieceSet, targets: PieceSet },
    Check,
    Mate,
    Stalemate,
    Castles { side: Color, wing: CastlingSide },
    Sacrifice(Offered),
    Motif { side: Color, motif: Motif },
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct PiecePath {
    /// The piece, and where he starts.
    pub mover: PieceSet,
    /// For each move, its square and what stood there.
    pub steps: Vec<PieceSet>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Operand {
    Number(i32),
    Count(PieceSet),
    /// In material, by this side.
    Lead(Color),
}

/// Which ways the left amount may stand to the right one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Comparator {
    pub less: bool,
    pub equal: bool,
    pub greater: bool,
}

impl Comparator {
    #[inline]
    pub fn holds(self, left: i32, right: i32) -> bool {
        (self.less & (left < right)) | (self.equal & (left == right)) | (self.greater & (left > right))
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

impl Operand {
    fn mirrored(self) -> Operand {
        match self {
            Operand::Number(_) => self,
            Operand::Count(pieces) => Operand::Count(pieces.mirrored()),
            Operand::Lead(side) => Operand::Lead(!side),
        }
    }
}

impl Predicate {
    fn mirrored(self) -> Predicate {
        match self {
            Predicate::Stands(pieces) => Predicate::Stands(pieces.mirrored()),
            Predicate::Compares { left, comparison, right } => {
                Predicate::Compares { left: left.mirrored(), comparison, right: right.mirrored() }
            }
            Predicate::Attacks { attackers, targets } => {
                Predicate::Attacks { attackers: attackers.mirrored(), targets: targets.mirrored() }
            }
            Predicate::Check | Predicate::Mate | Predicate::Stalemate => self,
            Predicate::Castles { side, wing } => Predicate::Castles { side: !side, wing },
            Predicate::Sacrifice(offered) => Predicate::Sacrifice(Offered {
                side: !offered.side,
                squares: offered.squares.flip_vertical(),
                ..offered
            }),
            Predicate::Motif { side, motif } => Predicate::Motif { side: !side, motif },
        }
    }
}

impl Expression {
    /// The same for the other colour, on a board that is turned over.
    pub fn mirrored(&self) -> Expression {
        let boxed = |part: &Expression| Box::new(part.mirrored());
        match self {
            Expression::Is(fact) => Expression::Is(fact.mirrored()),
            Expression::Path(PiecePath { mover, steps }) => Expression::Path(PiecePath {
                mover: mover.mirrored(),
                steps: steps.iter().map(|step| step.mirrored()).collect(),
            }),
            Expression::Not(denied) => Expression::Not(boxed(denied)),
            Expression::All(parts) => Expression::All(parts.iter().map(Expression::mirrored).collect()),
            Expression::Any(parts) => Expression::Any(parts.iter().map(Expression::mirrored).collect()),
            Expression::For { held, plies } => Expression::For { held: boxed(held), plies: *plies },
            Expression::Then { first, second, within } => {
                Expression::Then { first: boxed(first), second: boxed(second), within: *within }
            }
        }
    }

    pub fn needs_marks(&self) -> bool {
        match self {
            Expression::Is(fact) => matches!(fact, Predicate::Sacrifice(_) | Predicate::Motif { .. }),
            Expression::Path(_) => false,
            Expression::Not(part) | Expression::For { held: part, .. } => part.needs_marks(),
            Expression::All(parts) | Expression::Any(parts) => parts.iter().any(Expression::needs_marks),
            Expression::Then { first, second, .. } => first.needs_marks() || second.needs_marks(),
        }
    }
}
