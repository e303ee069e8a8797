//! Text for a terminal: made harmless, and coloured only where someone is looking.

use std::io::{IsTerminal, Write};

use crate::text::plain;

/// A message that does not stand for trouble.
pub(crate) fn note(message: &str) {
    _ = writeln!(std::io::stderr(), "{}", plain(message));
}

pub(crate) fn warn(message: &str) {
    note(&format!("pgnlike: {message}"));
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Paint(bool);

impl Paint {
    pub fn for_stdout() -> Paint {
        let is_refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
            || std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        Paint(std::io::stdout().is_terminal() && !is_refused)
    }

    fn styled(self, code: &str, text: &str) -> String {
        if self.0 { format!("\x1b[{code}m{text}\x1b[0m") } else { text.into() }
    }

    pub fn bold(self, text: &str) -> String {
        self.styled("1", text)
    }

    pub fn dim(self, text: &str) -> String {
        self.styled("2", text)
    }

    pub fn marked(self, text: &str) -> String {
        self.styled("1;33", text)
    }
}
