//! `pgnlike analyze`

use rayon::prelude::*;

use super::{
    args::{Common, EngineArgs, InputArgs},
    input::conclude,
    terminal::{ProgressDisplay, Status},
};
use crate::{Analyzer, Detail, Result};

pub(super) fn run(common: &Common, args: &InputArgs, no_mistakes: bool, engine: &EngineArgs) -> Result<Status> {
    let settings = engine.is_wanted().then(|| engine.settings()).transpose()?;
    let progress = ProgressDisplay::new();
    let (sources, mut reporter) = args.open(&progress)?;
    let mut printer = common.output.printer(common.format, Detail::Analysis);
    let analyzer = Analyzer { options: args.options(), engine: settings.as_ref(), no_mistakes };
    let failed = analyzer.stream(&sources, &mut reporter, |games| {
        let reports: Vec<_> = (0..games.len()).into_par_iter().map(|place| games.report(place)).collect();
        progress.suspend(|| printer.print(&reports))
    })?;
    progress.clear();
    printer.finish()?;
    Ok(Status::of_job(conclude(reporter, args.rejects.as_deref())? && failed == 0))
}
