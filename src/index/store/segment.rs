//! One segment of an index: some games, numbered from 0, and all that is derived from them.

use std::{
    io,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use serde::{Deserialize, Serialize};
use shakmaty::Color;
use strum::EnumCount;
use tantivy::{
    BitSet, DocSet, InvertedIndexReader, SegmentReader, TERMINATED, index::SegmentId, postings::TermInfo,
    schema::IndexRecordOption,
};

use super::{
    appearances::{self, Appearance, ArchiveSums, Depth},
    cells::{Cell, GameSignatures, Values},
    column,
    column::Column,
    damage::{Damage, damaged, guarded},
    document::field_of,
    folder::LINES,
    lines::Lines,
    marks,
    marks::{IdeaMarks, SacrificeMarks},
    plugin::{DerivedFiles, open_lines},
    postings::{List, PostingKey},
    record,
    records::Records,
    versions::SetAsideCause,
};
use crate::{
    derived::{Lookup, SacrificeMark, TextField},
    error::{Error, Result},
    features::{KnownSacrifice, Replay, mix},
    game::{Game, Line, MovesId},
    ideas::Motifs,
    likeness::{ClueKey, Sides},
};

/// Where a game lies in one snapshot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Address {
    pub segment: u32,
    pub doc: u32,
}

pub(crate) struct Segment {
    /// Its place in the snapshot.
    pub number: u32,
    pub folder: PathBuf,
    reader: SegmentReader,
    lines: Lines,
    derived: DerivedFiles,
    records: OnceLock<Records>,
    /// By the number of their field. tantivy keeps them too, but behind a lock that threads would fight over.
    term_indexes: [OnceLock<Arc<InvertedIndexReader>>; TextField::COUNT],
    /// The games that searches pass over, since a better version of each is stored too, or the same in another index.
    set_aside: Option<BitSet>,
    /// The latter alone.
    twins: Option<BitSet>,
}

impl Segment {
    pub(super) fn open(segment: &tantivy::Segment, folder: &Path) -> Result<Segment> {
        let reader = guarded(folder, || SegmentReader::open(segment))?;
        let derived = guarded(folder, || DerivedFiles::open(&reader))?;
        let lines = guarded(folder, || open_lines(&reader))?;
        Ok(Segment {
            number: 0,
            folder: folder.into(),
            reader,
            lines,
            derived,
            records: OnceLock::new(),
            term_indexes: Default::default(),
            set_aside: None,
            twins: None,
        })
    }

    pub(super) fn id(&self) -> SegmentId {
        self.reader.segment_id()
    }

    /// One more than the last document id, removed games included.
    pub fn docs(&self) -> u32 {
        self.reader.max_doc()
    }

    /// The number of living games.
    pub fn games(&self) -> u32 {
        self.reader.num_docs() - self.games_set_aside()
    }

    fn games_set_aside(&self) -> u32 {
        self.set_aside.as_ref().map_or(0, |docs| docs.len() as u32)
    }

    pub(super) fn set_aside(&mut self, doc: u32, reason: SetAsideCause) {
        let docs = self.docs();
        let none = || BitSet::with_max_value(docs);
        self.set_aside.get_or_insert_with(none).insert(doc);
        if reason == SetAsideCause::Twin {
            self.twins.get_or_insert_with(none).insert(doc);
        }
    }

    /// Whether the same game in another index stands for this one.
    pub(super) fn is_twin(&self, doc: u32) -> bool {
        self.twins.as_ref().is_some_and(|docs| docs.contains(doc))
    }

    fn docs_set_aside(&self) -> impl Iterator<Item = u32> {
        self.set_aside.iter().flat_map(|docs| {
            let in_word = |word: u32| docs.tinyset(word).into_iter().map(move |bit| u64::BITS * word + bit);
            (0..self.docs().div_ceil(u64::BITS)).flat_map(in_word)
        })
    }

    fn removed(&self) -> impl Iterator<Item = u32> {
        let docs = if self.reader.has_deletes() { self.docs() } else { 0 };
        (0..docs).filter(|&doc| !self.is_stored(doc))
    }

    pub(super) fn hash_of_removals(&self) -> u64 {
        self.removed().fold(0, |hash, doc| mix(hash, doc.into()))
    }

    /// Whether some of its games are not alive.
    pub fn has_removed_games(&self) -> bool {
        self.reader.has_deletes() || self.set_aside.is_some()
    }

    /// Whether a game was not removed.
    #[inline]
    pub fn is_stored(&self, doc: u32) -> bool {
        !self.reader.is_deleted(doc)
    }

    /// Whether a game has a place in results and counts: it was neither removed nor set aside.
    #[inline]
    pub fn is_alive(&self, doc: u32) -> bool {
        self.is_stored(doc) && !self.set_aside.as_ref().is_some_and(|docs| docs.contains(doc))
    }

    pub fn stored(&self) -> impl Iterator<Item = u32> + Clone {
        (0..self.docs()).filter(|&doc| self.is_stored(doc))
    }

    pub fn living(&self) -> impl Iterator<Item = u32> + Clone {
        (0..self.docs()).filter(|&doc| self.is_alive(doc))
    }

    pub fn address(&self, doc: u32) -> Address {
        Address { segment: self.number, doc }
    }

    /// A game's start and moves, as a `Line` keeps them. If they are damaged, the work in hand ends with [`Damage`].
    pub fn line(&self, doc: u32) -> &[u8] {
        self.checked_line(doc).unwrap_or_else(|error| Damage(error).unwind())
    }

    fn checked_line(&self, doc: u32) -> Result<&[u8]> {
        self.lines.get(doc).ok_or_else(|| self.wrong_checksum(LINES))
    }

    #[cold]
    fn wrong_checksum(&self, ending: &str) -> Error {
        damaged(&self.folder)(format!("a game in {}.{ending} has a wrong checksum", self.id().uuid_string()))
    }

    pub fn game(&self, doc: u32) -> Result<Game> {
        let records = match self.records.get() {
            Some(records) => records,
            None => {
                let opened = guarded(&self.folder, || Records::open(&self.reader))?;
                self.records.get_or_init(|| opened)
            }
        };
        let bytes = guarded(&self.folder, || records.get(doc))?;
        if !self.lines.is_record_of(doc, &bytes) {
            return Err(self.wrong_checksum("store"));
        }
        record::decode(&bytes, Line::from_bytes(self.checked_line(doc)?)).map_err(damaged(&self.folder))
    }

    /// Reads no record.
    pub fn replay(&self, doc: u32) -> Result<Replay> {
        Ok(Replay::new(&Line::from_bytes(self.checked_line(doc)?), self.column(column::FINISH)?.get(doc)))
    }

    fn found<T>(&self, read: Option<T>) -> Result<T> {
        read.ok_or("a column is missing").map_err(damaged(&self.folder))
    }

    pub fn column<T: Cell>(&self, column: Column<T>) -> Result<Values<'_, T>> {
        self.found(self.derived.table.values(&column))
    }

    pub fn signatures(&self) -> Result<GameSignatures<'_>> {
        let [first, second, third, fourth] = column::SIGNATURE.map(|word| self.column(word));
        Ok(GameSignatures([first?, second?, third?, fourth?]))
    }

    /// The id of each game's moves.
    pub fn ids(&self) -> Result<impl Fn(u32) -> MovesId + Send + Sync> {
        self.column(column::ORDER).map(|orders| move |doc| orders.get(doc).moves_id())
    }

    /// The motifs of each game, by either side.
    pub fn motifs(&self) -> Result<impl Fn(u32) -> Motifs + Send + Sync + Copy + use<'_>> {
        self.found(self.derived.table.motifs())
    }

    pub fn sacrifices(&self) -> Result<SacrificeMarks<'_>> {
        self.found(self.derived.table.sacrifices())
    }

    pub fn ideas(&self) -> Result<IdeaMarks<'_>> {
        self.found(self.derived.table.ideas())
    }

    /// Visits the appearances of one side in these games.
    pub fn appearances(
        &self,
        docs: &[u32],
        side: Color,
        depth: Depth,
        visit: impl FnMut(&mut Appearance),
    ) -> Result<()> {
        self.found(appearances::read(&self.derived.table, self.number, docs, &[side], depth, visit))
    }

    pub fn add_to_sums(&self, docs: &[u32], depth: Depth, sums: &mut ArchiveSums) -> Result<()> {
        self.found(sums.add(&self.derived.table, docs, depth))
    }

    /// The sums of the living games. It reads only the games that are not.
    pub fn living_sums(&self) -> Result<ArchiveSums> {
        let all = self.derived.table.sums().ok_or("a segment's sums have a wrong checksum");
        let all = all.map_err(damaged(&self.folder))?;
        if !self.has_removed_games() {
            return Ok(all);
        }
        let mut others = ArchiveSums::default();
        self.add_to_sums(&Vec::from_iter(self.removed().chain(self.docs_set_aside())), Depth::Ideas, &mut others)?;
        Ok(all.without(others))
    }

    /// `None` if one of them comes too late in the game for its mark to say where.
    pub fn known_sacrifices(&self, doc: u32) -> Result<Option<Vec<KnownSacrifice>>> {
        let known = |SacrificeMark { ply, kind, opinion, .. }| KnownSacrifice { ply, kind, opinion };
        let sacrifices: Vec<_> = self.sacrifices()?.of(doc).map(known).collect();
        let are_placed = sacrifices.iter().all(|sacrifice| sacrifice.ply < marks::LAST_PLY_OF_A_SACRIFICE);
        Ok(are_placed.then_some(sacrifices))
    }

    fn lists<const N: usize>(&self, keys: [PostingKey; N]) -> Result<[List<'_>; N]> {
        self.derived.postings.lists(keys).ok_or("a list of games is malformed").map_err(damaged(&self.folder))
    }

    /// The games that have a clue, by whose it is.
    pub fn with_clue(&self, clue: ClueKey) -> Result<Vec<(Sides, List<'_>)>> {
        let lists = self.lists(Sides::ALL.map(|sides| PostingKey::of_clue(clue, sides)))?;
        Ok(Sides::ALL.into_iter().zip(lists).filter(|(_, list)| list.length() > 0).collect())
    }

    pub fn candidates(&self, lookup: Lookup) -> Result<List<'_>> {
        self.lists([PostingKey::of_lookup(lookup)]).map(|[list]| list)
    }

    /// The stored games that have these moves.
    pub fn with_moves(&self, id: MovesId) -> Result<Vec<u32>> {
        let id_of = self.ids()?;
        let mut docs = Vec::new();
        self.candidates(Lookup::id(id))?.for_each(|doc, _| {
            if id_of(doc) == id && self.is_stored(doc) {
                docs.push(doc);
            }
        });
        Ok(docs)
    }

    /// Calls `visit` with each term that starts with `prefix`, and a bound on its number of games.
    pub fn terms(&self, field: TextField, prefix: &str, mut visit: impl FnMut(&str, u32)) -> Result<()> {
        let index = self.term_index(field)?;
        let mut terms = guarded(&self.folder, || index.terms().range().ge(prefix).into_stream())?;
        // A damaged dictionary can spell more terms than any memory holds.
        for _ in 0..index.terms().num_terms() {
            let has_more = guarded(&self.folder, || io::Result::Ok(terms.advance()))?;
            if !has_more || !terms.key().starts_with(prefix.as_bytes()) {
                break;
            }
            visit(&String::from_utf8_lossy(terms.key()), terms.value().doc_freq);
        }
        Ok(())
    }

    pub(super) fn term_index(&self, field: TextField) -> Result<&InvertedIndexReader> {
        let known = &self.term_indexes[field as usize];
        if let Some(index) = known.get() {
            return Ok(index);
        }
        let opened = guarded(&self.folder, || self.reader.inverted_index(field_of(field)))?;
        Ok(known.get_or_init(|| opened))
    }

    /// The living games that have the term, in order.
    pub fn with_term(&self, field: TextField, term: &str) -> Result<Vec<u32>> {
        let mut docs = self.stored_with_term(field, term)?;
        docs.retain(|&doc| self.is_alive(doc));
        Ok(docs)
    }

    pub(super) fn stored_with_term(&self, field: TextField, term: &str) -> Result<Vec<u32>> {
        let index = self.term_index(field)?;
        let place = guarded(&self.folder, || index.terms().get(term))?;
        place.map_or(Ok(Vec::new()), |place| self.stored_at(field, &place))
    }

    pub(super) fn stored_at(&self, field: TextField, place: &TermInfo) -> Result<Vec<u32>> {
        let index = self.term_index(field)?;
        let mut docs = guarded(&self.folder, || -> io::Result<_> {
            let mut postings = index.read_postings_from_terminfo(place, IndexRecordOption::Basic)?;
            let mut docs = Vec::new();
            while postings.doc() != TERMINATED && docs.len() <= self.docs() as usize {
                docs.push(postings.doc());
                postings.advance();
            }
            Ok(docs)
        })?;
        if docs.len() > self.docs() as usize || docs.iter().any(|&doc| doc >= self.docs()) {
            return Err(damaged(&self.folder)("a term lists games that the index does not have"));
        }
        docs.retain(|&doc| self.is_stored(doc));
        Ok(docs)
    }
}
