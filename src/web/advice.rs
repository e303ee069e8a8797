//! Notes and errors as the page tells them: with no flags, and with suggestions that can be clicked.

use serde::Serialize;

use crate::{Note, QueryError, Suggestion};

#[derive(Debug, Serialize)]
pub(super) struct Advice {
    text: String,
    suggestions: Vec<Suggestion>,
}

impl Advice {
    pub fn of_message(message: &str) -> Advice {
        Advice { text: message.into(), suggestions: Vec::new() }
    }

    pub fn of_error(error: &QueryError) -> Advice {
        Advice { text: error.without_flags(), suggestions: error.suggestions() }
    }

    fn of_note(note: &Note) -> Advice {
        Advice { text: note.without_flags(), suggestions: note.suggestions() }
    }
}

/// How a request was taken, for scripts and for the page.
#[derive(Serialize)]
pub(super) struct Remarks {
    notes: Vec<String>,
    advice: Vec<Advice>,
}

impl Remarks {
    pub fn of(notes: &[Note]) -> Remarks {
        Remarks {
            notes: notes.iter().map(Note::to_string).collect(),
            advice: notes.iter().map(Advice::of_note).collect(),
        }
    }
}
