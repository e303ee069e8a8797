//! Every position of a game, with the moves between them and the running count of material.

use std::{ops::Range, sync::OnceLock};

use shakmaty::{Bitboard, Board, CastlingMode, Chess, Color, Position, Role, Setup, Square, attacks};

use super::{Material, board_hash, exchange::value_if_any, role_code, value};
use crate::game::{Finish, Line, Played, Turn, attackers, legal_moves, position_from_setup};

/// One ply: what was played, and where that left the game.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    played: Played,
    pub side: Color,
    pub check: bool,
    /// After the move.
    pub material: Material,
    /// White's lead after the move, in pawns: with all pieces, and with pieces only.
    pub(super) lead: i16,
    piece_lead: i16,
}

impl std::ops::Deref for Step {
    type Target = Played;

    #[inline]
    fn deref(&self) -> &Played {
        &self.played
    }
}

/// 1 for White and -1 for Black.
#[inline]
pub(super) fn sign(side: Color) -> i32 {
    2 * i32::from(side.is_white()) - 1
}

impl Step {
    /// The null move that leads to a starting position.
    #[inline]
    fn before(start: &Chess) -> Step {
        let side = !start.turn();
        let material = Material::of(start.board());
        let piece_lead = material.pieces(Color::White) - material.pieces(Color::Black);
        let pawn_lead = material.count(Color::White, Role::Pawn) - material.count(Color::Black, Role::Pawn);
        Step {
            played: Played::pass(start.board().king_of(side).unwrap_or(Square::A1)),
            side,
            check: start.is_check(),
            material,
            lead: (piece_lead + pawn_lead) as i16,
            piece_lead: piece_lead as i16,
        }
    }

    #[inline(always)]
    fn followed_by(self, played: Played, check: bool) -> Step {
        let side = !self.side;
        let mut material = self.material.without(!side, played.capture);
        let mut gain = value_if_any(played.capture);
        let mut piece_gain = gain - i32::from(played.capture == Some(Role::Pawn));
        if let Some(role) = played.promotion {
            material = material.plus(side, role, 1).plus(side, Role::Pawn, -1);
            gain += value(role) - value(Role::Pawn);
            piece_gain += value(role);
        }
        let lead = self.lead.wrapping_add((sign(side) * gain) as i16);
        let piece_lead = self.piece_lead.wrapping_add((sign(side) * piece_gain) as i16);
        Step { played, side, check, material, lead, piece_lead }
    }

    /// The value of the piece that was taken, or 0.
    #[inline]
    pub fn captured(&self) -> i32 {
        value_if_any(self.capture)
    }

    pub fn takes_piece(&self) -> bool {
        self.captured() > 1
    }
}

/// The positions after the plies from `first` to `last`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stretch {
    pub first: usize,
    pub last: usize,
}

impl Stretch {
    pub fn plies(self) -> usize {
        self.last + 1 - self.first
    }

    #[inline]
    pub fn contains(self, ply: usize) -> bool {
        (self.first <= ply) & (ply <= self.last)
    }

    /// The plies that are in both.
    #[inline]
    pub fn overlap(self, other: Stretch) -> Option<Stretch> {
        let first = self.first.max(other.first);
        let last = self.last.min(other.last);
        (first <= last).then_some(Stretch { first, last })
    }
}

/// Both lists are indexed by ply. Step 0 is a null move that leads to the starting position.
pub struct Replay {
    pub(super) boards: Vec<Board>,
    start: Chess,
    /// Worked out only for what must be printed or given to an engine.
    positions: OnceLock<Vec<Chess>>,
    pub steps: Vec<Step>,
    pub finish: Finish,
    /// The side that gave mate.
    pub mate: Option<Color>,
    /// The stretches between pawn moves and captures of pawns.
    pub pawn_stretches: Vec<Stretch>,
    /// The stretches between changes of the pieces on the board, pawns aside.
    pub piece_stretches: Vec<Stretch>,
}

impl Replay {
    pub fn new(line: &Line, finish: Finish) -> Replay {
        replay(line, finish)
    }

    #[inline]
    pub fn plies(&self) -> usize {
        self.steps.len() - 1
    }

    pub fn full_moves(&self) -> usize {
        self.plies().div_ceil(2)
    }

    #[inline]
    pub fn board(&self, ply: usize) -> &Board {
        &self.boards[ply]
    }

    /// The side to move after a ply.
    #[inline]
    pub fn turn(&self, ply: usize) -> Color {
        !self.steps[ply].side
    }

    #[inline]
    pub fn hash(&self, ply: usize) -> u64 {
        board_hash(self.board(ply), self.turn(ply))
    }

    pub fn positions(&self) -> &[Chess] {
        self.positions.get_or_init(|| {
            let played = self.steps[1..].iter().scan(self.start.clone(), |position, step| {
                step.turn().play(position);
                Some(position.clone())
            });
            std::iter::once(self.start.clone()).chain(played).collect()
        })
    }

    pub fn last_position(&self) -> Chess {
        self.position(self.plies())
    }

    /// Enough of the position after a ply to tell its legal moves, castling aside.
    pub fn position(&self, ply: usize) -> Chess {
        let last = &self.steps[ply];
        let passed = (last.role == Role::Pawn && last.from.distance(last.to) == 2)
            .then(|| Square::new((u32::from(last.from) + u32::from(last.to)) / 2));
        let setup = Setup { board: self.board(ply).clone(), turn: self.turn(ply), ep_square: passed, ..Setup::empty() };
        position_from_setup(setup, CastlingMode::Standard).unwrap_or_default()
    }

    /// A quick look at the king's flights settles it in most games.
    fn ends_without_a_move(&self) -> bool {
        let board = self.board(self.plies());
        let side = self.turn(self.plies());
        let king = self.king(self.plies(), side);
        let is_safe = |flight| attackers(board, flight, !side, board.occupied().without(king)).is_empty();
        !(attacks::king_attacks(king) & !board.by_color(side)).into_iter().any(is_safe)
            && legal_moves(&self.last_position()).is_empty()
    }

    pub fn ends_in_repetition(&self) -> bool {
        self.plies() >= 4 && self.board(self.plies()) == self.board(self.plies() - 4)
    }

    pub fn ends_in_stalemate(&self) -> bool {
        !self.steps[self.plies()].check && self.ends_without_a_move()
    }

    #[inline]
    pub fn checkers(&self, ply: usize) -> Bitboard {
        attackers(self.board(ply), self.king(ply, self.turn(ply)), !self.turn(ply), self.board(ply).occupied())
    }

    #[inline]
    pub fn pawns(&self, ply: usize, side: Color) -> Bitboard {
        self.board(ply).by_piece(Role::Pawn.of(side))
    }

    #[inline]
    pub fn king(&self, ply: usize, side: Color) -> Square {
        self.board(ply).king_of(side).unwrap_or(Square::A1)
    }

    /// A side's lead in pawns after a ply. Past the end of the game it stays as it was.
    #[inline]
    pub fn lead(&self, ply: usize, side: Color) -> i32 {
        sign(side) * i32::from(self.steps[ply.min(self.plies())].lead)
    }

    #[inline]
    pub fn piece_lead(&self, ply: usize, side: Color) -> i32 {
        sign(side) * i32::from(self.steps[ply.min(self.plies())].piece_lead)
    }

    /// The ply at which the captures that follow `ply` without a break are over.
    #[inline]
    pub fn settled(&self, ply: usize) -> usize {
        let ply = ply.min(self.plies());
        ply + self.steps[ply + 1..].iter().take_while(|step| step.capture.is_some()).count()
    }

    /// The steps of those plies that the game has.
    pub fn span(&self, plies: Range<usize>) -> &[Step] {
        let end = plies.end.min(self.steps.len());
        &self.steps[plies.start.min(end)..end]
    }

    /// The winner by mate or resignation.
    #[inline]
    pub fn winner(&self) -> Option<Color> {
        self.mate.or(self.finish.earned().winner())
    }

    /// The plies of a side's moves, from its last to its first.
    pub fn last_moves(&self, side: Color) -> impl Iterator<Item = usize> {
        (1..=self.plies()).rev().filter(move |&ply| self.steps[ply].side == side)
    }

    pub fn move_number(&self, ply: usize) -> u32 {
        let plies_since_whites_first = ply.saturating_sub(1) + usize::from(self.start.turn().is_black());
        self.start.fullmoves().get().saturating_add(plies_since_whites_first as u32 / 2)
    }

    /// How many plies the whole game has had by one of these, if it was set up from a later position.
    pub fn age(&self, ply: usize) -> usize {
        2 * (self.start.fullmoves().get() as usize - 1) + ply
    }

    /// How often the settled balance of material changed.
    pub fn swings(&self) -> usize {
        let quiet =
            (0..=self.plies()).filter(|&ply| self.span(ply + 1..ply + 2).iter().all(|next| next.capture.is_none()));
        let leads: Vec<_> = quiet.map(|ply| self.steps[ply].lead).collect();
        leads.windows(2).filter(|pair| pair[0] != pair[1]).count()
    }

    pub fn castling(&self, side: Color) -> Option<shakmaty::CastlingSide> {
        self.steps.iter().find_map(|step| match step.turn() {
            Turn::Move(m) if step.side == side => m.castling_side(),
            _ => None,
        })
    }
}

/// Few games have more of either kind.
const USUAL_STRETCHES: usize = 48;

/// Cuts a game into stretches. The cuts gather in a word of bits, since a branch on each could not be predicted.
struct Cutter {
    stretches: Vec<Stretch>,
    /// A bit for each ply of the present run of 64.
    cuts: u64,
}

impl Cutter {
    #[inline]
    fn new() -> Cutter {
        Cutter { stretches: Vec::with_capacity(USUAL_STRETCHES), cuts: 1 }
    }

    /// To be called for every ply from 1 on.
    #[inline]
    fn note(&mut self, ply: usize, starts_a_stretch: bool) {
        if ply.is_multiple_of(64) {
            self.start_stretches(ply - 64);
        }
        self.cuts |= u64::from(starts_a_stretch) << (ply % 64);
    }

    #[inline]
    fn start_stretches(&mut self, first_of_run: usize) {
        let firsts = Bitboard(std::mem::take(&mut self.cuts)).into_iter().map(|bit| first_of_run + usize::from(bit));
        self.stretches.extend(firsts.map(|first| Stretch { first, last: first }));
    }

    #[inline]
    fn finish(mut self, last_ply: usize) -> Vec<Stretch> {
        self.start_stretches(last_ply / 64 * 64);
        let mut end = last_ply + 1;
        for stretch in self.stretches.iter_mut().rev() {
            stretch.last = end - 1;
            end = stretch.first;
        }
        self.stretches
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn replay(line: &Line, finish: Finish) -> Replay {
    let mut pawn_cutter = Cutter::new();
    let mut piece_cutter = Cutter::new();
    // A move takes a byte at least, and a `Ply` has 16 bits.
    let most_plies = line.bytes().len().min(usize::from(u16::MAX));
    let mut boards = Vec::with_capacity(most_plies + 1);
    let mut steps = Vec::with_capacity(most_plies + 1);

    let start = line.start();
    let mut cursor = line.cursor();
    let mut step = Step::before(&start);
    boards.push(start.board().clone());
    steps.push(step);
    for ply in 1..most_plies + 1 {
        let Some(played) = cursor.advance() else { break };
        step = step.followed_by(played, cursor.position.is_in_check(step.side));
        pawn_cutter.note(ply, (played.role == Role::Pawn) | (played.capture == Some(Role::Pawn)));
        piece_cutter.note(ply, (role_code(played.capture) > Role::Pawn as u8) | played.promotion.is_some());
        steps.push(step);
        boards.push(cursor.position.board());
    }

    let last_ply = steps.len() - 1;
    let mut replay = Replay {
        boards,
        start,
        positions: OnceLock::new(),
        steps,
        finish,
        mate: None,
        pawn_stretches: pawn_cutter.finish(last_ply),
        piece_stretches: piece_cutter.finish(last_ply),
    };
    replay.mate = (step.check && replay.ends_without_a_move()).then_some(step.side);
    replay
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{game::GameResult, testing::random_line};

    #[test]
    fn the_running_counts_and_the_stretches_fit_the_boards() {
        for seed in 0..60 {
            let replay = Replay::new(&random_line(seed), Finish { result: GameResult::Unknown, off_the_board: false });
            for (step, position) in replay.steps.iter().zip(replay.positions()) {
                let counted = Step::before(position);
                assert_eq!(step.material, counted.material);
                assert_eq!((step.lead, step.piece_lead, step.check), (counted.lead, counted.piece_lead, counted.check));
            }
            let runs = |of: &dyn Fn(usize) -> u64| -> Vec<Stretch> {
                let plies: Vec<usize> = (0..=replay.plies()).collect();
                let runs = plies.chunk_by(|&a, &b| of(a) == of(b));
                runs.map(|run| Stretch { first: run[0], last: run[run.len() - 1] }).collect()
            };
            assert_eq!(replay.pawn_stretches, runs(&|ply| replay.board(ply).pawns().0));
            assert_eq!(replay.piece_stretches, runs(&|ply| replay.steps[ply].material.without_pawns().0));
        }
    }
}
