//! A whole game as vectors, and how alike two such games are.

use shakmaty::Color;
use strum::{EnumCount, VariantArray};

use super::{
    Shares, Weights,
    clue::Clue,
    family::{Aspect, Part},
    focus::Focus,
    game_clues,
    passage::PassageVector,
    vector::{Product, Term, Vector},
};
use crate::{analysis::Analysis, moments::KeyMoment};

/// How many of its combinations stand for a game, their least weight, and their least share of the first one's.
const MOST_COMBINATIONS: usize = 3;
const LEAST_WEIGHT: f32 = 0.025;
const LEAST_SHARE: f32 = 0.2;

#[derive(Clone)]
pub struct CombinationVector {
    pub vector: PassageVector,
    /// Those of one game add up to less than 1.
    pub mass: f32,
}

#[derive(Clone)]
pub struct GameVectors {
    pub parts: [Vector; Part::COUNT],
    pub combinations: Vec<CombinationVector>,
    pub winner: Option<Color>,
}

/// A combination of each of two games, by their places, and what their likeness adds to the score.
#[derive(Clone, Copy)]
pub struct PairedCombinations {
    pub own: usize,
    pub other: usize,
    pub score: f32,
}

/// How a score is made up.
pub struct Match {
    pub colours_reversed: bool,
    pub parts: [f32; Part::COUNT],
    pub pairs: Vec<PairedCombinations>,
}

impl Match {
    /// From 0 to 1.
    pub fn score(&self) -> f32 {
        self.parts.iter().sum::<f32>() + self.pairs.iter().map(|pair| pair.score).sum::<f32>()
    }
}

/// What each part of a game counts for in one query.
#[derive(Clone, Copy)]
pub struct Emphasis {
    pub parts: [f32; Part::COUNT],
    pub combinations: f32,
    /// What is left of a match if the other side won. One aspect alone is compared whatever came of it.
    other_result: f32,
}

impl Emphasis {
    /// Without `shares`, it is the fitted blend.
    pub fn new(shares: Option<Shares>, weights: &Weights) -> Emphasis {
        let Some(shares) = shares else {
            return Emphasis {
                parts: weights.parts.map(|part| part.share.in_blend),
                combinations: weights.combinations.share.in_blend,
                other_result: weights.other_result,
            };
        };
        let own = |part: Part| weights.parts[part as usize].share.in_aspect;
        let of_combinations = weights.combinations.share.in_aspect;
        let scale = |aspect: Aspect| {
            let parts = Part::VARIANTS.iter().copied().filter(|part| part.aspect() == Some(aspect));
            let total = parts.map(own).sum::<f32>() + if aspect == Aspect::Tactics { of_combinations } else { 0.0 };
            shares[aspect as usize] / total
        };
        let of_part = |part: Part| own(part) * part.aspect().map_or(0.0, scale);
        Emphasis {
            parts: std::array::from_fn(|place| of_part(Part::VARIANTS[place])),
            combinations: of_combinations * scale(Aspect::Tactics),
            other_result: 1.0,
        }
    }
}

pub(super) fn parts_of(clues: &[Clue], moments: &[KeyMoment], weights: &Weights) -> [Vector; Part::COUNT] {
    let focus = Focus::new(moments, weights);
    let mut terms: [Vec<Term>; Part::COUNT] = std::array::from_fn(|_| Vec::with_capacity(clues.len() / 2));
    for (clue, rarity) in weights.with_rarities(clues) {
        let family = &weights.families[clue.family as usize];
        let stress = match clue.family.part() {
            _ if family.in_game + family.as_subject == 0.0 => continue,
            Some(Part::Opening | Part::Pawns) => 1.0,
            _ => focus.on(&clue),
        };
        let value = stress * rarity * clue.strength;
        if let Some(part) = clue.family.part().filter(|_| family.in_game > 0.0) {
            terms[part as usize].push(Term { clue, value: family.in_game * value });
        }
        if family.as_subject > 0.0 {
            let [log_factor] = weights.subjects.get(clue.hash);
            let clue = Clue { hash: clue.hash.as_subject(), ..clue };
            terms[Part::Subject as usize].push(Term { clue, value: family.as_subject * log_factor.exp() * value });
        }
    }
    let mut parts: [Vector; Part::COUNT] =
        std::array::from_fn(|part| Vector::new(&terms[part]).normalised(weights.parts[part].slight));
    for part in [Part::Opening, Part::Pawns] {
        parts[part as usize].scale(focus.backdrop.sqrt());
    }
    parts
}

impl GameVectors {
    pub fn of(game: &Analysis, weights: &Weights) -> GameVectors {
        GameVectors::with_clues(game, &game_clues(game), weights)
    }

    pub fn with_clues(game: &Analysis, clues: &[Clue], weights: &Weights) -> GameVectors {
        let all = &game.moments().combinations;
        let is_main = |moment: &&KeyMoment| moment.weight >= LEAST_WEIGHT.max(LEAST_SHARE * all[0].weight);
        let main = all.iter().take(MOST_COMBINATIONS).filter(is_main);
        let total = main.clone().map(|moment| moment.weight).sum::<f32>() + weights.combinations.slight;
        let combinations = main.map(|moment| CombinationVector {
            vector: PassageVector::of(game, clues, moment.passage, weights),
            mass: moment.weight / total,
        });
        GameVectors {
            parts: parts_of(clues, &game.moments().list, weights),
            combinations: combinations.collect(),
            winner: game.features.replay.winner(),
        }
    }

    /// The score that the game would have against itself, before that is scaled to 1.
    pub fn mass(&self, emphasis: &Emphasis) -> f32 {
        self.mass_with(self.masses_of_parts(), emphasis)
    }

    fn masses_of_parts(&self) -> [f32; Part::COUNT] {
        self.parts.each_ref().map(Vector::mass)
    }

    fn mass_with(&self, masses_of_parts: [f32; Part::COUNT], emphasis: &Emphasis) -> f32 {
        let parts: f32 = masses_of_parts.into_iter().zip(emphasis.parts).map(|(mass, share)| share * mass).sum();
        parts + emphasis.combinations * self.combinations.iter().map(|it| it.mass).sum::<f32>()
    }

    /// Pairs off the likest two combinations, then the likest two that are left, and so on.
    fn pairs(&self, other: &GameVectors, scale: f32, weights: &Weights) -> Vec<PairedCombinations> {
        let mut all = Vec::with_capacity(self.combinations.len() * other.combinations.len());
        for (ours, own) in self.combinations.iter().enumerate() {
            for (theirs, others) in other.combinations.iter().enumerate() {
                let score = scale * (own.mass * others.mass).sqrt() * own.vector.likeness(&others.vector, weights);
                all.push(PairedCombinations { own: ours, other: theirs, score });
            }
        }
        all.sort_by(|a, b| b.score.total_cmp(&a.score));
        let mut pairs: Vec<PairedCombinations> = Vec::new();
        for pair in all {
            if pairs.iter().all(|chosen| chosen.own != pair.own && chosen.other != pair.other) {
                pairs.push(pair);
            }
        }
        pairs
    }

    /// It is the same whichever of the two is the reference. What either has and the other lacks counts against it.
    pub fn compare(&self, other: &GameVectors, emphasis: &Emphasis, weights: &Weights) -> Match {
        let own_masses = self.masses_of_parts();
        let other_masses = other.masses_of_parts();
        let greater_mass = self.mass_with(own_masses, emphasis).max(other.mass_with(other_masses, emphasis));
        let greater_mass = greater_mass.max(f32::MIN_POSITIVE);
        let products: [Product; Part::COUNT] = std::array::from_fn(|part| match emphasis.parts[part] {
            0.0 => Product::default(),
            _ => {
                let weights = &weights.parts[part];
                let Product { same, reversed } = self.parts[part].dot(&other.parts[part], weights.wrong_side);
                let mass = (own_masses[part] * other_masses[part]).sqrt();
                Product { same: weights.saturated(same, mass), reversed: weights.saturated(reversed, mass) }
            }
        });
        // The same structure teaches the opposite if the other side won with it. A draw lies halfway.
        let scale = |reversed: bool| match (self.winner, other.winner) {
            (None, None) => 1.0,
            (Some(own), Some(others)) => if (own != others) == reversed { 1.0 } else { emphasis.other_result },
            _ => emphasis.other_result.midpoint(1.0),
        } / greater_mass;
        let scores = |reversed: bool| -> [f32; Part::COUNT] {
            std::array::from_fn(|part| emphasis.parts[part] * products[part].with_colours(reversed) * scale(reversed))
        };
        let colours_reversed = scores(true).iter().sum::<f32>() > scores(false).iter().sum();
        let pairs = match emphasis.combinations {
            0.0 => Vec::new(),
            share => self.pairs(other, share / greater_mass, weights),
        };
        Match { colours_reversed, parts: scores(colours_reversed), pairs }
    }
}
