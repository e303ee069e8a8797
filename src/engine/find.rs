//! Finds Stockfish, whose downloads have names such as `stockfish-windows-x86-64-avx2.exe`.

use std::{
    env,
    path::{Path, PathBuf},
};

use crate::error::{Error, Result};

const NAME: &str = "stockfish";
/// Debian's and Homebrew's, which are often not on the PATH.
const USUAL_FOLDERS: &[&str] = if cfg!(unix) { &["/usr/games", "/opt/homebrew/bin", "/usr/local/bin"] } else { &[] };
const INSTALL: &str = "install Stockfish (`apt-get install stockfish`, `brew install stockfish`, or unpack it from \
    stockfishchess.org into pgnlike's folder), or name an engine with --engine-path or PGNLIKE_ENGINE";

/// Nets, archives and programs for other systems lie beside the engine under like names.
fn is_stockfish(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let ending = name.rsplit_once('.').map(|(_, ending)| ending);
    let is_version = |ending: &str| ending.starts_with(|first: char| first.is_ascii_digit()) && ending != "7z";
    let is_program = if cfg!(windows) { ending == Some("exe") } else { ending.is_none_or(is_version) };
    name.starts_with(NAME) && is_program
}

fn stockfish_in(folder: &Path) -> Option<PathBuf> {
    let files = folder.read_dir().ok()?.flatten().map(|entry| entry.path());
    files.filter(|path| is_stockfish(path)).filter_map(|path| which::which(path).ok()).min()
}

/// The download unpacks into a folder `stockfish`.
fn stockfish_under(folder: &Path) -> Option<PathBuf> {
    stockfish_in(folder).or_else(|| stockfish_in(&folder.join(NAME)))
}

fn installed_stockfish() -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    // The current folder may be full of downloads, and none of them is run unasked.
    let on_path = env::split_paths(&path).filter(|folder| folder.is_absolute());
    let mut folders = on_path.chain(USUAL_FOLDERS.iter().map(PathBuf::from));
    let beside_us = || stockfish_under(env::current_exe().ok()?.parent()?);
    which::which(NAME).ok().or_else(|| folders.find_map(|folder| stockfish_in(&folder))).or_else(beside_us)
}

/// `named` is any UCI engine, or a folder that holds Stockfish.
pub(crate) fn find(named: Option<&Path>) -> Result<PathBuf> {
    match named {
        Some(path) => which::which(path)
            .ok()
            .or_else(|| stockfish_under(path))
            .ok_or_else(|| Error::Engine(format!("there is no engine at {}; {INSTALL}", path.display()))),
        None => installed_stockfish().ok_or_else(|| Error::Engine(format!("no chess engine was found; {INSTALL}"))),
    }
}

#[cfg(test)]
mod tests {
    use std::{env::consts::EXE_SUFFIX, fs};

    use super::*;

    #[test]
    fn stockfish_is_found_under_the_names_of_its_downloads() {
        for name in ["stockfish-windows-x86-64-avx2", "stockfish_15.1_x64_bmi2", "Stockfish-macos-m1-apple-silicon"] {
            let download = tempfile::tempdir().unwrap();
            let folder = download.path().join("stockfish");
            fs::create_dir(&folder).unwrap();
            let engine = folder.join(format!("{name}{EXE_SUFFIX}"));
            let add_program = |path: &Path| {
                fs::write(path, "").unwrap();
                #[cfg(unix)]
                fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
            };
            for other in ["stockfish-1.tar", "stockfish-1.nnue", "stockfish-1.7z"] {
                add_program(&folder.join(other));
            }
            assert!(find(Some(download.path())).is_err());
            add_program(&engine);
            assert_eq!(find(Some(download.path())).unwrap().file_name(), engine.file_name());
        }
    }
}
