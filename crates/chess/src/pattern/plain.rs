//! A slow matcher that follows the definitions word for word, on shakmaty's own boards. The quick one must agree.

use shakmaty::{Board, ByColor, CastlingSide, Chess, Color, Move, Piece, Position, Role, Square};

use super::{
    Marks, Pattern, PatternMatch,
    condition::{Expression, Operand, PiecePath, Predicate},
    pieces::PieceSet,
};
use crate::{
    derived::SacrificeMark,
    game::{Line, Ply, Turn},
};

#[derive(Clone, Copy)]
struct PlainStep {
    piece: Piece,
    from: Square,
    to: Square,
    victim: Option<Piece>,
    castling: Option<CastlingSide>,
}

/// A game as one side sees it. Here the board is turned over, where the quick matcher turns the pattern.
struct PlainView<'a> {
    side: Color,
    positions: &'a [Chess],
    boards: Vec<Board>,
    /// The move that led to each position.
    steps: Vec<Option<PlainStep>>,
    marks: &'a Marks,
}

impl<'a> PlainView<'a> {
    fn new(side: Color, positions: &'a [Chess], turns: &[Turn], marks: &'a Marks) -> PlainView<'a> {
        let mut view = PlainView { side, positions, boards: Vec::new(), steps: vec![None], marks };
        for position in positions {
            let board = position.board().clone();
            view.boards.push(if side.is_white() { board } else { board.into_mirrored() });
        }
        for (turn, before) in turns.iter().zip(positions) {
            view.steps.push(if let Turn::Move(played) = *turn { view.step(played, before.turn()) } else { None });
        }
        view
    }

    fn colour(&self, colour: Color) -> Color {
        Color::from_white(colour == self.side)
    }

    fn square(&self, square: Square) -> Square {
        self.side.fold_wb(square, square.flip_vertical())
    }

    fn step(&self, played: Move, mover: Color) -> Option<PlainStep> {
        Some(PlainStep {
            piece: played.role().of(self.colour(mover)),
            from: self.square(played.from()?),
            to: self.square(played.castling_side().map_or(played.to(), |wing| wing.king_to(mover))),
            victim: played.capture().map(|role| role.of(self.colour(!mover))),
            castling: played.castling_side(),
        })
    }

    fn squares(&self, pieces: PieceSet, ply: usize) -> impl Iterator<Item = Square> {
        Square::ALL.into_iter().filter(move |&square| pieces.include(self.boards[ply].piece_at(square), square))
    }

    fn amount(&self, amount: Operand, ply: usize) -> i32 {
        let worth = |piece: Piece| match piece.role {
            Role::Pawn => 1,
            Role::Knight | Role::Bishop => 3,
            Role::Rook => 5,
            Role::Queen => 9,
            Role::King => 0,
        };
        match amount {
            Operand::Number(number) => number,
            Operand::Count(pieces) => self.squares(pieces, ply).count() as i32,
            Operand::Lead(side) => self.boards[ply]
                .iter()
                .map(|(_, piece)| if piece.color == side { worth(piece) } else { -worth(piece) })
                .sum(),
        }
    }

    fn is(&self, fact: Predicate, ply: usize) -> bool {
        let is_last = ply + 1 == self.positions.len();
        match fact {
            Predicate::Stands(pieces) => self.squares(pieces, ply).next().is_some(),
            Predicate::Compares { left, comparison, right } => {
                comparison.holds(self.amount(left, ply), self.amount(right, ply))
            }
            Predicate::Attacks { attackers, targets } => {
                let board = &self.boards[ply];
                let mut attacked = self.squares(attackers, ply).flat_map(|square| board.attacks_from(square));
                attacked.any(|square| targets.include(board.piece_at(square), square))
            }
            Predicate::Check => self.positions[ply].is_check(),
            Predicate::Mate => is_last && self.positions[ply].is_checkmate(),
            Predicate::Stalemate => is_last && self.positions[ply].is_stalemate(),
            Predicate::Castles { side, wing } => {
                self.steps[ply].is_some_and(|step| step.piece.color == side && step.castling == Some(wing))
            }
            Predicate::Sacrifice(offered) => self.marks.sacrifices.iter().any(|mark| {
                let seen = SacrificeMark { side: self.colour(mark.side), square: self.square(mark.square), ..*mark };
                mark.ply.index() == ply && offered.is(&seen)
            }),
            Predicate::Motif { side, motif } => (self.marks.ideas.iter())
                .any(|mark| mark.ply.index() == ply && mark.motif == motif && self.colour(mark.side) == side),
        }
    }

    /// Follows the piece back from the last step.
    fn ends_path(&self, mover: PieceSet, targets: &[PieceSet], ply: usize) -> bool {
        let (Some(step), Some((target, earlier))) = (self.steps[ply], targets.split_last()) else { return false };
        if !target.include(step.victim, step.to) {
            return false;
        }
        if earlier.is_empty() {
            return mover.include(Some(step.piece), step.from);
        }
        let has_come = |ply: &usize| self.boards[ply - 1].piece_at(step.from) != Some(step.piece);
        let arrival = (1..ply).rev().find(has_come);
        arrival.is_some_and(|ply| {
            self.steps[ply].is_some_and(|own| own.to == step.from) && self.ends_path(mover, earlier, ply)
        })
    }

    /// For each ply.
    fn holds(&self, condition: &Expression) -> Vec<bool> {
        let at_each_ply = |test: &dyn Fn(usize) -> bool| (0..self.boards.len()).map(test).collect();
        let each = |parts: &[Expression]| parts.iter().map(|part| self.holds(part)).collect::<Vec<_>>();
        match condition {
            Expression::Is(fact) => at_each_ply(&|ply| self.is(*fact, ply)),
            Expression::Path(PiecePath { mover, steps }) => at_each_ply(&|ply| self.ends_path(*mover, steps, ply)),
            Expression::Not(denied) => self.holds(denied).into_iter().map(|holds| !holds).collect(),
            Expression::All(parts) => {
                let parts = each(parts);
                at_each_ply(&|ply| parts.iter().all(|part| part[ply]))
            }
            Expression::Any(parts) => {
                let parts = each(parts);
                at_each_ply(&|ply| parts.iter().any(|part| part[ply]))
            }
            Expression::For { held, plies } => {
                let held = self.holds(held);
                at_each_ply(&|ply| held[..=ply].iter().rev().take_while(|&&holds| holds).count() >= usize::from(*plies))
            }
            Expression::Then { first, second, within } => {
                let first = self.holds(first);
                let second = self.holds(second);
                let within = within.map_or(usize::MAX, usize::from);
                at_each_ply(&|ply| second[ply] && first[ply.saturating_sub(within)..ply].contains(&true))
            }
        }
    }
}

pub fn first_match(pattern: &Pattern, line: &Line, marks: &Marks, sides: ByColor<bool>) -> Option<PatternMatch> {
    let mut cursor = line.cursor();
    let turns: Vec<Turn> = std::iter::from_fn(|| Some(cursor.advance()?.turn())).collect();
    let mut positions = vec![line.start()];
    for (ply, turn) in turns.iter().enumerate() {
        positions.push(positions[ply].clone());
        turn.play(&mut positions[ply + 1]);
    }
    let first_match = |side| {
        let ply = PlainView::new(side, &positions, &turns, marks)
            .holds(&pattern.condition)
            .iter()
            .position(|&holds| holds)?;
        Some(PatternMatch { ply: Ply::at(ply), side })
    };
    Color::ALL.into_iter().filter(|&side| sides[side]).filter_map(first_match).min_by_key(|found| found.ply)
}
