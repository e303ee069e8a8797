//! Plays out an exercise, until the solver has mated, has the material in hand, or has an attack that decides.

use rustc_hash::FxHashMap;
use shakmaty::{Chess, Color, EnPassantMode, FromSetup, Move, Position, Role};

use super::{Analyst, Theme, standard::Standard};
use crate::{
    error::Result,
    evaluator::{MATE, is_mate},
    features::{Replay, exchange, value},
    game::after,
};

/// In plies, which makes six moves to find.
const LONGEST_SOLUTION: usize = 11;
/// In pawns: the exchange, or two pawns.
const LEAST_GAIN: i32 = 2;
/// The plies of captures by which the defender may still win material back.
const SETTLING_PLIES: u32 = 4;
/// An attack that has won nothing yet may end a solution of this many plies, if it has this score in centipawns.
const SHORTEST_ATTACK: usize = 5;
const DECISIVE: i32 = 500;

/// What the solver has at the end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Payoff {
    /// Mate, against the longest defence.
    ForcedMate,
    /// Mate, which the defender could have put off or bought off.
    Mate,
    Material,
    /// A won position, in which there is no longer one best move, or which takes too long to cash.
    Attack,
    /// Nothing yet: the solution is one move.
    Open,
}

pub(super) struct Solution {
    pub moves: Vec<Move>,
    pub ending: Payoff,
}

/// For one game.
pub(super) struct Solver<'a> {
    replay: &'a Replay,
    analyst: &'a mut dyn Analyst,
    /// By ply, the verdicts on the game's moves as first moves. Several themes often share one.
    first_scores: FxHashMap<usize, Option<i32>>,
}

fn lead(position: &Chess, side: Color) -> i32 {
    position
        .board()
        .iter()
        .map(|(_, piece)| if piece.color == side { value(piece.role) } else { -value(piece.role) })
        .sum()
}

/// That of the side that has just moved, once the other has taken what it can.
fn secure_lead(position: &Chess) -> i32 {
    lead(position, !position.turn()) - exchange::capture_search(position, SETTLING_PLIES, 0, i32::MAX / 2)
}

fn mates(position: &Chess, tried: Move) -> bool {
    position.clone().play(tried).is_ok_and(|after| after.is_checkmate())
}

/// The position before each move.
pub(super) fn positions_of(start: &Chess, moves: &[Move]) -> impl Iterator<Item = Chess> {
    moves.iter().scan(start.clone(), |position, &played| Some(std::mem::replace(position, after(position, played))))
}

/// For each move of a solution that mates, the others that do.
pub(super) fn other_mates(start: &Chess, solution: &[Move]) -> Vec<Vec<Move>> {
    let others = |(position, &own): (Chess, &Move)| match mates(&position, own) {
        true => position.legal_moves().into_iter().filter(|&other| other != own && mates(&position, other)).collect(),
        false => Vec::new(),
    };
    positions_of(start, solution).zip(solution).map(others).collect()
}

/// Whether a reply allows mate in one, though another would not.
fn walks_into_mate(position: &Chess, reply: Move) -> bool {
    let allows_mate = |tried: Move| {
        position.clone().play(tried).is_ok_and(|after| after.legal_moves().into_iter().any(|own| mates(&after, own)))
    };
    allows_mate(reply) && !position.legal_moves().into_iter().all(allows_mate)
}

/// A flight from check, a recapture, the capture of a loose piece, or the making of a queen that cannot be taken.
pub(super) fn is_obvious(replay: &Replay, ply: usize, played: Move) -> bool {
    let position = &replay.positions()[ply - 1];
    let previous = &replay.steps[ply - 1];
    let gain = exchange::outcome(position, played);
    let is_recapture = previous.capture.is_some() && previous.to == played.to();
    let queens = played.promotion() == Some(Role::Queen);
    position.is_check() || gain >= LEAST_GAIN || ((is_recapture || queens) && gain >= 0)
}

/// A set-up position may have more pieces than a game can, and then engines and other programs refuse it.
pub(super) fn is_reachable(position: &Chess) -> bool {
    Chess::from_setup(position.to_setup(EnPassantMode::Legal), position.castles().mode()).is_ok()
}

impl<'a> Solver<'a> {
    pub fn new(replay: &'a Replay, analyst: &'a mut dyn Analyst) -> Solver<'a> {
        Solver { replay, analyst, first_scores: FxHashMap::default() }
    }

    fn first_score(&mut self, ply: usize, played: Move) -> Result<Option<i32>> {
        if let Some(&known) = self.first_scores.get(&ply) {
            return Ok(known);
        }
        let position = &self.replay.positions()[ply - 1];
        let is_fit = !is_obvious(self.replay, ply, played) && is_reachable(position);
        let score = if is_fit { self.analyst.approve(position, played, Standard::OnlyWin)? } else { None };
        self.first_scores.insert(ply, score);
        Ok(score)
    }

    /// The known reply, unless it is a blunder. With none, a piece that was offered is taken, since that is the line that
    /// a solver must see.
    fn reply(&mut self, position: &Chess, last: Move, known: Option<Move>) -> Result<Option<Move>> {
        if known.is_some_and(|known| known.to() == last.to() || !walks_into_mate(position, known)) {
            return Ok(known);
        }
        let taking = exchange::best_capture_on(position, last.to());
        match taking.filter(|&capture| exchange::outcome(position, capture) > 0) {
            Some(capture) => Ok(Some(capture)),
            None => self.analyst.best_move(position),
        }
    }

    /// The solver's next move and its score: the known one if it is the best, or another if `may_differ`.
    fn follow_up(&mut self, position: &Chess, known: Option<Move>, may_differ: bool) -> Result<Option<(Move, i32)>> {
        if let Some(mate) = known.into_iter().chain(position.legal_moves()).find(|&tried| mates(position, tried)) {
            return Ok(Some((mate, MATE - 1)));
        }
        if let Some(known) = known
            && let Some(score) = self.analyst.approve(position, known, Standard::PlainlyBest)?
        {
            return Ok(Some((known, score)));
        }
        let best = if may_differ { self.analyst.best_move(position)? } else { None };
        let Some(best) = best.filter(|&best| Some(best) != known) else { return Ok(None) };
        Ok(self.analyst.approve(position, best, Standard::PlainlyBest)?.map(|score| (best, score)))
    }

    /// The solution that begins with the game's move at `start`. It keeps to the theme's moves as far as they are best.
    pub fn solve(&mut self, theme: &Theme, start: usize) -> Result<Option<Solution>> {
        let Some(first) = theme.move_at(start) else { return Ok(None) };
        let Some(first_score) = self.first_score(start, first)? else { return Ok(None) };
        let mut position = self.replay.positions()[start - 1].clone();
        let lead_needed = (lead(&position, theme.side) + LEAST_GAIN).max(1);
        let mut moves = Vec::new();
        let mut paid_after = None;
        let mut decided_after = None;
        let mut next = Some((first, first_score));
        while let Some((own, score)) = next {
            let ply = start + moves.len();
            position.play_unchecked(own);
            moves.push(own);
            if position.is_checkmate() {
                let is_longest_defence = first_score == MATE - moves.len() as i32;
                let ending = if is_longest_defence { Payoff::ForcedMate } else { Payoff::Mate };
                return Ok(Some(Solution { moves, ending }));
            }
            let is_paid = secure_lead(&position) >= lead_needed;
            if is_paid && ply >= theme.last_ply && moves.len() > 1 {
                paid_after.get_or_insert(moves.len());
            }
            if score >= DECISIVE && ply >= theme.last_ply && moves.len() >= SHORTEST_ATTACK {
                decided_after = Some(moves.len());
            }
            // A gain before the theme's own move is another story. Where there is a mate, no gain ends the line.
            let is_over = is_paid && (paid_after.is_some() || ply < theme.ply) && !is_mate(score);
            if is_over || moves.len() >= LONGEST_SOLUTION || position.is_game_over() {
                break;
            }

            let is_on_known_line = (start..).zip(&moves).all(|(ply, &own)| theme.move_at(ply) == Some(own));
            let known = |ply: usize| theme.move_at(ply).filter(|_| is_on_known_line);
            let Some(reply) = self.reply(&position, own, known(ply + 1))? else { break };
            position.play_unchecked(reply);
            moves.push(reply);
            if position.is_game_over() {
                break;
            }
            let known_next = known(ply + 2).filter(|_| known(ply + 1) == Some(reply));
            next = self.follow_up(&position, known_next, ply + 2 > theme.last_ply)?;
        }
        let cut = |length: Option<usize>, ending| Some(Solution { moves: moves[..length?].to_vec(), ending });
        Ok(cut(paid_after, Payoff::Material).or(cut(decided_after, Payoff::Attack)))
    }
}
