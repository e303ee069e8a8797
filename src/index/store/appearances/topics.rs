//! Results by colour and by topic: each opening, motif and ending.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::{Deserialize, Serialize};
use shakmaty::{ByColor, Color};
use strum::VariantArray;

use super::{appearance::Appearance, results::ScoreSums};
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

/// The families of openings, such as "Sicilian Defense", numbered in the order of the opening table.
struct OpeningFamilies {
    names: Vec<&'static str>,
    by_row: Vec<usize>,
}

static FAMILIES: LazyLock<OpeningFamilies> = LazyLock::new(|| {
    let mut families = OpeningFamilies { names: Vec::new(), by_row: vec![0; Opening::COUNT + 1] };
    for opening in Opening::all() {
        let name = opening.family();
        // Most rows have the family of the one before.
        let known = families.names.iter().rposition(|&known| known == name);
        families.by_row[opening.row()] = known.unwrap_or(families.names.len());
        families.names.extend(known.is_none().then_some(name));
    }
    families
});

/// The games of one colour.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Topics {
    pub all: ScoreSums,
    /// By the family's number.
    openings: Vec<ScoreSums>,
    /// These three are by the motif's number.
    own: Vec<ScoreSums>,
    opponents: Vec<ScoreSums>,
    structures_of_either_side: Vec<ScoreSums>,
    endings: Vec<ScoreSums>,
}

impl Default for Topics {
    fn default() -> Topics {
        let empty = |length| vec![ScoreSums::default(); length];
        Topics {
            all: ScoreSums::default(),
            openings: empty(FAMILIES.names.len()),
            own: empty(MOTIF_NUMBERS),
            opponents: empty(MOTIF_NUMBERS),
            structures_of_either_side: empty(MOTIF_NUMBERS),
            endings: empty(EndingKind::VARIANTS.len()),
        }
    }
}

/// Who had a motif.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Holder {
    Player,
    Opponent,
    /// Only for structures.
    Either,
}

impl Topics {
    pub fn by_colour<'a>(appearances: impl IntoIterator<Item = &'a Appearance>) -> ByColor<Topics> {
        let mut topics = ByColor::<Topics>::default();
        appearances.into_iter().for_each(|appearance| topics[appearance.side].add(appearance));
        topics
    }

    #[inline]
    pub fn add(&mut self, appearance: &Appearance) {
        let results = ScoreSums::of(appearance);
        self.all += results;
        if let Some(opening) = appearance.opening {
            self.openings[FAMILIES.by_row[opening.row()]] += results;
        }
        appearance.sided.own.iter().for_each(|motif| self.own[motif as usize] += results);
        appearance.sided.opponents.iter().for_each(|motif| self.opponents[motif as usize] += results);
        appearance
            .motifs
            .among(*STRUCTURES)
            .iter()
            .for_each(|motif| self.structures_of_either_side[motif as usize] += results);
        if appearance.endings.0 != 0 {
            let kinds = ENDINGS.iter().filter(|&&(_, covered)| appearance.endings.overlaps(covered));
            kinds.for_each(|&(kind, _)| self.endings[kind as usize] += results);
        }
    }

    fn cells(&mut self) -> impl Iterator<Item = &mut ScoreSums> {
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

    /// `part` must be of some of the same appearances.
    pub fn without(&self, mut part: Topics) -> Topics {
        part.cells().zip(self.clone().cells()).for_each(|(part, whole)| *part = *whole - *part);
        part
    }

    /// By family. Those without games are left out.
    pub fn openings(&self) -> BTreeMap<&'static str, ScoreSums> {
        let families = FAMILIES.names.iter().copied().zip(self.openings.iter().copied());
        families.filter(|(_, results)| results.games > 0).collect()
    }

    pub fn motif(&self, motif: Motif, holder: Holder) -> ScoreSums {
        match holder {
            Holder::Player => self.own[motif as usize],
            Holder::Opponent => self.opponents[motif as usize],
            Holder::Either => self.structures_of_either_side[motif as usize],
        }
    }

    pub fn ending(&self, kind: EndingKind) -> ScoreSums {
        self.endings[kind as usize]
    }
}

/// Adds up something of the two colours.
pub(crate) fn with_either_colour(topics: &ByColor<Topics>, part: impl Fn(&Topics) -> ScoreSums) -> ScoreSums {
    let mut sum = part(&topics[Color::White]);
    sum += part(&topics[Color::Black]);
    sum
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        game::GameResult,
        index::store::appearances::appearance::{POINT, SidedMotifs},
    };

    #[test]
    fn blacks_topics_follow_from_whites() {
        let mut rng = fastrand::Rng::with_seed(2);
        let mut appearances = Vec::new();
        for _ in 0..200 {
            let result = rng.choice(GameResult::ALL).unwrap();
            let expected = rng.bool().then(|| rng.i64(0..=POINT));
            let [own, opponents] = [(); 2].map(|()| Motifs::default().with(*rng.choice(Motif::VARIANTS).unwrap()));
            appearances.push(Appearance {
                expected,
                sided: SidedMotifs { own, opponents },
                ..Appearance::bare(Color::White, result)
            });
            appearances.push(Appearance {
                expected: expected.map(|whites| POINT - whites),
                sided: SidedMotifs { own: opponents, opponents: own },
                ..Appearance::bare(Color::Black, result)
            });
        }
        let topics = Topics::by_colour(&appearances);
        assert_eq!(topics.white.of_opponents(), topics.black);
    }
}
