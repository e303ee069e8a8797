//! A passage as a vector, and how alike two passages are.
//!
//! Its clues are those of the game that fall within it, those of the position in which it arose, and those of the
//! `shape` of its moves. `themes` reads a textbook's heading from them, and `alignment` lays its moves beside another's.

mod alignment;
mod effects;
mod search;
mod shape;
pub mod themes;

use shakmaty::{Bitboard, Color, Role};

pub use self::search::{SoughtPassage, closest};
use self::{alignment::Moves, effects::Effects};
use super::{
    Sides, Weights,
    clue::Clue,
    family::{Family, Part},
    position,
    tally::{Occurrence, Tally, pack},
    vector::{Term, Vector},
};
use crate::{
    analysis::Analysis,
    features::{Replay, is_middlegame, regions::Wing},
    moments::{Passage, Purpose},
};

/// What a plan counts for that begins with the key move, beside one that begins with another of the moves.
const KEY_PLAN: f32 = 2.0;
/// What an event loses of its strength with each ply that it lies from the key move.
const FADING: f32 = 0.04;

#[derive(Clone)]
pub struct PassageVector {
    pub passage: Passage,
    purpose: Purpose,
    /// Its mass is 1, less the share of the alignment.
    pub vector: Vector,
    moves: Moves,
}

/// Whether some passage could have this clue of a game.
fn may_be_within(clue: &Clue) -> bool {
    match clue.family.part() {
        Some(Part::Tactics | Part::Plans) => true,
        Some(Part::Structure | Part::Ending) => clue.motif.is_some(),
        _ => false,
    }
}

/// The same as it counts in a passage, if it belongs there.
fn within(clue: &Clue, passage: Passage, weights: &Weights) -> Option<Clue> {
    let Passage { side, key, span } = passage;
    let shared = clue.span().overlap(span).filter(|_| may_be_within(clue))?.plies() as f32;
    let ply = clue.ply.index();
    let factor = match clue.family.part()? {
        Part::Tactics if span.contains(ply) && clue.sides == side.into() => {
            1.0 / (1.0 + FADING * ply.abs_diff(key) as f32)
        }
        Part::Tactics => return None,
        _ if ply == key => KEY_PLAN,
        _ if span.contains(ply) => 1.0,
        _ => weights.combinations.background * (shared / span.plies() as f32).sqrt(),
    };
    Some(Clue { strength: factor * clue.strength, ..*clue })
}

/// What the moves do to the position, and what stands out in it.
fn setting(replay: &Replay, passage: Passage, effects_at: impl Fn(usize) -> Effects, tally: &mut Tally) {
    let Passage { side, key, span } = passage;
    let occurrence = Occurrence::with_strength(key, side, 1.0);
    for mover in Color::ALL {
        let own = (span.first..=span.last).filter(|&ply| replay.steps[ply].side == mover);
        for effect in own.map(&effects_at).collect::<Effects>().numbers() {
            tally.note(occurrence.of(mover), Family::Effect, effect.into());
        }
    }
    let material = replay.steps[replay.settled(key)].material;
    let board = replay.board(replay.settled(key));
    let [own_king, enemy_king] = [side, !side].map(|side| Wing::of(replay.king(span.last, side)));
    let bishops = [side, !side].map(|side| material.count(side, Role::Bishop));
    let is_late_opening = replay.age(key) > 18 && is_middlegame(material);
    let facts = [
        ((material.pieces(side) + material.pieces(!side)) / 13) as u8,
        (replay.age(key) / 16).min(3) as u8,
        board.queens().any().into(),
        (bishops[0] != bishops[1] && bishops.contains(&2)).into(),
        (bishops == [1, 1] && (board.bishops() & Bitboard::DARK_SQUARES).count() == 1).into(),
        (own_king.is_opposite(enemy_king) && is_middlegame(material)).into(),
        ([own_king, enemy_king].contains(&Wing::Centre) && is_late_opening).into(),
        (replay.lead(replay.settled(span.last), side).abs().min(6) / 2) as u8,
    ];
    for (which, fact) in (0..).zip(facts) {
        tally.note_for_both(occurrence, Family::Setting, pack([which, fact]));
    }
}

/// Every clue of a passage but its theme. `clues` are the game's.
pub fn clues_of(game: &Analysis, clues: &[Clue], passage: Passage, weights: &Weights) -> Vec<Clue> {
    clues_knowing(|ply| Effects::of(&game.features.replay, ply), game, clues, passage, weights)
}

fn clues_knowing(
    effects_at: impl Fn(usize) -> Effects,
    game: &Analysis,
    clues: &[Clue],
    passage: Passage,
    weights: &Weights,
) -> Vec<Clue> {
    let mut tally = Tally::for_a_passage();
    shape::gather(game, passage, &mut tally);
    setting(&game.features.replay, passage, effects_at, &mut tally);
    position::gather(game.features.replay.board(passage.key - 1), &mut tally);
    let mut own = tally.into_clues();
    own.extend(clues.iter().filter_map(|clue| within(clue, passage, weights)));
    own
}

/// A sacrifice that saves is not one that mates, and neither is one that fails.
fn are_at_odds(one: Purpose, other: Purpose) -> bool {
    let stands_apart = |purpose| matches!(purpose, Purpose::Draw | Purpose::Failure);
    one != other && (stands_apart(one) || stands_apart(other))
}

impl PassageVector {
    /// `clues` are the game's.
    pub fn of(game: &Analysis, clues: &[Clue], passage: Passage, weights: &Weights) -> PassageVector {
        PassageVector::with_clues(game, &clues_of(game, clues, passage, weights), passage, weights)
    }

    /// `own` are the passage's.
    fn with_clues(game: &Analysis, own: &[Clue], passage: Passage, weights: &Weights) -> PassageVector {
        let settings = &weights.combinations;
        let replay = &game.features.replay;
        let drama = game.moments().drama(passage.key);
        let term = |(clue, rarity): (Clue, f32)| {
            let weight = weights.families[clue.family as usize].in_passage;
            let factor = if clue.family.is_of_the_shape() { drama.max(settings.quiet_moves) } else { 1.0 };
            (weight > 0.0).then_some(Term { clue, value: weight * factor * rarity * clue.strength })
        };
        let mut terms = Vec::with_capacity(own.len());
        terms.extend(weights.with_rarities(own).filter_map(term));
        let mut vector = Vector::new(&terms).normalised(0.0);
        if drama > 0.0 {
            for clue in themes::theme_clues(&weights.themes, own, passage) {
                vector.insert(Term { clue, value: drama * settings.theme.sqrt() * clue.strength });
            }
        }
        vector.scale((vector.mass() * (1.0 + settings.alignment)).sqrt().recip());
        let purpose = Purpose::of(replay, game.ideas(), passage);
        PassageVector { passage, purpose, vector, moves: Moves::of(replay, passage) }
    }

    /// From 0 to 1.
    pub fn likeness(&self, other: &PassageVector, weights: &Weights) -> f32 {
        let settings = &weights.combinations;
        let colours_reversed = self.passage.side != other.passage.side;
        let wrong_side = weights.parts[Part::Plans as usize].wrong_side;
        let of_clues = self.vector.dot(&other.vector, wrong_side).with_colours(colours_reversed);
        let of_moves = self.moves.align(&other.moves) * settings.alignment / (1.0 + settings.alignment);
        (of_clues + of_moves) * if are_at_odds(self.purpose, other.purpose) { settings.other_purpose } else { 1.0 }
    }

    /// Its terms as the index has them. A combination is found whichever side played it.
    pub(super) fn terms(&self) -> impl Iterator<Item = Term> {
        self.vector.terms.iter().map(|&term| match term.clue.family.part() {
            None | Some(Part::Tactics) => Term { clue: Clue { sides: Sides::BOTH, ..term.clue }, ..term },
            Some(_) => term,
        })
    }
}
