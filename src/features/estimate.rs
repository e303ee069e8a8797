//! Sharpness and tension without an engine. One net judges each position by what hangs in it and
//! by how the game went on; a second turns those values into the game's.

use shakmaty::{Bitboard, Color, Role, attacks};

use super::{
    Replay, Sharpness,
    net::{self, flag},
    reach::{LANES, Reach},
    sharpness::{SHARPEST_POSITIONS, TENSEST_POSITIONS, mean_of_largest},
};

const POSITION_INPUTS: usize = 28;
const GAME_INPUTS: usize = 12;
static POSITION_WEIGHTS: [f32; net::size(POSITION_INPUTS, 16, 2)] = include!("../../data/position.weights");
static GAME_WEIGHTS: [f32; net::size(GAME_INPUTS, 8, 2)] = include!("../../data/game.weights");

#[inline(always)]
fn inputs(replay: &Replay, ply: usize, ours: Reach, theirs: Reach) -> [f32; POSITION_INPUTS] {
    let (board, us, end) = (replay.board(ply), replay.turn(ply), replay.plies());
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
    let winner = replay.winner();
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
        nearness * (flag(winner == Some(us)) - flag(winner == Some(!us))),
        nearness * flag(replay.mate.is_some()),
        (ours.all & board.by_color(!us) & !board.pawns()).count() as f32,
    ]
}

#[cfg(feature = "lab")]
pub(crate) fn position_inputs(replay: &Replay, ply: usize) -> [f32; POSITION_INPUTS] {
    let [ours, theirs] = [replay.turn(ply), !replay.turn(ply)].map(|side| Reach::of(replay.board(ply), side));
    inputs(replay, ply, ours, theirs)
}

/// The net gives hundreds of centipawns and tens of points.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn position_values(replay: &Replay) -> (Vec<f32>, Vec<f32>) {
    let (mut sharpness, mut tension) = (vec![0.0; replay.steps.len()], vec![0.0; replay.steps.len()]);
    let mut rows = [[0.0; LANES]; POSITION_INPUTS];
    for (block, boards) in
        replay.boards[..replay.steps.len() - usize::from(replay.mate.is_some())].chunks(LANES).enumerate()
    {
        let reaches = [Reach::of_each(boards, Color::Black), Reach::of_each(boards, Color::White)];
        for (lane, ply) in (block * LANES..).take(boards.len().min(LANES)).enumerate() {
            let us = replay.turn(ply);
            for (row, input) in
                rows.iter_mut().zip(inputs(replay, ply, reaches[us as usize][lane], reaches[!us as usize][lane]))
            {
                row[lane] = input;
            }
        }
        let [sharp, tense] = net::evaluate::<POSITION_INPUTS, 16, 2, LANES>(&POSITION_WEIGHTS, &rows);
        for (lane, ply) in (block * LANES..).take(boards.len().min(LANES)).enumerate() {
            sharpness[ply] = 100.0 * net::rectified(sharp[lane]);
            tension[ply] = 10.0 * net::rectified(tense[lane]) * flag(!replay.steps[ply].check);
        }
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
    let corrections = net::evaluate_one::<GAME_INPUTS, 8, 2>(&GAME_WEIGHTS, &inputs);
    let [sharpness, tension] =
        [0, 1].map(|index| (means[index] + corrections[index].clamp(-0.7, 0.9)).exp_m1().max(0.0));
    Sharpness { sharpness, tension, measured: false, position_sharpness, position_tension }
}
