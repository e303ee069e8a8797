//! What a query looks for: games like one or more references, or with a passage like one of theirs.

use super::{
    Aspect, GameVectors, Mass, Match, QueryTerm, Shares, Weights,
    game::Emphasis,
    game_clues, passage,
    passage::SoughtPassage,
    reasons::{Topic, topics},
    terms,
    vector::Vector,
};
use crate::{
    analysis::Analysis,
    moments::{KeyMoment, Passage},
};

/// A clue that half of the references have keeps a quarter of its value.
const AGREEMENT_POWER: i32 = 2;

/// A game's main moments are among its first few, and have at least this share of the first one's weight.
const MOST_MAIN_MOMENTS: usize = 3;
const SHARE_OF_A_MAIN_MOMENT: f32 = 0.15;

/// Some of a reference's key moments, with a bit for each place in their list.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MomentSet(u8);

impl MomentSet {
    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn overlaps(self, other: MomentSet) -> bool {
        self.0 & other.0 != 0
    }

    pub fn without(self, other: MomentSet) -> MomentSet {
        MomentSet(self.0 & !other.0)
    }
}

impl FromIterator<usize> for MomentSet {
    fn from_iter<I: IntoIterator<Item = usize>>(places: I) -> MomentSet {
        MomentSet(places.into_iter().fold(0, |bits, place| bits | 1 << place))
    }
}

pub struct Similarity {
    /// From 0 to 1. With several references it is the mean.
    pub score: f32,
    /// Those of the reference's main moments that are among the game's reasons.
    pub shared_moments: MomentSet,
}

pub(super) enum Sought {
    /// One for each reference.
    Games {
        vectors: Vec<GameVectors>,
        emphasis: Emphasis,
    },
    Passage(Box<SoughtPassage>),
}

pub struct Wanted {
    pub references: Vec<Analysis>,
    pub(super) sought: Sought,
    pub terms: Vec<QueryTerm>,
    /// That of a single reference, where the aspects are blended.
    pub mass: Option<Mass>,
    /// The key moments that the first hits should show between them. A query for something in particular has none.
    pub main_moments: MomentSet,
}

fn vectors_in(game: &mut GameVectors) -> impl Iterator<Item = &mut Vector> {
    game.parts.iter_mut().chain(game.combinations.iter_mut().map(|it| &mut it.vector.vector))
}

/// Makes the clues that several references share count for more than those of one alone.
fn stress_agreement(games: &mut [GameVectors]) {
    let mut owners = rustc_hash::FxHashMap::<_, Vec<usize>>::default();
    for (place, game) in games.iter_mut().enumerate() {
        for term in vectors_in(game).flat_map(|vector| &vector.terms) {
            let owners = owners.entry(term.clue.hash).or_default();
            owners.extend((owners.last() != Some(&place)).then_some(place));
        }
    }
    let count = games.len() as f32;
    for term in games.iter_mut().flat_map(vectors_in).flat_map(|vector| &mut vector.terms) {
        term.value *= (owners[&term.clue.hash].len() as f32 / count).powi(AGREEMENT_POWER);
    }
}

fn main_moments(moments: &[KeyMoment]) -> MomentSet {
    let is_main = |&place: &usize| moments[place].weight >= SHARE_OF_A_MAIN_MOMENT * moments[0].weight;
    (0..moments.len().min(MOST_MAIN_MOMENTS)).filter(is_main).collect()
}

impl Wanted {
    /// Without `shares`, the aspects are blended.
    pub fn games(references: Vec<Analysis>, shares: Option<Shares>) -> Wanted {
        let weights = Weights::fitted();
        let mut vectors: Vec<_> = references.iter().map(|game| GameVectors::of(game, weights)).collect();
        stress_agreement(&mut vectors);
        let emphasis = Emphasis::new(shares, weights);
        let terms = terms::of_games(&vectors.iter().collect::<Vec<_>>(), &emphasis, weights);
        let is_blend_of_one = references.len() == 1 && shares.is_none();
        let mass = is_blend_of_one.then(|| Mass::of(&vectors[0], weights));
        let main_moments =
            if is_blend_of_one { main_moments(&references[0].moments().list) } else { MomentSet::default() };
        Wanted { references, sought: Sought::Games { vectors, emphasis }, terms, mass, main_moments }
    }

    pub fn passage(reference: Analysis, passage: Passage) -> Wanted {
        let weights = Weights::fitted();
        let game = &reference;
        let sought = SoughtPassage::new(game, passage, weights);
        let terms = terms::of_passage(&sought.vector, weights);
        Wanted {
            references: vec![reference],
            sought: Sought::Passage(sought.into()),
            terms,
            mass: None,
            main_moments: MomentSet::default(),
        }
    }

    /// Whether a reference has anything to compare by an aspect.
    pub fn has(&self, aspect: Aspect) -> bool {
        let emphasis = Emphasis::new(Some(aspect.alone()), Weights::fitted());
        match &self.sought {
            Sought::Games { vectors, .. } => vectors.iter().any(|game| game.mass(&emphasis) > 0.0),
            Sought::Passage(_) => true,
        }
    }

    pub fn judge(&self, game: &Analysis) -> Similarity {
        let weights = Weights::fitted();
        let mut shared_moments = MomentSet::default();
        let score = match &self.sought {
            Sought::Games { vectors, emphasis } => {
                let own = GameVectors::of(game, weights);
                let matches: Vec<_> =
                    vectors.iter().map(|reference| reference.compare(&own, emphasis, weights)).collect();
                if self.main_moments.count() > 0 {
                    let topics = topics(&self.references[0], &vectors[0], &own, &matches[0], weights);
                    let moment = |topic| if let Topic::Moment(place) = topic { Some(place) } else { None };
                    shared_moments =
                        topics.iter().filter(|it| it.is_weighty).filter_map(|it| moment(it.topic)).collect();
                }
                matches.iter().map(Match::score).sum::<f32>() / matches.len() as f32
            }
            Sought::Passage(sought) => {
                passage::closest(sought, game, &game_clues(game), weights).map_or(0.0, |(_, likeness)| likeness)
            }
        };
        Similarity { score, shared_moments }
    }
}
