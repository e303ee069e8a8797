//! Where a hit's reasons hold.
//!
//! Stability: scripts read these fields, so they can be added to but not changed.

use serde::Serialize;

use super::report::{Report, thousandths};
use crate::{
    game::Ply,
    likeness::{Reason, Story},
};

/// The passages of the hit and of the reference in which one reason holds.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ReasonPlace {
    pub ply: Ply,
    pub key_ply: Ply,
    pub last_ply: Ply,
    pub reference: usize,
    pub reference_ply: Option<Ply>,
    pub reference_key_ply: Option<Ply>,
    pub reference_last_ply: Option<Ply>,
    pub story: Option<Story>,
    /// Of the pieces that it speaks of, after its key move.
    pub squares: Vec<String>,
}

/// Why a game was found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct HitReasons {
    pub score: Option<f64>,
    pub why: Vec<String>,
    /// The passage of the first reason, and its story.
    pub ply: Ply,
    pub last_ply: Ply,
    pub story: Option<Story>,
    /// One for each reason.
    pub moments: Vec<ReasonPlace>,
}

fn reason_place(reason: &Reason) -> ReasonPlace {
    ReasonPlace {
        ply: reason.here.first,
        key_ply: reason.here.key,
        last_ply: reason.here.last,
        reference: reason.reference,
        reference_ply: reason.there.map(|there| there.first),
        reference_key_ply: reason.there.map(|there| there.key),
        reference_last_ply: reason.there.map(|there| there.last),
        story: reason.story.clone(),
        squares: reason.squares.into_iter().map(|square| square.to_string()).collect(),
    }
}

impl Report {
    /// `None` if the game has no reason to be a hit.
    pub(super) fn hit_reasons(&self) -> Option<HitReasons> {
        let first = self.reasons.first()?;
        Some(HitReasons {
            score: self.score.map(thousandths),
            why: self.why().map(String::from).collect(),
            ply: first.here.first,
            last_ply: first.here.last,
            story: first.story.clone(),
            moments: self.reasons.iter().map(reason_place).collect(),
        })
    }
}
