//! The commands and their flags.
//!
//! Stability: scripts depend on these, so they can be added to but not changed.

use std::{
    net::IpAddr,
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use clap::{Args, Parser, Subcommand, value_parser};

use super::{
    examples,
    flags::{Flags, one_of},
    output::{Output, out_flag},
    terminal::ProgressDisplay,
};
use crate::{
    Encoding, Error, Habit, Index, PlayersQuery, Query, Result, ReviewQuery, Shard,
    chess::{GameId, Speed, WantedGames},
    query::{Filters, GameChoice, MoveNumber, Years},
    render::Format,
};

/// A search engine for chess games: index PGN archives and find games like this one
#[derive(Parser)]
#[command(name = "pgnlike", version, after_help = examples::PGNLIKE)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
#[command(next_help_heading = "Everywhere")]
pub(super) struct Common {
    /// The index's folder; to search several, repeat it or name a folder of shards
    #[arg(long, global = true, value_name = "DIR", env = "PGNLIKE_INDEX", default_value = "index")]
    pub index: Vec<PathBuf>,
    /// How to print results
    #[arg(long, global = true, ignore_case = true, default_value = "table")]
    pub format: Format,
    /// How many cores to use [default: all]
    #[arg(long, global = true, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    #[arg(skip)]
    pub output: Output,
}

impl Common {
    pub fn open(&self) -> Result<Index> {
        Index::open_all(&self.index, &ProgressDisplay::new())
    }

    /// The one index that a writing command takes.
    pub fn folder(&self) -> Result<&Path> {
        match &self.index[..] {
            [folder] => Ok(folder),
            _ => Err(Error::query("this command writes to one index, so give --index once")),
        }
    }
}

#[derive(Args)]
pub(super) struct InputArgs {
    /// PGN files (plain, .zst, .gz, .bz2, .xz or .zip), folders, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Leave out comments, glyphs, variations and clocks
    #[arg(long)]
    pub no_annotations: bool,
    /// Keep them, which is the default
    #[arg(long, overrides_with = "no_annotations")]
    keep_annotations: bool,
    /// The encoding of text that is not Unicode, such as windows-1250 [default: a guess for each file]
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<Encoding>,
    /// Write every problem, with the game's text, to this file
    #[arg(long, value_name = "FILE")]
    pub rejects: Option<PathBuf>,
    /// Exit with status 2 if any game had a problem
    #[arg(long)]
    pub strict: bool,
}

#[derive(Args)]
pub(super) struct TagFilters {
    /// Take only games with both players rated, and at least this
    #[arg(long, value_name = "ELO", help_heading = "Filters")]
    min_elo: Option<u16>,
    /// Take only games of this time control, or of any of several: rapid,classical
    #[arg(long, value_parser = one_of::<Speed>(), value_delimiter = ',', ignore_case = true, help_heading = "Filters")]
    speed: Vec<Speed>,
    /// Take only games of these years: 1960, 1950-1970, 1990-, -1900 or 1990s
    #[arg(long, value_name = "YEARS", allow_hyphen_values = true, help_heading = "Filters")]
    year: Option<Years>,
}

impl TagFilters {
    pub fn wanted(&self) -> WantedGames<'_> {
        WantedGames { min_elo: self.min_elo, speeds: &self.speed, years: self.year.as_ref().map(|years| &years.0) }
    }
}

#[derive(Args)]
pub(super) struct IndexArgs {
    #[command(flatten)]
    pub input: InputArgs,
    /// Take only this share of the games; copies of a game fall into one share
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    #[command(flatten)]
    pub filters: TagFilters,
    /// For the benchmark: print the seconds of each step that is not parallel. It carries no stability promise
    #[arg(long, hide = true)]
    pub timings: bool,
    #[command(flatten)]
    pub engine: EngineArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Engine")]
pub(super) struct EngineArgs {
    /// Measure sharpness and judge sacrifices with Stockfish or another UCI engine
    #[arg(long)]
    pub engine: bool,
    /// The engine, or a folder with Stockfish [default: PGNLIKE_ENGINE, or Stockfish on PATH or beside pgnlike]
    #[arg(long, value_name = "PATH")]
    pub engine_path: Option<PathBuf>,
    /// Search each position to this depth [default: 8]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=99))]
    pub depth: Option<u32>,
    /// Search this many nodes in each position instead
    #[arg(long, value_name = "N", conflicts_with = "depth", value_parser = value_parser!(u64).range(1..))]
    pub nodes: Option<u64>,
    /// Only judge the sacrifices, which is far quicker, and leave sharpness an estimate
    #[arg(long)]
    pub sacrifices_only: bool,
    /// Count the engine as hung when one search takes this long [default: by the limit, from 10]
    #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u32).range(1..))]
    pub engine_timeout: Option<u32>,
}

#[derive(Args)]
pub(super) struct EnrichArgs {
    /// Plain words that choose the games, as for `query`
    pub words: Vec<String>,
    /// Find the games' mistakes and keep them, for exports and reviews; an engine runs only with --engine
    #[arg(long, conflicts_with_all = ["shard", "out", "apply"])]
    pub mistakes: bool,
    /// Measure only this share of the games, into a file
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    /// Write the measurements to this file and leave the index alone [default with --shard: measurements-I-of-N.jsonl]
    #[arg(long, short, value_name = "FILE", alias = "output")]
    pub out: Option<PathBuf>,
    /// Store the measurements from these files; no engine runs
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["shard", "out"])]
    pub apply: Vec<PathBuf>,
    #[command(flatten)]
    pub filters: Flags<Filters>,
    #[command(flatten)]
    pub engine: EngineArgs,
}

#[derive(Args)]
pub(super) struct ExploreArgs {
    /// Plain words that choose the games, as for `query`
    pub words: Vec<String>,
    /// The position after these moves: "1. e4 e5 2. f4" [default: the start]
    #[arg(long, value_name = "MOVES", conflicts_with_all = ["like", "fen"], help_heading = "Position")]
    pub moves: Option<String>,
    /// This position
    #[arg(long, conflicts_with = "like", help_heading = "Position")]
    pub fen: Option<String>,
    /// A position of this game: a PGN file, an id, or - for standard input
    #[arg(long, value_name = "FILE|ID|-", help_heading = "Position")]
    pub like: Option<String>,
    /// Which game of the file, counted from 1
    #[arg(long, value_name = "N", requires = "like", help_heading = "Position")]
    pub game: Option<GameChoice>,
    /// The game's position after White's move N, or with Nb after Black's
    #[arg(long = "move", value_name = "N", requires = "like", help_heading = "Position")]
    pub at_move: Option<MoveNumber>,
    #[command(flatten)]
    pub filters: Flags<Filters>,
    /// How many moves to list [default: all]
    #[arg(long, value_name = "N", help_heading = "Output")]
    pub limit: Option<usize>,
}

#[derive(Args)]
#[command(next_help_heading = "Engine")]
pub(super) struct JudgeArgs {
    /// Judge the moves with Stockfish or another UCI engine, which also proves deeper wins
    #[arg(long)]
    pub engine: bool,
    /// The engine, or a folder with Stockfish [default: PGNLIKE_ENGINE, or Stockfish on PATH or beside pgnlike]
    #[arg(long, value_name = "PATH")]
    pub engine_path: Option<PathBuf>,
    /// Search each position to this depth [default: 14]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=99))]
    pub depth: Option<u32>,
    /// Search this many nodes in each position instead
    #[arg(long, value_name = "N", conflicts_with = "depth", value_parser = value_parser!(u64).range(1..))]
    pub nodes: Option<u64>,
    /// Count the engine as hung when one search takes this long [default: by the limit, from 10]
    #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u32).range(1..))]
    pub engine_timeout: Option<u32>,
}

#[derive(Args)]
pub(super) struct ExercisesArgs {
    #[command(flatten)]
    pub query: Flags<Query>,
    /// Print only the number of exercises; with no --limit, it goes through every game found
    #[arg(long, help_heading = "Output")]
    pub count: bool,
    /// Search this PGN instead of an index
    #[arg(long, value_name = "PATH", help_heading = "Source")]
    pub from: Vec<PathBuf>,
    /// Also set each game's key moments as moves to find [default: for games that are named by id]
    #[arg(long, conflicts_with_all = ["mistakes", "habit"], help_heading = "Source")]
    pub moments: bool,
    /// Set the positions before the named player's mistakes, with that player to move
    #[arg(long, help_heading = "Source")]
    pub mistakes: bool,
    /// Only the mistakes of this habit, by its name in `review`
    #[arg(long, value_name = "NAME", help_heading = "Source")]
    pub habit: Option<Habit>,
    #[command(flatten)]
    pub engine: JudgeArgs,
}

#[derive(Args)]
pub(super) struct ReviewArgs {
    #[command(flatten)]
    pub query: Flags<ReviewQuery>,
    /// Review the games of this PGN; the index then only gives the strong players' games
    #[arg(long, value_name = "PATH", help_heading = "Source")]
    pub from: Vec<PathBuf>,
}

#[derive(Args)]
pub(super) struct ServeArgs {
    /// The port; 0 picks a free one
    #[arg(long, default_value_t = 8964)]
    pub port: u16,
    /// The address to listen on; any but the default opens the index to other machines
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1", alias = "bind")]
    pub host: IpAddr,
    /// Also answer requests for this host name, as behind a proxy
    #[arg(long, value_name = "NAME")]
    pub allow_host: Vec<String>,
    /// Refuse a query that takes longer than this
    #[arg(long, value_name = "MILLISECONDS", default_value_t = 10_000)]
    pub time_limit: u32,
}

#[derive(Subcommand)]
// Only the flags of the command in hand are set up, which spares every query a millisecond.
#[command(defer = true)]
pub(super) enum Command {
    /// Open the page in your browser, where you can add games and search them; also the default with no command
    #[command(after_help = super::open::EXAMPLES)]
    Open(super::open::OpenArgs),
    /// Add games from Lichess, Chess.com or The Week in Chess, or bring those up to date
    #[command(after_help = super::fetch::EXAMPLES)]
    Fetch(Box<super::fetch::FetchArgs>),
    /// Add PGN files, folders or standard input to the index
    #[command(after_help = examples::INDEX)]
    Index(Box<IndexArgs>),
    /// Find games: like a game, like a position, by filters, or in plain words
    #[command(arg = out_flag(), after_help = examples::QUERY)]
    Query {
        #[command(flatten)]
        query: Box<Flags<Query>>,
        /// Print only the number of games
        #[arg(long, help_heading = "Output")]
        count: bool,
        /// Search this PGN instead of an index
        #[arg(long, value_name = "PATH", help_heading = "Source")]
        from: Vec<PathBuf>,
        /// Search the copies that are corrected, cut off or have a typo, which other searches pass over
        #[arg(long, help_heading = "Source")]
        set_aside: bool,
    },
    /// Show what was played from a position, and the plans that followed
    #[command(arg = out_flag(), after_help = examples::EXPLORE)]
    Explore(Box<ExploreArgs>),
    /// Make positions to solve from the games that a query finds: a table, a study in PGN, or a sheet in HTML
    #[command(arg = out_flag(), after_help = examples::EXERCISES)]
    Exercises(Box<ExercisesArgs>),
    /// Find a player's costliest habits and where their openings leave theory, with strong players' games to learn from
    #[command(arg = out_flag(), after_help = examples::REVIEW)]
    Review(Box<ReviewArgs>),
    /// Print the features of every game in the input, in order, with no index
    #[command(arg = out_flag(), after_help = examples::ANALYZE, alias = "analyse")]
    Analyze {
        #[command(flatten)]
        input: InputArgs,
        /// Skip the search for mistakes, which takes about a tenth of a second a game
        #[arg(long)]
        no_mistakes: bool,
        #[command(flatten)]
        engine: EngineArgs,
    },
    /// Print games in full: their tags, their moves with comments, and diagrams of their key moments
    #[command(arg = out_flag(), after_help = "Example:\n  pgnlike show 4f7kq2m9xa 8d0c3hw5nb --format pgn")]
    Show {
        /// Ids that `query` printed
        #[arg(required = true, value_name = "ID", value_delimiter = ',')]
        ids: Vec<GameId>,
        /// Leave out the games' comments, glyphs, variations and clocks
        #[arg(long)]
        no_annotations: bool,
        /// Print each copy as its file gave it, the corrected ones too, and not the game that they make
        #[arg(long)]
        copies: bool,
    },
    /// Add engine measurements, or mistakes, to the games that match the filters
    #[command(after_help = examples::ENRICH)]
    Enrich(Box<EnrichArgs>),
    /// Profile players' styles, or rank them
    #[command(arg = out_flag(), after_help = examples::PLAYERS)]
    Players {
        #[command(flatten)]
        query: Box<Flags<PlayersQuery>>,
        /// Study this PGN instead of an index
        #[arg(long, value_name = "PATH", help_heading = "Source")]
        from: Vec<PathBuf>,
    },
    /// List and explain the structures, plans and tactics that --motif takes
    #[command(arg = out_flag())]
    Motifs,
    /// Serve the web page and its JSON API
    #[command(after_help = "Example:\n  pgnlike serve --port 8000")]
    Serve(ServeArgs),
    /// Describe the index
    #[command(arg = out_flag())]
    Stats,
    /// Verify the index's checksums and every game in it
    Check,
    /// Derive an index afresh from its stored games, as any command does with an older one
    Upgrade {
        /// Write the result into this new folder, and leave the index as it is
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
    },
    /// Join indexes into the one that --index names, with their aliases and without duplicates
    #[command(after_help = "Example:\n  pgnlike merge --index all shards/1 shards/2")]
    Merge {
        /// Indexes or folders of shards
        #[arg(required = true, value_name = "IN")]
        inputs: Vec<PathBuf>,
    },
    /// Take games out of the index
    #[command(after_help = "Examples:\n  pgnlike remove 4f7kq2m9xa\n  pgnlike remove --source blitz.pgn\n\n\
A game that is removed by its id stays out when its file is read again. Removing the file lifts that.\n\
Engine measurements are kept, and return with their games.")]
    Remove {
        /// Ids that `query` printed, or files as for --source
        #[arg(value_name = "ID|PATH", required_unless_present = "source")]
        games: Vec<String>,
        /// The games that came from this file or folder, unless another file holds them too; it may be gone or renamed
        #[arg(long, value_name = "PATH")]
        source: Vec<PathBuf>,
    },
    /// Print a script that completes commands in a shell
    #[command(arg = out_flag(), after_help = "Example:\n  pgnlike completions powershell --out pgnlike.ps1")]
    Completions { shell: clap_complete::Shell },
}
