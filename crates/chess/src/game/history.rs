//! The copies that a stored game was made of, and what has become of them.

use serde::{Deserialize, Serialize};

use super::{Extras, Game, SourceId, Stay, Suffix};

/// What the index has learnt about a game since a file first gave it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct History {
    /// Each with one source, and the corrected ones last. Empty if they differ in nothing but their sources,
    /// or if release 1 joined them.
    #[serde(skip)]
    pub copies: Vec<Game>,
    /// The files that it came from have changed, and hold it no more.
    pub is_withdrawn: bool,
    /// When its file held this copy, in order. Empty if it came with the first edition and never left, or was
    /// withdrawn before format 3.
    pub stays: Vec<Stay>,
    /// A later copy of the same game stands for this one.
    pub is_corrected: bool,
    /// Another game with the same moves would have the same usual suffix.
    pub has_namesake: bool,
    /// Those of the copies that release 2 dropped when this one corrected them, sorted.
    pub former_suffixes: Vec<Suffix>,
}

impl History {
    pub const NONE: History = History {
        copies: Vec::new(),
        is_withdrawn: false,
        stays: Vec::new(),
        is_corrected: false,
        has_namesake: false,
        former_suffixes: Vec::new(),
    };
}

impl Game {
    pub fn is_withdrawn(&self) -> bool {
        self.extras().history.is_withdrawn
    }

    pub fn is_corrected(&self) -> bool {
        self.extras().history.is_corrected
    }

    /// The copies that it was made of, or else itself.
    pub fn copies(&self) -> &[Game] {
        match &self.extras().history.copies[..] {
            [] => std::slice::from_ref(self),
            copies => copies,
        }
    }

    pub fn corrected_copies(&self) -> impl Iterator<Item = &Game> {
        self.extras().history.copies.iter().filter(|copy| copy.is_corrected())
    }

    pub fn has_source(&self, source: SourceId) -> bool {
        self.source == source || self.extras().other_sources.binary_search(&source).is_ok()
    }

    pub fn add_former_suffixes(&mut self, more: impl IntoIterator<Item = Suffix>) {
        let suffixes = &mut self.extras_mut().history.former_suffixes;
        suffixes.extend(more);
        suffixes.sort_unstable();
        suffixes.dedup();
    }

    /// So that equal games compare equal.
    pub fn drop_empty_extras(&mut self) {
        self.extras.take_if(|extras| **extras == Extras::default());
    }

    /// The game as each of its files gave it, without a measurement or an examination.
    pub fn into_copies(mut self) -> Vec<Game> {
        let Some(extras) = &mut self.extras else { return vec![self] };
        if !extras.history.copies.is_empty() {
            let mut copies = std::mem::take(&mut extras.history.copies);
            copies.iter_mut().flat_map(|copy| &mut copy.extras).for_each(|it| it.history.is_corrected = false);
            return copies;
        }
        extras.measurement = None;
        extras.examination = None;
        extras.history.has_namesake = false;
        let other_sources = std::mem::take(&mut extras.other_sources);
        self.drop_empty_extras();
        let mut copies: Vec<Game> = other_sources.into_iter().map(|source| Game { source, ..self.clone() }).collect();
        copies.push(self);
        copies
    }
}
