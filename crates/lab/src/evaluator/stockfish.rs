//! Stockfish 15's own net, read from the file that its `export_net` command writes.
//!
//! Asking the engine takes about 100 microseconds a position, however shallow the search. Running
//! its net here on one position of a game after another takes a few.

use std::{io, path::Path};

use anyhow::{Context, Result};
use pgnlike_chess::features::Material;
use shakmaty::{Board, Color, File, Piece, Role, Square};

use crate::teacher::Teacher;

const WIDTH: usize = 1024;
/// Eleven kinds of piece (the kings share one) on 64 squares, for each of 32 squares of one's own king.
const INPUTS: usize = 32 * 11 * 64;
/// There is a head for each four pieces on the board.
const HEADS: usize = 8;
/// The net's output for a score of one pawn.
const PAWN: f32 = 16.0 * 361.0;

struct Layer<const IN: usize, const OUT: usize> {
    biases: Vec<i32>,
    weights: Vec<i16>,
}

impl<const IN: usize, const OUT: usize> Layer<IN, OUT> {
    fn read(file: &mut NetFile) -> Option<Self> {
        let biases = file.numbers(OUT, i32::from_le_bytes)?;
        Some(Layer { biases, weights: file.numbers(IN * OUT, |byte| i8::from_le_bytes(byte).into())? })
    }

    #[inline(always)]
    fn apply(&self, inputs: &[i16; IN]) -> [i32; OUT] {
        let mut outputs = [0; OUT];
        for ((output, row), bias) in outputs.iter_mut().zip(self.weights.as_chunks::<IN>().0).zip(&self.biases) {
            *output =
                row.iter().zip(inputs).fold(*bias, |sum, (&weight, &input)| sum + i32::from(weight) * i32::from(input));
        }
        outputs
    }
}

struct Head {
    first: Layer<WIDTH, 16>,
    second: Layer<32, 32>,
    last: Layer<32, 1>,
}

/// What is left to read of the file.
struct NetFile<'a>(&'a [u8]);

impl NetFile<'_> {
    fn numbers<const BYTES: usize, T>(&mut self, count: usize, decode: fn([u8; BYTES]) -> T) -> Option<Vec<T>> {
        Some(self.0.split_off(..count * BYTES)?.as_chunks().0.iter().copied().map(decode).collect())
    }

    fn word(&mut self) -> Option<u32> {
        self.numbers(1, u32::from_le_bytes)?.pop()
    }
}

/// One side's sums of the rows of the pieces on a board.
struct StockfishSums {
    board: Board,
    units: [i16; WIDTH],
    material: [i32; HEADS],
}

pub(super) struct StockfishNet {
    biases: Vec<i16>,
    rows: Vec<i16>,
    material_rows: Vec<i32>,
    heads: Vec<Head>,
    /// The sums last made for each side and square of its king. The next board is seldom far from one of them.
    recent: Vec<StockfishSums>,
}

impl StockfishNet {
    pub fn export(teacher: &Teacher) -> Result<StockfishNet> {
        let folder = tempfile::tempdir().with_context(|| std::env::temp_dir().display().to_string())?;
        let path = folder.path().join("stockfish.nnue");
        teacher.export_net(&path)?;
        StockfishNet::read_file(&path).with_context(|| teacher.path().display().to_string())
    }

    fn read_file(path: &Path) -> io::Result<StockfishNet> {
        let bytes = std::fs::read(path)?;
        StockfishNet::read(NetFile(&bytes))
            .ok_or_else(|| io::Error::other("its net is not laid out as Stockfish 15's is"))
    }

    fn read(mut file: NetFile) -> Option<StockfishNet> {
        let _version = file.word()?;
        let _checksum = file.word()?;
        let length = file.word()?;
        let _description = file.numbers(length as usize, u8::from_le_bytes)?;
        let _checksum = file.word()?;
        let biases = file.numbers(WIDTH, i16::from_le_bytes)?;
        let rows = file.numbers(INPUTS * WIDTH, i16::from_le_bytes)?;
        let material_rows = file.numbers(INPUTS * HEADS, i32::from_le_bytes)?;
        let mut heads = Vec::new();
        for _ in 0..HEADS {
            let _checksum = file.word()?;
            heads.push(Head {
                first: Layer::read(&mut file)?,
                second: Layer::read(&mut file)?,
                last: Layer::read(&mut file)?,
            });
        }
        let empty = |_| StockfishSums { board: Board::empty(), units: [0; WIDTH], material: [0; HEADS] };
        let recent = (0..2 * 64).map(empty).collect();
        file.0.is_empty().then_some(StockfishNet { biases, rows, material_rows, heads, recent })
    }

    /// In centipawns for the side to move, on a board of 32 pieces at most.
    pub fn score(&mut self, board: &Board, turn: Color) -> f32 {
        // The engine's search counts the net's output for more while many pieces are left.
        let material = Material::of(board);
        let weight = 1.05 + 0.005 * (material.pieces(Color::White) + material.pieces(Color::Black)) as f32;
        100.0 * weight * output(self, board, turn) as f32 / PAWN
    }

    #[inline(always)]
    fn sums(&mut self, board: &Board, side: Color) -> usize {
        let king = board.king_of(side).unwrap_or(Square::A1);
        let slot = 64 * side as usize + usize::from(king);
        let sums = &mut self.recent[slot];
        for piece in Color::ALL.into_iter().flat_map(|color| Role::ALL.map(|role| role.of(color))) {
            let old = sums.board.by_piece(piece);
            for square in old ^ board.by_piece(piece) {
                let sign = if old.contains(square) { -1 } else { 1 };
                let input = input(side, king, piece, square);
                for (sum, weight) in sums.units.iter_mut().zip(&self.rows.as_chunks::<WIDTH>().0[input]) {
                    *sum = sum.wrapping_add(weight.wrapping_mul(sign));
                }
                for (sum, weight) in sums.material.iter_mut().zip(&self.material_rows.as_chunks::<HEADS>().0[input]) {
                    *sum += weight * i32::from(sign);
                }
            }
        }
        sums.board = board.clone();
        slot
    }
}

#[inline(always)]
fn input(side: Color, king: Square, piece: Piece, square: Square) -> usize {
    let flip = side.fold_wb(0, 0o70) | if king.file() < File::E { 0o07 } else { 0 };
    let from_h8 = 63 - (usize::from(king) ^ flip);
    let king_place = 4 * (from_h8 / 8) + from_h8 % 8;
    let kind = 2 * (piece.role as usize - 1) + usize::from(piece.color != side && piece.role != Role::King);
    (11 * king_place + kind) * 64 + (usize::from(square) ^ flip)
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn output(net: &mut StockfishNet, board: &Board, turn: Color) -> i32 {
    let slots = [net.sums(board, turn), net.sums(board, !turn)];
    let [mover, waiter] = slots.map(|slot| &net.recent[slot]);
    let mut products = [0; WIDTH];
    for (half, sums) in products.chunks_mut(WIDTH / 2).zip([mover, waiter]) {
        let mut clipped = [0; WIDTH];
        for ((unit, sum), bias) in clipped.iter_mut().zip(&sums.units).zip(&net.biases) {
            *unit = sum.wrapping_add(*bias).clamp(0, 127);
        }
        for ((product, low), high) in half.iter_mut().zip(&clipped).zip(&clipped[WIDTH / 2..]) {
            *product = (low * high) >> 7;
        }
    }
    let stage = (board.occupied().count() - 1) / 4;
    let head = &net.heads[stage];
    let clip = |sum: i32| (sum >> 6).clamp(0, 127) as i16;
    let [first @ .., shortcut] = head.first.apply(&products);
    let mut units = [0; 32];
    for (number, sum) in first.into_iter().enumerate() {
        units[number] = (i64::from(sum).pow(2) >> 19).min(127) as i16;
        units[first.len() + number] = clip(sum);
    }
    let [last] = head.last.apply(&head.second.apply(&units).map(clip));
    (mover.material[stage] - waiter.material[stage]) / 2 + last + shortcut * 9600 / (127 * 64)
}

#[cfg(test)]
mod tests {
    use pgnlike_chess::testing::random_turns;
    use shakmaty::{EnPassantMode, Position, fen::Fen};

    use super::*;

    #[test]
    #[ignore = "needs Stockfish 15.1"]
    fn the_exported_net_gives_what_the_engine_prints() {
        let teacher = Teacher::at(std::env::var_os("PGNLIKE_ENGINE").unwrap_or("stockfish".into()).into());
        let mut net = StockfishNet::export(&teacher).unwrap();
        for seed in (2..40).step_by(4) {
            let (mut position, turns) = random_turns(seed);
            turns.into_iter().for_each(|turn| turn.play(&mut position));
            let commands = format!("position fen {}\neval\n", Fen::from_position(&position, EnPassantMode::Legal));
            let printed = io::read_to_string(teacher.run(&commands).unwrap()).unwrap();
            // The engine evaluates no position that is in check.
            let Some(line) = printed.lines().find(|line| line.ends_with("(white side)") && line.starts_with("NNUE"))
            else {
                assert!(position.is_check());
                continue;
            };
            let wanted: f32 = line.split_whitespace().nth(2).unwrap().parse().unwrap();
            let pawns = output(&mut net, position.board(), position.turn()) as f32 / PAWN;
            assert!((pawns * position.turn().fold_wb(1.0, -1.0) - wanted).abs() < 0.02, "{pawns} and {line}");
        }
    }
}
