//! Fits the estimate of sharpness and tension to the measurements that `pgnlike enrich --out` writes.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use fastrand::Rng;
use pgnlike_chess::{
    features::{
        Replay, Sharpness,
        estimate::{
            Block, CORRECTION_TERMS, Estimand, HIDDEN, INPUTS, LANES, OUTPUTS, SHARPNESS, TENSION, Tracks,
            correction_terms, estimate, softened,
        },
        net::GRAIN,
        sharpness::measure,
    },
    game::{GameId, Measurement, MovesId},
    weight_table,
};
use rustc_hash::FxHashMap;

use crate::{
    adam::{self, Schedule},
    dense::{DenseNet, Example},
    games::for_each_game,
    statistics::{Estimated, agreement},
};

const SCHEDULE: Schedule = Schedule { warm_up: 100, ..Schedule::new(20_000, 0.01) };
const PENALTY: f32 = 0.0015;
/// A few scores in won endings are vast. No position counts for more than this many units.
const CEILING: f32 = 25.0;
/// No error pulls harder than this.
const LARGEST_ERROR: f32 = 6.0;
const FOLDS: usize = 4;
const ESTIMANDS: [Estimand; 2] = [SHARPNESS, TENSION];

#[derive(clap::Args)]
pub struct FitSharpness {
    /// Files that hold the measured games
    #[arg(required = true)]
    pgn: Vec<PathBuf>,
    /// Of whole games, at depth 8
    #[arg(long, required = true, num_args = 1..)]
    measurements: Vec<PathBuf>,
    /// Games to keep out
    #[arg(long)]
    except: Vec<PathBuf>,
    #[arg(long, default_value = "crates/chess/data/sharpness.weights")]
    out: PathBuf,
}

struct MeasuredPosition {
    inputs: [f32; INPUTS],
    /// For each output, how far the value passed its bar, and 1 if the output counts here or else 0.
    excess: [f32; OUTPUTS],
    counts: [f32; OUTPUTS],
}

impl Example<INPUTS, OUTPUTS> for &MeasuredPosition {
    fn inputs(&self) -> &[f32; INPUTS] {
        &self.inputs
    }

    /// Of Poisson's loss, which is least at the mean and minds an error the more, the smaller the value.
    fn gradient(&self, outputs: [f32; OUTPUTS]) -> [f32; OUTPUTS] {
        std::array::from_fn(|number| {
            let output = outputs[number];
            let error = (softened(output) - self.excess[number]).clamp(-LARGEST_ERROR, LARGEST_ERROR);
            self.counts[number] * error * 2.0 / (output * output + 1.0).sqrt()
        })
    }
}

struct MeasuredGame {
    replay: Replay,
    positions: Vec<MeasuredPosition>,
    /// For each of `ESTIMANDS`.
    values: [f32; 2],
}

fn game_values(game: &Sharpness) -> [f32; 2] {
    [game.sharpness, game.tension]
}

impl MeasuredGame {
    fn new(replay: Replay, measurement: &Measurement) -> MeasuredGame {
        let measured = measure(&replay, measurement);
        let tracks = Tracks::of(&replay);
        let position = |ply: usize| {
            let lane = ply % LANES;
            let block = Block { replay: &replay, tracks: &tracks, first: ply - lane };
            let inputs = block.inputs().map(|row| row[lane].into());
            let values = [measured.position_sharpness[ply], measured.position_tension[ply]];
            let counts = [block.counts_for_sharpness()[lane], block.counts_for_tension()[lane]];
            let mut position = MeasuredPosition { inputs, excess: [0.0; OUTPUTS], counts: [0.0; OUTPUTS] };
            for ((estimand, value), counts) in ESTIMANDS.iter().zip(values).zip(counts) {
                for (output, bar) in (estimand.first_output..).zip(estimand.bars) {
                    position.excess[output] = ((value / estimand.unit).min(CEILING) - bar).max(0.0);
                    position.counts[output] = counts.into();
                }
            }
            position
        };
        let positions = (0..replay.steps.len()).map(position).collect();
        MeasuredGame { replay, positions, values: game_values(&measured) }
    }
}

type SharpnessNet = DenseNet<INPUTS, HIDDEN, OUTPUTS>;

fn uncorrected(net: &SharpnessNet, game: &MeasuredGame, estimand: &Estimand) -> f32 {
    let mut excess = [0.0; OUTPUTS];
    for position in &game.positions {
        for (number, output) in net.outputs(&position.inputs).into_iter().enumerate() {
            excess[number] += position.counts[number] * softened(output);
        }
    }
    estimand.uncorrected(&excess, game.positions.len())
}

type CorrectionTerms = [f32; CORRECTION_TERMS];

fn correction(weights: &[f32], terms: &CorrectionTerms) -> f32 {
    terms.iter().zip(weights).map(|(term, weight)| term * weight).sum()
}

/// By least absolute error of the logarithm.
fn fit_correction(net: &SharpnessNet, games: &[&MeasuredGame], estimand: usize) -> Vec<f32> {
    let gap = |game: &&MeasuredGame| {
        let value = uncorrected(net, game, &ESTIMANDS[estimand]);
        (correction_terms(value, game.positions.len()), (game.values[estimand] / value).ln())
    };
    let gaps: Vec<_> = games.iter().map(gap).filter(|(_, gap)| gap.is_finite()).collect();
    adam::minimise(vec![0.0; CORRECTION_TERMS], Schedule::new(10_000, 0.01), 0.0, |weights, gradient| {
        for (terms, gap) in &gaps {
            let sign = (correction(weights, terms) - gap).signum();
            gradient.iter_mut().zip(terms).for_each(|(sum, term)| *sum += sign * term);
        }
    })
}

struct SharpnessModel {
    net: SharpnessNet,
    corrections: [Vec<f32>; 2],
}

impl SharpnessModel {
    fn fit(games: &[&MeasuredGame]) -> SharpnessModel {
        let positions: Vec<_> = games.iter().flat_map(|game| &game.positions).collect();
        let net = DenseNet::fit(&positions, SCHEDULE, PENALTY, GRAIN, Rng::with_seed(1));
        SharpnessModel { corrections: [0, 1].map(|estimand| fit_correction(&net, games, estimand)), net }
    }

    fn estimates(&self, game: &MeasuredGame) -> [f32; 2] {
        [0, 1].map(|estimand| {
            let value = uncorrected(&self.net, game, &ESTIMANDS[estimand]);
            value * correction(&self.corrections[estimand], &correction_terms(value, game.positions.len())).exp()
        })
    }

    fn table(&self, replay: &Replay) -> String {
        let inputs = Block { replay, tracks: &Tracks::of(replay), first: 0 }.input_names();
        let outputs = ESTIMANDS.iter().flat_map(|it| it.bars.iter().map(|bar| format!("{} over {bar:.1}", it.name)));
        let outputs: Vec<_> = outputs.collect();
        let mut table = self.net.table(&inputs, &outputs.iter().map(String::as_str).collect::<Vec<_>>());
        for (estimand, weights) in ESTIMANDS.iter().zip(&self.corrections) {
            let numbers = weights.iter().map(|weight| format!("{weight:.5}"));
            table += &weight_table::line(format!("correction of {}", estimand.name), numbers);
        }
        table
    }
}

fn read_measurements(path: &Path, measurements: &mut FxHashMap<MovesId, Measurement>) -> Result<()> {
    #[derive(serde::Deserialize)]
    struct Measured {
        id: String,
        measurement: Measurement,
    }
    for line in serde_json::Deserializer::from_slice(&std::fs::read(path)?).into_iter() {
        let Measured { id, measurement } = line?;
        measurements.insert(id.parse::<GameId>().map_err(|cause| anyhow!(cause))?.moves, measurement);
    }
    Ok(())
}

fn read_games(job: &FitSharpness) -> Result<Vec<MeasuredGame>> {
    let mut measurements = FxHashMap::default();
    for path in &job.measurements {
        read_measurements(path, &mut measurements).with_context(|| path.display().to_string())?;
    }
    for_each_game(&job.except, |game| _ = measurements.remove(&game.line.id()))?;
    let mut games = Vec::new();
    for_each_game(&job.pgn, |game| {
        let measurement = measurements.remove(&game.line.id()).filter(|it| it.whole_game);
        games.extend(measurement.map(|it| MeasuredGame::new(Replay::new(&game.line, game.finish()), &it)));
    })?;
    ensure!(games.len() >= FOLDS, "the files hold only {} of the measured games", games.len());
    Ok(games)
}

fn report(title: &str, games: &[MeasuredGame], estimates: &[[f32; 2]]) {
    for (number, estimand) in ESTIMANDS.iter().enumerate() {
        let pair = |(game, own): (&MeasuredGame, &[f32; 2])| Estimated {
            estimate: own[number],
            measured: game.values[number],
        };
        println!(
            "{}, {title}: {}",
            estimand.name,
            agreement(&games.iter().zip(estimates).map(pair).collect::<Vec<_>>())
        );
    }
}

pub fn fit_sharpness(job: &FitSharpness) -> Result<()> {
    let games = read_games(job)?;
    let built_in: Vec<_> = games.iter().map(|game| game_values(&estimate(&game.replay))).collect();
    report("built in", &games, &built_in);
    let fit = |held_out: Option<usize>| {
        let fitted = games.iter().enumerate().filter(|(place, _)| Some(place % FOLDS) != held_out);
        SharpnessModel::fit(&fitted.map(|(_, game)| game).collect::<Vec<_>>())
    };
    let folds: Vec<_> = (0..FOLDS).map(Some).map(fit).collect();
    let held_out: Vec<_> = games.iter().zip(folds.iter().cycle()).map(|(game, model)| model.estimates(game)).collect();
    report("held out", &games, &held_out);
    crate::save(&job.out, &fit(None).table(&games[0].replay))
}
