//! The schema, and a game as tantivy takes it in.

use tantivy::schema::{
    BytesOptions, Document, Field, IndexRecordOption, Schema, TextFieldIndexing, TextOptions,
    document::{ReferenceValue, ReferenceValueLeaf, Value},
};

use super::{postings::Posting, record, table::TableRow};
use crate::{
    derived::{Derived, Terms, TextField},
    game::Game,
};

const RECORD_FIELD: Field = Field::from_field_id(4);

pub(super) fn field_of(text: TextField) -> Field {
    Field::from_field_id(text as u32)
}

pub(super) fn schema() -> Schema {
    let mut schema = Schema::builder();
    let whole_terms = TextFieldIndexing::default()
        .set_tokenizer("raw")
        .set_fieldnorms(false)
        .set_index_option(IndexRecordOption::Basic);
    for name in ["white", "black", "event", "source"] {
        schema.add_text_field(name, TextOptions::default().set_indexing_options(whole_terms.clone()));
    }
    schema.add_bytes_field("record", BytesOptions::default().set_stored());
    schema.build()
}

pub(super) struct GameDocument {
    terms: Terms,
    pub record: Vec<u8>,
    pub line: Vec<u8>,
    pub row: TableRow,
    pub postings: Vec<Posting>,
}

impl GameDocument {
    pub fn new(game: &Game, derived: Derived) -> Result<GameDocument, String> {
        let mut record = Vec::with_capacity(256);
        record::encode(game, &mut record)?;
        let clues = derived.clues.iter().map(Posting::of_clue);
        let lookups = derived.lookups.iter().copied().map(Posting::of_lookup);
        Ok(GameDocument {
            record,
            line: game.line.bytes().to_vec(),
            row: TableRow::of(&derived),
            postings: clues.chain(lookups).collect(),
            terms: derived.terms,
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum FieldValue<'a> {
    Text(&'a str),
    Bytes(&'a [u8]),
}

impl<'a> Value<'a> for FieldValue<'a> {
    type ArrayIter = std::iter::Empty<Self>;
    type ObjectIter = std::iter::Empty<(&'a str, Self)>;

    fn as_value(&self) -> ReferenceValue<'a, Self> {
        ReferenceValue::Leaf(match *self {
            FieldValue::Text(text) => ReferenceValueLeaf::Str(text),
            FieldValue::Bytes(bytes) => ReferenceValueLeaf::Bytes(bytes),
        })
    }
}

/// A document's terms, and then its record.
pub(super) struct Fields<'a> {
    terms: &'a Terms,
    next_term: usize,
    record: Option<&'a [u8]>,
}

impl<'a> Iterator for Fields<'a> {
    type Item = (Field, FieldValue<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        let Some((field, term)) = self.terms.get(self.next_term) else {
            return Some((RECORD_FIELD, FieldValue::Bytes(self.record.take()?)));
        };
        self.next_term += 1;
        Some((field_of(field), FieldValue::Text(term)))
    }
}

impl Document for GameDocument {
    type Value<'a> = FieldValue<'a>;
    type FieldsValuesIter<'a> = Fields<'a>;

    fn iter_fields_and_values(&self) -> Fields<'_> {
        Fields { terms: &self.terms, next_term: 0, record: Some(&self.record) }
    }
}
