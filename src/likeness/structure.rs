//! Clues of the middlegame: pawns, kings, storms, posts and manoeuvres, by how long they stood.

use shakmaty::{Bitboard, Color, Role, Square};

use super::{
    Family, Motif,
    clue::{Moment, Tally, pack, seen_by},
    pawns::{A_FILE, Pawns, file_set, files},
};
use crate::features::{Features, Material, Replay, Stretch, below, beside};

/// A structure is still the opening's before this ply, and the ending's long after.
const FIRST_PLY: usize = 14;
const LAST_PLY: usize = 90;
/// With no more than two rooks each, or as much, the middlegame is over.
const FEWEST_PIECES: i32 = 21;
const BEYOND_THIRD_RANK: u64 = !0 << 24;

pub(super) fn is_middlegame(material: Material) -> bool {
    material.pieces(Color::White) + material.pieces(Color::Black) >= FEWEST_PIECES
}

fn middlegame(replay: &Replay) -> Stretch {
    let last = replay
        .piece_stretches
        .iter()
        .take_while(|stretch| is_middlegame(replay.steps[stretch.first].material))
        .last()
        .map_or(0, |stretch| stretch.last);
    // A short game has the structure that it ended with, and a set-up one that which it began with.
    let is_set_up = replay.board(0).occupied().count() < 32;
    let first = if is_set_up { 0 } else { FIRST_PLY.min(last.saturating_sub(5)) };
    Stretch { first, last: last.min(LAST_PLY) }
}

#[inline(always)]
fn overlap(stretch: Stretch, within: Stretch) -> Option<Stretch> {
    let (first, last) = (stretch.first.max(within.first), stretch.last.min(within.last));
    (first <= last).then_some(Stretch { first, last })
}

/// The clues that both sides' pawns make together.
#[inline(always)]
pub(super) fn skeleton(white: Pawns, moment: Moment, tally: &mut Tally) {
    let views = [white, white.turned()];
    let windows = [0, 2, 3, 5].map(|first| (Family::PawnWindow, first, first + 2));
    for &(family, first, last) in windows.iter().chain(&[(Family::Centre, 3, 4), (Family::WideCentre, 2, 5)]) {
        let mask = files(first, last);
        tally.note_either_way(
            moment,
            family,
            [views[0].hash_within(mask), views[1].hash_within(mask)],
            (first << 4 | last) as u16,
        );
    }
    let sets = [file_set(white.ours), file_set(white.theirs)];
    tally.note_either_way(
        moment,
        Family::PawnFiles,
        [pack([sets[0] & 0x3E, sets[1] & 0x3E]), pack([sets[1] & 0x3E, sets[0] & 0x3E])],
        0,
    );
    let rams = [views[0].rams() & files(2, 5), views[1].rams() & files(2, 5)];
    if rams[0] != 0 {
        tally.note_either_way(moment, Family::Rams, rams, 0);
    }
    for (side, pawns) in [(Color::White, views[0]), (Color::Black, views[1])] {
        one_side(pawns, moment.of(side), tally);
    }
}

#[inline(always)]
fn one_side(pawns: Pawns, moment: Moment, tally: &mut Tally) {
    let side = moment.side;
    if Bitboard(pawns.ours & files(2, 5)).more_than_one() {
        tally.note(moment, Family::Formation, pawns.ours & files(2, 5), 2 << 4 | 5);
    }
    let their_files = u64::from(file_set(pawns.theirs)) * A_FILE;
    for square in Bitboard(pawns.isolated() & files(1, 6)) {
        tally.note(
            moment,
            Family::IsolatedPawn,
            pack([square.into(), Bitboard(their_files).contains(square).into()]),
            seen_by(side, square).into(),
        );
    }
    for square in Bitboard(pawns.doubled()) {
        tally.note(moment, Family::DoubledPawns, square.into(), seen_by(side, square).into());
    }
    for square in Bitboard(pawns.passed() & BEYOND_THIRD_RANK) {
        tally.note(moment, Family::PassedPawn, square.into(), seen_by(side, square).into());
    }
    for (first, last) in [(0, 2), (5, 7)] {
        let advanced = pawns.ours & files(first, last) & BEYOND_THIRD_RANK;
        if advanced & advanced.wrapping_sub(1) != 0 {
            tally.note(moment, Family::WingPawns, advanced, (first << 4 | last) as u16);
        }
    }
    pawns.named(|motif| tally.note_motif(moment, motif));
}

/// 0 for the queenside, 1 for the centre and 2 for the kingside.
#[inline(always)]
pub(super) fn wing(king: Square) -> u8 {
    [0, 0, 0, 1, 1, 2, 2, 2][usize::from(king.file())]
}

/// Where the kings live while queens are on, and the pawns that march at them.
#[inline(always)]
fn kings(replay: &Replay, stretch: Stretch, moment: Moment, tally: &mut Tally) {
    if !replay.board(stretch.first).queens().more_than_one() {
        return;
    }
    let wings = [wing(replay.king(stretch.last, Color::White)), wing(replay.king(stretch.last, Color::Black))];
    tally.note_either_way(moment, Family::Kings, [pack(wings), pack([wings[1], wings[0]])], 0);
    if wings[0].abs_diff(wings[1]) == 2 {
        tally.note_motif(moment.of(Color::from_white(wings[0] == 0)), Motif::OppositeCastling);
    }
}

/// Pawns that advance on the wing of the enemy king. They soon fall or are traded, so they count as events.
#[inline(always)]
fn storms(replay: &Replay, span: Stretch, tally: &mut Tally) {
    let mut pushes = shakmaty::ByColor::<usize>::default();
    let mut marchers = shakmaty::ByColor::<u8>::default();
    for ply in replay.pawn_stretches.iter().map(|stretch| stretch.first).filter(|&ply| ply > 0 && ply <= span.last) {
        let step = &replay.steps[ply];
        let (side, square) = (step.side, seen_by(step.side, step.to));
        // A storm may start before the kings have castled.
        let later = (ply + 6).max(24).min(replay.plies());
        let (own, target) = (wing(replay.king(later, side)), wing(replay.king(later, !side)));
        let is_push = (step.role == Role::Pawn) & (square >= 24) & (step.material.count(side, Role::Queen) > 0);
        if !std::hint::black_box(is_push & (target != 1) & (wing(step.to) == target)) {
            continue;
        }
        let is_opposite = own.abs_diff(target) == 2;
        pushes[side] += 1;
        marchers[side] |= u8::from(square >= 32 || is_opposite) << u8::from(step.to.file());
        let level = (usize::from(square / 8) - 3 + 2 * usize::from(is_opposite)).min(5);
        tally.note(Moment::event(ply, side, level), Family::StormPawn, pack([square, own]), u8::from(step.to).into());
        if pushes[side] >= 3 && marchers[side].count_ones() >= 2 {
            let moment = Moment::event(ply, side, (pushes[side] + 1).min(7));
            tally.note(moment, Family::Storm, pack([own, target]), target.into());
            if is_opposite {
                tally.note_motif(moment, Motif::PawnStorm);
            }
        }
        if is_opposite && pushes[side] >= 2 && pushes[side] <= pushes[!side].min(4) {
            tally.note_for_both(Moment::event(ply, side, 6), Family::Race, pushes[side] as u64, 0);
        }
    }
}

#[inline(never)]
fn post(replay: &Replay, arrival: usize, stay: usize, tally: &mut Tally) {
    let step = &replay.steps[arrival];
    let (side, seen) = (step.side, seen_by(step.side, step.to));
    let moment = Moment::lasting(arrival, side, stay);
    tally.note(moment, Family::Post, pack([step.role as u8, seen]), u8::from(step.to).into());
    let pawns = Pawns::of(replay.board(arrival + 4), side);
    let outposts = beside(pawns.ours) << 8 & !below(beside(pawns.theirs)) & files(1, 6);
    if (step.role == Role::Knight) & (seen >= 32) & (outposts >> seen & 1 == 1) {
        tally.note_motif(moment, Motif::KnightOutpost);
    } else if (step.role == Role::Rook) & (seen / 8 == 6) {
        tally.note_motif(moment, Motif::RookOnSeventh);
    }
}

/// Pieces that stay on a square away from home, and the routes by which knights come to theirs.
#[inline(always)]
fn pieces(replay: &Replay, span: Stretch, tally: &mut Tally) {
    const SHORTEST_STAY: usize = 7;
    /// By a role's number, the squares that count as posts. A bishop's take in the fianchetto.
    const POSTS: [u64; 7] =
        [0, 0, BEYOND_THIRD_RANK, BEYOND_THIRD_RANK | 1 << 9 | 1 << 14, BEYOND_THIRD_RANK, BEYOND_THIRD_RANK, 0];
    let (mut arrivals, mut posted) = ([0u16; 64], Bitboard::EMPTY);
    // The arrival and stay of each piece that left a post. Nothing here branches on a move.
    let (mut stays, mut count) = ([(0u16, 0u16); 2 * LAST_PLY + 64], 0);
    let mut leave = |is_posted: bool, arrival: u16, ply: usize| {
        let stay = ply.saturating_sub(usize::from(arrival).max(span.first));
        stays[count] = (arrival, stay as u16);
        count += usize::from(is_posted & (stay >= SHORTEST_STAY));
    };
    for (ply, step) in replay.steps.iter().enumerate().take(span.last + 1).skip(1) {
        let came = std::mem::take(&mut arrivals[usize::from(step.from)]);
        leave(posted.contains(step.from), came, ply);
        posted.discard(step.from);
        leave(posted.contains(step.to), std::mem::replace(&mut arrivals[usize::from(step.to)], ply as u16), ply);
        let is_post = POSTS[step.role as usize] >> seen_by(step.side, step.to) & 1;
        posted = posted.without(step.to) | Bitboard(is_post << u8::from(step.to));
        let (came, from) = (usize::from(came), seen_by(step.side, step.from));
        let before = &replay.steps[came];
        let is_lift = (step.role == Role::Rook) & (from / 8 == 2) & (step.to.rank() == step.from.rank());
        let is_route = ((step.role == Role::Knight) | is_lift)
            & (came >= span.first.max(1))
            & (ply - came <= 6)
            & step.capture.is_none()
            & before.capture.is_none()
            & (before.from != step.to);
        // Left to itself, the compiler branches on each part.
        if std::hint::black_box(is_route) {
            let route = [before.from, step.from, step.to].map(|square| seen_by(step.side, square));
            tally.note(Moment::event(ply, step.side, 3), Family::Manoeuvre, pack(route), u8::from(before.from).into());
        }
    }
    for square in posted {
        leave(true, arrivals[usize::from(square)], span.last + 1);
    }
    stays[..count].iter().for_each(|&(arrival, stay)| post(replay, arrival.into(), stay.into(), tally));
}

#[inline(always)]
fn imbalances(replay: &Replay, span: Stretch, tally: &mut Tally) {
    for stretch in replay
        .piece_stretches
        .iter()
        .filter_map(|&stretch| overlap(stretch, span))
        .filter(|stretch| stretch.plies() > 2)
    {
        let (material, moment) =
            (replay.steps[stretch.first].material, Moment::lasting(stretch.first, Color::White, stretch.plies()));
        let imbalance = material.imbalance();
        if imbalance.0 != 0 {
            tally.note_either_way(moment, Family::Imbalance, [imbalance.0, imbalance.swapped().0], 0);
        }
        for side in Color::ALL
            .into_iter()
            .filter(|&side| material.count(side, Role::Bishop) == 2 && material.count(!side, Role::Bishop) < 2)
        {
            tally.note_motif(moment.of(side), Motif::BishopPair);
        }
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
pub(super) fn gather(features: &Features, tally: &mut Tally) {
    let (replay, span) = (&features.replay, middlegame(&features.replay));
    if span.last == 0 {
        return;
    }
    let mut skipped = 0;
    for &whole in &replay.pawn_stretches {
        let Some(stretch) = overlap(whole, span) else { continue };
        // Pawns that stand for just a move are on their way to the next structure.
        if stretch.plies() <= 2 && stretch.last < span.last {
            skipped = skipped / 2 + stretch.plies();
            continue;
        }
        let moment = Moment::lasting(stretch.first, Color::White, stretch.plies() + std::mem::take(&mut skipped));
        skeleton(Pawns::of(replay.board(stretch.first), Color::White), moment, tally);
        kings(replay, stretch, moment, tally);
    }
    storms(replay, span, tally);
    pieces(replay, span, tally);
    imbalances(replay, span, tally);
}
