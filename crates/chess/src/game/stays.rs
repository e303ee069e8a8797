//! When a file held a copy. This is all that the index notes of a changing file; corrections are read from it.

use serde::{Deserialize, Serialize};

use super::Game;

/// Counts the times that one file was read to its end, from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Edition(pub u32);

impl Edition {
    pub const FIRST: Edition = Edition(0);
    /// Later than any that has been read.
    pub const NEVER: Edition = Edition(u32::MAX);

    pub fn next(self) -> Edition {
        Edition(self.0.saturating_add(1))
    }
}

/// A run of editions in which a file held a copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Stay {
    pub came: Edition,
    /// The first edition without the copy. It equals `came` if only an unfinished reading met the copy.
    pub left: Option<Edition>,
}

impl Stay {
    const EVER: Stay = Stay { came: Edition::FIRST, left: None };
    const ONCE: Stay = Stay { came: Edition::FIRST, left: Some(Edition(1)) };

    fn end(self) -> Edition {
        self.left.unwrap_or(Edition::NEVER)
    }

    fn overlaps(self, other: Stay) -> bool {
        self.came.max(other.came) < self.end().min(other.end())
    }
}

/// These are for one copy, and not for a game that was joined from several.
impl Game {
    pub fn stays(&self) -> &[Stay] {
        match &self.extras().history.stays[..] {
            [] if self.is_withdrawn() => &[Stay::ONCE],
            [] => &[Stay::EVER],
            stays => stays,
        }
    }

    pub fn set_stays(&mut self, stays: Vec<Stay>) {
        let history = &mut self.extras_mut().history;
        history.is_withdrawn = stays.iter().all(|stay| stay.left.is_some());
        history.stays = if stays == [Stay::EVER] { Vec::new() } else { stays };
        self.drop_empty_extras();
    }

    /// For a copy that has just been read.
    pub fn arrive(&mut self, edition: Edition) {
        if edition != Edition::FIRST {
            self.set_stays(vec![Stay { came: edition, left: None }]);
        }
    }

    pub fn withdraw(&mut self, edition: Edition) {
        self.set_stays(self.stays().iter().map(|stay| Stay { left: stay.left.or(Some(edition)), ..*stay }).collect());
    }

    /// Takes in what is known of the same copy from another reading, or from another index.
    pub fn add_stays_of(&mut self, twin: &Game) {
        if self.stays() == twin.stays() {
            return;
        }
        let mut stays = [self.stays(), twin.stays()].concat();
        stays.sort_unstable_by_key(|stay| (stay.came, stay.end()));
        stays.dedup_by_key(|stay| stay.came);
        if let Some(lasting) = stays.iter().position(|stay| stay.left.is_none()) {
            stays.truncate(lasting + 1);
        }
        self.set_stays(stays);
    }

    /// Takes in the time before this copy came, in which its file held it in a poorer form.
    pub fn add_earlier_stays_of(&mut self, old: &Game) {
        let came = self.stays()[0].came;
        let earlier = old.stays().iter().filter(|stay| stay.came < came);
        let earlier = earlier.map(|stay| Stay { left: Some(stay.end().min(came)), ..*stay });
        self.set_stays(earlier.chain(self.stays().iter().copied()).collect());
    }

    /// The edition after the last whole one that held the copy. The first, if none did.
    pub fn end_of_stay(&self) -> Edition {
        let whole = self.stays().iter().filter(|stay| stay.came < stay.end());
        whole.map(|stay| stay.end()).max().unwrap_or(Edition::FIRST)
    }

    /// Whether their file once held both.
    pub fn stood_beside(&self, other: &Game) -> bool {
        self.stays().iter().any(|own| other.stays().iter().any(|theirs| own.overlaps(*theirs)))
    }
}
