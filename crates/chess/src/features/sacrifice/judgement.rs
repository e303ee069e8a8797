//! Decides whether a loss was a sacrifice. `pgnlike-lab fit-sacrifices` fits the net's weights.

use super::{
    appraisal::Appraiser,
    evidence::{Evidence, INPUTS, LossInGame, unsquashed},
};
use crate::{evaluator::MATE, features::net};

pub const HIDDEN: usize = 32;
/// The log of the odds that the loss was a sacrifice, and the squashed score after the capture.
pub const OUTPUTS: usize = 2;
#[allow(clippy::approx_constant, reason = "a fitted weight may be any number")]
pub static WEIGHTS: [f32; net::size(INPUTS, HIDDEN, OUTPUTS)] = include!(concat!(env!("OUT_DIR"), "/sacrifice.rs"));

/// The net's precision and recall are equal at 0.5, but the rules before it lose a few sacrifices too.
pub const LEAST_CONFIDENCE: f32 = 0.4;
pub(super) const MOST_CONFIDENCE: f32 = 0.99;
/// Where the static scores leave the confidence in this range, searches are worth their time. They are the dearest part of
/// indexing, and a range twice as wide puts only a few more sacrifices in a thousand right.
const IN_DOUBT: std::ops::Range<f32> = 0.2..0.7;
/// A side that stays at this score and loses is not asked about. That spares over a third of the losses in amateurs'
/// games, and the net would take three in ten thousand of its sacrifices from among them.
const HOPELESS: i32 = -350;

#[derive(Clone, Copy, Debug)]
pub struct Judgement {
    pub confidence: f32,
    /// In centipawns for the side that lost the material: before the loss, and after it.
    pub score_before: i32,
    pub score: i32,
}

/// What the net makes of some evidence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Opinion {
    pub confidence: f32,
    pub score: i32,
}

impl Opinion {
    /// A sacrifice's confidence is a whole number of these parts, so that the index can keep it exactly.
    pub const PARTS: f32 = 10_000.0;

    pub fn is_in_doubt(self) -> bool {
        IN_DOUBT.contains(&self.confidence)
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
pub fn weigh(weights: &[f32], inputs: &[f32; INPUTS]) -> Opinion {
    let [odds, score] = net::evaluate::<INPUTS, HIDDEN, OUTPUTS>(weights, inputs);
    Opinion { confidence: (1.0 / (1.0 + (-odds).exp())).min(MOST_CONFIDENCE), score: unsquashed(score) }
}

/// `None` if it was no sacrifice. `earlier` is the opinion that this gave before, if the index has it.
pub(super) fn of_loss(case: LossInGame, appraiser: &mut Appraiser, earlier: Option<Opinion>) -> Option<Judgement> {
    appraiser.turn_to(case.loss.side);
    let opinion = if let Some(opinion) = earlier {
        opinion
    } else if case.loss.forces_mate {
        Opinion { confidence: MOST_CONFIDENCE, score: MATE }
    } else if is_hopeless(case, appraiser) {
        return None;
    } else {
        opinion(case, appraiser)
    };
    (opinion.confidence >= LEAST_CONFIDENCE).then(|| Judgement {
        confidence: (opinion.confidence * Opinion::PARTS).round() / Opinion::PARTS,
        score_before: appraiser.as_it_stands(case.loss.base),
        score: opinion.score,
    })
}

fn is_hopeless(LossInGame { replay, loss }: LossInGame, appraiser: &mut Appraiser) -> bool {
    replay.winner() == Some(!loss.side)
        && [1, 4].iter().all(|later| appraiser.quiet_score(loss.taken + later) <= HOPELESS)
}

fn opinion(case: LossInGame, appraiser: &mut Appraiser) -> Opinion {
    let mut evidence = Evidence::without_search(case, appraiser);
    let first = weigh(&WEIGHTS, &evidence.inputs);
    if !first.is_in_doubt() {
        return first;
    }
    evidence.add_searches(case, appraiser);
    weigh(&WEIGHTS, &evidence.inputs)
}

/// The evidence without and with the searches, for the fit to learn from.
pub fn all_evidence(case: LossInGame) -> [Evidence; 2] {
    let mut appraiser = Appraiser::new(case.replay, case.loss.side);
    let unsearched = Evidence::without_search(case, &mut appraiser);
    let mut searched = unsearched.clone();
    searched.add_searches(case, &mut appraiser);
    [unsearched, searched]
}
