//! Zugzwang: the side to move would hold if it could pass, and every move that it has makes things worse.
//!
//! The evaluator decides, by a null move. That is far too dear for every position, so it is asked only where the
//! pieces plainly have no move to spare.

use shakmaty::{Bitboard, Board, Chess, Color, Move, Position, Role, attacks};

use super::course::Course;
use crate::{
    evaluator::{Effort, Evaluator, ShallowSearch, is_mate},
    features::{Pawns, Replay, Stretch, exchange, safe_squares},
    game::{after, attackers, attacks_from, legal_moves},
    ideas::{Idea, Motif},
};

/// A side that is more pawns ahead than this wins without a zugzwang.
const GREATEST_LEAD: i32 = 3;
/// In an ending, the defender has at most this many pawns' worth of pieces.
const MOST_PIECES_IN_AN_ENDING: i32 = 8;
/// On a full board he has at least this many, with no more safe squares between them than `MOST_ROOM`.
const LEAST_PIECES_ON_A_FULL_BOARD: i32 = 14;
const MOST_ROOM: usize = 5;
/// Some of his moves there lose only to a quiet reply, which takes the evaluator to see.
const MOST_SPARE_MOVES: usize = 4;
/// What the best move must lose beside a pass, in centipawns. A bare king's step aside takes longer to tell than
/// the search can see, so there any loss will do.
const LEAST_LOSS: i32 = 30;
const LEAST_LOSS_WITHOUT_PIECES: i32 = 1;
/// The searches after the pass. On a full board, the winner needs a quiet move before anything falls.
const IN_AN_ENDING: Effort = Effort { depth: 1, checks: 0, nodes: 300 };
const ON_A_FULL_BOARD: Effort = Effort { depth: 2, checks: 0, nodes: 12_000 };
const MOST_SEARCHES: usize = 3;

fn can_win_material(board: &Board, side: Color) -> bool {
    (board.by_color(!side) & !board.kings()).into_iter().any(|square| exchange::threat(board, square, side) > 0)
}

/// The squares to which the king of `side` can step, and its passed pawns can safely advance.
fn ways_forward(board: &Board, side: Color) -> Bitboard {
    let king = board.king_of(side).map_or(Bitboard::EMPTY, attacks::king_attacks);
    let passed = Pawns::of(board, side).passed() << 8;
    let advances = Bitboard(side.fold_wb(passed, passed.swap_bytes()));
    let is_safe = |&square: &_| attackers(board, square, !side, board.occupied()).is_empty();
    ((king | advances) & !board.occupied()).into_iter().filter(is_safe).collect()
}

/// Whether nothing is threatened as things stand, and at most `most` moves neither lose material at once nor open a way
/// that was shut.
fn has_few_spare_moves(position: &Chess, most: usize) -> bool {
    let attacker = !position.turn();
    if can_win_material(position.board(), attacker) {
        return false;
    }
    let open = ways_forward(position.board(), attacker);
    let concedes = |played: Move| {
        let moved = after(position, played);
        let opens_a_way = || !ways_forward(moved.board(), attacker).is_subset(open);
        match played.is_capture() {
            true => exchange::outcome(position, played) < 0,
            false => can_win_material(moved.board(), attacker) || opens_a_way(),
        }
    };
    legal_moves(position).iter().filter(|&&played| !concedes(played)).nth(most).is_none()
}

fn would_rather_pass(replay: &Replay, ply: usize) -> bool {
    let position = replay.position(ply);
    let Ok(passed) = position.clone().swap_turn() else { return false };
    let pieces = replay.steps[ply].material.pieces(position.turn());
    let effort = if pieces <= MOST_PIECES_IN_AN_ENDING { IN_AN_ENDING } else { ON_A_FULL_BOARD };
    let evaluator = Evaluator::new(position.board());
    let after_a_pass = -ShallowSearch::new(effort).score(&passed, &evaluator);
    let bound = after_a_pass - if pieces == 0 { LEAST_LOSS_WITHOUT_PIECES } else { LEAST_LOSS };
    // A ply deeper, so that the winner moves as often in both searches.
    let with_a_move = ShallowSearch::new(Effort { depth: effort.depth + 1, nodes: 4 * effort.nodes, ..effort });
    !is_mate(after_a_pass) && with_a_move.within(bound..bound + 1).score(&position, &evaluator) <= bound
}

/// Whether the game bears it out: the defender resigns, or the winner's next move takes what the reply let go.
fn is_followed_up(replay: &Replay, ply: usize) -> bool {
    let Some(next) = replay.steps.get(ply + 2) else { return true };
    let reply = &replay.steps[ply + 1];
    let guarded = attacks_from(replay.board(ply), reply.from);
    let goes_in = matches!(next.role, Role::King | Role::Pawn) && guarded.with(reply.from).contains(next.to);
    reply.capture.is_none() && (next.capture.is_some() || goes_in)
}

fn is_candidate(replay: &Replay, ply: usize) -> bool {
    let step = &replay.steps[ply];
    if step.check || step.capture.is_some() || replay.lead(ply, step.side) > GREATEST_LEAD {
        return false;
    }
    let pieces = step.material.pieces(!step.side);
    if pieces <= MOST_PIECES_IN_AN_ENDING {
        return is_followed_up(replay, ply) && has_few_spare_moves(&replay.position(ply), 0);
    }
    let board = replay.board(ply);
    pieces >= LEAST_PIECES_ON_A_FULL_BOARD
        && safe_squares(board, !step.side) <= MOST_ROOM
        && has_few_spare_moves(&replay.position(ply), MOST_SPARE_MOVES)
}

pub(super) fn find(course: Course) -> Option<Idea> {
    let replay = course.replay;
    let side = replay.winner()?;
    let is_ending = |ply: usize| replay.steps[ply].material.pieces(!side) <= MOST_PIECES_IN_AN_ENDING;
    // On a full board, only the position in which the defender resigned is looked at.
    let plies = replay.last_moves(side).take_while(|&ply| ply == replay.plies() || is_ending(ply));
    let mut candidates = plies.filter(|&ply| is_candidate(replay, ply)).take(MOST_SEARCHES);
    let ply = candidates.find(|&ply| would_rather_pass(replay, ply))?;
    // The fuller the board, the more remarkable it is.
    let merit = 4 + replay.steps[ply].material.pieces(!side) as usize / 3;
    let idea = course.idea(Motif::Zugzwang, side, Stretch { first: ply, last: ply }, merit);
    Some(idea.against(replay.king(ply, !side)))
}
