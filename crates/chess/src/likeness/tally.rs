//! How a game's clues are noted.

use std::hint::select_unpredictable;

use rustc_hash::FxHashMap;
use shakmaty::Color;

use super::{
    clue::{Clue, ClueHash, Sides},
    family::Family,
};
use crate::{
    features::{Stretch, mix},
    game::Ply,
    ideas::{Idea, Motif},
};

/// The strength of an event, by how much it mattered.
const STRENGTHS: [f32; 8] = [0.06, 0.14, 0.28, 0.45, 0.62, 0.78, 0.9, 1.0];
/// A thing that stands for fewer plies than this is no clue, and one that stands this long has full strength.
const SHORTEST: usize = 4;
const LONGEST: usize = 48;
/// Few games have more.
const USUAL_CLUES: usize = 256;

#[derive(Clone, Copy)]
enum Prominence {
    Strength(f32),
    /// If the clue shows again, they add up.
    Plies(usize),
}

/// Where and for whom the clues being noted showed.
#[derive(Clone, Copy)]
pub(super) struct Occurrence {
    span: Stretch,
    pub side: Color,
    measure: Prominence,
    motif: Option<Motif>,
}

impl Occurrence {
    /// `plies` is what the span counts for.
    pub fn lasting(span: Stretch, side: Color, plies: usize) -> Occurrence {
        Occurrence { span, side, measure: Prominence::Plies(plies), motif: None }
    }

    /// For a thing that seldom comes back. If it does, the longer time counts, which is quicker than adding up.
    pub fn once(span: Stretch, side: Color) -> Occurrence {
        Occurrence { span, side, measure: Prominence::Strength(strength_after(span.plies())), motif: None }
    }

    pub fn with_strength(ply: usize, side: Color, strength: f32) -> Occurrence {
        Occurrence {
            span: Stretch { first: ply, last: ply },
            side,
            measure: Prominence::Strength(strength),
            motif: None,
        }
    }

    /// `level` says how much it mattered, from 0 to 7.
    pub fn event(ply: usize, side: Color, level: usize) -> Occurrence {
        Occurrence::with_strength(ply, side, STRENGTHS[level.min(STRENGTHS.len() - 1)])
    }

    pub fn of_idea(idea: &Idea) -> Occurrence {
        Occurrence::event(idea.ply.index(), idea.side, usize::from(idea.clarity / 2)).in_idea(idea)
    }

    pub fn in_idea(self, idea: &Idea) -> Occurrence {
        Occurrence { span: idea.span(), motif: Some(idea.motif), ..self }
    }

    pub fn of(self, side: Color) -> Occurrence {
        Occurrence { side, ..self }
    }
}

/// That of a thing that has stood for so many plies.
fn strength_after(plies: usize) -> f32 {
    select_unpredictable(plies >= SHORTEST, (plies.min(LONGEST) as f32 / LONGEST as f32).sqrt(), 0.0)
}

/// Packs small facts into the number that tells a clue from others of its family. Nothing unpacks it.
pub(super) fn pack<const N: usize>(parts: [u8; N]) -> u64 {
    parts.into_iter().fold(1, |packed, part| packed << 8 | u64::from(part))
}

/// A clue that is being counted up.
struct Standing {
    place: usize,
    plies: usize,
}

#[derive(Default)]
pub(super) struct Tally {
    clues: Vec<Clue>,
    standing: FxHashMap<(ClueHash, u8), Standing>,
}

impl Tally {
    pub fn for_a_game() -> Tally {
        let standing = FxHashMap::with_capacity_and_hasher(USUAL_CLUES * 3 / 8, Default::default());
        Tally { clues: Vec::with_capacity(USUAL_CLUES), standing }
    }

    pub fn for_a_passage() -> Tally {
        Tally { clues: Vec::with_capacity(USUAL_CLUES * 3 / 4), standing: FxHashMap::default() }
    }

    #[inline]
    fn add(&mut self, occurrence: Occurrence, sides: Sides, family: Family, what: u64) {
        let Occurrence { span, measure, motif, .. } = occurrence;
        let hash = ClueHash((mix(what, family as u64) >> 20) as u32);
        let last_ply = Ply::at(span.last);
        let clue = Clue { hash, family, sides, strength: 0.0, ply: Ply::at(span.first), last_ply, motif };
        match measure {
            Prominence::Strength(strength) => self.clues.push(Clue { strength, ..clue }),
            Prominence::Plies(plies) => self.add_plies(clue, plies),
        }
    }

    fn add_plies(&mut self, clue: Clue, plies: usize) {
        let standing = self.standing.entry((clue.hash, clue.sides.bits())).or_insert_with(|| {
            self.clues.push(clue);
            Standing { place: self.clues.len() - 1, plies: 0 }
        });
        standing.plies += plies;
        let known = &mut self.clues[standing.place];
        known.last_ply = known.last_ply.max(clue.last_ply);
    }

    /// `what` tells the clue from others of its family, as the acting side sees it.
    #[inline]
    pub fn note(&mut self, occurrence: Occurrence, family: Family, what: u64) {
        self.add(occurrence, occurrence.side.into(), family, what);
    }

    #[inline]
    pub fn note_for_both(&mut self, occurrence: Occurrence, family: Family, what: u64) {
        self.add(occurrence, Sides::BOTH, family, what);
    }

    /// For a fact about both sides, given as White and as Black see it. It counts once, whichever side has which part.
    #[inline]
    pub fn note_either_way(&mut self, occurrence: Occurrence, family: Family, [white, black]: [u64; 2]) {
        let sides = if white == black { Sides::BOTH } else { Color::from_white(white > black).into() };
        self.add(occurrence, sides, family, white.max(black));
    }

    /// An event may be there more than once.
    pub fn into_clues(mut self) -> Vec<Clue> {
        for standing in self.standing.values() {
            self.clues[standing.place].strength = strength_after(standing.plies);
        }
        self.clues.retain(|clue| clue.strength > 0.0);
        self.clues
    }
}
