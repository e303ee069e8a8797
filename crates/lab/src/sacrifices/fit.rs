//! Fits the net that judges a loss, on the cross-entropy of the confidence and the squared error of the score.

use fastrand::Rng;
use pgnlike_chess::features::sacrifice::{
    evidence::{Evidence, INPUTS, squashed},
    judgement::{HIDDEN, OUTPUTS},
};

use super::losses::ScoredLoss;
use crate::{
    adam::Schedule,
    dense::{DenseNet, Example},
};

const SCHEDULE: Schedule = Schedule { warm_up: 200, ..Schedule::new(20_000, 0.004) };
const PENALTY: f32 = 0.0005;
/// How much an error in the score counts, beside one in the confidence.
const SCORE_WEIGHT: f32 = 2.0;

/// A loss with one of its two sets of evidence.
struct LossExample<'a> {
    loss: &'a ScoredLoss,
    evidence: &'a Evidence,
}

impl Example<INPUTS, OUTPUTS> for LossExample<'_> {
    fn inputs(&self) -> &[f32; INPUTS] {
        &self.evidence.inputs
    }

    fn gradient(&self, [odds, score]: [f32; OUTPUTS]) -> [f32; OUTPUTS] {
        let by_odds = 1.0 / (1.0 + (-odds).exp()) - self.loss.wanted_confidence();
        let by_score = SCORE_WEIGHT * (score - squashed(self.loss.score));
        [by_odds, by_score].map(|gradient| gradient * self.loss.weight)
    }
}

pub(super) fn fit(losses: &[&ScoredLoss], rng: Rng) -> DenseNet<INPUTS, HIDDEN, OUTPUTS> {
    let examples = losses
        .iter()
        .flat_map(|loss| [&loss.unsearched, &loss.searched].map(|evidence| LossExample { loss, evidence }));
    DenseNet::fit(&examples.collect::<Vec<_>>(), SCHEDULE, PENALTY, 1e-5, rng)
}
