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

/// Each may use those before it in its own crate.
const CHESS: &str =
    "weight_table game pgn evaluator features ideas mistakes moments analysis likeness copies derived plan pattern";
const PRODUCT: &str = "text error deadline stopwatch watcher interrupt index/source engine index/store index/ingest fetch query \
    search studies results api render web cli";

/// The code of each of a module's files, without its tests.
fn sources(folder: &str, module: &str) -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).join(module);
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

/// Whether a path from the crate's root leads through a module, such as `store` or `index/store`.
fn uses(code: &str, module: &str) -> bool {
    let code: String = code.split_whitespace().collect();
    code.split("crate::").skip(1).any(|tree| leads_through(tree, module))
}

/// `tree` starts with a path, which may branch in braces.
fn leads_through(tree: &str, module: &str) -> bool {
    let Some(branches) = tree.strip_prefix('{') else {
        let (first, rest) = module.split_once('/').unwrap_or((module, ""));
        let below = tree.strip_prefix(first).and_then(|tree| tree.strip_prefix("::"));
        return below.is_some_and(|below| rest.is_empty() || leads_through(below, rest));
    };
    let mut depth = 0;
    for (at, c) in branches.char_indices() {
        depth += i32::from(c == '{') - i32::from(c == '}');
        if depth < 0 {
            break;
        } else if depth == 0 && c == ',' && leads_through(&branches[at + 1..], module) {
            return true;
        }
    }
    leads_through(branches, module)
}

#[test]
fn no_module_uses_a_later_one() {
    assert!(sources("src", "search").iter().any(|(_, code)| uses(code, "index/store")));
    for (folder, order) in [("crates/chess/src", CHESS), ("src", PRODUCT)] {
        let order: Vec<_> = order.split_whitespace().collect();
        for (place, module) in order.iter().enumerate() {
            for (file, code) in sources(folder, module) {
                assert_eq!(order[place + 1..].iter().find(|later| uses(&code, later)), None, "{file}");
            }
        }
    }
}

#[test]
fn the_chess_crate_knows_no_files() {
    for (file, code) in CHESS.split_whitespace().flat_map(|module| sources("crates/chess/src", module)) {
        assert!(!code.contains("std::fs") && !code.contains(" fs::"), "{file}");
    }
}
