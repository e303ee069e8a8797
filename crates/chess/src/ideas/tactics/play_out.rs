//! Short forced lines that a game does not show: the finish that a player resigned to, and what
//! would have followed had he taken what was offered.
//!
//! The search only counts material, tries only checks and a last capture for the attacker, and
//! stops after a fixed number of positions. That is what lets it run on every game that is indexed.

use shakmaty::{Bitboard, Chess, Color, Move, Position, Role};

use super::Prize;
use crate::{
    evaluator::{Checks, MateSearch, defences, few_replies, forcing_moves, prize},
    features::{exchange, value},
    game::{Turn, after, flights, is_check},
};

/// The most positions that one search visits.
const MOST_POSITIONS: u32 = 48;
const MOST_CHECKS_TO_MATE: usize = 4;
const MOST_CHECKS_TO_WIN_MATERIAL: usize = 1;
/// A check that leaves the defender more replies than this is not followed up.
const MOST_REPLIES_TO_MATE: usize = 3;
const MOST_REPLIES_TO_WIN_MATERIAL: usize = 4;

pub(super) struct ForcedLine {
    /// The last move first, since a line is built on the way back from its end.
    reversed: Vec<Turn>,
    pub prize: Prize,
}

impl ForcedLine {
    /// What a search for mate finds, if it finds anything.
    fn mate(find: impl FnOnce(&mut MateSearch) -> Option<Vec<Move>>) -> Option<ForcedLine> {
        let reversed = find(&mut MateSearch { nodes: MOST_POSITIONS, most_replies: MOST_REPLIES_TO_MATE })?;
        Some(ForcedLine { reversed: reversed.into_iter().map(Turn::Move).collect(), prize: Prize::Mate })
    }

    pub fn turns(&self) -> impl Iterator<Item = Turn> {
        self.reversed.iter().rev().copied()
    }

    /// The same line, begun one turn earlier. `gain` is what that turn gains for the attacker.
    fn preceded_by(mut self, turn: Turn, gain: i32) -> ForcedLine {
        self.reversed.push(turn);
        if let Prize::Material(won) = &mut self.prize {
            *won += gain;
        }
        self
    }

    /// The defender would rather lose material than be mated, lose less than more, and lose late than soon.
    fn is_better_defence_than(&self, other: &ForcedLine) -> bool {
        let cost = |line: &ForcedLine| match line.prize {
            Prize::Mate | Prize::Resignation => i32::MAX,
            Prize::Material(won) => won,
        };
        (cost(self), other.reversed.len()) < (cost(other), self.reversed.len())
    }
}

/// Whether the side to move can take a piece and come out more than `spare` pawns ahead.
fn can_win_more_than(position: &Chess, spare: i32) -> bool {
    let board = position.board();
    let dear_enough = Role::ALL.into_iter().filter(|&role| value(role) > spare);
    let targets = dear_enough.fold(Bitboard::EMPTY, |pieces, role| pieces | board.by_role(role)) & position.them();
    targets.into_iter().any(|target| exchange::gain(board, target, position.turn()) > spare)
}

/// The biggest capture or promotion that keeps `needed` pawns after any capture in reply.
fn winning_capture(position: &Chess, legal: &[Move], needed: i32) -> Option<ForcedLine> {
    let mut best: Option<Move> = None;
    for &tried in legal {
        let is_better = prize(tried) >= needed.max(1) && best.is_none_or(|best| prize(tried) > prize(best));
        if is_better && !can_win_more_than(&after(position, tried), prize(tried) - needed) {
            best = Some(tried);
        }
    }
    let best = best?;
    let won = prize(best) - exchange::gain(after(position, best).board(), best.to(), !position.turn());
    Some(ForcedLine { reversed: vec![Turn::Move(best)], prize: Prize::Material(won) })
}

/// A check that is worth following up.
struct ForcingCheck {
    check: Move,
    checked: Chess,
    replies: usize,
}

struct MaterialSearch {
    positions_left: u32,
}

impl MaterialSearch {
    fn new() -> MaterialSearch {
        MaterialSearch { positions_left: MOST_POSITIONS }
    }

    fn visit(&mut self, position: &Chess, played: Move) -> Option<Chess> {
        self.positions_left = self.positions_left.checked_sub(1)?;
        Some(after(position, played))
    }

    /// A line by which the side to move mates or wins `needed` pawns.
    fn attack(&mut self, position: &Chess, needed: i32, checks_left: usize) -> Option<ForcedLine> {
        let legal = forcing_moves(position);
        let at_once = winning_capture(position, &legal, needed);
        if at_once.is_some() || checks_left == 0 {
            return at_once;
        }
        let checks = Checks::in_position(position);
        let mut tries = Vec::new();
        for &check in legal.iter().filter(|&&tried| checks.is_given_by(tried)) {
            let checked = self.visit(position, check)?;
            match few_replies(&checked, MOST_REPLIES_TO_WIN_MATERIAL) {
                Some(0) => return Some(ForcedLine { reversed: vec![Turn::Move(check)], prize: Prize::Mate }),
                Some(replies) => tries.push(ForcingCheck { check, checked, replies }),
                None => {}
            }
        }
        tries.sort_by_key(|tried| tried.replies);
        tries.iter().find_map(|ForcingCheck { check, checked, .. }| {
            let line = self.defend(checked, needed - prize(*check), checks_left - 1)?;
            Some(line.preceded_by(Turn::Move(*check), prize(*check)))
        })
    }

    /// The best defence of the side to move, if every one is mated or loses `needed` pawns.
    fn defend(&mut self, position: &Chess, needed: i32, checks_left: usize) -> Option<ForcedLine> {
        let is_in_check = is_check(position);
        let mut best: Option<ForcedLine> = None;
        for &reply in &defences(position) {
            let answered = self.visit(position, reply)?;
            // A player who resigns has seen that a spite check changes nothing.
            if !is_in_check && is_check(&answered) {
                continue;
            }
            let line = self.attack(&answered, needed + prize(reply), checks_left)?;
            let line = line.preceded_by(Turn::Move(reply), -prize(reply));
            if best.as_ref().is_none_or(|best| line.is_better_defence_than(best)) {
                best = Some(line);
            }
        }
        best
    }
}

/// Whether the king is hemmed in and beset enough for a mate by checks to be worth looking for.
fn is_king_in_danger(position: &Chess, attacker: Color) -> bool {
    let board = position.board();
    let has_heavy_piece = board.rooks_and_queens().intersects(board.by_color(attacker));
    flights(board, !attacker).count() <= if has_heavy_piece { 2 } else { 0 }
}

/// The mate that `find` finds with the fewest checks. Most searches find none, so the longest is tried first.
fn shortest_mate(find: impl Fn(usize) -> Option<ForcedLine>) -> Option<ForcedLine> {
    let mut mate = find(MOST_CHECKS_TO_MATE)?;
    for checks in (2..MOST_CHECKS_TO_MATE).rev() {
        if checks < mate.reversed.len().div_ceil(2) {
            let Some(shorter) = find(checks) else { break };
            mate = shorter;
        }
    }
    Some(mate)
}

fn mate_by_checks(position: &Chess) -> Option<ForcedLine> {
    let find = |checks| ForcedLine::mate(|search| search.attack(position, &[], checks));
    is_king_in_danger(position, position.turn()).then(|| shortest_mate(find))?
}

/// How the side to move mates, or else wins `needed` pawns.
pub(super) fn win(position: &Chess, needed: i32) -> Option<ForcedLine> {
    mate_by_checks(position).or_else(|| MaterialSearch::new().attack(position, needed, MOST_CHECKS_TO_WIN_MATERIAL))
}

/// How a capture by the side to move is punished: by mate, or by a loss of `needed` pawns in all.
pub(super) fn refutation(position: &Chess, capture: Move, needed: i32) -> Option<ForcedLine> {
    let line = win(&after(position, capture), needed + prize(capture))?;
    Some(line.preceded_by(Turn::Move(capture), -prize(capture)))
}

/// How a capture by the side to move is answered by mate.
pub(super) fn mate_after_capture(position: &Chess, capture: Move) -> Option<ForcedLine> {
    Some(mate_by_checks(&after(position, capture))?.preceded_by(Turn::Move(capture), 0))
}

/// How the side to move, which is in check, is mated.
pub(super) fn mate_after_check(position: &Chess) -> Option<ForcedLine> {
    let find = |checks| ForcedLine::mate(|search| search.defend(position, &[], checks));
    is_king_in_danger(position, !position.turn()).then(|| shortest_mate(find))?
}

/// The mate that would come if the side to move did nothing.
pub(super) fn threatened_mate(position: &Chess) -> Option<ForcedLine> {
    if !is_king_in_danger(position, !position.turn()) {
        return None;
    }
    let passed = position.clone().swap_turn().ok()?;
    Some(ForcedLine::mate(|search| search.attack(&passed, &[], 2))?.preceded_by(Turn::Pass, 0))
}

/// How the side to move loses `needed` pawns to a capture, whatever it plays.
pub(super) fn unavoidable_loss(position: &Chess, needed: i32) -> Option<ForcedLine> {
    MaterialSearch::new().defend(position, needed, 0)
}
