//! Sharpness and tension without an engine. One net judges each position by what hangs in it and
//! by how the game went on; a second turns those values into the game's.

use shakmaty::{Bitboard, Board, Color, Position, Role, attacks};

use super::{
    Replay, Sharpness,
    net::{self, flag},
    sharpness::{SHARPEST_POSITIONS, TENSEST_POSITIONS, mean_of_largest},
};

const POSITION_INPUTS: usize = 28;
const GAME_INPUTS: usize = 12;
static POSITION_WEIGHTS: [f32; net::size(POSITION_INPUTS, 16, 2)] = include!("../../data/position.weights");
static GAME_WEIGHTS: [f32; net::size(GAME_INPUTS, 8, 2)] = include!("../../data/game.weights");

/// The squares that a side attacks: with pawns, with anything up to a minor piece, and so on.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub pawns: Bitboard,
    minors: Bitboard,
    rooks: Bitboard,
    pub pieces: Bitboard,
    pub all: Bitboard,
}

impl Reach {
    #[inline(always)]
    pub fn of(board: &Board, side: Color) -> Reach {
        let (own, occupied) = (board.by_color(side), board.occupied());
        let beside = |squares: u64, files: u32| {
            let (not_left, not_right) =
                [(0xFEFE_FEFE_FEFE_FEFE, 0x7F7F_7F7F_7F7F_7F7F), (0xFCFC_FCFC_FCFC_FCFC, 0x3F3F_3F3F_3F3F_3F3F)]
                    [files as usize - 1];
            (squares & not_left) >> files | (squares & not_right) << files
        };
        let pawns = beside((own & board.pawns()).0, 1);
        let pawns = Bitboard(side.fold_wb(pawns << 8, pawns >> 8));
        let (near, far) = (beside((own & board.knights()).0, 1), beside((own & board.knights()).0, 2));
        let mut minors = pawns | Bitboard(near << 16 | near >> 16 | far << 8 | far >> 8);
        for square in own & board.bishops() {
            minors |= attacks::bishop_attacks(square, occupied);
        }
        let mut rooks = minors;
        for square in own & board.rooks() {
            rooks |= attacks::rook_attacks(square, occupied);
        }
        let mut pieces = rooks;
        for square in own & board.queens() {
            pieces |= attacks::queen_attacks(square, occupied);
        }
        Reach {
            pawns,
            minors,
            rooks,
            pieces,
            all: pieces | board.king_of(side).map_or(Bitboard::EMPTY, attacks::king_attacks),
        }
    }

    /// The most that one capture wins from `victims`, and how many of them hang.
    #[inline(always)]
    pub fn prey(self, board: &Board, victims: Bitboard, guard: Reach) -> (f32, f32) {
        let (free, minors) = (victims & self.all & !guard.all, board.knights() | board.bishops());
        let (queens, rooks) = (victims & board.queens(), victims & board.rooks());
        let wins = [
            (free & queens, 9),
            (queens & self.minors, 6),
            (free & rooks, 5),
            (queens & self.rooks | rooks & self.pawns, 4),
            (free & minors, 3),
            (rooks & self.minors | victims & minors & self.pawns, 2),
            (free & board.pawns(), 1),
        ];
        let (mut best, mut hanging) = (0, Bitboard::EMPTY);
        for (squares, gain) in wins {
            best = best.max(gain * i32::from(squares.any()));
            hanging |= squares;
        }
        (best as f32, hanging.count() as f32)
    }
}

#[inline(always)]
pub(crate) fn position_inputs(replay: &Replay, ply: usize) -> [f32; POSITION_INPUTS] {
    let (board, us, end) = (replay.board(ply), replay.positions[ply].turn(), replay.plies());
    let (ours, theirs) = (Reach::of(board, us), Reach::of(board, !us));
    let (gain, prey) = ours.prey(board, board.by_color(!us), theirs);
    let (threat, hanging) = theirs.prey(board, board.by_color(us), ours);
    let (last, played, reply) =
        (&replay.steps[ply], &replay.steps[(ply + 1).min(end)], &replay.steps[(ply + 2).min(end)]);
    let (goes_on, answered) = (flag(ply < end), flag(ply + 1 < end));
    let lead = replay.lead(ply, us);
    let change = |plies: usize| (replay.lead(ply + plies, us) - lead).clamp(-9, 9) as f32;
    let pressure =
        |side: Color, reach: Reach| (attacks::king_attacks(replay.king(ply, side)) & reach.pieces).count() as f32;
    let advanced = |side: Color| {
        flag(replay.pawns(ply, side).intersects(Bitboard(side.fold_wb(0x00FF_FF00_0000_0000, 0x00FF_FF00))))
    };
    let nearness = 8.0 / (8 + end - ply) as f32;
    [
        gain,
        prey,
        threat,
        hanging,
        flag(last.check),
        last.captured() as f32,
        flag(last.capture.is_some() & ours.all.contains(last.to)) * super::value(last.role) as f32,
        goes_on * played.captured() as f32,
        goes_on * flag((played.to == last.to) & last.capture.is_some()),
        goes_on * flag(played.check),
        goes_on * flag(played.role == Role::King),
        answered * reply.captured() as f32,
        answered * flag(reply.check),
        change(2),
        change(4),
        change(10),
        lead.clamp(-12, 12) as f32,
        (lead as f32 + change(4)).abs().min(12.0),
        (board.occupied() & !board.pawns()).count() as f32,
        board.pawns().count() as f32,
        board.queens().count() as f32,
        pressure(us, theirs),
        pressure(!us, ours),
        advanced(us) + advanced(!us),
        nearness,
        nearness * (flag(replay.winner() == Some(us)) - flag(replay.winner() == Some(!us))),
        nearness * flag(replay.mate.is_some()),
        (ours.all & board.by_color(!us) & !board.pawns()).count() as f32,
    ]
}

/// The net gives hundreds of centipawns and tens of points.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn position_values(replay: &Replay) -> (Vec<f32>, Vec<f32>) {
    let (mut sharpness, mut tension) = (vec![0.0; replay.steps.len()], vec![0.0; replay.steps.len()]);
    for ply in 0..replay.steps.len() - usize::from(replay.mate.is_some()) {
        let [sharp, tense] = net::evaluate::<POSITION_INPUTS, 16, 2>(&POSITION_WEIGHTS, &position_inputs(replay, ply));
        sharpness[ply] = if sharp > 0.0 { 100.0 * sharp } else { 0.0 };
        tension[ply] = if tense > 0.0 && !replay.steps[ply].check { 10.0 * tense } else { 0.0 };
    }
    (sharpness, tension)
}

/// What the game's net takes besides the positions' values.
pub(crate) fn game_facts(replay: &Replay) -> [f32; GAME_INPUTS - 4] {
    let (end, last) = (replay.plies(), replay.steps[replay.plies()].material);
    let count = |test: fn(&super::Step) -> bool| (replay.steps.iter().filter(|step| test(step)).count() as f32).ln_1p();
    [
        (end as f32).ln_1p(),
        count(|step| step.capture.is_some()),
        count(|step| step.check),
        count(|step| step.promotion.is_some()),
        flag(replay.winner().is_some()),
        flag(replay.mate.is_some()),
        (replay.lead(end, Color::White).abs() as f32).ln_1p(),
        ((last.pieces(Color::White) + last.pieces(Color::Black)) as f32).ln_1p(),
    ]
}

pub(super) fn estimate(replay: &Replay) -> Sharpness {
    let (position_sharpness, position_tension) = position_values(replay);
    let means = [
        mean_of_largest(&position_sharpness, SHARPEST_POSITIONS),
        mean_of_largest(&position_tension, TENSEST_POSITIONS),
        position_sharpness.iter().sum::<f32>() / position_sharpness.len() as f32,
        position_tension.iter().sum::<f32>() / position_tension.len() as f32,
    ]
    .map(f32::ln_1p);
    let facts = game_facts(replay);
    let inputs = std::array::from_fn(|index| means.get(index).copied().unwrap_or_else(|| facts[index - 4]));
    // The net corrects the logarithm of each mean, and is not trusted far from it.
    let corrections = net::evaluate::<GAME_INPUTS, 8, 2>(&GAME_WEIGHTS, &inputs);
    let [sharpness, tension] =
        [0, 1].map(|index| (means[index] + corrections[index].clamp(-0.7, 0.9)).exp_m1().max(0.0));
    Sharpness { sharpness, tension, measured: false, position_sharpness, position_tension }
}
