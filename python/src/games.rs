//! The games of a search or of some files, described when Python asks for them.

use std::path::PathBuf;

use pgnlike::{Analyzer, Detail, EngineChoice, Error, GameView, Listing, Reporter, Watcher, json_line};
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::{
    columns::Batch,
    index::{MOST_PROBLEMS, Reading, conclude},
    job::{run, run_noting},
    tables,
};

#[pyclass(frozen, name = "Games", module = "pgnlike._native")]
pub struct NativeGames {
    listing: Listing,
    detail: Detail,
}

#[derive(IntoPyObject)]
struct Description {
    json: String,
    pgn: String,
    tags: Vec<(String, String)>,
    /// The position to show, as JSON.
    diagram: String,
}

impl NativeGames {
    pub fn found(listing: Listing) -> NativeGames {
        NativeGames { listing, detail: Detail::Hit }
    }
}

#[pymethods]
impl NativeGames {
    fn __len__(&self) -> usize {
        self.listing.len()
    }

    fn describe(&self, py: Python, places: Vec<usize>) -> PyResult<Vec<Description>> {
        run(py, |deadline| {
            let describe = |place| {
                let report = self.listing.report(place);
                report.examine_by(deadline)?;
                let hit = report.hit(self.detail);
                let tags = report.game.tags.iter().map(|(name, value)| (name.into(), value.into())).collect();
                let diagram = json_line(&GameView::new(&report, Detail::Hit).diagram);
                Ok(Description { json: hit.json, pgn: hit.pgn, tags, diagram })
            };
            places.into_par_iter().map(describe).collect()
        })
    }

    fn table(&self, py: Python, rows: &str, tags: bool, places: bool) -> PyResult<Vec<Batch>> {
        run(py, |deadline| match rows {
            "games" => tables::games(&self.listing, tags, places, deadline),
            "moves" => tables::moves(&self.listing, deadline),
            "sacrifices" => tables::sacrifices(&self.listing, deadline),
            "ideas" => tables::ideas(&self.listing, deadline),
            _ => Err(Error::query(format!("the rows can be games, moves, sacrifices or ideas, and not `{rows}`"))),
        })
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct EngineKeywords {
    path: Option<PathBuf>,
    depth: Option<u32>,
    nodes: Option<u64>,
    sacrifices_only: bool,
}

/// Gives the games, and the problems in them.
#[pyfunction]
pub fn analyze(
    py: Python,
    reading: Reading,
    no_mistakes: bool,
    engine: Option<EngineKeywords>,
) -> PyResult<(NativeGames, Vec<String>)> {
    run_noting(py, |job| {
        let settings = |EngineKeywords { path, depth, nodes, sacrifices_only }| {
            EngineChoice { path, depth, nodes, sacrifices_only, ..EngineChoice::default() }.settings()
        };
        let engine = engine.map(settings).transpose()?;
        let analyzer = Analyzer { options: reading.options()?, engine: engine.as_ref(), no_mistakes };
        let mut reporter = Reporter::new(job, MOST_PROBLEMS);
        let listing = analyzer.list(&reading.sources()?, &mut reporter)?;
        conclude(reporter)?.iter().for_each(|note| job.warn(note));
        Ok(NativeGames { listing, detail: Detail::Analysis })
    })
}
