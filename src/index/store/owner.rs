//! Who "me" is: the user's own names, one a line, in a file beside the games.

use std::path::{Path, PathBuf};

use super::{folder::write_atomically, snapshot::Store};
use crate::{
    error::{Error, Result},
    index::source::read_to_string,
};

const FILE: &str = "me.txt";

pub(crate) struct Owner {
    file: PathBuf,
    pub names: Vec<String>,
}

impl Owner {
    pub fn of(folder: &Path) -> Result<Owner> {
        let file = folder.join(FILE);
        let text = if file.exists() { read_to_string(&file)? } else { String::new() };
        let names = text.lines().map(str::trim).filter(|name| !name.is_empty()).map(String::from).collect();
        Ok(Owner { file, names })
    }

    /// The names in all of a store's indexes.
    pub fn names_in(store: &Store) -> Result<Vec<String>> {
        let folders = store.roots.iter().chain(store.folders.iter().filter(|folder| !store.roots.contains(folder)));
        Ok(folders.map(|folder| Ok(Owner::of(folder)?.names)).collect::<Result<Vec<_>>>()?.concat())
    }

    pub fn is(&self, name: &str) -> bool {
        self.names.iter().any(|own| own.eq_ignore_ascii_case(name))
    }

    /// Takes in the names from another index.
    pub fn absorb(&mut self, other: Owner) -> Result<()> {
        other.names.iter().try_for_each(|name| self.set(name, true))
    }

    /// Says whether a name is the user's, and saves that.
    pub fn set(&mut self, name: &str, is_own: bool) -> Result<()> {
        if self.is(name) == is_own {
            return Ok(());
        }
        self.names.retain(|own| !own.eq_ignore_ascii_case(name));
        self.names.extend(is_own.then(|| name.into()));
        let text: String = self.names.iter().flat_map(|name| [name, "\n"]).collect();
        write_atomically(&self.file, text.as_bytes()).map_err(Error::io(&self.file))
    }
}
