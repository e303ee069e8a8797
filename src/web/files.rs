//! The files of the page, which are built into the binary.

use std::{borrow::Cow, env, fs, path::Path};

use axum::{
    http::header,
    response::{IntoResponse, Response},
};

/// Names a folder to serve in their place, so that whoever edits the page need not rebuild.
const FOLDER_VARIABLE: &str = "PGNLIKE_PAGE";

#[derive(rust_embed::Embed)]
#[folder = "src/web/page"]
struct Embedded;

/// The name is compared with those in the folder and never joined to its path, so it cannot lead out of it.
fn read_from(folder: &Path, name: &str) -> Option<Vec<u8>> {
    let entry = fs::read_dir(folder).ok()?.flatten().find(|entry| entry.file_name() == name)?;
    fs::read(entry.path()).ok()
}

fn media_type(name: &str) -> Option<&'static str> {
    match name.rsplit_once('.')?.1 {
        "html" => Some("text/html; charset=utf-8"),
        "css" => Some("text/css; charset=utf-8"),
        "svg" => Some("image/svg+xml; charset=utf-8"),
        "js" => Some("text/javascript; charset=utf-8"),
        _ => None,
    }
}

pub(super) fn at(path: &str) -> Option<Response> {
    let name = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let media_type = media_type(name)?;
    let content = match env::var_os(FOLDER_VARIABLE) {
        Some(folder) => Cow::Owned(read_from(Path::new(&folder), name)?),
        None => Embedded::get(name)?.data,
    };
    Some(([(header::CONTENT_TYPE, media_type)], content).into_response())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn page_folder() -> &'static Path {
        Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/src/web/page"))
    }

    #[test]
    fn every_file_is_in_the_binary_itself_and_has_a_media_type() {
        assert!(Embedded::iter().any(|name| name == "index.html"));
        for name in Embedded::iter() {
            assert!(matches!(Embedded::get(&name).unwrap().data, Cow::Borrowed(_)), "{name}");
            assert!(media_type(&name).is_some(), "{name}");
        }
    }

    #[test]
    fn a_folder_gives_only_its_own_files() {
        assert!(read_from(page_folder(), "app.js").is_some());
        for name in ["../page/app.js", "./app.js", page_folder().join("app.js").to_str().unwrap()] {
            assert_eq!(read_from(page_folder(), name), None, "{name}");
        }
    }
}
