//! Expands `*.pgn`, which the shells of Windows leave to the program.

use std::path::{Path, PathBuf};

use glob::MatchOptions;

use super::format::is_hidden;

/// The paths that match one with `*` or `?` in it. A path that exists, or that matches nothing, stands for itself.
pub fn expand_wildcards(path: &Path) -> Vec<PathBuf> {
    let pattern = path.to_str().filter(|text| text.contains(['*', '?']) && !path.exists());
    // Brackets are common in the names of folders, and mean nothing to cmd.
    let pattern = pattern.map(|text| text.replace('[', "[[]"));
    let options = MatchOptions { case_sensitive: !cfg!(windows), ..MatchOptions::new() };
    let matches = pattern.and_then(|pattern| glob::glob_with(&pattern, options).ok()).into_iter().flatten();
    // A folder that cannot be listed is passed on, so that whoever opens it reports it.
    let found = matches.map(|found| found.unwrap_or_else(|error| error.path().into()));
    let has_hidden_name = |path: &Path| path.file_name().is_some_and(|name| is_hidden(&name.to_string_lossy()));
    let found: Vec<_> = found.filter(|found| has_hidden_name(path) || !has_hidden_name(found)).collect();
    if found.is_empty() { vec![path.into()] } else { found }
}
