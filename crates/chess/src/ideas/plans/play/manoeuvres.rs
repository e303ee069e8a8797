//! Pieces that go somewhere in several quiet moves.

use shakmaty::{Color, Role, Square};

use crate::features::{Replay, Stretch};

/// A piece that rests for longer has arrived, and its next move begins something else.
const LONGEST_REST: usize = 6;

/// Two or more quiet moves of one piece, in quick succession and never straight back.
#[derive(Clone, Copy, Debug)]
pub struct Manoeuvre {
    pub side: Color,
    pub role: Role,
    /// The plies of its first and last moves.
    pub span: Stretch,
    pub moves: usize,
}

/// The plies at which the piece that moved at `span.first` moved, up to `span.last`.
pub fn route(replay: &Replay, span: Stretch) -> impl Iterator<Item = usize> {
    let mut square: Square = replay.steps[span.first].from;
    (span.first..=span.last).step_by(2).filter(move |&ply| {
        let step = &replay.steps[ply];
        let is_its_move = step.from == square;
        square = if is_its_move { step.to } else { square };
        is_its_move
    })
}

/// In the order of their second moves.
pub fn manoeuvres(replay: &Replay, within: Stretch) -> Vec<Manoeuvre> {
    let mut manoeuvres: Vec<Manoeuvre> = Vec::with_capacity(12);
    // For each square, the ply of the quiet move that brought its piece there, or else 0.
    let mut arrivals = [0u16; 64];
    for (ply, step) in replay.steps.iter().enumerate().take(within.last + 1).skip(within.first.max(1)) {
        let came = usize::from(std::mem::take(&mut arrivals[usize::from(step.from)]));
        let is_plain = step.capture.is_none() & (step.role != Role::Pawn) & !step.is_castling();
        let is_quiet = is_plain & !step.check & !replay.steps[ply - 1].check;
        arrivals[usize::from(step.to)] = ply as u16 * u16::from(is_quiet);
        let goes_on = is_quiet & (came > 0) & (ply - came <= LONGEST_REST) & (replay.steps[came].from != step.to);
        if !(goes_on && (step.from != step.to)) {
            continue;
        }
        match manoeuvres.iter_mut().rev().take(LONGEST_REST).find(|manoeuvre| manoeuvre.span.last == came) {
            Some(manoeuvre) => {
                manoeuvre.span.last = ply;
                manoeuvre.moves += 1;
            }
            None => {
                let span = Stretch { first: came, last: ply };
                manoeuvres.push(Manoeuvre { side: step.side, role: step.role, span, moves: 2 });
            }
        }
    }
    manoeuvres
}
