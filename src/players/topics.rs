//! Results by colour and by topic: each opening, motif and ending.

use std::{collections::BTreeMap, sync::LazyLock};

use shakmaty::{ByColor, Color};
use strum::VariantArray;

use super::{results::Results, seat::Seat};
use crate::{
    derived::Endings,
    features::{EndingKind, Opening},
    ideas::{Motif, Motifs},
};

/// Every motif's number is below this.
const MOTIF_NUMBERS: usize = 128;

static STRUCTURES: LazyLock<Motifs> =
    LazyLock::new(|| Motif::VARIANTS.iter().copied().filter(|motif| motif.is_pawn_structure()).collect());

/// As `--endgame` counts them, so that a knight ending is a minor-piece ending too.
static ENDINGS: LazyLock<Vec<(EndingKind, Endings)>> = LazyLock::new(|| {
    let kinds = EndingKind::VARIANTS.iter().filter(|&&kind| kind != EndingKind::Any);
    kinds.map(|&kind| (kind, Endings::covered_by(kind))).collect()
});

/// The games of one colour.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Topics {
    pub all: Results,
    /// By row of the opening table.
    openings: Vec<Results>,
    /// These three are by the motif's number.
    own: Vec<Results>,
    opponents: Vec<Results>,
    structures_of_either_side: Vec<Results>,
    endings: Vec<Results>,
}

impl Default for Topics {
    fn default() -> Topics {
        let empty = |length| vec![Results::default(); length];
        Topics {
            all: Results::default(),
            openings: empty(Opening::COUNT + 1),
            own: empty(MOTIF_NUMBERS),
            opponents: empty(MOTIF_NUMBERS),
            structures_of_either_side: empty(MOTIF_NUMBERS),
            endings: empty(EndingKind::VARIANTS.len()),
        }
    }
}

/// Who had a motif.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Holder {
    Player,
    Opponent,
    /// Only for structures.
    Either,
}

impl Topics {
    pub fn by_colour<'a>(seats: impl IntoIterator<Item = &'a Seat>) -> ByColor<Topics> {
        let mut topics = ByColor::<Topics>::default();
        seats.into_iter().for_each(|seat| topics[seat.side].add(seat));
        topics
    }

    #[inline(always)]
    pub fn add(&mut self, seat: &Seat) {
        let results = Results::of(seat);
        self.all += results;
        self.openings[seat.opening.map_or(0, Opening::row)] += results;
        seat.sided.own.iter().for_each(|motif| self.own[motif as usize] += results);
        seat.sided.opponents.iter().for_each(|motif| self.opponents[motif as usize] += results);
        seat.motifs
            .among(*STRUCTURES)
            .iter()
            .for_each(|motif| self.structures_of_either_side[motif as usize] += results);
        if seat.endings.0 != 0 {
            let kinds = ENDINGS.iter().filter(|&&(_, covered)| seat.endings.overlaps(covered));
            kinds.for_each(|&(kind, _)| self.endings[kind as usize] += results);
        }
    }

    fn cells(&mut self) -> impl Iterator<Item = &mut Results> {
        let Topics { all, openings, own, opponents, structures_of_either_side, endings } = self;
        [openings, own, opponents, structures_of_either_side, endings].into_iter().flatten().chain([all])
    }

    pub fn join(&mut self, mut other: Topics) {
        self.cells().zip(other.cells()).for_each(|(own, other)| *own += *other);
    }

    /// Those of the same games for the other side.
    pub fn of_opponents(&self) -> Topics {
        let mut topics = Topics { own: self.opponents.clone(), opponents: self.own.clone(), ..self.clone() };
        topics.cells().for_each(|results| *results = results.of_opponents());
        topics
    }

    /// `part` must be of some of the same seats.
    pub fn without(&self, mut part: Topics) -> Topics {
        part.cells().zip(self.clone().cells()).for_each(|(part, whole)| *part = *whole - *part);
        part
    }

    /// By family, such as "Sicilian Defense". Those without games are left out.
    pub fn openings(&self) -> BTreeMap<&'static str, Results> {
        let mut families: BTreeMap<_, Results> = BTreeMap::new();
        for opening in Opening::all().filter(|opening| self.openings[opening.row()].games > 0) {
            *families.entry(opening.family()).or_default() += self.openings[opening.row()];
        }
        families
    }

    pub fn motif(&self, motif: Motif, holder: Holder) -> Results {
        match holder {
            Holder::Player => self.own[motif as usize],
            Holder::Opponent => self.opponents[motif as usize],
            Holder::Either => self.structures_of_either_side[motif as usize],
        }
    }

    pub fn ending(&self, kind: EndingKind) -> Results {
        self.endings[kind as usize]
    }
}

/// Adds up something of the two colours.
pub(super) fn with_either_colour(topics: &ByColor<Topics>, part: impl Fn(&Topics) -> Results) -> Results {
    let mut sum = part(&topics[Color::White]);
    sum += part(&topics[Color::Black]);
    sum
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        game::GameResult,
        players::seat::{POINT, SidedMotifs},
    };

    #[test]
    fn blacks_topics_follow_from_whites() {
        let mut rng = fastrand::Rng::with_seed(2);
        let mut seats = Vec::new();
        for _ in 0..200 {
            let result = rng.choice(GameResult::ALL).unwrap();
            let expected = rng.bool().then(|| rng.i64(0..=POINT));
            let [own, opponents] = [(); 2].map(|()| Motifs::default().with(*rng.choice(Motif::VARIANTS).unwrap()));
            seats.push(Seat { expected, sided: SidedMotifs { own, opponents }, ..Seat::bare(Color::White, result) });
            seats.push(Seat {
                expected: expected.map(|whites| POINT - whites),
                sided: SidedMotifs { own: opponents, opponents: own },
                ..Seat::bare(Color::Black, result)
            });
        }
        let topics = Topics::by_colour(&seats);
        assert_eq!(topics.white.of_opponents(), topics.black);
    }
}
