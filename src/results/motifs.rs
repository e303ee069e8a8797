//! The list of motifs, with what each means.

use serde::Serialize;

use crate::ideas::{Motif, MotifSection};

/// A motif, and what it means.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ExplainedMotif {
    /// Its name, which [`Query::motif`](crate::Query::motif) takes.
    pub value: &'static str,
    /// Its name within a sentence.
    pub words: &'static str,
    /// `structure`, `plan`, `technique` or `tactic`.
    pub group: &'static str,
    /// The heading that it is listed under.
    pub section: &'static str,
    /// What it means, in one line.
    pub explanation: &'static str,
}

impl ExplainedMotif {
    /// Every motif, section by section.
    pub fn all() -> Vec<ExplainedMotif> {
        let explain = |motif: Motif, section: &MotifSection| ExplainedMotif {
            value: motif.into(),
            words: motif.words(),
            group: section.group.into(),
            section: section.title,
            explanation: motif.explanation(),
        };
        let sections = MotifSection::ALL.iter();
        sections.flat_map(|section| section.motifs().map(move |motif| explain(motif, section))).collect()
    }
}
