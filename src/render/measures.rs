//! What the measures of sharpness mean, in the sentences that go wherever they are shown.

use crate::query::Measure;

const ESTIMATE: &str = "~ marks an estimate, made without an engine.";

/// To go under a table that has them all.
pub(crate) fn legend() -> impl Iterator<Item = &'static str> {
    Measure::estimated().map(Measure::meaning).chain([ESTIMATE])
}
