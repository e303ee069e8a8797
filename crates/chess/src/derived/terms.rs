//! The terms by which a game is found: its players, its event, and the files that hold it.

use std::ops::Range;

use shakmaty::Color;
use strum::EnumCount;

use super::names::TagTerms;
use crate::game::{Game, SourceId, Tag, TagCache, fold};

/// No real name or event is longer, and tantivy drops very long terms without a word.
const LONGEST_TERM: usize = 1000;

/// What a term says of a game. The numbers are those of the index's fields.
#[derive(Clone, Copy, Debug, EnumCount)]
pub enum TextField {
    White = 0,
    Black = 1,
    Event = 2,
    Source = 3,
}

impl TextField {
    /// The term of a game that keeps a corrected copy. It stands among the sources.
    pub const CORRECTED: &str = "corrected";

    pub fn of_side(side: Color) -> TextField {
        side.fold_wb(TextField::White, TextField::Black)
    }

    pub fn source_term(source: SourceId) -> String {
        source.0.to_string()
    }
}

/// One game's terms, end to end in one string.
#[derive(Debug)]
pub struct Terms {
    text: String,
    places: Vec<(TextField, Range<usize>)>,
}

impl Terms {
    fn push(&mut self, field: TextField, term: &str) {
        let start = self.text.len();
        self.text.push_str(&term[..term.floor_char_boundary(LONGEST_TERM)]);
        self.places.push((field, start..self.text.len()));
    }

    pub fn get(&self, index: usize) -> Option<(TextField, &str)> {
        self.places.get(index).map(|(field, place)| (*field, &self.text[place.clone()]))
    }
}

#[derive(Default)]
pub(super) struct TermMaker {
    names: TagCache<Option<TagTerms>>,
    events: TagCache<String>,
    last_source: Option<(SourceId, String)>,
}

impl TermMaker {
    pub fn of(&mut self, game: &Game) -> Terms {
        let mut terms = Terms { text: String::with_capacity(192), places: Vec::with_capacity(8) };
        for (side, tag) in [(Color::White, Tag::White), (Color::Black, Tag::Black)] {
            if let Some(name) = self.names.get(game.tags.get(tag).unwrap_or(""), TagTerms::of) {
                name.for_each(game, side, |term| terms.push(TextField::of_side(side), term));
            }
        }
        if let Some(event) = game.tags.known(Tag::Event) {
            terms.push(TextField::Event, self.events.get(event, fold));
        }
        for source in game.sources() {
            self.last_source.take_if(|(last, _)| *last != source);
            let (_, term) = self.last_source.get_or_insert_with(|| (source, TextField::source_term(source)));
            terms.push(TextField::Source, term);
        }
        if game.corrected_copies().next().is_some() {
            terms.push(TextField::Source, TextField::CORRECTED);
        }
        terms
    }
}
