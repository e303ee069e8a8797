//! What the index keeps of a game's vectors, and what a query looks up there. Their product is a first guess at the
//! score, which chooses the games that are compared in full.
//!
//! Points are whole numbers, so that no order of adding them can change a sum.

use strum::VariantArray;

use super::{
    ClueKey, GameVectors, Sides, Weights,
    clue::Clue,
    family::{Family, Part},
    game::Emphasis,
    passage::PassageVector,
    sort::sorted_by_key,
    vector::{Term, credit},
};

/// The points that stand for a score of 1.
pub const FULL_SCORE: u32 = 60_000;
/// The index keeps a term's value as the nearest of these.
const VALUES: [f32; LEVELS] = [0.06, 0.09, 0.125, 0.17, 0.24, 0.33, 0.46, 0.66];
pub const LEVELS: usize = 8;
/// A slighter term is not indexed.
const LEAST_VALUE: f32 = 0.04;
/// The most terms that the index keeps of a game's combinations.
const MOST_OF_COMBINATIONS: usize = 36;

/// The share of games that have a theme. Themes have no rarity, and most combinations have some chance of several.
const FREQUENCY_OF_A_THEME: f32 = 0.4;

/// The most terms that the index keeps of a part. They make up half of its size.
fn most_kept(part: Part) -> usize {
    match part {
        Part::Opening => 14,
        Part::Pawns => 38,
        Part::Structure => 12,
        Part::Plans => 14,
        Part::Tactics => 14,
        Part::Ending => 18,
        Part::Subject => 7,
    }
}

/// A game's mass in the blend, as the index keeps it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mass(pub u8);

impl Mass {
    const STEPS: f32 = 40.0;

    pub fn of(game: &GameVectors, weights: &Weights) -> Mass {
        Mass((game.mass(&Emphasis::new(None, weights)) * Mass::STEPS).ceil() as u8)
    }

    /// What is left of a game's points, where this is the reference's mass. As in a score, the greater one divides.
    pub fn scaled(self, points: u32, game: Mass) -> u32 {
        if game > self { (points * u32::from(self.0)).div_ceil(game.0.into()) } else { points }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct IndexTerm {
    pub key: ClueKey,
    pub sides: Sides,
    pub level: u8,
}

fn level(value: f32) -> u8 {
    VALUES.windows(2).filter(|pair| value * value > pair[0] * pair[1]).count() as u8
}

/// Adds the weightiest of some terms. Ties go by their order, which a game and its colour-reversed twin share.
fn keep(terms: &[Term], most: usize, kept: &mut Vec<IndexTerm>) {
    // The bits of positive floats are in the order of their values.
    let weightiest = (terms.len() > most).then(|| sorted_by_key(terms, |term| !term.value.to_bits()));
    let terms = weightiest.as_ref().map_or(terms, |weightiest| &weightiest[..most]);
    let index_term =
        |Term { clue, value }: &Term| IndexTerm { key: clue.hash.key(), sides: clue.sides, level: level(*value) };
    kept.extend(terms.iter().filter(|term| term.value >= LEAST_VALUE).map(index_term));
}

impl GameVectors {
    fn terms_of_combinations(&self) -> impl Iterator<Item = Term> {
        self.combinations.iter().flat_map(|combination| {
            let scale = combination.mass.sqrt();
            combination.vector.terms().map(move |term| Term { value: scale * term.value, ..term })
        })
    }

    /// One for each key, so that a game is in at most one of a clue's lists.
    pub fn index_terms(&self) -> Vec<IndexTerm> {
        let mut terms = Vec::with_capacity(160);
        for (&part, vector) in Part::VARIANTS.iter().zip(&self.parts) {
            keep(&vector.terms, most_kept(part), &mut terms);
        }
        // What a combination borrows from its setting is indexed with the rest of the game.
        let is_its_own = |term: &Term| term.clue.family.part().is_none_or(|part| part == Part::Tactics);
        let mut of_combinations =
            Vec::with_capacity(self.combinations.iter().map(|it| it.vector.vector.terms.len()).sum());
        self.terms_of_combinations().filter(is_its_own).for_each(|term| of_combinations.push(term));
        keep(&of_combinations, MOST_OF_COMBINATIONS, &mut terms);
        let mut terms = sorted_by_key(&terms, |term| term.key.0);
        terms.dedup_by(|next, kept| {
            let is_same = next.key == kept.key;
            if is_same {
                *kept =
                    IndexTerm { key: kept.key, sides: kept.sides.with(next.sides), level: kept.level.max(next.level) };
            }
            is_same
        });
        terms
    }
}

#[derive(Clone, Copy, Debug)]
pub struct QueryTerm {
    pub key: ClueKey,
    sides: Sides,
    /// What a game adds to its score for each unit of its own value.
    worth: f32,
    wrong_side: f32,
    /// Roughly the share of master games that have it.
    pub frequency: f32,
}

/// For a clue under its own hash.
fn frequency(clue: &Clue, weights: &Weights) -> f32 {
    if clue.family == Family::Theme { FREQUENCY_OF_A_THEME } else { (-weights.rarity(clue)).exp() }
}

impl QueryTerm {
    /// `part` is `None` for the term of a passage.
    fn new(
        Term { clue, value }: Term,
        part: Option<Part>,
        scale: f32,
        wrong_side: f32,
        weights: &Weights,
    ) -> QueryTerm {
        // A subject's hash turns back into the clue's own.
        let hash = if part == Some(Part::Subject) { clue.hash.as_subject() } else { clue.hash };
        let frequency = frequency(&Clue { hash, ..clue }, weights);
        QueryTerm { key: clue.hash.key(), sides: clue.sides, worth: scale * value, wrong_side, frequency }
    }

    /// For a game in which these sides have the clue at this level. Any shared clue gives a point.
    pub fn points(&self, sides: Sides, level: u8, colours_reversed: bool) -> u16 {
        let credit = credit(self.sides, sides, colours_reversed, self.wrong_side);
        // At half the scale of a score, since a sum can overshoot.
        (0.5 * FULL_SCORE as f32 * self.worth * VALUES[usize::from(level)] * credit).ceil() as u16
    }
}

/// One term for each key. Those come first that are worth most for the length of their lists.
fn merged(mut terms: Vec<QueryTerm>) -> Vec<QueryTerm> {
    terms.retain(|term| term.worth > 0.0);
    terms.sort_by_key(|term| term.key);
    terms.dedup_by(|next, kept| {
        let is_same = next.key == kept.key;
        if is_same {
            kept.sides = kept.sides.with(next.sides);
            kept.worth += next.worth;
            kept.frequency = kept.frequency.max(next.frequency);
        }
        is_same
    });
    terms.sort_by(|a, b| (b.worth / b.frequency).total_cmp(&(a.worth / a.frequency)));
    terms
}

pub fn of_games(games: &[&GameVectors], emphasis: &Emphasis, weights: &Weights) -> Vec<QueryTerm> {
    let mut terms = Vec::new();
    for game in games {
        let scale = (game.mass(emphasis) * games.len() as f32).recip();
        for (&part, vector) in Part::VARIANTS.iter().zip(&game.parts) {
            let of_part = &weights.parts[part as usize];
            let scale = scale * emphasis.parts[part as usize] * of_part.gradient();
            let query_term = |&term| QueryTerm::new(term, Some(part), scale, of_part.wrong_side, weights);
            terms.extend(vector.terms.iter().map(query_term));
        }
        let scale = scale * emphasis.combinations;
        terms.extend(game.terms_of_combinations().map(|term| QueryTerm::new(term, None, scale, 1.0, weights)));
    }
    merged(terms)
}

pub fn of_passage(passage: &PassageVector, weights: &Weights) -> Vec<QueryTerm> {
    let wrong_side = weights.parts[Part::Plans as usize].wrong_side;
    merged(passage.terms().map(|term| QueryTerm::new(term, None, 1.0, wrong_side, weights)).collect())
}
