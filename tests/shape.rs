//! The modules use one another in one direction only, as `docs/architecture.md` says, and the front ends use the
//! public API alone.

use std::{fs, path::Path};

// The front ends are compiled again here, where `crate::` is only what the library exports. So this file builds only
// as long as they touch no private item, field or method.
#[cfg(feature = "cli")]
use pgnlike::*;
use walkdir::WalkDir;

#[cfg(feature = "cli")]
#[allow(dead_code)]
#[path = "../src/cli/mod.rs"]
mod cli;
#[cfg(feature = "cli")]
#[path = "../src/render/mod.rs"]
mod render;
#[cfg(feature = "cli")]
#[path = "../src/web/mod.rs"]
mod web;

/// Each may use those before it.
const ORDER: &str = "error text deadline stopwatch watcher interrupt game pgn evaluator features ideas mistakes moments likeness copies derived pattern plan \
    source engine store ingest fetch query search explore exercises review studies results api render web lab cli";
/// These know no files, flags or index.
const CHESS: [&str; 11] = [
    "game",
    "pgn",
    "evaluator",
    "features",
    "ideas",
    "mistakes",
    "moments",
    "likeness",
    "copies",
    "derived",
    "pattern",
];

/// The code of each of a module's files, without its tests.
fn sources(module: &str) -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module);
    let root = if root.is_dir() { root } else { root.with_extension("rs") };
    let paths = WalkDir::new(root).into_iter().map(|entry| entry.unwrap().into_path());
    let is_code = |name: &str| name.ends_with(".rs") && !name.contains("tests") && !name.ends_with("golden.rs");
    let read = |path: &Path| {
        let text = fs::read_to_string(path).unwrap();
        (path.display().to_string(), text.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned())
    };
    let within_package = |path: &Path| path.strip_prefix(env!("CARGO_MANIFEST_DIR")).unwrap().display().to_string();
    paths.filter(|path| is_code(&within_package(path))).map(|path| read(&path)).collect()
}

/// rustfmt puts each module of a `use crate::{…}` on a line of its own.
fn uses(code: &str, module: &str) -> bool {
    let lists = code.split("use crate::{").skip(1).map(|rest| rest.split("};").next().unwrap());
    let names_it = |list: &str| list.starts_with(&format!("{module}::")) || list.contains(&format!("\n    {module}::"));
    let in_one_line = |list: &str| !list.contains('\n') && list.contains(&format!(" {module}::"));
    code.contains(&format!("crate::{module}::")) || lists.into_iter().any(|list| names_it(list) || in_one_line(list))
}

#[test]
fn no_module_uses_a_later_one() {
    let order: Vec<_> = ORDER.split_whitespace().collect();
    assert!(sources("search").iter().any(|(_, code)| uses(code, "store")));
    for (place, module) in order.iter().enumerate() {
        for (file, code) in sources(module) {
            assert_eq!(order[place + 1..].iter().find(|later| uses(&code, later)), None, "{file}");
        }
    }
}

#[test]
fn the_chess_modules_know_no_files_flags_or_index() {
    for (file, code) in CHESS.into_iter().flat_map(sources) {
        assert_eq!(
            ["clap::", "tantivy::", "std::fs", " fs::"].into_iter().find(|name| code.contains(name)),
            None,
            "{file}"
        );
    }
}
