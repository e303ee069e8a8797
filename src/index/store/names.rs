//! The terms for players' names, over all segments and both colours at once.

use std::{cmp::Reverse, collections::BinaryHeap, io};

use shakmaty::Color;
use tantivy::postings::TermInfo;

use super::{Store, damage::guarded};
use crate::{derived::TextField, error::Result};

/// The games of one segment in which one side has some term.
#[derive(Clone, Debug)]
pub(crate) struct NameList {
    pub segment: u32,
    pub side: Color,
    place: TermInfo,
}

impl NameList {
    /// Removed games count too.
    pub fn most_games(&self) -> u32 {
        self.place.doc_freq
    }
}

impl Store {
    /// Calls `visit` once with each term that starts with `prefix`, in order, and with the lists of its games.
    pub fn name_terms(&self, prefix: &[u8], mut visit: impl FnMut(&str, &[NameList]) -> Result<()>) -> Result<()> {
        let mut streams = Vec::new();
        for (segment, side) in self.segments.iter().flat_map(|segment| Color::ALL.map(|side| (segment, side))) {
            let index = segment.term_index(TextField::of_side(side))?;
            let terms = guarded(&segment.folder, || index.terms().range().ge(prefix).into_stream())?;
            // A damaged dictionary can spell more terms than any memory holds.
            streams.push((segment, side, terms, 0..index.terms().num_terms()));
        }

        // Every stream starts at an empty term, which is passed over.
        let mut heads: BinaryHeap<_> = (0..streams.len()).map(|stream| Reverse((Vec::new(), stream))).collect();
        let mut lists = Vec::new();
        while let Some(Reverse((mut term, stream))) = heads.pop() {
            let (segment, side, terms, allowance) = &mut streams[stream];
            if !term.is_empty() {
                lists.push(NameList { segment: segment.number, side: *side, place: terms.value().clone() });
                if heads.peek().is_none_or(|Reverse((next, _))| *next != term) {
                    visit(&String::from_utf8_lossy(&term), &lists)?;
                    lists.clear();
                }
            }
            let has_more = allowance.next().is_some() && guarded(&segment.folder, || io::Result::Ok(terms.advance()))?;
            if has_more && terms.key().starts_with(prefix) {
                term.clear();
                term.extend_from_slice(terms.key());
                heads.push(Reverse((term, stream)));
            }
        }
        Ok(())
    }

    /// How many lists all the terms have.
    pub fn name_list_count(&self) -> Result<usize> {
        let sides = self.segments.iter().flat_map(|segment| Color::ALL.map(|side| (segment, side)));
        let counts = sides.map(|(segment, side)| Ok(segment.term_index(TextField::of_side(side))?.terms().num_terms()));
        counts.sum()
    }

    /// The living games of a list, in order.
    pub fn listed(&self, list: &NameList) -> Result<Vec<u32>> {
        let segment = &self.segments[list.segment as usize];
        let mut docs = segment.stored_at(TextField::of_side(list.side), &list.place)?;
        docs.retain(|&doc| segment.is_alive(doc));
        Ok(docs)
    }

    /// How many living games the lists have.
    pub fn count_listed(&self, lists: &[NameList]) -> Result<u32> {
        let mut games: u32 = 0;
        for list in lists {
            let has_removed_games = self.segments[list.segment as usize].has_removed_games();
            games = games.saturating_add(if has_removed_games {
                self.listed(list)?.len() as u32
            } else {
                list.place.doc_freq
            });
        }
        Ok(games)
    }
}
