//! Small numbers for every ply of a game, laid out so that those of neighbouring plies can be read together.

use strum::EnumCount;

use super::{LANES, counts::Boards};
use crate::features::{Replay, replay::sign, value};

/// How many plies a window reaches ahead of its `LANES` positions.
const AHEAD: usize = 10;

pub(super) type TrackWindow = [i16; LANES + AHEAD];

#[derive(Clone, Copy, EnumCount)]
pub(super) enum Track {
    // Of the move that led to the position.
    Check,
    MoverValue,
    CapturedValue,
    Recapture,
    // Of the side that moved first in the game.
    Lead,
    // The fields of a `StaticCounts`.
    Pawns,
    Pieces,
    Gain,
    Threat,
    Hanging,
    Targets,
    Room,
    Flights,
    KingDanger,
    KingWeakness,
    EnemyRunners,
    Flees,
}

/// A game's tracks one after another, each with room after its last ply.
pub struct Tracks {
    values: Vec<i16>,
    track_length: usize,
}

impl Tracks {
    #[inline(always)]
    pub fn of(replay: &Replay) -> Tracks {
        let track_length = replay.steps.len().next_multiple_of(LANES) + AHEAD;
        let mut tracks = Tracks { values: vec![0; Track::COUNT * track_length], track_length };
        for first in (0..replay.steps.len()).step_by(LANES) {
            let mut rows = [[0; LANES]; Track::COUNT];
            note_steps(replay, first, &mut rows);
            note_counts(replay, first, &mut rows);
            for (track, row) in rows.iter().enumerate() {
                tracks.values[track * track_length + first..][..LANES].copy_from_slice(row);
            }
        }
        // After the end of the game, the lead stays as it was.
        let leads = &mut tracks.values[Track::Lead as usize * track_length..][..track_length];
        leads[replay.plies()..].fill(replay.lead(replay.plies(), replay.turn(0)) as i16);
        tracks
    }

    /// A track's values from ply `first` on, which must be a multiple of `LANES`.
    #[inline(always)]
    pub(super) fn window(&self, track: Track, first: usize) -> &TrackWindow {
        self.values[track as usize * self.track_length + first..].first_chunk().expect("every track is padded")
    }
}

type TrackLanes = [[i16; LANES]; Track::COUNT];

#[inline(always)]
fn note_steps(replay: &Replay, first: usize, rows: &mut TrackLanes) {
    let first_mover = sign(replay.turn(0)) as i16;
    let mut before = &replay.steps[first.saturating_sub(1)];
    for (lane, step) in replay.steps[first..].iter().take(LANES).enumerate() {
        let mut note = |track: Track, value: i16| rows[track as usize][lane] = value;
        note(Track::Check, step.check.into());
        note(Track::MoverValue, value(step.role) as i16);
        note(Track::CapturedValue, step.captured() as i16);
        note(Track::Recapture, (before.capture.is_some() & (before.to == step.to) & step.capture.is_some()).into());
        note(Track::Lead, first_mover * step.lead);
        before = step;
    }
}

#[inline(always)]
fn note_counts(replay: &Replay, first: usize, rows: &mut TrackLanes) {
    let boards = Boards::of(replay, first);
    // A vector register holds four boards.
    #[expect(clippy::needless_range_loop, reason = "the lane is the same place in every row")]
    for lane in 0..(replay.steps.len() - first).next_multiple_of(4).min(LANES) {
        let mut note = |track: Track, value: u64| rows[track as usize][lane] = value as i16;
        let counts = boards.counts(lane);
        note(Track::Pawns, counts.pawns);
        note(Track::Pieces, counts.non_pawns);
        note(Track::Gain, counts.gain);
        note(Track::Threat, counts.threat);
        note(Track::Hanging, counts.hanging);
        note(Track::Targets, counts.targets);
        note(Track::Room, counts.room);
        note(Track::Flights, counts.flights);
        note(Track::KingDanger, counts.king_danger);
        note(Track::KingWeakness, counts.king_weakness);
        note(Track::EnemyRunners, counts.enemy_runners);
        note(Track::Flees, counts.flees);
    }
}
