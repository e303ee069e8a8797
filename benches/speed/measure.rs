//! The wall time and peak memory of a whole process.

use std::{
    path::Path,
    process::{Command, Stdio},
    time::Instant,
};

use crate::Result;

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    /// Where the system has /proc.
    pub core_seconds: Option<f64>,
    pub megabytes: f64,
}

pub fn pgnlike(index: &Path, command: &str) -> Command {
    let mut pgnlike = Command::new(env!("CARGO_BIN_EXE_pgnlike"));
    pgnlike.arg(command).arg("--index").arg(index);
    pgnlike
}

/// A field of the process's status, such as `VmHWM`, where the system has /proc.
pub fn megabytes(process: u32, field: &str) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    Some(
        status.lines().find_map(|line| line.strip_prefix(field))?.split_whitespace().nth(1)?.parse::<f64>().ok()?
            * 1024.0
            / 1e6,
    )
}

/// Of all the processes that this one has waited for.
fn childrens_core_seconds() -> Option<f64> {
    const TICKS_A_SECOND: f64 = 100.0;
    let stat = std::fs::read_to_string("/proc/self/stat").ok()?;
    let user_and_system = stat.rsplit_once(") ")?.1.split(' ').skip(13).take(2);
    user_and_system.map(|ticks| Some(ticks.parse::<f64>().ok()? / TICKS_A_SECOND)).sum()
}

pub fn time(command: &mut Command) -> Result<Cost> {
    run(command.stdout(Stdio::null()))
}

pub fn time_with_output(command: &mut Command) -> Result<(Cost, String)> {
    let output = tempfile::NamedTempFile::new()?;
    let cost = run(command.stdout(output.reopen()?))?;
    Ok((cost, std::fs::read_to_string(output)?))
}

/// The peak is polled, because the one that `wait4` gives starts from this process's own.
fn run(command: &mut Command) -> Result<Cost> {
    let spent_before = childrens_core_seconds();
    let started = Instant::now();
    let mut child = command.stderr(Stdio::null()).spawn()?;
    let (process, (finished, wait)) = (child.id(), std::sync::mpsc::channel::<()>());
    let watcher = std::thread::spawn(move || {
        let ticks = std::iter::from_fn(|| {
            (wait.recv_timeout(std::time::Duration::from_millis(50)) == Err(std::sync::mpsc::RecvTimeoutError::Timeout))
                .then_some(())
        });
        ticks.filter_map(|()| megabytes(process, "VmHWM")).fold(0.0, f64::max)
    });
    let status = child.wait()?;
    let seconds = started.elapsed().as_secs_f64();
    drop(finished);
    let core_seconds = childrens_core_seconds().zip(spent_before).map(|(now, before)| now - before);
    match status.code() {
        Some(0 | 1) => Ok(Cost { seconds, core_seconds, megabytes: watcher.join().unwrap_or(0.0) }),
        _ => Err(format!("{command:?} failed: {status}").into()),
    }
}

pub fn percentile(values: &mut [f64], share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values[((values.len() as f64 * share).ceil() as usize).max(1) - 1]
}
