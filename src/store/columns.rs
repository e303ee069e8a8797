//! The numbers that filters and sorting read without touching a game's record.

use std::sync::Arc;

use shakmaty::{Color, Role, Square};
use tantivy::columnar::ColumnValues;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::{
    features::{
        Features, Opening, Sacrifice, beauty,
        sacrifice::{Kind, Outcome, Verdict},
    },
    game::{Finish, Game, GameResult, Tag},
    likeness::Motifs,
};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Column {
    /// The id of the moves above 14 bits of a hash of the tags: an order of games that no layout changes.
    Id,
    Date,
    WhiteElo,
    BlackElo,
    Moves,
    Finish,
    Speed,
    Opening,
    /// Tenths, doubled, with 1 added if measured.
    Sharpness,
    Tension,
    Beauty,
    Motifs,
    /// A bit for each kind of ending.
    Endings,
    /// A bit for each kind of sacrifice and side.
    SacrificeKinds,
}

impl Column {
    pub(super) const NAMES: [&str; Column::SacrificeKinds as usize + 1] = [
        "id",
        "date",
        "white_elo",
        "black_elo",
        "moves",
        "finish",
        "speed",
        "opening",
        "sharpness",
        "tension",
        "beauty",
        "motifs",
        "endings",
        "sacrifice_kinds",
    ];
    pub const SUFFIX_BITS: u32 = 14;

    pub(super) fn values(game: &Game, features: &Features, motifs: Motifs) -> [u64; Column::NAMES.len()] {
        let (tags, replay, sharpness) = (&game.tags, &features.replay, features.sharpness(game.extras()));
        let parts = [Tag::White, Tag::Black, Tag::Date, Tag::Round].map(|tag| tags.known(tag).unwrap_or(""));
        let occasion = parts.iter().fold(0, |seed, part| xxh3_64_with_seed(part.as_bytes(), seed));
        let tenths = |value: f32| (value * 10.0).round() as u64;
        [
            game.line.id().0 << Column::SUFFIX_BITS | occasion >> (64 - Column::SUFFIX_BITS),
            tags.date().0.into(),
            tags.elo(Tag::WhiteElo).map_or(0, u64::from),
            tags.elo(Tag::BlackElo).map_or(0, u64::from),
            replay.full_moves() as u64,
            replay.finish.result as u64 | u64::from(replay.finish.off_the_board) << 2,
            tags.speed() as u64,
            features.opening.map_or(0, Opening::row) as u64,
            tenths(sharpness.sharpness) << 1 | u64::from(sharpness.measured),
            tenths(sharpness.tension),
            tenths(beauty(features)),
            motifs.0,
            features.endings.iter().fold(0, |bits, ending| bits | 1 << ending.kind as u8),
            features
                .sacrifices
                .iter()
                .fold(0, |bits, sacrifice| bits | SacrificeMark::kind_bit(sacrifice.side, sacrifice.kind)),
        ]
    }
}

pub(crate) fn unpack_finish(value: u64) -> Finish {
    Finish { result: GameResult::ALL[value as usize & 3], off_the_board: value & 4 != 0 }
}

/// One column of one segment.
#[derive(Clone)]
pub(crate) struct Values(pub(super) Arc<dyn ColumnValues<u64>>);

impl Values {
    #[inline]
    pub fn get(&self, doc: u32) -> u64 {
        self.0.get_val(doc)
    }
}

/// What the filters know of one sacrifice.
#[derive(Clone, Copy)]
pub(crate) struct SacrificeMark(pub(super) u64);

impl SacrificeMark {
    pub(super) fn of(sacrifice: &Sacrifice) -> SacrificeMark {
        let flags = [sacrifice.side.is_white(), sacrifice.victim.is_some(), sacrifice.verdict == Some(Verdict::Sound)];
        let flags = flags.into_iter().fold(0, |bits, flag| bits << 1 | u64::from(flag));
        SacrificeMark(
            (sacrifice.outcome as u64) << 15
                | flags << 12
                | (sacrifice.kind as u64) << 9
                | (sacrifice.role as u64) << 6
                | u64::from(sacrifice.square),
        )
    }

    pub fn kind_bit(side: Color, kind: Kind) -> u64 {
        1 << (2 * kind as u8 + u8::from(side.is_white()))
    }

    pub fn side(self) -> Color {
        Color::from_white(self.0 >> 14 & 1 == 1)
    }

    pub fn captures(self) -> bool {
        self.0 >> 13 & 1 == 1
    }

    pub fn is_sound(self) -> bool {
        self.0 >> 12 & 1 == 1
    }

    pub fn kind(self) -> Kind {
        Kind::ALL[(self.0 >> 9 & 7).min(4) as usize]
    }

    pub fn outcome(self) -> Outcome {
        Outcome::ALL[(self.0 >> 15 & 7).min(5) as usize]
    }

    pub fn gives(self, role: Role) -> bool {
        self.0 >> 6 & 7 == role as u64
    }

    pub fn square(self) -> Square {
        Square::new(self.0 as u32 & 63)
    }
}
