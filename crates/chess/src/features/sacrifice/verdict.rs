//! Whether a sacrifice is sound, by an engine's scores. The evaluator's estimates give no verdict.

use serde::Serialize;
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::Sacrifice;
use crate::game::{Extras, Ply, Score};

/// The centipawns that a mate counts for.
const MATE_IN_CENTIPAWNS: i32 = 3000;
/// A lead of three pawns wins, so a larger one that shrinks to it has cost nothing.
const WINNING: i32 = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, EnumString, IntoStaticStr, VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Verdict {
    Sound,
    Speculative,
    Unsound,
}

impl Verdict {
    /// From the sacrificer's scores in centipawns, before the offer and after it.
    fn of(before: i32, after: i32) -> Verdict {
        let cost = before.min(WINNING) - after;
        if (cost <= 60 && after >= -150) || (cost <= 100 && after >= -50) {
            Verdict::Sound
        } else if cost <= 250 && after >= -200 {
            Verdict::Speculative
        } else {
            Verdict::Unsound
        }
    }
}

/// The plies whose scores a verdict needs: before the offer and after it.
pub fn plies_to_judge(sacrifices: &[Sacrifice]) -> Vec<Ply> {
    let mut plies: Vec<_> = sacrifices.iter().flat_map(|sacrifice| [Ply(sacrifice.ply.0 - 1), sacrifice.ply]).collect();
    plies.sort_unstable();
    plies.dedup();
    plies
}

pub fn add_verdicts(sacrifices: &mut [Sacrifice], extras: &Extras) {
    for sacrifice in sacrifices {
        let value =
            |ply: usize| Some(engine_score(extras, Ply::at(ply))?.seen_by(sacrifice.side).value(MATE_IN_CENTIPAWNS));
        let ply = sacrifice.ply.index();
        let after = value(ply).or_else(|| value(ply + 1));
        sacrifice.verdict = after.map(|after| Verdict::of(value(ply - 1).unwrap_or(0), after));
    }
}

/// From our own engine's search, or else from the game's comments.
fn engine_score(extras: &Extras, ply: Ply) -> Option<Score> {
    extras.measured_score(ply).or_else(|| Some(extras.eval(ply)?.score))
}
