//! A pool of UCI engines, one single-threaded process to a core.

pub(crate) mod journal;
mod process;
pub(crate) mod uci;

use std::{
    path::{Path, PathBuf},
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc,
    },
    time::Duration,
};

use shakmaty::{CastlingMode, Chess};

use self::process::Engine;
use crate::{
    error::{Error, Result},
    features::{Features, sacrifice::plies_to_judge},
    game::{Game, Limit, Measurement, Ply},
    interrupt,
};

/// McCaffrey's measure takes the five best moves.
const LINES: usize = 5;
const INSTALL: &str = "install Stockfish (`apt-get install stockfish`, `brew install stockfish`, or from stockfishchess.org), or name an engine with --engine-path or PGNLIKE_ENGINE";

#[derive(Clone)]
pub(crate) struct Settings {
    pub path: PathBuf,
    pub limit: Limit,
    /// Five lines of every position, or one line of just the positions that a job lists.
    pub whole_game: bool,
    /// How long one search may take before the engine counts as hung.
    pub patience: Duration,
}

pub(crate) fn find(named: Option<&Path>) -> Result<PathBuf> {
    match named {
        Some(path) => which::which(path)
            .map_err(|_| Error::Engine(format!("there is no engine at {}; {INSTALL}", path.display()))),
        None => {
            let found = ["stockfish", "/usr/games/stockfish"].into_iter().find_map(|name| which::which(name).ok());
            found.ok_or_else(|| Error::Engine(format!("no chess engine was found; {INSTALL}")))
        }
    }
}

/// The positions of one game that are to be searched.
pub(crate) struct Job {
    pub positions: Vec<(Ply, Chess)>,
    pub mode: CastlingMode,
}

/// A game's measurement, or why it has none.
pub(crate) type Measured = std::result::Result<Measurement, String>;

impl Settings {
    pub fn job(&self, game: &Game) -> Job {
        let Features { replay, sacrifices, .. } = Features::of(game);
        let plies =
            if self.whole_game { (0..=replay.plies()).map(Ply::at).collect() } else { plies_to_judge(&sacrifices) };
        Job {
            positions: plies.into_iter().map(|ply| (ply, replay.positions()[ply.index()].clone())).collect(),
            mode: game.line.castling_mode(),
        }
    }

    /// Whether a measurement leaves nothing to do. One of the whole game is never replaced by less.
    pub fn is_met_by(&self, measurement: &Measurement) -> bool {
        (measurement.whole_game, measurement.limit.effort()) >= (self.whole_game, self.limit.effort())
    }

    /// Starts the engine once, so that a program that is no engine is refused before any work.
    pub fn probe(&self) -> Result<()> {
        Engine::start(self)
            .map(drop)
            .map_err(|cause| Error::Engine(format!("{} does not work as a UCI engine: {cause}", self.path.display())))
    }

    /// A failed engine is replaced, and the game gets one more try.
    fn measure(&self, engine: &mut Option<Engine>, job: &Job, stop: &dyn Fn() -> bool) -> Measured {
        let mut attempt = || {
            let mut running = engine.take().map_or_else(|| Engine::start(self), Ok)?;
            let measurement = running.measure(job, stop)?;
            *engine = Some(running);
            Ok(measurement)
        };
        attempt().or_else(|cause| if stop() { Err(cause) } else { attempt() })
    }

    /// Measures the jobs on all threads, and hands each result to `done` on this one. `done` also
    /// gets a `None` every second or so. After Ctrl-C, the games in hand are dropped.
    pub fn measure_all<T: Send>(
        &self,
        jobs: impl Iterator<Item = (T, Job)> + Send,
        mut done: impl FnMut(Option<(T, Measured)>) -> Result<()>,
    ) -> Result<()> {
        let (jobs, failed) = (Mutex::new(jobs), AtomicBool::new(false));
        let stop = || interrupt::requested() || failed.load(Relaxed);
        std::thread::scope(|scope| {
            let (sender, results) = mpsc::channel();
            for _ in 0..rayon::current_num_threads() {
                let (sender, jobs, stop) = (sender.clone(), &jobs, &stop);
                scope.spawn(move || {
                    let mut engine = None;
                    let next_job = || jobs.lock().ok()?.next().filter(|_| !stop());
                    while let Some((label, job)) = next_job() {
                        let measured = self.measure(&mut engine, &job, stop);
                        if (measured.is_err() && stop()) || sender.send((label, measured)).is_err() {
                            break;
                        }
                    }
                });
            }
            drop(sender);
            loop {
                match results.recv_timeout(Duration::from_secs(1)) {
                    Err(mpsc::RecvTimeoutError::Disconnected) => return Ok(()),
                    result => done(result.ok()).inspect_err(|_| failed.store(true, Relaxed))?,
                }
            }
        })
    }
}
