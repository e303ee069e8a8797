//! What a position's five best moves win or lose, by counting captures alone.
//!
//! Exchanges and hanging pieces make most sharp positions, and the moves just before and after show where those are.
//! So only a few squares are looked at, and in a quiet position hardly any.

use shakmaty::{Bitboard, Board, ByRole, Color, Role, Square};

use crate::{
    features::{Replay, beside, exchange, reach::attacked_by, value},
    game::{attackers, attacks_from, plain_moves, role_at},
};

/// Sharpness goes by this many moves.
pub(super) const BEST_MOVES: usize = 5;
/// A piece that only lacks a guard can mostly be given one in about this many ways.
const WAYS_TO_GUARD: usize = 2;

/// For the side to move. Gains and losses are in pawns.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Choices {
    /// What each move wins, the best first.
    pub gains: [i32; BEST_MOVES],
    /// How many of those there are not, in check.
    pub missing: usize,
    /// What the other side would win with its two best captures, were it their move.
    pub threats: [i32; 2],
    /// The safe squares of the piece that is most threatened.
    pub escapes: usize,
    /// Whether a guard would save it.
    pub can_be_guarded: bool,
}

/// A piece of the side to move that the other could take with gain.
#[derive(Clone, Copy)]
struct Threat {
    square: Square,
    gain: i32,
    attackers: Bitboard,
}

/// A position with its two greatest threats.
struct Scene<'a> {
    board: &'a Board,
    side: Color,
    threats: [Option<Threat>; 2],
}

/// The square of the capture at a ply, if there is one.
fn capture_at(replay: &Replay, ply: usize) -> Bitboard {
    replay
        .steps
        .get(ply)
        .map_or(Bitboard::EMPTY, |step| Bitboard(u64::from(step.capture.is_some()) << u8::from(step.to)))
}

impl<'a> Scene<'a> {
    /// A threat is to what the last move attacks, to the piece that moves next, or to one that is about to be taken.
    /// A pawn that another guards is safe enough.
    #[inline(always)]
    fn of(replay: &'a Replay, ply: usize) -> Scene<'a> {
        let board = replay.board(ply);
        let side = replay.turn(ply);
        let mover = replay.steps.get(ply + 1).map_or(Bitboard::EMPTY, |step| step.from.into());
        let suspects = attacks_from(board, replay.steps[ply].to) | mover | capture_at(replay, ply + 2);
        let pawns = replay.pawns(ply, side);
        let chained = pawns & Bitboard(beside(pawns.0)).shift(side.fold_wb(8, -8));
        let mut scene = Scene { board, side, threats: [None; 2] };
        for square in suspects & board.by_color(side) & !board.kings() & !chained {
            let gain = exchange::threat(board, square, !side);
            if gain > 0 {
                scene.note(Threat { square, gain, attackers: attackers(board, square, !side, board.occupied()) });
            }
        }
        scene
    }

    fn note(&mut self, threat: Threat) {
        // The colours must not decide between equal threats.
        let rank = |threat: Threat| (threat.gain, self.side.relative_rank(threat.square.rank()), threat.square.file());
        let [greatest, second] = self.threats;
        if greatest.map(rank) < Some(rank(threat)) {
            self.threats = [Some(threat), greatest];
        } else if second.map(rank) < Some(rank(threat)) {
            self.threats = [greatest, Some(threat)];
        }
    }

    /// What a move takes, less what it leaves to be taken: on its own square, or by a threat that it does not meet.
    fn gain(&self, from: Square, to: Square) -> i32 {
        let is_left = |threat: &&Threat| threat.square != from && !threat.attackers.contains(to);
        let left = self.threats.iter().flatten().find(is_left).map_or(0, |threat| threat.gain);
        exchange::value_if_any(role_at(self.board, to)) - exchange::cost(self.board, from, to).max(left)
    }

    fn escapes(&self, threat: Threat) -> usize {
        let board = self.board;
        let ahead = Bitboard::from(threat.square).shift(self.side.fold_wb(8, -8));
        let moves = if board.pawns().contains(threat.square) { ahead } else { attacks_from(board, threat.square) };
        let attacked = attacked_by(board, !self.side, board.occupied().without(threat.square));
        (moves & !board.occupied() & !attacked).count()
    }

    fn can_be_guarded(&self, threat: Threat) -> bool {
        let worth = |square: Square| self.board.role_at(square).filter(|&role| role != Role::King).map(value);
        threat.attackers.into_iter().filter_map(worth).all(|attacker| Some(attacker) >= worth(threat.square))
    }
}

impl Choices {
    /// In the position after a ply. `None` if it is quiet.
    #[inline(always)]
    pub fn at(replay: &Replay, ply: usize) -> Option<Choices> {
        let scene = Scene::of(replay, ply);
        if replay.steps[ply].check {
            return Some(Choices::in_check(&scene));
        }
        let exchanges = capture_at(replay, ply) | capture_at(replay, ply + 1);
        let victims = exchanges | capture_at(replay, ply + 3) | replay.steps[ply].to;
        (exchanges.any() || scene.threats[0].is_some()).then(|| Choices::out_of_check(&scene, victims))
    }

    fn under(scene: &Scene, gain: i32) -> Choices {
        let threats = scene.threats.map(|threat| threat.map_or(0, |threat| threat.gain));
        Choices { gains: [gain; BEST_MOVES], threats, ..Choices::default() }
    }

    fn in_check(scene: &Scene) -> Choices {
        let mut choices = Choices::under(scene, i32::MIN);
        let moves = plain_moves(scene.board, scene.side, &ByRole::new_with(|_| Bitboard::FULL));
        for played in &moves {
            choices.add(played.from().map_or(0, |from| scene.gain(from, played.to())));
        }
        let count = moves.len().min(BEST_MOVES);
        let best = if count > 0 { choices.gains[0] } else { 0 };
        // A move that is not there opens no gap.
        choices.gains[count..].fill(best);
        Choices { missing: BEST_MOVES - count, ..choices }
    }

    /// There are always quiet moves that leave the greatest threat standing.
    fn out_of_check(scene: &Scene, victims: Bitboard) -> Choices {
        let Scene { board, side, threats } = *scene;
        let mut choices = Choices::under(scene, -threats[0].map_or(0, |threat| threat.gain));
        for to in victims & board.by_color(!side) & !board.kings() {
            for from in attackers(board, to, side, board.occupied()) {
                choices.add(scene.gain(from, to));
            }
        }
        if let Some(threat) = threats[0] {
            choices.escapes = scene.escapes(threat);
            choices.can_be_guarded = scene.can_be_guarded(threat);
            let answers = choices.escapes + WAYS_TO_GUARD * usize::from(choices.can_be_guarded);
            (0..answers.min(BEST_MOVES)).for_each(|_| choices.add(-choices.threats[1]));
        }
        choices
    }

    /// Keeps a move if it is among the best.
    fn add(&mut self, mut gain: i32) {
        for kept in &mut self.gains {
            [*kept, gain] = [gain.max(*kept), gain.min(*kept)];
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::features;

    fn choices(pgn: &str, ply: usize) -> Option<Choices> {
        Choices::at(&features(pgn).replay, ply)
    }

    #[test]
    fn each_way_to_take_back_is_a_good_move() {
        let exchange = choices("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 dxc6 *", 7).unwrap();
        assert_eq!(exchange.gains, [3, 3, 0, 0, 0]);
    }

    #[test]
    fn a_piece_that_a_pawn_attacks_has_only_its_safe_squares() {
        let chased = choices("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 b5 5. Bb3 *", 8).unwrap();
        assert_eq!((chased.gains, chased.threats), ([0, -2, -3, -3, -3], [3, 0]));
        assert_eq!((chased.escapes, chased.can_be_guarded), (1, false));
    }

    #[test]
    fn a_check_leaves_few_moves_and_a_mate_none() {
        let checked = choices("1. e4 f6 2. Qh5+ g6 *", 3).unwrap();
        assert_eq!((checked.gains, checked.missing), ([0; 5], 4));
        assert_eq!(choices("1. f3 e5 2. g4 Qh4# 0-1", 4).unwrap().missing, 5);
    }

    #[test]
    fn a_quiet_position_is_passed_over() {
        assert_eq!(choices("1. e4 e5 2. Nc3 Nf6 3. Bc4 *", 4), None);
    }
}
