//! Text for a terminal: made harmless, and coloured only where someone is looking.

use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};

use crate::text::plain;

/// A message that does not stand for trouble.
pub(crate) fn note(message: &str) {
    _ = writeln!(io::stderr(), "{}", plain(message));
}

pub(crate) fn warn(message: &str) {
    note(&format!("pgnlike: {message}"));
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Paint(bool);

impl Paint {
    /// Follows `NO_COLOR`, `CLICOLOR_FORCE` and `TERM`.
    pub fn for_stdout() -> Paint {
        Paint(AutoStream::choice(&io::stdout()) != ColorChoice::Never)
    }

    /// Standard output for text in these colours. A Windows console has them switched on, or translated.
    pub fn stdout(self) -> AutoStream<io::Stdout> {
        // Text without colours is passed through, which is quicker than looking for some to strip.
        if self.0 { AutoStream::always(io::stdout()) } else { AutoStream::always_ansi(io::stdout()) }
    }

    fn styled(self, style: Style, text: &str) -> String {
        if self.0 { format!("{style}{text}{style:#}") } else { text.into() }
    }

    pub fn bold(self, text: &str) -> String {
        self.styled(Style::new().bold(), text)
    }

    pub fn dim(self, text: &str) -> String {
        self.styled(Style::new().dimmed(), text)
    }

    pub fn marked(self, text: &str) -> String {
        self.styled(AnsiColor::Yellow.on_default().bold(), text)
    }
}
