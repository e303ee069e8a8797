//! How likely an annotator is to mark a move as brilliant: a linear model of its `inputs`.

use std::sync::LazyLock;

use strum::EnumCount;

use super::inputs::{Input, candidates};
use crate::{features::Features, ideas::Ideas, weight_table};

#[derive(Clone, Copy, Debug)]
pub struct StrikingMove {
    pub ply: usize,
    /// From 0 to 1.
    pub weight: f32,
}

/// A line for each input, with its name and its weight.
const TABLE: &str = include_str!("../../data/moments.weights");

static WEIGHTS: LazyLock<[f32; Input::COUNT]> = LazyLock::new(|| {
    let mut weights = [0.0; Input::COUNT];
    for row in weight_table::read(TABLE).expect("a table of weights") {
        let input: Input = row.name.parse().expect("the name of an input");
        weights[input as usize] = row.numbers[0];
    }
    weights
});

/// In the order of play.
pub(super) fn striking_moves(features: &Features, ideas: &Ideas) -> Vec<StrikingMove> {
    let weigh = |(ply, inputs): (usize, [f32; Input::COUNT])| {
        let log_odds: f32 = inputs.iter().zip(&*WEIGHTS).map(|(value, weight)| value * weight).sum();
        StrikingMove { ply, weight: 1.0 / (1.0 + (-log_odds).exp()) }
    };
    candidates(features, ideas).map(weigh).collect()
}
