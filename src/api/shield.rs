//! Keeps a panic from reaching the caller, and finds out whose fault it was.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    path::PathBuf,
};

use crate::{
    error::{Error, Result},
    index::store::{Damage, check_files, panic_cause},
};

/// Does some work on these indexes, or on games from them, and turns a panic into an error.
///
/// Derived data is read unchecked, so damage to it can cause a panic. The checksums decide: with all of them right,
/// a panic is a bug of ours.
pub fn shielded<T>(indexes: &[PathBuf], work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|cause| match cause.downcast::<Damage>() {
        Ok(damage) => Err(damage.0),
        Err(panic) => match check_files(indexes) {
            Err(damage @ Error::Damaged(..)) => Err(damage),
            _ => Err(Error::Internal(panic_cause(&*panic).into())),
        },
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Index;

    #[test]
    fn a_panic_is_damage_only_if_a_checksum_is_wrong() {
        let folder = tempfile::tempdir().unwrap();
        Index::create(&folder).unwrap().add_pgn("1. e4 e5 2. Nf3 *").unwrap();
        let outcome = || shielded::<()>(&[folder.path().into()], || panic!("a bug")).unwrap_err().to_string();
        assert!(outcome().starts_with("internal error (a bug)"), "{}", outcome());

        let mut files = folder.path().read_dir().unwrap().map(|file| file.unwrap().path());
        let moves = files.find(|file| file.extension().is_some_and(|ending| ending == "lines")).unwrap();
        let mut bytes = std::fs::read(&moves).unwrap();
        bytes[5] ^= 1;
        std::fs::write(&moves, bytes).unwrap();
        assert!(outcome().contains("is damaged") && outcome().contains(".lines"), "{}", outcome());
    }
}
