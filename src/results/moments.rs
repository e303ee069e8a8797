//! Key moments, and where a hit's reasons hold, as JSON.
//!
//! Stability: scripts read these fields, so they can be added to but not changed.

use serde::Serialize;

use super::report::{Report, side_name, thousandths};
use crate::{
    game::Ply,
    ideas::Motif,
    likeness::{Place, Reason, Story},
    moments::KeyMoment,
};

#[derive(Serialize)]
pub(super) struct KeyMomentJson {
    ply: Ply,
    first_ply: Ply,
    last_ply: Ply,
    side: &'static str,
    motifs: Vec<Motif>,
    title: String,
    text: String,
}

#[derive(Serialize)]
struct ReasonJson<'a> {
    ply: Ply,
    key_ply: Ply,
    last_ply: Ply,
    reference: usize,
    reference_ply: Option<Ply>,
    reference_key_ply: Option<Ply>,
    reference_last_ply: Option<Ply>,
    story: Option<&'a Story>,
}

#[derive(Serialize)]
pub(super) struct HitJson<'a> {
    score: Option<f64>,
    why: Vec<&'a str>,
    /// The passage of the first reason, and its story.
    ply: Ply,
    last_ply: Ply,
    story: Option<&'a Story>,
    /// One for each reason.
    moments: Vec<ReasonJson<'a>>,
}

fn reason_json(reason: &Reason) -> ReasonJson<'_> {
    ReasonJson {
        ply: reason.here.first,
        key_ply: reason.here.key,
        last_ply: reason.here.last,
        reference: reason.reference,
        reference_ply: reason.there.map(|there| there.first),
        reference_key_ply: reason.there.map(|there| there.key),
        reference_last_ply: reason.there.map(|there| there.last),
        story: reason.story.as_ref(),
    }
}

impl Report {
    pub(super) fn key_moments_json(&self) -> Vec<KeyMomentJson> {
        let json = |moment: &KeyMoment| {
            let Place { first, key, last } = moment.passage.into();
            KeyMomentJson {
                ply: key,
                first_ply: first,
                last_ply: last,
                side: side_name(moment.passage.side),
                motifs: moment.motifs.iter().collect(),
                title: moment.title(&self.features, self.ideas()),
                text: moment.sentence(&self.features, self.ideas()),
            }
        };
        self.moments().list.iter().map(json).collect()
    }

    /// `None` if the game has no reason to be a hit.
    pub(super) fn hit_json(&self) -> Option<HitJson<'_>> {
        let first = self.reasons.first()?;
        Some(HitJson {
            score: self.score.map(thousandths),
            why: self.why().collect(),
            ply: first.here.first,
            last_ply: first.here.last,
            story: first.story.as_ref(),
            moments: self.reasons.iter().map(reason_json).collect(),
        })
    }
}
