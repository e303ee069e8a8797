//! Clues, how they are counted up, and which of them a game keeps.

use shakmaty::Color;

use super::{Family, Motif, Motifs};
use crate::{features::mix, game::Ply};

/// How strongly a game shows a clue, from 0 to 7: how long a thing stood, or how real a blow was.
pub(crate) const LEVELS: usize = 8;
/// The plies that a thing must stand to reach each level.
const DURATIONS: [u16; LEVELS] = [4, 7, 10, 13, 17, 22, 30, 44];
const STRENGTHS: [f32; LEVELS] = [0.06, 0.14, 0.28, 0.45, 0.62, 0.78, 0.9, 1.0];
/// The part of a match that goes by how clearly the game shows the clue, so that model games come first.
const CLEARER: f32 = 0.25;
/// The most clues that a game keeps of each aspect. They make up half of the index.
const KEPT: [usize; 4] = [16, 36, 26, 20];
/// How often each key occurs in master games: 16 times the natural logarithm of one in how many.
static RARITY: &[u8; ClueKey::COUNT] = include_bytes!(concat!(env!("OUT_DIR"), "/rarity"));
/// For a clue too rare for the table. It is seldom matched, so it must not crowd out the rest.
const UNKNOWN_RARITY: f32 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ClueKey(pub u32);

impl ClueKey {
    pub const COUNT: usize = 1 << 20;

    pub fn rarity(self) -> f32 {
        match RARITY[self.0 as usize] {
            0 => UNKNOWN_RARITY,
            known => f32::from(known) / 16.0,
        }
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
        self.family.weight() * self.key().rarity()
    }

    pub fn strength(level: u8) -> f32 {
        STRENGTHS[usize::from(level)]
    }

    /// The share of its worth that this clue of a reference gives to a game that has it at `level`.
    pub fn share(&self, level: u8) -> f32 {
        Clue::strength(self.level.min(level)) * (1.0 - CLEARER + CLEARER * Clue::strength(level))
    }

    pub fn weight(&self) -> f32 {
        self.worth() * Clue::strength(self.level)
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

pub(crate) struct Tally {
    clues: Vec<Clue>,
    /// An open hash table of places in `clues`, counted from 1.
    slots: [u16; SLOTS],
    motifs: Motifs,
}

impl Tally {
    pub(super) fn new() -> Tally {
        Tally { clues: Vec::with_capacity(384), slots: [0; SLOTS], motifs: Motifs::default() }
    }

    #[inline(always)]
    fn add(&mut self, moment: Moment, sides: Sides, family: Family, what: u64, detail: u16) -> u16 {
        let hash = (mix(what, family as u64) >> 20) as u32;
        let mut slot = hash as usize % SLOTS;
        while let Some(clue) = self.clues.get_mut(usize::from(self.slots[slot]).wrapping_sub(1)) {
            if clue.hash == hash {
                if moment.adds_up {
                    // What both sides have at the same time has not stood twice as long.
                    clue.plies = clue.plies.saturating_add(if clue.side == moment.side {
                        moment.plies
                    } else {
                        moment.plies / 4
                    });
                } else if moment.plies > clue.plies {
                    (clue.plies, clue.ply, clue.side, clue.detail) =
                        (moment.plies, Ply::at(moment.ply), moment.side, detail);
                }
                clue.sides.0 |= sides.0;
                return clue.plies;
            }
            slot = (slot + 1) % SLOTS;
        }
        if self.clues.len() < SLOTS * 3 / 4 {
            self.clues.push(Clue {
                hash,
                family,
                sides,
                side: moment.side,
                level: 0,
                ply: Ply::at(moment.ply),
                detail,
                plies: moment.plies,
            });
            self.slots[slot] = self.clues.len() as u16;
        }
        moment.plies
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
        if self.add(moment, moment.side.into(), motif.family(), motif as u64, motif as u16) >= DURATIONS[2] {
            self.motifs.insert(motif);
        }
    }

    /// All that stood long enough to have a level.
    pub fn all(mut self) -> Clues {
        self.clues.retain(|clue| clue.plies >= DURATIONS[0]);
        for clue in &mut self.clues {
            clue.level = DURATIONS[1..].iter().map(|&plies| u8::from(clue.plies >= plies)).sum();
        }
        Clues { list: self.clues, motifs: self.motifs }
    }

    pub(super) fn strongest(self) -> Clues {
        let all = self.all();
        let mut list = Vec::with_capacity(KEPT.iter().sum());
        let mut ranked: Vec<u64> = Vec::with_capacity(all.list.len());
        for of_aspect in all.list.chunk_by(|a, b| a.family.aspect() == b.family.aspect()) {
            // The hash breaks ties, so that a game and its colour-reversed twin keep the same clues.
            let rank = |(index, clue): (usize, &Clue)| {
                u64::from(!clue.weight().to_bits()) << 32 | u64::from(clue.hash >> 11 << 11) | index as u64
            };
            let kept = KEPT[of_aspect[0].family.aspect() as usize];
            if of_aspect.len() <= kept {
                list.extend_from_slice(of_aspect);
                continue;
            }
            ranked.clear();
            ranked.extend(of_aspect.iter().enumerate().map(rank));
            ranked.select_nth_unstable(kept);
            list.extend(ranked[..kept].iter().map(|&rank| of_aspect[rank as usize % SLOTS]));
        }
        Clues { list, motifs: all.motifs }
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
