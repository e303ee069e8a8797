//! Fits the net that judges a loss, on the cross-entropy of its two chances and the squared error of the score.

use fastrand::Rng;
use pgnlike_chess::features::sacrifice::{
    evidence::{Evidence, INPUTS, squashed},
    judgement::{HIDDEN, OUTPUTS, logistic},
};

use super::losses::ScoredLoss;
use crate::{
    adam::Schedule,
    dense::{DenseNet, Example},
};

const SCHEDULE: Schedule = Schedule { warm_up: 200, ..Schedule::new(40_000, 0.003) };
const PENALTY: f32 = 0.0002;
/// How much an error in each of the other outputs counts, beside one in the confidence.
const SCORE_WEIGHT: f32 = 2.0;
const AMATEURS_WEIGHT: f32 = 0.3;

/// A loss with its evidence at one stage of the searches.
struct LossExample<'a> {
    loss: &'a ScoredLoss,
    evidence: &'a Evidence,
}

impl Example<INPUTS, OUTPUTS> for LossExample<'_> {
    fn inputs(&self) -> &[f32; INPUTS] {
        &self.evidence.inputs
    }

    fn gradient(&self, [of_sacrifice, score, of_amateurs]: [f32; OUTPUTS]) -> [f32; OUTPUTS] {
        let by_sacrifice = logistic(of_sacrifice) - self.loss.wanted_confidence();
        let by_score = SCORE_WEIGHT * (score - squashed(self.loss.score));
        let by_amateurs = AMATEURS_WEIGHT * (logistic(of_amateurs) - f32::from(self.loss.is_by_an_amateur));
        [by_sacrifice, by_score, by_amateurs].map(|gradient| gradient * self.loss.weight)
    }
}

pub(super) fn fit(losses: &[&ScoredLoss], rng: Rng) -> DenseNet<INPUTS, HIDDEN, OUTPUTS> {
    let examples = losses.iter().flat_map(|loss| loss.evidence.iter().map(|evidence| LossExample { loss, evidence }));
    DenseNet::fit(&examples.collect::<Vec<_>>(), SCHEDULE, PENALTY, 1e-5, rng)
}
