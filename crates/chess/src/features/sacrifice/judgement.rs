//! Decides whether a loss was a sacrifice. `pgnlike-lab fit-sacrifices` fits the net's weights.

use strum::VariantArray;

use super::evidence::{Evidence, INPUTS, LossInGame, LossSearch, unsquashed};
use crate::{
    evaluator::MATE,
    features::{Appraiser, net},
};

pub const HIDDEN: usize = 48;
/// The log of the odds that the loss was a sacrifice, the squashed score after the capture, and the log of the odds that
/// the game is one between amateurs.
pub const OUTPUTS: usize = 3;
#[allow(clippy::approx_constant, reason = "a fitted weight may be any number")]
pub static WEIGHTS: [f32; net::size(INPUTS, HIDDEN, OUTPUTS)] = include!(concat!(env!("OUT_DIR"), "/sacrifice.rs"));

/// On held-out games, precision and recall are about equal here.
pub const LEAST_CONFIDENCE: f32 = 0.5;
pub(super) const MOST_CONFIDENCE: f32 = 0.99;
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
}

/// An opinion that a search may yet change.
#[derive(Clone, Copy)]
pub struct Provisional {
    pub opinion: Opinion,
    /// The chance that it is wrong, times the chance that amateurs played. Masters' next moves show all that a short
    /// search would find, and amateurs' do not.
    doubt: f32,
}

impl Provisional {
    pub fn calls_for(self, search: LossSearch) -> bool {
        let least_doubt = match search {
            LossSearch::Quiescence => 0.025,
            LossSearch::TwoPlies => 0.08,
            LossSearch::ThreePlies => 0.14,
        };
        self.doubt >= least_doubt
    }
}

pub fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
pub fn weigh(weights: &[f32], inputs: &[f32; INPUTS]) -> Provisional {
    let [of_sacrifice, score, of_amateurs] = net::evaluate::<INPUTS, HIDDEN, OUTPUTS>(weights, inputs);
    let confidence = logistic(of_sacrifice);
    Provisional {
        opinion: Opinion { confidence: confidence.min(MOST_CONFIDENCE), score: unsquashed(score) },
        doubt: confidence.min(1.0 - confidence) * logistic(of_amateurs),
    }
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

/// `appraiser` must be turned to the side that lost the piece.
pub fn is_hopeless(LossInGame { replay, loss }: LossInGame, appraiser: &mut Appraiser) -> bool {
    replay.winner() == Some(!loss.side)
        && [1, 4].iter().all(|later| appraiser.quiet_score(loss.taken + later) <= HOPELESS)
}

fn opinion(case: LossInGame, appraiser: &mut Appraiser) -> Opinion {
    let mut evidence = Evidence::without_search(case, appraiser);
    let mut so_far = weigh(&WEIGHTS, &evidence.inputs);
    for &search in LossSearch::VARIANTS {
        if !so_far.calls_for(search) {
            break;
        }
        evidence.add(search, case, appraiser);
        so_far = weigh(&WEIGHTS, &evidence.inputs);
    }
    so_far.opinion
}

/// The evidence with no search, and after each of them, for the fit to learn from.
pub fn all_evidence(case: LossInGame) -> Vec<Evidence> {
    let mut appraiser = Appraiser::new(case.replay, case.loss.side);
    let mut evidence = Evidence::without_search(case, &mut appraiser);
    let mut all = vec![evidence.clone()];
    for &search in LossSearch::VARIANTS {
        evidence.add(search, case, &mut appraiser);
        all.push(evidence.clone());
    }
    all
}
