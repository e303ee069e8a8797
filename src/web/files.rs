//! The files of the page, which are built into the binary.

use axum::{
    http::header,
    response::{IntoResponse, Response},
};

struct File {
    name: &'static str,
    content: &'static str,
}

macro_rules! page_files {
    ($($name:literal),* $(,)?) => { &[$(File { name: $name, content: include_str!(concat!("page/", $name)) }),*] };
}

const FILES: &[File] = page_files!(
    "index.html",
    "style.css",
    "icon.svg",
    "address.js",
    "api.js",
    "app.js",
    "board.js",
    "card.js",
    "chart.js",
    "chips.js",
    "chooser.js",
    "continuations.js",
    "controls.js",
    "dom.js",
    "draft.js",
    "explorer.js",
    "facets.js",
    "filters.js",
    "focus.js",
    "format.js",
    "hand.js",
    "handouts.js",
    "history.js",
    "intake.js",
    "labels.js",
    "lesson.js",
    "measures.js",
    "messages.js",
    "moments.js",
    "mover.js",
    "originals.js",
    "pages.js",
    "pane.js",
    "passage.js",
    "pattern.js",
    "pieces.js",
    "players.js",
    "profile.js",
    "ranking.js",
    "reference.js",
    "remarks.js",
    "results.js",
    "review.js",
    "search.js",
    "sections.js",
    "selection.js",
    "solver.js",
    "start.js",
    "steps.js",
    "stories.js",
    "table.js",
    "tray.js",
    "viewer.js",
    "vocabulary.js",
);

impl File {
    fn media_type(&self) -> &'static str {
        match self.name.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("svg") => "image/svg+xml; charset=utf-8",
            _ => "text/javascript; charset=utf-8",
        }
    }
}

pub(super) fn at(path: &str) -> Option<Response> {
    let name = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let file = FILES.iter().find(|file| file.name == name)?;
    Some(([(header::CONTENT_TYPE, file.media_type())], file.content).into_response())
}
