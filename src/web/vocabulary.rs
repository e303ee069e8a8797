//! The names that the page needs to know: of the parameters, and of motifs and endings in words.

use std::collections::BTreeMap;

use serde::Serialize;
use strum::VariantArray;

use crate::{
    ExplainedMotif, Parameters,
    chess::{EndingKind, GameResult},
    query::{Condition, Filters, ResultWanted, styles, url_pairs},
};

#[derive(Serialize)]
struct VocabularyEntry {
    value: &'static str,
    words: &'static str,
}

#[derive(Serialize)]
pub(super) struct Vocabulary {
    filters: Vec<&'static str>,
    /// The chip of each value of `result`.
    results: BTreeMap<&'static str, String>,
    /// The filters that "quiet" and its like stand for.
    styles: Vec<(&'static str, Vec<(String, String)>)>,
    motifs: Vec<ExplainedMotif>,
    endings: Vec<VocabularyEntry>,
}

pub(super) fn vocabulary() -> Vocabulary {
    let ending = |&kind: &EndingKind| VocabularyEntry { value: kind.into(), words: kind.words() };
    let result = |it: GameResult| (it.text(), Condition::Result(ResultWanted::Is(it)).chip(&Filters::default()));
    Vocabulary {
        filters: Filters::all().iter().filter(|row| row.is_in_urls).map(|row| row.name.as_str()).collect(),
        results: GameResult::ALL.into_iter().map(result).collect(),
        styles: styles().map(|(word, conditions)| (word, url_pairs(conditions))).collect(),
        motifs: ExplainedMotif::all(),
        endings: EndingKind::VARIANTS.iter().map(ending).collect(),
    }
}
