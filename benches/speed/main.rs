//! Times the binary against the floor, in one run. `cargo bench -- --help` lists what more it can time.
//!
//! With no file, it uses 100,000 synthetic games grown from the samples.

#[cfg(unix)]
mod engine;
mod floor;
mod indexing;
mod load;
mod measure;
mod others;
mod questions;
mod references;
mod scale;
mod stock;
mod synthetic;

use std::path::{Path, PathBuf};

use clap::Parser;

use self::{indexing::Indexed, questions::Questions, scale::Archives};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

const PLAYERS: [&str; 5] = ["Tal", "Carlsen", "Karpov", "Fischer", "Anand"];

#[derive(Parser)]
struct Options {
    /// Plain or zstd-compressed PGN
    files: Vec<PathBuf>,
    /// Also index on one thread
    #[arg(long)]
    threads_too: bool,
    /// Also time pgn-extract and Scid's import
    #[arg(long)]
    others: bool,
    /// Also time tantivy's own postings and columns
    #[arg(long)]
    stock: bool,
    /// Also put eight clients on the server for a minute
    #[arg(long)]
    serve: bool,
    /// Also have Stockfish measure the games that these filters keep
    #[arg(long, value_name = "FILTERS", allow_hyphen_values = true)]
    enrich: Option<String>,
    /// Also index this file, against a floor of its own
    #[arg(long, value_name = "PGN")]
    apart: Vec<PathBuf>,
    /// Also grow synthetic archives of these sizes from the files, and index and search each
    #[arg(long, value_name = "GAMES", value_delimiter = ',')]
    synthetic: Vec<u32>,
    /// Keep the synthetic archives in this folder, for the next run
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
    #[arg(long, hide = true)]
    bench: bool,
}

fn floor_of(files: &[PathBuf]) -> Result<f64> {
    let (floor, games) = floor::run(files)?;
    println!("floor: {floor:.1} s for {games} games, {:.1} µs a game", 1e6 * floor / games as f64);
    Ok(floor)
}

fn compare_with_one_thread(all: &Indexed, files: &[PathBuf], folder: &Path, floor: f64) -> Result<()> {
    let single = indexing::run("index on 1 thread", folder, files, &["--threads", "1"], Some(floor))?;
    println!("  all threads are {:.2} times as fast", single.cost.seconds / all.cost.seconds);
    // The tests are not optimised as far, so only this would show a fault of the compiler's.
    if single.with_sacrifices != all.with_sacrifices {
        return Err("two indexes of the same games differ in their sacrifices".into());
    }
    Ok(())
}

fn main() -> Result<()> {
    let mut options = Options::parse();
    let scratch = tempfile::tempdir()?;
    let place = |name: &str| scratch.path().join(name);
    let mut players = PLAYERS.map(String::from);
    if options.files.is_empty() {
        println!("synthetic games, grown from the samples");
        options.files.push(place("small.pgn.zst"));
        synthetic::grow(&floor::models(&["samples/classics.pgn".into()])?, None, 0..100_000, &options.files[0])?;
        players = [0, 1, 2, 3, 4].map(synthetic::handle);
    }
    let files = &options.files;
    let models = floor::models(files)?;
    let references = references::choose(&models, scratch.path())?;
    let archives = Archives::grow(&models, options.synthetic, options.keep.as_deref().unwrap_or(scratch.path()))?;
    drop(models);

    let floor = floor_of(files)?;
    let title = format!("index on {} threads", rayon::current_num_threads());
    let indexed = indexing::run(&title, &place("index"), files, &[], Some(floor))?;
    let players = players.each_ref().map(String::as_str);
    let questions = Questions { index: &indexed.folder, references: &references, players: &players, floor };
    let medians = questions.searches()?;
    questions.profiles()?;
    questions.rankings()?;
    questions.export()?;
    questions.patterns_and_explorer()?;
    if options.others {
        others::run(files, scratch.path(), floor)?;
    }
    if options.threads_too {
        compare_with_one_thread(&indexed, files, &place("single"), floor)?;
    }
    if options.serve {
        load::run(&indexed.folder, &references)?;
    }
    #[cfg(unix)]
    if let Some(filters) = &options.enrich {
        engine::run(&indexed.folder, filters, scratch.path())?;
    }
    if options.stock {
        stock::run()?;
    }
    for (number, file) in options.apart.chunks(1).enumerate() {
        let title = format!("index of {}", file[0].display());
        indexing::run(&title, &place(&format!("apart{number}")), file, &[], Some(floor_of(file)?))?;
    }
    archives.run(&questions, &medians, scratch.path())
}
