//! Indexes and searches ever larger archives of synthetic games.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::{
    Result,
    floor::Model,
    indexing,
    measure::{pgnlike, time},
    questions::Questions,
    synthetic,
};

const ADDED_GAMES: u32 = 5000;

pub struct Archives {
    /// The games and the file of each, from the smallest on.
    sized: Vec<(u32, PathBuf)>,
    /// Has games that none of those has.
    addition: PathBuf,
}

impl Archives {
    /// Those that the folder has already are not grown again.
    pub fn grow(models: &[Model], mut sizes: Vec<u32>, folder: &Path) -> Result<Archives> {
        sizes.sort_unstable();
        let mut sized: Vec<(u32, PathBuf)> = Vec::new();
        for games in sizes {
            let file = folder.join(format!("synthetic-{games}.pgn.zst"));
            if !file.exists() {
                let (first, start) = sized.last().map_or((0, None), |(games, file)| (*games, Some(file.as_path())));
                synthetic::grow(models, start, first..games, &file)?;
            }
            sized.push((games, file));
        }
        let addition = folder.join("synthetic-addition.pgn.zst");
        synthetic::grow(models, None, u32::MAX - ADDED_GAMES..u32::MAX, &addition)?;
        Ok(Archives { sized, addition })
    }

    /// `small` is the index of the real games, and `small_medians` are those of its searches.
    pub fn run(&self, small: &Questions, small_medians: &[f64], scratch: &Path) -> Result<()> {
        let busiest = [0, 1].map(synthetic::handle);
        let mut first_pace = None;
        for (games, file) in &self.sized {
            let title =
                format!("index of {games} synthetic games ({:.0} MB packed)", file.metadata()?.len() as f64 / 1e6);
            let indexed = indexing::run(&title, &scratch.join("synthetic"), std::slice::from_ref(file), &[], None)?;
            let pace = indexed.microseconds_a_game();
            println!("  {:.2} times the first run's time a game", pace / *first_pace.get_or_insert(pace));

            let large = Questions { index: &indexed.folder, players: &[&busiest[0], &busiest[1]], ..*small };
            let ratio = |(large, small): (&f64, &f64)| format!("{:.1}", large / small);
            let ratios: Vec<_> = large.searches()?.iter().zip(small_medians).map(ratio).collect();
            println!("  medians against the real games': {}", ratios.join(", "));
            large.profiles()?;
            let adding = time(pgnlike(&indexed.folder, "index").arg(&self.addition))?;
            println!("  adding {ADDED_GAMES} games: {:.2} s", adding.seconds);
            fs::remove_dir_all(indexed.folder)?;
        }
        if let Some((_, file)) = self.sized.first() {
            let flags = ["--min-elo", "2200"];
            indexing::run(
                "the first with --min-elo 2200",
                &scratch.join("part"),
                std::slice::from_ref(file),
                &flags,
                None,
            )?;
        }
        Ok(())
    }
}
