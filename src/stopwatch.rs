//! Times the steps of indexing that keep only one thread busy. They limit how many cores it can use.

use std::{
    collections::BTreeMap,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::{Duration, Instant},
};

use serde::Serialize;
use strum::{EnumCount, VariantArray};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, EnumCount, VariantArray)]
#[doc(hidden)]
#[serde(rename_all = "lowercase")]
pub enum IndexingStep {
    /// Also reading the file, decoding it and cutting it into chunks.
    Unpacking,
    Duplicates,
    Commits,
    /// Also the search for versions, which follows them.
    Merges,
}

static NANOSECONDS: [AtomicU64; IndexingStep::COUNT] = [const { AtomicU64::new(0) }; IndexingStep::COUNT];

pub(crate) fn timed<T>(step: IndexingStep, work: impl FnOnce() -> T) -> T {
    let started = Instant::now();
    let result = work();
    NANOSECONDS[step as usize].fetch_add(started.elapsed().as_nanos() as u64, Relaxed);
    result
}

/// Since the process began. It is for the benchmark, and carries no stability promise.
#[doc(hidden)]
pub fn indexing_seconds() -> BTreeMap<IndexingStep, f64> {
    let total = |step: IndexingStep| Duration::from_nanos(NANOSECONDS[step as usize].load(Relaxed));
    IndexingStep::VARIANTS.iter().map(|&step| (step, total(step).as_secs_f64())).collect()
}
