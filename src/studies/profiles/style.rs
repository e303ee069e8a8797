//! Who plays like whom. Strength is no part of it.

use std::collections::BTreeMap;

use shakmaty::{ByColor, Color};

use crate::{
    features::sacrifice::Kind,
    index::store::appearances::{Appearance, Totals},
};

/// Of a likeness. The rest is for shared openings.
const SHARE_OF_STYLE: f64 = 0.75;
const MEASURES: usize = 10;

/// The games of each opening family, by colour.
#[derive(Default)]
pub(super) struct Repertoire {
    games: ByColor<u32>,
    families: ByColor<BTreeMap<&'static str, u32>>,
}

impl Repertoire {
    pub fn add(&mut self, appearance: &Appearance) {
        self.games[appearance.side] += 1;
        if let Some(opening) = appearance.opening {
            *self.families[appearance.side].entry(opening.family()).or_default() += 1;
        }
    }

    fn share(&self, side: Color, family: &str) -> f64 {
        f64::from(self.families[side].get(family).copied().unwrap_or(0)) / f64::from(self.games[side].max(1))
    }

    /// From 0 to 1: the part of their games that two players have in the same openings.
    pub fn overlap(&self, other: &Repertoire) -> f64 {
        let with = |side: Color| {
            self.families[side]
                .keys()
                .map(|family| self.share(side, family).min(other.share(side, family)))
                .sum::<f64>()
        };
        (with(Color::White) + with(Color::Black)) / 2.0
    }
}

/// Games that end in the opening have no middlegame tension.
pub(super) fn style_tension(totals: &Totals) -> f64 {
    totals.middlegame_tension().unwrap_or(totals.tension())
}

fn measures(totals: &Totals) -> [f64; MEASURES] {
    let rate = |kind| totals.sacrifice_rate(kind);
    let whole_pieces = rate(Kind::Queen) + rate(Kind::Rook) + rate(Kind::Piece);
    [
        whole_pieces + rate(Kind::Exchange),
        whole_pieces,
        rate(Kind::Exchange),
        rate(Kind::Pawn),
        // It is the best single guide to a style, and so counts twice.
        style_tension(totals),
        style_tension(totals),
        totals.moves(),
        totals.draw_rate(),
        totals.endgame_rate(),
        totals.opposite_castling_rate(),
    ]
}

/// Compares players with one model, taking each measure in the standard deviations of the field.
pub(super) struct StyleMetric {
    model: [f64; MEASURES],
    variances: [f64; MEASURES],
}

impl StyleMetric {
    pub fn new<'a>(model: &'a Totals, field: impl Iterator<Item = &'a Totals>) -> StyleMetric {
        let mut players = 0.0;
        let mut sums = [0.0; MEASURES];
        let mut squares = [0.0; MEASURES];
        for style in field.chain([model]).map(measures) {
            players += 1.0;
            for (measure, value) in style.into_iter().enumerate() {
                sums[measure] += value;
                squares[measure] += value * value;
            }
        }
        let variance = |measure: usize| (squares[measure] / players - (sums[measure] / players).powi(2)).max(1e-9);
        StyleMetric { model: measures(model), variances: std::array::from_fn(variance) }
    }

    /// From 0 to 1, to three places.
    pub fn likeness(&self, totals: &Totals, shared_openings: f64) -> f64 {
        let style = measures(totals);
        let squared = |measure: usize| (style[measure] - self.model[measure]).powi(2) / self.variances[measure];
        let distance = (0..MEASURES).map(squared).sum::<f64>() / MEASURES as f64;
        let likeness = SHARE_OF_STYLE * (-distance).exp() + (1.0 - SHARE_OF_STYLE) * shared_openings;
        (likeness * 1000.0).round() / 1000.0
    }
}
