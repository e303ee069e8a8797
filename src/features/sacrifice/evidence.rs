//! The evidence on whether a loss was meant, and the net that weighs it.

use shakmaty::{Bitboard, Color, Role, attacks};

use super::{Kind, activity, loss::Loss};
use crate::{
    features::{
        Replay, exchange,
        net::{self, flag},
        reach::Reach,
        value,
    },
    game::{GameResult, attackers},
};

const CIRCUMSTANCES: usize = 70;
const INPUTS: usize = CIRCUMSTANCES + 4 * activity::TERMS;
static WEIGHTS: [f32; net::size(INPUTS, 32, 1)] = include!("../../../data/sacrifice.weights");

/// The net learns what an engine approves of. A player also goes by what was plainly meant.
const INTENT: f32 = 1.5;

/// The piece was put in the way, was left there for another move, and its side did not go on to lose.
fn is_standing_offer(replay: &Replay, loss: &Loss) -> bool {
    replay.steps[loss.offer].to == loss.square && loss.taken > loss.offer + 1 && replay.winner() != Some(!loss.side)
}

/// The winner, not being behind or in check, gave a rook or the queen with a check that took a pawn at most.
fn is_bolt(replay: &Replay, loss: &Loss) -> bool {
    let offer = &replay.steps[loss.offer];
    let is_free = !replay.steps[loss.offer - 1].check && replay.lead(loss.base, loss.side) >= -1;
    let is_heavy = matches!(loss.kind, Kind::Queen | Kind::Rook) && offer.to == loss.square && !offer.takes_piece();
    is_heavy && is_free && offer.check && replay.winner() == Some(loss.side)
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
pub(crate) fn confidence(replay: &Replay, loss: &Loss) -> f32 {
    let [odds] = net::evaluate::<INPUTS, 32, 1>(&WEIGHTS, &inputs(replay, loss));
    let odds = odds + INTENT * flag(is_standing_offer(replay, loss));
    // However long the attack takes, and however little comes back.
    let least = if is_bolt(replay, loss) { 0.75 } else { 0.0 };
    (1.0 / (1.0 + (-odds).exp())).min(0.99).max(least)
}

/// The squares to which the lost piece could have gone instead of the offering move, and been safe.
fn escapes(replay: &Replay, loss: &Loss) -> usize {
    let (board, offer) = (replay.board(loss.offer - 1), &replay.steps[loss.offer]);
    let from = if offer.to == loss.square { offer.from } else { loss.square };
    let moves = attacks::attacks(from, loss.role.of(loss.side), board.occupied()) & !board.by_color(loss.side);
    (moves & !Reach::of(board, !loss.side).pieces).count()
}

/// The circumstances, and each side's play for the material: at once, and some moves later.
#[inline(always)]
pub(crate) fn inputs(replay: &Replay, loss: &Loss) -> [f32; INPUTS] {
    let [now, later] =
        [loss.taken + 1, replay.settled(loss.taken + 8)].map(|ply| replay.board(ply.min(replay.plies())));
    let (mut inputs, reach) = ([0.0; INPUTS], Reach::of_both(now));
    let play = [activity::of_both(now, loss.side, reach), activity::of_both(later, loss.side, Reach::of_both(later))];
    inputs[..CIRCUMSTANCES].copy_from_slice(&circumstances(replay, loss, reach));
    inputs[CIRCUMSTANCES..].copy_from_slice(play.as_flattened().as_flattened());
    inputs
}

/// The plies after `taken` until the side fell further behind, fell far behind, and drew level. 61 stands for never.
#[inline(always)]
fn held_out(replay: &Replay, side: Color, taken: usize) -> [f32; 3] {
    let (standing, count) =
        (replay.lead(replay.settled(taken + 1), side), replay.plies().saturating_sub(taken + 1).min(60));
    let mut plies = [0u64; 3];
    for at in 0..count + 3 {
        let lead = replay.lead(taken + 2 + at, side);
        for (bits, holds) in plies.iter_mut().zip([lead < standing, lead < standing - 2, lead >= 0]) {
            *bits |= u64::from(holds) << at;
        }
    }
    // It must still hold one ply and three plies later.
    plies.map(|bits| (((bits & bits >> 1 & bits >> 3) | 1 << 59).trailing_zeros() + 2) as f32)
}

/// How often Black and White lost a piece for good at other plies. Players who drop pieces all
/// through a game are not to be trusted with this one.
#[inline(always)]
fn drops(replay: &Replay, taken: usize) -> [f32; 2] {
    let mut counts = [0u16; 2];
    for ply in replay.piece_stretches.iter().map(|stretch| stretch.first).filter(|&ply| ply > 1) {
        let by = !replay.steps[ply].side;
        let before = replay.piece_lead(ply.saturating_sub(3), by).min(replay.piece_lead(ply - 1, by));
        let after = (0..5).fold(i32::MIN, |most, later| most.max(replay.piece_lead(ply + later, by)));
        counts[by as usize] += u16::from((after + 2 <= before) & (ply != taken));
    }
    counts.map(|count| count.min(4).into())
}

#[inline(always)]
fn circumstances(replay: &Replay, loss: &Loss, reach: [Reach; 2]) -> [f32; CIRCUMSTANCES] {
    let Loss { side, taken, .. } = *loss;
    let (end, offer, capture) = (replay.plies(), &replay.steps[loss.offer], &replay.steps[taken]);
    let (answered, left) = ((taken + 1).min(end), end - taken);
    let (board, material) = (replay.board(answered), replay.steps[answered].material);
    let before = replay.board(loss.offer - 1);
    let lead = |ply: usize| replay.lead(replay.settled(ply), side).clamp(-12, 12) as f32;
    let checks =
        |by: Color, plies| replay.span(plies).iter().filter(|step| step.side == by && step.check).count() as f32;
    let promotes = |by: Color| {
        flag(
            replay
                .span(taken.saturating_sub(2)..taken + 10)
                .iter()
                .any(|step| step.side == by && step.promotion.is_some()),
        )
    };
    let pressure =
        |on: Color| (attacks::king_attacks(replay.king(answered, on)) & reach[!on as usize].pieces).count() as f32;
    let shelter = |of: Color| (attacks::king_attacks(replay.king(answered, of)) & board.by_color(of)).count() as f32;
    let foremost = |of: Color| {
        let pawns = replay.pawns(answered, of);
        // Rust 1.95 miscompiles a scan of no pawns here, and gives whatever a register held. So a1 stands in.
        ((of.fold_wb(pawns, pawns.flip_vertical()).0 | 1).ilog2() / 8) as f32
    };
    let moved = offer.to == loss.square;
    let (left_open, dearer) = (
        before.occupied().without(if moved { offer.from } else { loss.square }),
        before.by_color(side) & (before.kings() | before.queens()),
    );
    let is_pinned = dearer.into_iter().any(|square| {
        attackers(before, square, !side, left_open) != attackers(before, square, !side, before.occupied())
    });
    let threatened =
        |squares: Bitboard| squares.into_iter().filter(|&square| exchange::threat(before, square, !side) >= 2).count();
    let (won, lost) = (replay.winner() == Some(side), replay.winner() == Some(!side));
    let drawn = replay.finish.earned() == GameResult::Draw;
    let length = (left as f32).ln_1p();
    let [worse, far_worse, level] = held_out(replay, side, taken);
    let drops = drops(replay, taken);
    [
        flag(won),
        flag(lost),
        flag(drawn),
        flag(won) * length,
        flag(lost) * length,
        flag(drawn) * length,
        length,
        worse.ln(),
        far_worse.ln(),
        level.ln(),
        flag(attackers(before, loss.square, !side, before.occupied()).any()),
        flag(is_pinned),
        drops[side as usize],
        drops[!side as usize],
        flag(replay.mate.is_some()),
        (taken.min(120) as f32).ln(),
        replay.lead(replay.settled(taken.saturating_sub(12)), side).clamp(-9, 9) as f32,
        flag(side.is_white() == replay.turn(0).is_white()),
        replay.span(taken + 1..taken + 10).iter().filter(|step| step.side == side && step.takes_piece()).count() as f32,
        flag(left == 0),
        flag(left < 5),
        flag(replay.mate == Some(side)) / length.max(1.0),
        flag(replay.mate == Some(!side)) / length.max(1.0),
        flag(super::perpetual_check(replay).is_some_and(|(checker, first)| checker == side && first < taken + 12)),
        replay.lead(loss.base, side).clamp(-12, 12) as f32,
        (replay.lead(loss.base, side) - replay.lead(answered, side)).min(12) as f32,
        (replay.piece_lead(loss.base, side) - replay.piece_lead(answered, side)).min(12) as f32,
        lead(taken + 1),
        lead(taken + 4),
        lead(taken + 7),
        lead(taken + 11),
        lead(taken + 17),
        lead(taken + 29),
        lead(end),
        (replay.piece_lead(taken + 5, side) - replay.piece_lead(loss.base, side)).clamp(-12, 12) as f32,
        flag(loss.kind == Kind::Queen),
        flag(loss.kind == Kind::Rook),
        flag(loss.kind == Kind::Exchange),
        flag(moved),
        flag(offer.check),
        flag(offer.capture.is_some()),
        flag(moved) * (value(loss.role) - offer.captured()) as f32,
        flag(offer.role == Role::King),
        flag(replay.steps[loss.offer - 1].check),
        flag(replay.steps[loss.offer - 1].capture.is_some()),
        flag(threatened(Bitboard::from(if moved { offer.from } else { loss.square })) > 0),
        threatened(before.by_color(side) & !before.pawns() & !before.kings()) as f32,
        escapes(replay, loss).min(4) as f32,
        (taken - loss.offer).min(7) as f32,
        flag(capture.check),
        flag(capture.role == Role::King),
        flag(capture.role == Role::Pawn),
        flag(left > 0 && replay.steps[answered].to == loss.square),
        loss.square.distance(replay.king(taken - 1, !side)) as f32,
        u8::from(side.relative_rank(loss.square.rank())).into(),
        checks(side, taken..taken + 2),
        checks(side, taken..taken + 10),
        checks(!side, taken..taken + 10),
        checks(!side, taken.saturating_sub(6)..taken),
        promotes(side),
        promotes(!side),
        pressure(!side),
        pressure(side),
        shelter(!side) - shelter(side),
        foremost(side),
        foremost(!side),
        material.pieces(side) as f32,
        material.count(side, Role::Queen).min(1) as f32,
        material.count(!side, Role::Pawn) as f32,
        if left < 5 {
            exchange::best_gain(&replay.last_position()) as f32
                * if replay.steps[end].side == side { -1.0 } else { 1.0 }
        } else {
            0.0
        },
    ]
}
