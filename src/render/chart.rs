//! Pictures in text: a board, and values along a game.

use shakmaty::{File, Rank, Square};

use super::Paint;
use crate::chess::Replay;

const MOST_COLUMNS: usize = 64;

/// White's pieces are capitals. The last move's squares stand out.
pub(super) fn diagram(replay: &Replay, ply: usize, paint: Paint) -> String {
    let board = replay.board(ply);
    let step = &replay.steps[ply];
    let mut text = String::new();
    for rank in Rank::ALL.into_iter().rev() {
        text += &format!("  {} ", paint.dim(&rank.to_string()));
        for square in File::ALL.map(|file| Square::from_coords(file, rank)) {
            let piece = format!(" {}", board.piece_at(square).map_or('.', |piece| piece.char()));
            text += &if ply > 0 && [step.from, step.to].contains(&square) { paint.marked(&piece) } else { piece };
        }
        text.push('\n');
    }
    format!("{text}     {}\n", paint.dim("a b c d e f g h"))
}

fn plies_per_column(replay: &Replay) -> usize {
    replay.steps.len().div_ceil(MOST_COLUMNS)
}

/// For a height from 0 to 1.
fn bar(height: f32) -> char {
    ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'][((height * 7.0).round() as usize).min(7)]
}

/// A bar for each few plies, as high as the greatest of their values; `full` fills it.
pub(super) fn bars(replay: &Replay, values: &[f32], full: f32) -> String {
    values.chunks(plies_per_column(replay)).map(|few| bar(few.iter().copied().fold(0.0, f32::max) / full)).collect()
}

/// A bar for each few plies, as high as the mean of their values, which are from 0 to 1.
pub(super) fn mean_bars(replay: &Replay, values: &[f32]) -> String {
    values.chunks(plies_per_column(replay)).map(|few| bar(few.iter().sum::<f32>() / few.len() as f32)).collect()
}

/// Move numbers to go under the bars.
pub(super) fn axis(replay: &Replay) -> String {
    let width = plies_per_column(replay);
    let mut text = String::new();
    let every = 5 * width.div_ceil(2) as u32 * if width > 1 { 2 } else { 1 };
    for ply in (1..=replay.plies())
        .filter(|&ply| replay.steps[ply].side.is_white() && (ply == 1 || replay.move_number(ply).is_multiple_of(every)))
    {
        if text.len() < ply / width || text.is_empty() {
            text = format!("{text:0$}{1}", ply / width, replay.move_number(ply));
        }
    }
    text
}
