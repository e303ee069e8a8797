//! Clues, how they are counted up, and which of them a game keeps.

use shakmaty::Color;

use super::{Family, Motif, Motifs};
use crate::{features::mix, game::Ply};

/// How strongly a game shows a clue, from 0 to 7: how long a thing stood, or how real a blow was.
pub(crate) const LEVELS: usize = 8;
/// The plies that a thing must stand to reach each level.
const DURATIONS: [u16; LEVELS] = [4, 7, 10, 13, 17, 22, 30, 44];
const LEVEL_BY_PLIES: [u8; DURATIONS[LEVELS - 1] as usize + 1] = {
    let (mut levels, mut plies) = ([0; DURATIONS[LEVELS - 1] as usize + 1], 1);
    while plies < levels.len() {
        levels[plies] = levels[plies - 1] + (plies == DURATIONS[levels[plies - 1] as usize + 1] as usize) as u8;
        plies += 1;
    }
    levels
};
const STRENGTHS: [f32; LEVELS] = [0.06, 0.14, 0.28, 0.45, 0.62, 0.78, 0.9, 1.0];
/// The part of a match that goes by how clearly the game shows the clue, so that model games come first.
const CLEARER: f32 = 0.25;
/// The most clues that a game keeps of each aspect. They make up half of the index.
const KEPT: [usize; 4] = [16, 36, 26, 20];
/// How often each key occurs in master games: 16 times the natural logarithm of one in how many.
static RARITY: &[u8; ClueKey::COUNT] = include_bytes!(concat!(env!("OUT_DIR"), "/rarity"));
/// For a clue too rare for the table. It is seldom matched, so it must not crowd out the rest.
const UNKNOWN_RARITY: u8 = 6 * 16;

fn rarity(listed: u8) -> f32 {
    f32::from(std::hint::select_unpredictable(listed == 0, UNKNOWN_RARITY, listed)) / 16.0
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ClueKey(pub u32);

impl ClueKey {
    pub const COUNT: usize = 1 << 20;

    pub fn rarity(self) -> f32 {
        rarity(RARITY[self.0 as usize])
    }
}

/// Whose clue it is. Symmetrical ones, and all of the opening's, belong to both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sides(u8);

impl Sides {
    pub const BOTH: Sides = Sides(3);

    pub fn agree(self, other: Sides, colours_reversed: bool) -> bool {
        let other = if colours_reversed { other.0 >> 1 | other.0 << 1 } else { other.0 };
        self.0 & other != 0
    }
}

impl From<Color> for Sides {
    fn from(side: Color) -> Sides {
        Sides(side.fold_wb(1, 2))
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Clue {
    pub hash: u32,
    pub family: Family,
    pub sides: Sides,
    /// The side for which it first showed.
    pub side: Color,
    pub level: u8,
    /// Where it first showed.
    pub ply: Ply,
    /// What its family needs to put it into words, such as a square or a motif.
    pub detail: u16,
    plies: u16,
}

impl Clue {
    pub fn key(&self) -> ClueKey {
        ClueKey(self.hash >> 12)
    }

    /// What a full-strength match is worth.
    pub fn worth(&self) -> f32 {
        Family::weights()[self.family as usize] * self.key().rarity()
    }

    pub fn strength(level: u8) -> f32 {
        STRENGTHS[usize::from(level)]
    }

    /// The share of its worth that this clue of a reference gives to a game that has it at `level`.
    pub fn share(&self, level: u8) -> f32 {
        Clue::strength(self.level.min(level)) * (1.0 - CLEARER + CLEARER * Clue::strength(level))
    }
}

/// Where and for whom the clues being noted showed.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub ply: usize,
    pub side: Color,
    /// How long it stood. A single event stands for the duration of its level.
    pub plies: u16,
    pub adds_up: bool,
}

impl Moment {
    pub fn lasting(ply: usize, side: Color, plies: usize) -> Moment {
        Moment { ply, side, plies: plies as u16, adds_up: true }
    }

    pub fn event(ply: usize, side: Color, level: usize) -> Moment {
        Moment { ply, side, plies: DURATIONS[level], adds_up: false }
    }

    pub fn of(self, side: Color) -> Moment {
        Moment { side, ..self }
    }
}

const SLOTS: usize = 2048;
/// No real game has so many. Further clues are dropped.
const MOST_CLUES: usize = SLOTS / 2;
const NO_CLUE: Clue = Clue {
    hash: 0,
    family: Family::OpeningPosition,
    sides: Sides(0),
    side: Color::White,
    level: 0,
    ply: Ply(0),
    detail: 0,
    plies: 0,
};

pub(crate) struct Tally {
    /// The first stands for every clue that has not been noted yet.
    clues: Box<[Clue; MOST_CLUES]>,
    next: usize,
    /// An open hash table of places in `clues`.
    slots: [u16; SLOTS],
    motifs: Motifs,
    ranked: Vec<u64>,
}

impl Default for Tally {
    fn default() -> Tally {
        Tally {
            clues: Box::new([NO_CLUE; MOST_CLUES]),
            next: 1,
            slots: [0; SLOTS],
            motifs: Motifs::default(),
            ranked: Vec::new(),
        }
    }
}

impl Tally {
    pub(super) fn clear(&mut self) {
        (self.next, self.motifs) = (1, Motifs::default());
        self.slots.fill(0);
    }

    /// Whether a clue is new cannot be predicted, so both cases take the same steps.
    #[inline(always)]
    fn add(&mut self, moment: Moment, sides: Sides, family: Family, what: u64, detail: u16) -> u16 {
        if self.next >= MOST_CLUES {
            return 0;
        }
        let (hash, ply) = ((mix(what, family as u64) >> 20) as u32, Ply::at(moment.ply));
        let mut slot = hash as usize % SLOTS;
        self.clues[0].hash = hash;
        while self.clues[usize::from(self.slots[slot]) % MOST_CLUES].hash != hash {
            slot = (slot + 1) % SLOTS;
        }
        self.clues[self.next] = Clue { hash, family, side: moment.side, ply, detail, ..NO_CLUE };
        let is_new = self.slots[slot] == 0;
        let place = std::hint::select_unpredictable(is_new, self.next as u16, self.slots[slot]);
        (self.slots[slot], self.next) = (place, self.next + usize::from(is_new));
        let clue = &mut self.clues[usize::from(place) % MOST_CLUES];
        if moment.adds_up {
            // What both sides have at the same time has not stood twice as long.
            clue.plies = clue.plies.saturating_add(moment.plies >> (2 * u8::from(clue.side != moment.side)));
        } else {
            let is_stronger = moment.plies > clue.plies;
            let (new, old) = ((moment.plies, ply, moment.side, detail), (clue.plies, clue.ply, clue.side, clue.detail));
            (clue.plies, clue.ply, clue.side, clue.detail) = std::hint::select_unpredictable(is_stronger, new, old);
        }
        clue.sides.0 |= sides.0;
        clue.plies
    }

    /// `what` tells the clue from others of its family, as the acting side sees it.
    #[inline(always)]
    pub(super) fn note(&mut self, moment: Moment, family: Family, what: u64, detail: u16) {
        self.add(moment, moment.side.into(), family, what, detail);
    }

    #[inline(always)]
    pub(super) fn note_for_both(&mut self, moment: Moment, family: Family, what: u64, detail: u16) {
        self.add(moment, Sides::BOTH, family, what, detail);
    }

    /// For a fact about both sides, given as White and as Black see it. It counts once, whichever side has which part.
    #[inline(always)]
    pub(super) fn note_either_way(&mut self, moment: Moment, family: Family, [white, black]: [u64; 2], detail: u16) {
        let side = Color::from_white(white >= black);
        let sides = if white == black { Sides::BOTH } else { side.into() };
        self.add(moment.of(side), sides, family, white.max(black), detail);
    }

    /// A motif counts for the filter once it has stood for ten plies.
    #[inline(always)]
    pub(super) fn note_motif(&mut self, moment: Moment, motif: Motif) {
        let plies = self.add(moment, moment.side.into(), motif.family(), motif as u64, motif as u16);
        self.motifs.0 |= u64::from(plies >= DURATIONS[2]) << motif as u8;
    }

    /// Gives each clue its level, and moves those that stood long enough to have one to the front. Gives how many each aspect has.
    fn settle(&mut self) -> [usize; 4] {
        let (mut kept, mut counts) = (0, 0u64);
        for place in 1..self.next.min(MOST_CLUES) {
            let clue = self.clues[place];
            let stood = clue.plies >= DURATIONS[0];
            self.clues[kept % MOST_CLUES] = clue;
            self.clues[kept % MOST_CLUES].level = LEVEL_BY_PLIES[usize::from(clue.plies.min(DURATIONS[LEVELS - 1]))];
            kept += usize::from(stood);
            counts += u64::from(stood) << (16 * clue.family.aspect() as u32);
        }
        [0, 16, 32, 48].map(|shift| usize::from((counts >> shift) as u16))
    }

    pub(super) fn all(mut self) -> Clues {
        let count = self.settle().iter().sum();
        Clues { list: self.clues[..count].to_vec(), motifs: self.motifs }
    }

    /// The aspects must have been noted in their order.
    pub(super) fn strongest(&mut self) -> Clues {
        let (mut list, mut start, weights) = (Vec::with_capacity(KEPT.iter().sum()), 0, Family::weights());
        for (count, kept) in self.settle().into_iter().zip(KEPT) {
            let of_aspect = &self.clues[start..start + count];
            start += count;
            if count <= kept {
                list.extend_from_slice(of_aspect);
                continue;
            }
            // Nearly every look at the table misses the cache, and in a loop of their own the misses overlap.
            self.ranked.clear();
            self.ranked.extend(of_aspect.iter().map(|clue| u64::from(RARITY[clue.key().0 as usize])));
            for (index, (rank, clue)) in self.ranked.iter_mut().zip(of_aspect).enumerate() {
                let weight =
                    weights[clue.family as usize] * rarity(*rank as u8) * Clue::strength(clue.level % LEVELS as u8);
                // The hash breaks ties, so that a game and its colour-reversed twin keep the same clues.
                *rank = u64::from(!weight.to_bits()) << 32 | u64::from(clue.hash >> 11 << 11) | index as u64;
            }
            self.ranked.select_nth_unstable(kept);
            list.extend(self.ranked[..kept].iter().map(|&rank| of_aspect[rank as usize % SLOTS]));
        }
        Clues { list, motifs: self.motifs }
    }
}

pub(crate) struct Clues {
    pub list: Vec<Clue>,
    pub motifs: Motifs,
}

/// Packs small facts into a clue's `what`.
#[inline(always)]
pub(super) fn pack<const N: usize>(parts: [u8; N]) -> u64 {
    parts.into_iter().fold(1, |packed, part| packed << 8 | u64::from(part))
}

/// A square as a side sees it, with its own back rank first.
#[inline(always)]
pub(super) fn seen_by(side: Color, square: shakmaty::Square) -> u8 {
    u8::from(square) ^ side.fold_wb(0, 56)
}
