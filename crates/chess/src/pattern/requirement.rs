//! What a game's signature must have for a pattern to hold in it. It may ask too little, but never too much.

use std::ops::RangeInclusive;

use shakmaty::{Bitboard, ByColor, Color, Role};

use super::{
    condition::{Comparator, Expression, Operand, PiecePath, Predicate},
    pieces::{PieceSet, Roles},
};
use crate::derived::GameSignature;

const MOST_PIECES: i32 = 64;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Requirement {
    OneOf(GameSignature),
    All(Vec<Requirement>),
    Any(Vec<Requirement>),
}

impl Requirement {
    const NOTHING: Requirement = Requirement::All(Vec::new());

    pub fn of(condition: &Expression) -> Requirement {
        let of_counts = GameSignature::COUNTED.map(|role| Requirement::of_counts(condition, role));
        Requirement::all(of_counts.into_iter().chain([Requirement::of_squares(condition)]))
    }

    pub fn is_met(&self, signature: &GameSignature) -> bool {
        // Most parts are simple, and this spares them a call.
        let meets = |part: &Requirement| match part {
            Requirement::OneOf(facts) => facts.overlaps(signature),
            _ => part.is_met(signature),
        };
        match self {
            Requirement::OneOf(facts) => facts.overlaps(signature),
            // A branch on each part could not be predicted.
            Requirement::All(parts) => parts.iter().fold(true, |are_met, part| are_met & meets(part)),
            Requirement::Any(parts) => parts.iter().any(meets),
        }
    }

    fn all(parts: impl IntoIterator<Item = Requirement>) -> Requirement {
        let flattened = |part| if let Requirement::All(inner) = part { inner } else { vec![part] };
        Requirement::All(parts.into_iter().flat_map(flattened).collect())
    }

    /// The counts of one role with which the condition can hold.
    fn of_counts(condition: &Expression, role: Role) -> Requirement {
        let counts = 0..=GameSignature::MANY;
        let pairs = counts.clone().flat_map(|white| counts.clone().map(move |black| ByColor { white, black }));
        let (possible, impossible): (Vec<_>, Vec<_>) =
            pairs.partition(|&counts| KnownCounts { role, counts }.allow(condition, true));
        let mut facts = GameSignature::default();
        possible.into_iter().for_each(|counts| facts.add_counts(role, counts));
        if impossible.is_empty() { Requirement::NOTHING } else { Requirement::OneOf(facts) }
    }

    fn of_squares(condition: &Expression) -> Requirement {
        match condition {
            Expression::Is(predicate) => Requirement::of_predicate(predicate),
            Expression::Path(path) => Requirement::of_path(path),
            Expression::Not(_) => Requirement::NOTHING,
            Expression::All(parts) => Requirement::all(parts.iter().map(Requirement::of_squares)),
            Expression::Any(parts) => Requirement::Any(parts.iter().map(Requirement::of).collect()),
            Expression::For { held, .. } => Requirement::of_squares(held),
            // The first part held at another ply, and so with other counts.
            Expression::Then { first, second, .. } => {
                Requirement::all([Requirement::of(first), Requirement::of_squares(second)])
            }
        }
    }

    fn of_predicate(predicate: &Predicate) -> Requirement {
        match *predicate {
            Predicate::Stands(pieces) => Requirement::stood(pieces),
            Predicate::Compares { left: Operand::Count(pieces), comparison, right: Operand::Number(number) }
                if !comparison.holds(0, number) =>
            {
                Requirement::stood(pieces)
            }
            Predicate::Attacks { attackers, targets } => Requirement::all([attackers, targets].map(Requirement::stood)),
            Predicate::Mate | Predicate::Stalemate => {
                let mut facts = GameSignature::default();
                facts.add_no_move_left();
                Requirement::OneOf(facts)
            }
            Predicate::Castles { side, wing } => {
                let king = PieceSet::of_side(side, Roles::only(Role::King));
                Requirement::stood(PieceSet { squares: wing.king_to(side).into(), ..king })
            }
            Predicate::Compares { .. } | Predicate::Check => Requirement::NOTHING,
            Predicate::Sacrifice(_) | Predicate::Motif { .. } => Requirement::NOTHING,
        }
    }

    fn of_path(path: &PiecePath) -> Requirement {
        let mut mover = PieceSet { or_nobody: false, ..path.mover };
        let mut parts = vec![Requirement::stood(mover)];
        for &step in &path.steps {
            parts.push(Requirement::stood(PieceSet { squares: step.squares, ..mover }));
            // Also a pawn that is taken en passant stands in the zone of the square to which its taker moves.
            parts.push(Requirement::stood(step));
            if step.squares.intersects(Bitboard::BACKRANKS) {
                mover.roles = mover.roles.map(|roles| if roles.has(Role::Pawn) { Roles::ALL } else { roles });
            }
        }
        Requirement::all(parts)
    }

    fn stood(pieces: PieceSet) -> Requirement {
        if pieces.or_nobody {
            return Requirement::NOTHING;
        }
        let mut facts = GameSignature::default();
        for piece in pieces.kinds() {
            pieces.squares.for_each(|square| facts.add_piece(piece, square));
        }
        Requirement::OneOf(facts)
    }
}

/// A position of which nothing is known but how many pieces of one role each side has.
struct KnownCounts {
    role: Role,
    counts: ByColor<i32>,
}

impl KnownCounts {
    fn count(&self, side: Color, role: Role) -> RangeInclusive<i32> {
        match self.counts[side] {
            _ if role != self.role => 0..=MOST_PIECES,
            GameSignature::MANY => GameSignature::MANY..=MOST_PIECES,
            count => count..=count,
        }
    }

    fn count_all(&self, pieces: PieceSet) -> RangeInclusive<i32> {
        let counts = || pieces.kinds().map(|piece| self.count(piece.color, piece.role));
        let least = if pieces.squares == Bitboard::FULL { counts().map(|count| *count.start()).sum() } else { 0 };
        let most = if pieces.or_nobody { MOST_PIECES } else { counts().map(|count| *count.end()).sum() };
        least..=most
    }

    fn amount(&self, operand: Operand) -> RangeInclusive<i32> {
        match operand {
            Operand::Number(number) => number..=number,
            Operand::Count(pieces) => self.count_all(pieces),
            Operand::Lead(_) => i32::MIN..=i32::MAX,
        }
    }

    fn allow_predicate(&self, predicate: &Predicate, outcome: bool) -> bool {
        let may_stand = |pieces| *self.count_all(pieces).end() > 0;
        match *predicate {
            Predicate::Stands(pieces) if outcome => may_stand(pieces),
            Predicate::Stands(pieces) => self.count_all(pieces).contains(&0),
            Predicate::Compares { left, comparison: Comparator { less, equal, greater }, right } => {
                let left = self.amount(left);
                let right = self.amount(right);
                (less == outcome && left.start() < right.end())
                    || (greater == outcome && left.end() > right.start())
                    || (equal == outcome && left.start() <= right.end() && right.start() <= left.end())
            }
            Predicate::Attacks { attackers, targets } if outcome => may_stand(attackers) && may_stand(targets),
            _ => true,
        }
    }

    /// Whether the condition can hold in such a position, or with `outcome` false whether it can fail.
    fn allow(&self, condition: &Expression, outcome: bool) -> bool {
        let allow = |part: &Expression| self.allow(part, outcome);
        match (condition, outcome) {
            (Expression::Is(predicate), _) => self.allow_predicate(predicate, outcome),
            (Expression::Not(denied), _) => self.allow(denied, !outcome),
            (Expression::All(parts), true) | (Expression::Any(parts), false) => parts.iter().all(allow),
            (Expression::All(parts), false) | (Expression::Any(parts), true) => parts.iter().any(allow),
            (Expression::For { held: now, .. } | Expression::Then { second: now, .. }, true) => allow(now),
            (Expression::For { .. } | Expression::Then { .. } | Expression::Path(_), _) => true,
        }
    }
}
