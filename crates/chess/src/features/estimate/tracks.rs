//! Small numbers for every ply of a game, laid out so that those of neighbouring plies can be read together.

use shakmaty::{Color, Role};
use strum::EnumCount;

use super::{LANES, choices::Choices};
use crate::features::{Appraiser, Replay, replay::sign, value};

/// How many plies a window reaches ahead of its `LANES` positions.
const AHEAD: usize = 10;
/// Greater gains, in pawns, and scores, in centipawns, count as these.
const GREATEST_GAIN: i32 = 9;
const GREATEST_SCORE: i32 = 640;

pub(super) type TrackWindow = [i16; LANES + AHEAD];

#[derive(Clone, Copy, EnumCount)]
pub(super) enum Track {
    // Of the move that led to the position.
    Check,
    MoverValue,
    CapturedValue,
    Recapture,
    // Of both sides.
    Pawns,
    Pieces,
    // For the side that moved first in the game: its lead, what it has won in four plies, and the evaluator's score.
    Lead,
    RecentGain,
    Score,
    // The position's `Choices`. A gap is how much less than the best move another wins.
    BestGain,
    SecondGap,
    ThirdGap,
    FourthGap,
    FifthGap,
    MissingMoves,
    Threat,
    SecondThreat,
    Escapes,
    CanBeGuarded,
}

/// A game's tracks one after another, each with room after its last ply.
pub struct Tracks {
    values: Vec<i16>,
    track_length: usize,
}

impl Tracks {
    pub fn of(replay: &Replay) -> Tracks {
        let track_length = replay.steps.len().next_multiple_of(LANES) + AHEAD;
        let mut tracks = Tracks { values: vec![0; Track::COUNT * track_length], track_length };
        tracks.note_steps(replay);
        tracks.note_scores(replay);
        note_choices(&mut tracks, replay);
        tracks
    }

    /// A track's values from ply `first` on, which must be a multiple of `LANES`.
    #[inline(always)]
    pub(super) fn window(&self, track: Track, first: usize) -> &TrackWindow {
        self.values[track as usize * self.track_length + first..].first_chunk().expect("every track is padded")
    }

    #[inline]
    fn track(&mut self, track: Track) -> &mut [i16] {
        &mut self.values[track as usize * self.track_length..][..self.track_length]
    }

    fn note_steps(&mut self, replay: &Replay) {
        let first_mover = sign(replay.turn(0));
        for (ply, step) in replay.steps.iter().enumerate() {
            let mut note = |track: Track, value: i32| self.track(track)[ply] = value as i16;
            let before = &replay.steps[ply.saturating_sub(1)];
            note(Track::Check, step.check.into());
            note(Track::MoverValue, value(step.role));
            note(Track::CapturedValue, step.captured());
            note(Track::Recapture, (before.capture.is_some() & (before.to == step.to) & step.capture.is_some()).into());
            note(Track::Lead, first_mover * i32::from(step.lead));
            note(Track::RecentGain, first_mover * i32::from(step.lead - replay.steps[ply.saturating_sub(4)].lead));
        }
        // After the end of the game, the lead stays as it was.
        self.track(Track::Lead)[replay.plies()..].fill(replay.lead(replay.plies(), replay.turn(0)) as i16);
        for stretch in &replay.pawn_stretches {
            let material = replay.steps[stretch.first].material;
            let pawns: i32 = Color::ALL.iter().map(|&side| material.count(side, Role::Pawn)).sum();
            self.track(Track::Pawns)[stretch.first..=stretch.last].fill(pawns as i16);
        }
        for stretch in &replay.piece_stretches {
            let board = replay.board(stretch.first);
            let pieces = (board.occupied() & !board.pawns()).count();
            self.track(Track::Pieces)[stretch.first..=stretch.last].fill(pieces as i16);
        }
    }

    /// Scores are dear, and matter most in exchanges. So one is taken when each exchange of pieces is over, and at the
    /// end, and stands for the positions before it.
    fn note_scores(&mut self, replay: &Replay) {
        let ends_an_exchange = |&ply: &usize| {
            let step = &replay.steps[ply];
            step.takes_piece() && !step.check && ply < replay.plies() && replay.settled(ply) == ply
        };
        let changes = replay.piece_stretches.iter().map(|stretch| stretch.first);
        let mut appraiser = Appraiser::new(replay, replay.turn(0));
        let mut first = 0;
        for last in changes.filter(ends_an_exchange).chain([replay.plies()]) {
            let score = appraiser.as_it_stands(last).clamp(-GREATEST_SCORE, GREATEST_SCORE);
            self.track(Track::Score)[first..=last].fill(score as i16);
            first = last + 1;
        }
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn note_choices(tracks: &mut Tracks, replay: &Replay) {
    for ply in 0..=replay.plies() {
        let Some(choices) = Choices::at(replay, ply) else { continue };
        let mut note = |track: Track, value: i32| {
            tracks.track(track)[ply] = value.clamp(-GREATEST_GAIN, GREATEST_GAIN) as i16;
        };
        let [best, others @ ..] = choices.gains;
        note(Track::BestGain, best);
        for (track, gain) in
            [Track::SecondGap, Track::ThirdGap, Track::FourthGap, Track::FifthGap].into_iter().zip(others)
        {
            note(track, best - gain);
        }
        note(Track::MissingMoves, choices.missing as i32);
        note(Track::Threat, choices.threats[0]);
        note(Track::SecondThreat, choices.threats[1]);
        note(Track::Escapes, choices.escapes as i32);
        note(Track::CanBeGuarded, choices.can_be_guarded.into());
    }
}
