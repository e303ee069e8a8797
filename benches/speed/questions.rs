//! Times every kind of query, as whole processes on a warm index.

use std::{path::Path, process::Command};

use crate::{
    Result,
    measure::{percentile, pgnlike, time},
    references::Reference,
};

const FIRST_MOVES: [&str; 8] = ["", "e4", "d4", "e4 c5", "e4 e5", "d4 Nf6", "d4 d5", "d4 Nf6 c4 e6"];
const RANKINGS: [&str; 5] = ["games", "sacrifices", "sharpness", "score", "beauty"];

/// Those of the manual's twenty questions.
fn patterns() -> impl Iterator<Item = &'static str> {
    let questions = include_str!("../../docs/reference/patterns.md").lines().filter(|line| line.contains("? | `"));
    questions.filter_map(|row| row.split('`').nth(1))
}

pub struct Questions<'a> {
    pub index: &'a Path,
    pub references: &'a [Reference],
    /// Two or more that the index has.
    pub players: &'a [&'a str],
    pub floor: f64,
}

impl Questions<'_> {
    fn command(&self, name: &str, flags: &[&str]) -> Command {
        let mut command = pgnlike(self.index, name);
        command.args(flags);
        command
    }

    /// Gives the median in seconds. Each command is run once before, to warm the cache.
    fn report(&self, kind: &str, commands: impl Iterator<Item = Command>) -> Result<f64> {
        let warm_time = |mut command: Command| time(&mut command).and_then(|_| Ok(time(&mut command)?.seconds));
        let mut times = commands.map(warm_time).collect::<Result<Vec<_>>>()?;
        let [median, slow] = [0.5, 0.95].map(|share| percentile(&mut times, share));
        println!(
            "  {kind}: median {:.1} ms (floor/{:.0}), 95th percentile {:.1} ms (floor/{:.0})",
            1e3 * median,
            self.floor / median,
            1e3 * slow,
            self.floor / slow
        );
        Ok(median)
    }

    /// Gives each kind's median in seconds.
    pub fn searches(&self) -> Result<Vec<f64>> {
        let filters: [&[&str]; 8] = [
            &["--min-sacrifices", "2", "--year", "1950-1990"],
            &["--player", self.players[0]],
            &["--opening", "sicilian", "--result", "1-0"],
            &["--min-elo", "2600", "--endgame", "rook"],
            &["--sacrifice", "queen", "--sacrificed-by", "winner"],
            &["--eco", "B90-B99", "--max-moves", "30"],
            &["--min-sharpness", "300"],
            &["--white", self.players[1], "--year", "2010-"],
        ];
        let ask = |kind: &str, add_flags: &dyn for<'c> Fn(&'c mut Command, &Reference, &[&str]) -> &'c mut Command| {
            let query = |(reference, filter): (&Reference, &&[&str])| {
                let mut command = self.command("query", &[]);
                add_flags(&mut command, reference, filter);
                command
            };
            self.report(kind, self.references.iter().zip(filters.iter().cycle()).map(query))
        };
        Ok(vec![
            ask("like", &|query, game, _| query.arg("--like").arg(&game.file))?,
            ask("like with filters", &|query, game, filter| query.arg("--like").arg(&game.file).args(filter))?,
            ask("like a passage", &|query, game, _| {
                query.arg("--like").arg(&game.file).args(["--move", &game.passage])
            })?,
            ask("filters", &|query, _, filter| query.args(filter))?,
            ask("count", &|query, _, filter| query.arg("--count").args(filter))?,
            ask("exact position", &|query, game, _| query.args(["--exact", "--fen", &game.fen]))?,
            ask("similar position", &|query, game, _| query.args(["--fen", &game.fen]))?,
        ])
    }

    pub fn patterns_and_explorer(&self) -> Result<()> {
        self.report("pattern, count", patterns().map(|text| self.command("query", &["--count", "--pattern", text])))?;
        self.report("pattern, ten hits", patterns().map(|text| self.command("query", &["--pattern", text])))?;
        let explore = |flag, position| self.command("explore", &[flag, position]);
        self.report("explore, first moves", FIRST_MOVES.iter().map(|moves| explore("--moves", moves)))?;
        self.report("explore, later", self.references.iter().map(|game| explore("--fen", &game.fen))).map(drop)
    }

    pub fn profiles(&self) -> Result<()> {
        self.report("profile", self.players.iter().map(|name| self.command("players", &[name]))).map(drop)
    }

    pub fn rankings(&self) -> Result<()> {
        self.report("ranking", RANKINGS.iter().map(|key| self.command("players", &["--sort", key]))).map(drop)
    }

    pub fn export(&self) -> Result<()> {
        let cost = time(&mut self.command("query", &["--limit", "0", "--format", "pgn"]))?;
        println!(
            "  export of all games: {:.1} s, {:.2} x floor, peak {:.0} MB with the mapped index",
            cost.seconds,
            cost.seconds / self.floor,
            cost.megabytes
        );
        Ok(())
    }
}
