//! Who "me" is.

use std::path::Path;

use crate::{error::Result, index::store::Owner};

/// The names that "me" stands for in an index. A fetch of the user's own account adds one.
pub fn own_names(folder: &Path) -> Result<Vec<String>> {
    Ok(Owner::of(folder)?.names)
}
