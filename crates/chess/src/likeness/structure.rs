//! Clues of the middlegame: pawns, kings, storms, posts and manoeuvres, by how long they stood.

use shakmaty::{Bitboard, Color, File, Role};

use super::{
    family::Family,
    tally::{Occurrence, Tally, pack},
};
use crate::{
    features::{
        Features, Pawns, Replay, Stretch, below, beside,
        regions::{FileRange, Wing, ranks, seen_by},
    },
    ideas::{
        Ideas,
        plans::play::{Manoeuvre, Post, Skeleton, StormPush, route},
    },
};

/// Later pawns are what is left of a structure, and say less of it.
const LAST_PLY_OF_THE_PICTURE: usize = 72;

/// The parts of the board in which both sides' pawns together make a clue.
fn windows() -> impl Iterator<Item = (Family, u64)> {
    let files = File::ALL.map(|file| (Family::PawnFile, FileRange::new(file, file)));
    let pairs = File::ALL.windows(2).map(|pair| (Family::PawnFilePair, FileRange::new(pair[0], pair[1])));
    let all = files.into_iter().chain(pairs).chain([(Family::PawnCentre, FileRange::new(File::C, File::E))]);
    all.map(|(family, files)| (family, files.squares()))
}

fn note_window(white: Pawns, (family, squares): (Family, u64), occurrence: Occurrence, tally: &mut Tally) {
    tally.note_either_way(occurrence, family, [white, white.turned()].map(|pawns| pawns.hash_within(squares)));
}

/// The kinds of centre that call for different plans.
#[derive(Clone, Copy)]
enum Centre {
    /// No pawns on the d- and e-files.
    Open,
    /// Blocked pawns on both.
    Closed,
    /// Blocked pawns on one, and the other is open.
    Fixed,
    Fluid,
}

impl Centre {
    fn of(pawns: Pawns) -> Centre {
        let centre = FileRange::CENTRE.squares();
        match (((pawns.ours | pawns.theirs) & centre).count_ones(), (pawns.rams() & centre).count_ones()) {
            (0, _) => Centre::Open,
            (_, 2..) => Centre::Closed,
            (2, 1) => Centre::Fixed,
            _ => Centre::Fluid,
        }
    }
}

/// The pawns that a player would remark on, by their kind.
fn remarkable(pawns: Pawns) -> [u64; 5] {
    let inner = FileRange::INNER.squares();
    let their_attacks = beside(pawns.theirs) >> 8;
    let is_exposed = !below(pawns.theirs);
    let unguardable = pawns.turned().holes().swap_bytes();
    let isolated = pawns.isolated() & inner;
    let backward = pawns.ours & inner & !isolated & unguardable & is_exposed & their_attacks >> 8 & !beside(pawns.ours);
    let heads_of_chains = pawns.rams() & beside(pawns.rams()) << 8 & ranks(5, 6) & FileRange::WIDE_CENTRE.squares();
    [isolated, pawns.doubled(), backward, pawns.passed() & ranks(4, 8), heads_of_chains]
}

fn pawn_kinds(white: Pawns, occurrence: Occurrence, tally: &mut Tally) {
    tally.note_for_both(occurrence, Family::CentreKind, Centre::of(white) as u64);
    for (side, pawns) in [(Color::White, white), (Color::Black, white.turned())] {
        for (kind, squares) in (0..).zip(remarkable(pawns)).filter(|&(_, squares)| squares != 0) {
            tally.note(occurrence.of(side), Family::PawnKind, kind.into());
            for square in Bitboard(squares) {
                tally.note(occurrence.of(side), Family::PawnKindPlace, pack([kind, square.into()]));
            }
        }
    }
}

/// The clues of the pawns in one position.
pub(super) fn of_pawns(white: Pawns, occurrence: Occurrence, tally: &mut Tally) {
    windows().for_each(|window| note_window(white, window, occurrence, tally));
    pawn_kinds(white, occurrence, tally);
}

/// The same windows over the whole middlegame. Each is noted once for as long as it stays the same.
fn picture(skeletons: &[Skeleton], tally: &mut Tally) {
    let skeletons = &skeletons[..skeletons.partition_point(|it| it.span.first < LAST_PLY_OF_THE_PICTURE)];
    for window @ (_, squares) in windows() {
        let is_unchanged = |a: &Skeleton, b: &Skeleton| {
            ((a.pawns.ours ^ b.pawns.ours) | (a.pawns.theirs ^ b.pawns.theirs)) & squares == 0
        };
        for run in skeletons.chunk_by(is_unchanged) {
            let span =
                Stretch { first: run[0].span.first, last: run[run.len() - 1].span.last.min(LAST_PLY_OF_THE_PICTURE) };
            note_window(run[0].pawns, window, Occurrence::once(span, Color::White), tally);
        }
    }
}

/// Where the kings live while queens are on.
fn kings(replay: &Replay, span: Stretch, occurrence: Occurrence, tally: &mut Tally) {
    if replay.board(span.first).queens().more_than_one() {
        let [white, black] = [Color::White, Color::Black].map(|side| Wing::of(replay.king(span.last, side)) as u8);
        tally.note_either_way(occurrence, Family::Kings, [pack([white, black]), pack([black, white])]);
    }
}

/// Storming pawns soon fall or are traded, so they count as events.
fn storm(replay: &Replay, push: &StormPush, tally: &mut Tally) {
    let step = &replay.steps[push.ply];
    let at = |level| Occurrence::event(push.ply, step.side, level);
    let square = seen_by(step.side, step.to);
    let ranks_past_the_fourth = usize::from(square / 8) - 3;
    let level = (ranks_past_the_fourth + 2 * usize::from(push.kings_are_apart())).min(5);
    tally.note(at(level), Family::StormPawn, pack([square, push.own_king as u8]));
    if push.is_storm {
        tally.note(at(push.count + 1), Family::Storm, pack([push.own_king as u8, push.enemy_king as u8]));
    }
    if push.kings_are_apart() && push.count >= 2 && push.count <= push.enemy_count.min(4) {
        tally.note_for_both(at(6), Family::Race, push.count as u64);
    }
}

fn post(replay: &Replay, post: &Post, tally: &mut Tally) {
    let step = &replay.steps[post.arrival];
    let span = Stretch { first: post.arrival, last: (post.arrival + post.plies).min(replay.plies()) };
    let what = pack([step.role as u8, seen_by(step.side, step.to)]);
    tally.note(Occurrence::lasting(span, step.side, post.plies), Family::Post, what);
}

/// Each two steps of a knight's route, and a rook's two steps to and along the third rank.
fn manoeuvre(replay: &Replay, manoeuvre: &Manoeuvre, tally: &mut Tally) {
    let side = manoeuvre.side;
    if !matches!(manoeuvre.role, Role::Knight | Role::Rook) {
        return;
    }
    let mut before = &replay.steps[manoeuvre.span.first];
    for ply in route(replay, manoeuvre.span).skip(1) {
        let step = &replay.steps[ply];
        let squares = [before.from, step.from, step.to].map(|square| seen_by(side, square));
        let is_lift = squares[1] / 8 == 2 && step.to.rank() == step.from.rank();
        if manoeuvre.role == Role::Knight || is_lift {
            tally.note(Occurrence::event(ply, side, 3), Family::Manoeuvre, pack(squares));
        }
        before = step;
    }
}

fn imbalances(replay: &Replay, middlegame: Stretch, tally: &mut Tally) {
    for span in replay.piece_stretches.iter().filter_map(|stretch| stretch.overlap(middlegame)) {
        let imbalance = replay.steps[span.first].material.imbalance();
        if span.plies() > 2 && imbalance.0 != 0 {
            let occurrence = Occurrence::lasting(span, Color::White, span.plies());
            tally.note_either_way(occurrence, Family::Imbalance, [imbalance.0, imbalance.swapped().0]);
        }
    }
}

pub(super) fn gather(features: &Features, ideas: &Ideas, tally: &mut Tally) {
    let replay = &features.replay;
    let play = &ideas.play;
    let Some(middlegame) = play.middlegame else { return };
    picture(&play.skeletons, tally);
    for standing in &play.skeletons {
        let plies = play.telling_plies(standing.span) + standing.lead_in;
        let occurrence = Occurrence::lasting(standing.span, Color::White, plies);
        pawn_kinds(standing.pawns, occurrence, tally);
        kings(replay, standing.span, occurrence, tally);
    }
    let undecided = Stretch { last: middlegame.last.min(play.decided + 4), ..middlegame };
    for push in play.storm_pushes.iter().filter(|push| push.ply <= undecided.last) {
        storm(replay, push, tally);
    }
    for held in play.posts.iter().filter(|post| post.arrival <= undecided.last) {
        post(replay, held, tally);
    }
    for made in play.manoeuvres.iter().filter(|manoeuvre| manoeuvre.span.last <= undecided.last) {
        manoeuvre(replay, made, tally);
    }
    imbalances(replay, undecided, tally);
}
