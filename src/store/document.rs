//! The schema, and a game as tantivy takes it in.

use shakmaty::Color;
use tantivy::schema::{
    BytesOptions, Document, FAST, Field, IndexRecordOption, Schema, TextFieldIndexing, TextOptions,
    document::{ReferenceValue, ReferenceValueLeaf, Value},
};

use super::{Column, Lookup, SacrificeMark, postings::Posting, record};
use crate::{
    features::Features,
    game::{Game, Line, Name, SourceId, Tag, fold},
    likeness::Clues,
};

/// Begins and joins the two name keys of a term that records another spelling of a player.
pub(crate) const LINK: char = '=';
/// No real name or event is longer, and tantivy drops very long terms without a word.
const LONGEST_TERM: usize = 1000;
pub(super) const SACRIFICES: &str = "sacrifices";

/// Fields with one untokenised term for each value.
#[derive(Clone, Copy, Debug)]
pub(crate) enum TextField {
    White,
    Black,
    Event,
    Source,
}

const FIRST_TEXT: u32 = Column::NAMES.len() as u32;
const SACRIFICES_FIELD: Field = Field::from_field_id(FIRST_TEXT + 4);
pub(super) const RECORD_FIELD: Field = Field::from_field_id(FIRST_TEXT + 5);

impl TextField {
    pub fn of_side(side: Color) -> TextField {
        side.fold_wb(TextField::White, TextField::Black)
    }

    pub fn source_term(source: SourceId) -> String {
        source.0.to_string()
    }

    pub(super) fn field(self) -> Field {
        Field::from_field_id(FIRST_TEXT + self as u32)
    }
}

pub(super) fn schema() -> Schema {
    let mut schema = Schema::builder();
    for name in Column::NAMES {
        schema.add_u64_field(name, FAST);
    }
    let indexing = TextFieldIndexing::default()
        .set_tokenizer("raw")
        .set_fieldnorms(false)
        .set_index_option(IndexRecordOption::Basic);
    for name in ["white", "black", "event", "source"] {
        schema.add_text_field(name, TextOptions::default().set_indexing_options(indexing.clone()));
    }
    schema.add_u64_field(SACRIFICES, FAST);
    schema.add_bytes_field("record", BytesOptions::default().set_stored());
    schema.build()
}

#[derive(Debug)]
pub(super) enum FieldValue {
    Number(u64),
    Text(String),
    Bytes(Vec<u8>),
}

impl<'a> Value<'a> for &'a FieldValue {
    type ArrayIter = std::iter::Empty<Self>;
    type ObjectIter = std::iter::Empty<(&'a str, Self)>;

    fn as_value(&self) -> ReferenceValue<'a, Self> {
        ReferenceValue::Leaf(match self {
            FieldValue::Number(number) => ReferenceValueLeaf::U64(*number),
            FieldValue::Text(text) => ReferenceValueLeaf::Str(text),
            FieldValue::Bytes(bytes) => ReferenceValueLeaf::Bytes(bytes),
        })
    }
}

pub(super) struct GameDocument {
    fields: Vec<(Field, FieldValue)>,
    pub line: Line,
    pub postings: Vec<Posting>,
}

impl Document for GameDocument {
    type Value<'a> = &'a FieldValue;
    type FieldsValuesIter<'a> = std::iter::Map<
        std::slice::Iter<'a, (Field, FieldValue)>,
        fn(&'a (Field, FieldValue)) -> (Field, &'a FieldValue),
    >;

    fn iter_fields_and_values(&self) -> Self::FieldsValuesIter<'_> {
        self.fields.iter().map(|(field, value)| (*field, value))
    }
}

/// A player's name in every spelling that the game's copies had, and links between their surnames.
fn name_terms(game: &Game, side: Color) -> Vec<String> {
    let mut keys = Vec::from_iter(
        game.tags.get(side.fold_wb(Tag::White, Tag::Black)).and_then(Name::parse).map(|name| name.key()),
    );
    for billing in &game.extras().billings {
        let key = side.fold_wb(&billing.white, &billing.black);
        if !key.is_empty() && !keys.contains(key) && keys.len() < 8 {
            keys.push(key.clone());
        }
    }
    let pairs = keys.iter().flat_map(|a| keys.iter().map(move |b| (a, b)));
    let links: Vec<_> = pairs
        .filter(|(a, b)| {
            a != b && (a.split(',').next() != b.split(',').next() || !Name::from_key(a).given_fits(&Name::from_key(b)))
        })
        .map(|(a, b)| format!("{LINK}{a}{LINK}{b}"))
        .collect();
    keys.extend(links);
    keys
}

impl GameDocument {
    pub fn new(game: Game) -> Result<GameDocument, String> {
        let features = Features::of(&game);
        let clues = Clues::of(&features);
        let mut fields = Vec::with_capacity(32);
        let numbers = Column::values(&game, &features, clues.motifs).into_iter().zip(0..);
        fields.extend(numbers.map(|(value, field)| (Field::from_field_id(field), FieldValue::Number(value))));
        let mut add_text = |field: TextField, mut text: String| {
            text.truncate(text.floor_char_boundary(LONGEST_TERM));
            fields.push((field.field(), FieldValue::Text(text)));
        };
        for side in [Color::White, Color::Black] {
            name_terms(&game, side).into_iter().for_each(|term| add_text(TextField::of_side(side), term));
        }
        if let Some(event) = game.tags.known(Tag::Event) {
            add_text(TextField::Event, fold(event));
        }
        game.sources().for_each(|source| add_text(TextField::Source, TextField::source_term(source)));
        fields.extend(
            features
                .sacrifices
                .iter()
                .map(|sacrifice| (SACRIFICES_FIELD, FieldValue::Number(SacrificeMark::of(sacrifice).0))),
        );
        fields.push((RECORD_FIELD, FieldValue::Bytes(record::encode(&game)?)));

        let mut postings = Vec::with_capacity(192);
        postings.extend(clues.list.iter().map(|clue| Posting::new(clue.key().0, clue.level)));
        Lookup::all(game.line.id(), &features.replay, |lookup| postings.push(Posting::new(lookup.0, 0)));
        Ok(GameDocument { fields, line: game.line, postings })
    }
}
