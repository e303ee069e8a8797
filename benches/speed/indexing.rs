//! Times the indexing of some files.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use serde_json::Value;

use crate::{
    Result,
    measure::{Cost, pgnlike, time_with_output},
};

pub struct Indexed {
    pub folder: PathBuf,
    pub with_sacrifices: f64,
    pub cost: Cost,
    seen: f64,
}

impl Indexed {
    pub fn microseconds_a_game(&self) -> f64 {
        1e6 * self.cost.seconds / self.seen
    }
}

fn number(record: &Value, field: &str) -> Result<f64> {
    Ok(record[field].as_f64().ok_or_else(|| format!("no {field} in {record}"))?)
}

/// `timings` has the seconds of each step that keeps only one thread busy.
fn report_serial_share(timings: &str, cost: &Cost) -> Result<()> {
    let steps: BTreeMap<String, f64> = serde_json::from_str(timings)?;
    let Some(work) = cost.core_seconds else { return Ok(()) };
    let share = steps.values().sum::<f64>() / work;
    let parts: Vec<_> = steps.iter().map(|(step, seconds)| format!("{step} {:.1}%", 100.0 * seconds / work)).collect();
    println!("  of {work:.1} core-seconds, {:.1}% serial ({})", 100.0 * share, parts.join(", "));
    // The least share of busy time comes where no two cores are ever idle at once.
    let idle = (rayon::current_num_threads() as f64 * cost.seconds - work) / cost.seconds;
    println!("  all cores were busy for at least {:.1}% of the time", 100.0 * (1.0 - idle).max(0.0));
    Ok(())
}

pub fn run(title: &str, folder: &Path, files: &[PathBuf], flags: &[&str], floor: Option<f64>) -> Result<Indexed> {
    let (cost, output) =
        time_with_output(pgnlike(folder, "index").args(files).args(flags).args(["--format", "json", "--timings"]))?;
    let (summary, timings) = output.split_once('\n').ok_or("no summary")?;
    let stats: Value = serde_json::from_slice(&pgnlike(folder, "stats").args(["--format", "json"]).output()?.stdout)?;
    let indexed = Indexed {
        folder: folder.into(),
        with_sacrifices: number(&stats, "with_sacrifices")?,
        seen: number(&serde_json::from_str(summary)?, "seen")?,
        cost,
    };
    let ratio = floor.map_or(String::new(), |floor| format!(", {:.2} x floor", cost.seconds / floor));
    println!(
        "{title}: {:.1} s{ratio}, {:.1} µs a game seen, peak {:.0} MB",
        cost.seconds,
        indexed.microseconds_a_game(),
        cost.megabytes
    );
    let games = number(&stats, "games")?;
    println!(
        "  {} seen, {games} kept, {:.0} bytes a game, {:.0}% with a sacrifice",
        indexed.seen,
        number(&stats, "bytes")? / games,
        100.0 * indexed.with_sacrifices / games
    );
    report_serial_share(timings, &cost)?;
    Ok(indexed)
}
