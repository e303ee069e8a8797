//! Takes a query from the form in which it was asked to its answer.

use std::{ops::ControlFlow, path::Path, sync::Arc};

use super::{aliases, reference};
use crate::{
    deadline::Deadline,
    error::{Error, Result},
    game::{Game, GameId, MovesId},
    index::{
        source::read_to_string,
        store::{Address, Store},
    },
    query::{Note, Precedence, Query, Reference, as_flags, words},
    results::{ReferenceName, Report},
    search::{
        Facets, FoundGame, IndexNames, Prepared, Search,
        identity::{Aliases, Names},
    },
};

/// The games that a query finds, or with `--each` those for one of its references.
pub struct Answer<'a> {
    pub(super) prepared: Prepared<'a>,
    /// With `--each`, the reference that these games are for.
    pub reference: Option<Arc<ReferenceName>>,
    /// The flags that the query's words came to.
    pub reading: Option<String>,
    /// Remarks on the query, but for those that an earlier answer to it had.
    pub notes: Vec<Note>,
    /// Whether the query filters or sorts by sharpness or tension.
    pub is_about_sharpness: bool,
    no_annotations: bool,
}

impl Answer<'_> {
    /// Hands on the page that the query asks for, some games at a time.
    pub fn reports(&self, take: impl FnMut(Vec<Report>) -> Result<()>) -> Result<()> {
        self.reports_as(|report| report, take)
    }

    /// The same, with each report made into something else at once, while it is in the processor's cache.
    pub fn reports_as<T: Send>(
        &self,
        finish: impl Fn(Report) -> T + Sync,
        take: impl FnMut(Vec<T>) -> Result<()>,
    ) -> Result<()> {
        self.prepared.hits(|hit| finish(self.report(hit)), take)
    }

    fn report(&self, hit: FoundGame) -> Report {
        let mut report = Report { reference: self.reference.clone(), ..Report::of_hit(hit) };
        if self.no_annotations {
            report.game.drop_annotations();
        }
        report
    }

    /// The same, and gives whether the default limit left some games out.
    pub fn export_as<T: Send>(
        &self,
        finish: impl Fn(Report) -> T + Sync,
        mut take: impl FnMut(Vec<T>) -> Result<()>,
    ) -> Result<bool> {
        let query = self.prepared.query();
        let page = query.page();
        if query.limit.is_some() || page.end == usize::MAX {
            return self.reports_as(finish, take).map(|()| false);
        }
        let mut has_more = false;
        let report = |hit| finish(self.report(hit));
        self.prepared.hits_in(page.start..page.end + 1, page.len() + 1, report, |mut hits| {
            has_more = hits.len() > page.len();
            hits.truncate(page.len());
            take(hits).map(ControlFlow::Break)
        })?;
        Ok(has_more)
    }

    /// How many games the query finds, whatever its limit.
    pub fn count(&self) -> Result<u64> {
        self.prepared.count()
    }

    /// Whether that count is only a cap on how many of the closest games are ranked.
    pub fn is_capped(&self) -> Result<bool> {
        self.prepared.is_capped()
    }

    /// The games that it finds, counted by opening, result, year, sacrifice and motif.
    pub fn facets(&self) -> Result<Facets> {
        self.prepared.facets()
    }

    pub(super) fn games(&self) -> Result<Vec<(MovesId, Address)>> {
        self.prepared.all()
    }
}

/// The index's people, with the aliases in its folder and in the file that a query names.
pub(super) fn names<'a>(store: &'a Store, alias_file: Option<&Path>, deadline: Deadline) -> Result<Names<'a>> {
    let own_files = aliases::files(store);
    let mut aliases = Aliases::default();
    for file in own_files.chain(alias_file.map(Into::into)) {
        aliases.read(&file.display().to_string(), &read_to_string(&file)?)?;
    }
    Ok(Names::new(store, aliases, deadline))
}

fn references(store: &Store, query: &Query, notes: &mut Vec<Note>) -> Result<Vec<Reference>> {
    let mut references = Vec::new();
    for like in &query.like {
        references.extend(reference::load(store, like, query.game.as_ref(), notes)?);
    }
    for &id in &query.ids {
        references.push(Reference { game: store.first_game(id)?, number: None });
    }
    references.extend_from_slice(&query.references);
    Ok(references)
}

/// The words as ids, if they all are spelled so. Some names are too, so one of them must be the id of a game.
fn ids_in(store: &Store, words: &[String]) -> Option<Vec<GameId>> {
    let words = words.iter().flat_map(|text| text.split([' ', ','])).filter(|word| !word.is_empty());
    let ids: Vec<GameId> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
    ids.iter().any(|&id| store.find(id).is_ok()).then_some(ids)
}

/// The same query, which can be asked again and again though it named standard input.
pub(super) fn with_references_read(store: &Store, query: &Query) -> Result<Query> {
    let mut read = query.clone();
    read.references = references(store, query, &mut read.notes)?;
    read.ids.clear();
    read.like.clear();
    Ok(read)
}

/// Calls `take` with the answer, or with `--each` with one for each reference in turn.
pub(super) fn answer<T>(store: &Store, query: &Query, mut take: impl FnMut(Answer) -> Result<T>) -> Result<Vec<T>> {
    let mut query = query.clone();
    let mut notes = std::mem::take(&mut query.notes);
    if let Some(ids) = ids_in(store, &query.words) {
        query.words.clear();
        query.id.extend(ids);
    }
    let names = names(store, query.filters.aliases.as_deref(), query.deadline)?;
    let text = std::mem::take(&mut query.words).join(" ");
    let mut reading = None;
    if !text.trim().is_empty() {
        let conditions = words::read_into(&mut query, &text, Precedence::Given, &IndexNames::new(&names), &mut notes)?;
        reading = Some(as_flags(&conditions));
    }
    query.check()?;
    let references = references(store, &query, &mut notes)?;
    if query.each && references.is_empty() {
        return Err(Error::query("--each needs reference games; name them with --like"));
    }
    if let Some(moves) = query.moves.take() {
        query.fen = Some(reference::fen_after(&moves)?);
    }

    let mut told = Vec::new();
    let mut answer_for = |games: &[Game], reference: Option<ReferenceName>| {
        let search = Search::new(store, &names, &query, games, query.deadline)?;
        notes.extend(search.notes.iter().filter(|note| !told.contains(*note)).cloned());
        told.extend_from_slice(&notes);
        take(Answer {
            prepared: search.prepare()?,
            reference: reference.map(Arc::new),
            reading: reading.take(),
            notes: std::mem::take(&mut notes),
            is_about_sharpness: query.is_about_sharpness(),
            no_annotations: query.no_annotations,
        })
    };
    if query.each {
        let one = |(place, reference): (u32, Reference)| {
            let name = ReferenceName::new(reference.number.unwrap_or(place), &reference.game);
            answer_for(&[reference.game], Some(name))
        };
        (1..).zip(references).map(one).collect()
    } else {
        let games: Vec<_> = references.into_iter().map(|reference| reference.game).collect();
        Ok(vec![answer_for(&games, None)?])
    }
}
