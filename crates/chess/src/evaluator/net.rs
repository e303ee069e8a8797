//! The NNUE that scores a quiet position. `pgnlike-lab fit-evaluator` fits its weights.
//!
//! Each side adds up the rows of its inputs. The sums are clipped to between 0 and 1 and squared,
//! and the score is their weighted total. The weights are rows of little-endian 16-bit numbers: one
//! for each input, and then for each stage of the game one for the side to move and one for the other.

use shakmaty::{Bitboard, Board, ByColor, Color, Role};

use super::inputs::{INPUTS, Perspective, Relations, role_on};

pub const UNITS: usize = 128;
const STAGES: usize = 4;
pub const ROWS: usize = INPUTS + 2 * STAGES;

/// What stands for 1 in the rows of the inputs, and in those of the stages.
pub const INPUT_ONE: i16 = 255;
pub const OUTPUT_ONE: i16 = 64;
/// The centipawns in an output of 1.
pub const SCALE: i32 = 300;

type NnueRow = [[u8; 2]; UNITS];
type Accumulator = [i16; UNITS];

/// So that a row takes the fewest lines of the cache.
#[repr(align(64))]
pub struct Aligned(pub [u8; ROWS * size_of::<NnueRow>()]);

pub static WEIGHTS: Aligned = Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/evaluator")));

#[inline(always)]
fn row(number: usize) -> &'static NnueRow {
    &WEIGHTS.0.as_chunks::<2>().0.as_chunks::<UNITS>().0[number]
}

#[inline(always)]
fn add(sums: &mut Accumulator, input: usize) {
    for (sum, &weight) in sums.iter_mut().zip(row(input)) {
        *sum = sum.wrapping_add(i16::from_le_bytes(weight));
    }
}

#[inline(always)]
fn subtract(sums: &mut Accumulator, input: usize) {
    for (sum, &weight) in sums.iter_mut().zip(row(input)) {
        *sum = sum.wrapping_sub(i16::from_le_bytes(weight));
    }
}

/// The rows that weigh the sums of the side to move and of the other, by how many pieces are left.
#[inline(always)]
pub fn output_rows(board: &Board) -> [usize; 2] {
    let pieces = (board.occupied() & !board.pawns() & !board.kings()).count();
    let first = INPUTS + 2 * (pieces / 4).min(STAGES - 1);
    [first, first + 1]
}

/// A board with each side's sums of placements, from which those of a like board are quickly had.
#[derive(Clone)]
pub struct Evaluator {
    board: Board,
    sums: ByColor<Accumulator>,
}

/// At an empty board.
impl Default for Evaluator {
    fn default() -> Evaluator {
        Evaluator { board: Board::empty(), sums: ByColor::new_with(|_| [0; UNITS]) }
    }
}

impl Evaluator {
    pub fn new(board: &Board) -> Evaluator {
        Evaluator::default().moved_to(board)
    }

    /// The one for another board, at a cost that grows with the squares that differ.
    pub fn moved_to(&self, board: &Board) -> Evaluator {
        moved_to(self, board)
    }

    pub fn move_to(&mut self, board: &Board) {
        *self = self.moved_to(board);
    }

    /// For the side to move, which should not be in check. Captures that it could make are not looked at.
    pub fn score(&self, turn: Color) -> i32 {
        score(self, turn)
    }
}

#[inline(always)]
fn differences(old: &Board, new: &Board) -> Bitboard {
    let roles = Role::ALL.into_iter().map(|role| old.by_role(role) ^ new.by_role(role));
    roles.fold(old.white() ^ new.white(), |all, changed| all | changed)
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn moved_to(evaluator: &Evaluator, new: &Board) -> Evaluator {
    let sums =
        ByColor { white: sums_after(evaluator, new, Color::White), black: sums_after(evaluator, new, Color::Black) };
    Evaluator { board: new.clone(), sums }
}

#[inline(always)]
fn sums_after(evaluator: &Evaluator, new: &Board, side: Color) -> Accumulator {
    let old = &evaluator.board;
    let changed = differences(old, new);
    let piece = |board: &Board, square| role_on(board, square).of(Color::from_white(board.white().contains(square)));
    let view = Perspective::of(new, side);
    let mut sums = evaluator.sums[side];
    let mut arrived = changed & new.occupied();
    if view == Perspective::of(old, side) {
        for square in changed & old.occupied() {
            subtract(&mut sums, view.placement(piece(old, square), square));
        }
    } else {
        sums = [0; UNITS];
        arrived = new.occupied();
    }
    for square in arrived {
        add(&mut sums, view.placement(piece(new, square), square));
    }
    sums
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn score(evaluator: &Evaluator, turn: Color) -> i32 {
    let relations = Relations::of_both(&evaluator.board, turn);
    let output_rows = output_rows(&evaluator.board);
    let mut total = 0;
    for (half, side) in [turn, !turn].into_iter().enumerate() {
        let mut sums = evaluator.sums[side];
        for input in relations[half].inputs() {
            add(&mut sums, input);
        }
        total += weighted_squares(&sums, row(output_rows[half])) / i32::from(INPUT_ONE);
    }
    (i64::from(total) * i64::from(SCALE) / i64::from(INPUT_ONE * OUTPUT_ONE)) as i32
}

/// The fit keeps these weights under 2, so that a unit times its weight fits in 16 bits.
#[inline(always)]
fn weighted_squares(sums: &Accumulator, weights: &NnueRow) -> i32 {
    let mut total = 0i32;
    for (&sum, &weight) in sums.iter().zip(weights) {
        let unit = sum.clamp(0, INPUT_ONE);
        total = total.wrapping_add(i32::from(unit.wrapping_mul(i16::from_le_bytes(weight))) * i32::from(unit));
    }
    total
}

#[cfg(test)]
mod tests {
    use shakmaty::{Chess, Position};

    use super::*;
    use crate::testing::{position, random_turns};

    /// From nothing, in wide numbers, one unit at a time.
    fn plain_score(board: &Board, turn: Color) -> i32 {
        let weight = |input: usize, unit: usize| i64::from(i16::from_le_bytes(row(input)[unit]));
        let mut total = 0;
        for (half, side) in [turn, !turn].into_iter().enumerate() {
            let view = Perspective::of(board, side);
            let mut inputs: Vec<_> = board.iter().map(|(square, piece)| view.placement(piece, square)).collect();
            inputs.extend(Relations::of_both(board, turn)[half].inputs());
            let weighted = (0..UNITS).map(|unit| {
                let sum: i64 = inputs.iter().map(|&input| weight(input, unit)).sum();
                sum.clamp(0, 255).pow(2) * weight(output_rows(board)[half], unit)
            });
            total += weighted.sum::<i64>() / 255;
        }
        (total * 300 / (255 * 64)) as i32
    }

    #[test]
    fn updates_give_what_plain_arithmetic_gives_from_nothing() {
        for seed in 0..16 {
            let (mut position, turns) = random_turns(seed);
            let mut evaluator = Evaluator::new(position.board());
            for (ply, turn) in turns.into_iter().enumerate() {
                turn.play(&mut position);
                // Steps of one ply and of several.
                if ply % 7 < 3 {
                    evaluator.move_to(position.board());
                    assert_eq!(evaluator.score(position.turn()), plain_score(position.board(), position.turn()));
                }
            }
        }
    }

    #[test]
    fn colours_and_wings_are_alike() {
        for seed in 0..16 {
            let (mut position, turns) = random_turns(seed);
            turns.into_iter().for_each(|turn| turn.play(&mut position));
            let score = Evaluator::new(position.board()).score(position.turn());
            let mut twin = position.board().clone();
            twin.mirror();
            assert_eq!(Evaluator::new(&twin).score(!position.turn()), score);
            twin.flip_horizontal();
            assert_eq!(Evaluator::new(&twin).score(!position.turn()), score);
        }
    }

    #[test]
    fn the_start_is_level_and_a_piece_decides() {
        let score = |position: Chess| Evaluator::new(position.board()).score(position.turn());
        assert!((-20..80).contains(&score(Chess::default())));
        assert!(score(position("r1bqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -")) > 250);
        assert!(score(position("r1bqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQkq -")) < -250);
    }
}
