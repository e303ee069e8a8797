//! Clues as a sparse vector, whose dot product with another says how alike they are.

use std::cmp::Ordering;

use super::{
    clue::{Clue, Sides},
    sort::sorted_by_key,
};

#[derive(Clone, Copy, Debug)]
pub struct Term {
    /// Its strongest occurrence, with the sides of all that are nearly as strong.
    pub clue: Clue,
    pub value: f32,
}

/// In the order of their hashes, so that no sum depends on the order in which clues were noted.
#[derive(Clone, Debug, Default)]
pub struct Vector {
    pub terms: Vec<Term>,
}

/// A dot product with the colours as they are, and reversed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Product {
    pub same: f32,
    pub reversed: f32,
}

impl Product {
    pub fn with_colours(self, reversed: bool) -> f32 {
        if reversed { self.reversed } else { self.same }
    }
}

/// A clue belongs to both sides if the weaker has this much of the stronger's value.
const NEARLY_AS_STRONG: f32 = 0.7;

impl Vector {
    pub fn new(terms: &[Term]) -> Vector {
        let mut terms = sorted_by_key(terms, |term| term.clue.hash.0);
        for same in terms.chunk_by_mut(|a, b| a.clue.hash == b.clue.hash).filter(|same| same.len() > 1) {
            same.sort_by(|a, b| b.value.total_cmp(&a.value));
        }
        terms.dedup_by(|weaker, stronger| {
            let is_same = weaker.clue.hash == stronger.clue.hash;
            if is_same && weaker.value >= NEARLY_AS_STRONG * stronger.value {
                stronger.clue.sides = stronger.clue.sides.with(weaker.clue.sides);
            }
            is_same
        });
        Vector { terms }
    }

    /// For a clue that it does not have yet.
    pub fn insert(&mut self, term: Term) {
        self.terms.insert(self.terms.partition_point(|own| own.clue.hash < term.clue.hash), term);
    }

    /// The square of its length.
    pub fn mass(&self) -> f32 {
        self.terms.iter().map(|term| term.value * term.value).sum()
    }

    pub fn scale(&mut self, factor: f32) {
        self.terms.iter_mut().for_each(|term| term.value *= factor);
    }

    /// Brings the mass near 1 if it is well above `slight`, and leaves a slighter vector short, so that a few faint
    /// clues do not count as much as a whole story.
    pub fn normalised(mut self, slight: f32) -> Vector {
        self.scale((self.mass() + slight).max(f32::MIN_POSITIVE).sqrt().recip());
        self
    }

    /// Calls `visit` with each two terms that are the same clue, this vector's first.
    pub fn for_each_shared(&self, other: &Vector, mut visit: impl FnMut(&Term, &Term)) {
        let mut ours = &self.terms[..];
        let mut theirs = &other.terms[..];
        while let ([own, ..], [others, ..]) = (ours, theirs) {
            let order = own.clue.hash.cmp(&others.clue.hash);
            if order == Ordering::Equal {
                visit(own, others);
            }
            ours = &ours[usize::from(order.is_le())..];
            theirs = &theirs[usize::from(order.is_ge())..];
        }
    }

    /// A clue that the wrong side has counts for `wrong_side` of its worth.
    pub fn dot(&self, other: &Vector, wrong_side: f32) -> Product {
        let mut product = Product::default();
        self.for_each_shared(other, |own, others| {
            let worth = own.value * others.value;
            product.same += worth * credit(own.clue.sides, others.clue.sides, false, wrong_side);
            product.reversed += worth * credit(own.clue.sides, others.clue.sides, true, wrong_side);
        });
        product
    }
}

pub(super) fn credit(own: Sides, others: Sides, colours_reversed: bool, wrong_side: f32) -> f32 {
    if own.agree(others, colours_reversed) { 1.0 } else { wrong_side }
}
