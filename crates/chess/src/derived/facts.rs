//! The facts about a game that filters and sorting need.

use shakmaty::{ByColor, Color};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::GameSignature;
use crate::{
    analysis::Analysis,
    copies::Pairing,
    features::{EndingKind, Opening, Termination, beauty, comeback, sacrifice::Kind},
    game::{Date, Finish, Game, MovesId, Round, Speed, Tag},
    ideas::Motifs,
    likeness::Mass,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Facts {
    pub order: Order,
    pub pairing: Pairing,
    pub date: Date,
    pub ratings: ByColor<Option<u16>>,
    pub full_moves: u16,
    pub finish: Finish,
    pub termination: Termination,
    pub speed: Speed,
    pub round: Round,
    pub has_bot: bool,
    pub opening: Option<Opening>,
    pub sharpness: SharpnessValue,
    pub tension: Tenths,
    pub middlegame_tension: Tenths,
    pub beauty: Tenths,
    pub comeback: u16,
    pub mass: Mass,
    pub motifs: Motifs,
    pub endings: Endings,
    pub sacrifice_kinds: SacrificeKinds,
    pub signature: GameSignature,
}

impl Facts {
    pub(super) fn of(game: &Game, analysis: &Analysis, mass: Mass, pairing: Pairing) -> Facts {
        let features = &analysis.features;
        let sharpness = features.sharpness(game.extras());
        Facts {
            order: Order::of(game),
            pairing,
            date: game.tags.date(),
            ratings: ByColor { white: game.tags.elo(Tag::WhiteElo), black: game.tags.elo(Tag::BlackElo) },
            full_moves: features.replay.full_moves() as u16,
            finish: features.replay.finish,
            termination: Termination::of(game, &features.replay),
            speed: game.tags.speed(),
            round: game.tags.round(),
            has_bot: game.tags.has_bot(),
            opening: features.opening,
            sharpness: SharpnessValue { tenths: Tenths::of(sharpness.sharpness), is_measured: sharpness.measured },
            tension: Tenths::of(sharpness.tension),
            middlegame_tension: Tenths::of(sharpness.middlegame_tension),
            beauty: Tenths::of(beauty(game, features)),
            comeback: comeback(features),
            mass,
            motifs: analysis.ideas().motifs(),
            endings: Endings::of(features.endings.iter().map(|ending| ending.kind)),
            sacrifice_kinds: (features.sacrifices.iter())
                .fold(SacrificeKinds::NONE, |kinds, sacrifice| kinds.with(sacrifice.kind, sacrifice.side)),
            signature: GameSignature::of(&features.replay),
        }
    }
}

/// A game's place among its equals, which no layout of segments or shards changes: the id of its moves,
/// followed by a few bits of a hash of its tags.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Order(pub u64);

impl Order {
    const TAG_BITS: u32 = 14;

    fn of(game: &Game) -> Order {
        let tags = Tag::ROSTER.map(|tag| game.tags.known(tag).unwrap_or(""));
        let hash = tags.iter().fold(0, |seed, tag| xxh3_64_with_seed(tag.as_bytes(), seed));
        Order(game.line.id().0 << Order::TAG_BITS | hash >> (64 - Order::TAG_BITS))
    }

    pub fn moves_id(self) -> MovesId {
        MovesId(self.0 >> Order::TAG_BITS)
    }
}

/// A measure to one decimal place, as it is printed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tenths(pub u32);

impl Tenths {
    pub const MAX: Tenths = Tenths(u32::MAX);
    /// Lets a bound that equals a printed value take it in, though neither is exact in binary.
    const SLACK: f64 = 1e-6;

    pub fn of(value: f32) -> Tenths {
        Tenths((value * 10.0).round() as u32)
    }

    /// The least that is not below `bound`.
    pub fn at_least(bound: f64) -> Tenths {
        Tenths((bound * 10.0 - Tenths::SLACK).ceil() as u32)
    }

    /// The greatest that is not above `bound`.
    pub fn at_most(bound: f64) -> Tenths {
        Tenths((bound * 10.0 + Tenths::SLACK) as u32)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SharpnessValue {
    pub tenths: Tenths,
    /// By an engine. Otherwise it is an estimate, and so are both tensions.
    pub is_measured: bool,
}

/// A set of kinds of ending, with a bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Endings(pub u16);

impl Endings {
    fn of(kinds: impl Iterator<Item = EndingKind>) -> Endings {
        Endings(kinds.fold(0, |bits, kind| bits | 1 << kind as u8))
    }

    /// The kinds that a player who asks for this one would take.
    pub fn covered_by(kind: EndingKind) -> Endings {
        Endings(kind.bits() as u16)
    }

    pub fn overlaps(self, other: Endings) -> bool {
        self.0 & other.0 != 0
    }
}

/// Which kinds of sacrifice each side made, with a bit for each kind and side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SacrificeKinds(pub u16);

impl SacrificeKinds {
    pub const NONE: SacrificeKinds = SacrificeKinds(0);

    pub fn by_either_side(kinds: impl IntoIterator<Item = Kind>) -> SacrificeKinds {
        kinds.into_iter().fold(SacrificeKinds::NONE, |all, kind| all.with(kind, Color::White).with(kind, Color::Black))
    }

    fn with(self, kind: Kind, side: Color) -> SacrificeKinds {
        SacrificeKinds(self.0 | 1 << (2 * kind as u8 + u8::from(side.is_white())))
    }

    pub fn overlaps(self, other: SacrificeKinds) -> bool {
        self.0 & other.0 != 0
    }
}
